#pragma once

#include "engines/agents/http/message.hpp"
#include "messages/json.hpp"

namespace rgc {

enum class trouble_kind {
  /// A rate limit, an outage or a lost connection: the same request will work later.
  passing,
  /// The key or login was not accepted.
  unauthorised,
  /// Only the user can mend it: no credit, no such model, no access.
  lasting,
  /// The request does not fit the model's context.
  too_long,
  /// The provider's content rules forbid the request.
  forbidden_content,
  /// Something else about this request is wrong.
  refused,
};

/// Why a request to a provider brought no result.
struct trouble {
  trouble_kind kind = trouble_kind::passing;
  std::string message;
  /// The pause that the provider asked for, in seconds.
  std::optional<double> retry_after;
  /// Whether the model had begun to answer, so that the request may have been charged.
  bool charged = false;
};

/// Whether the request might pass without its images.
bool refuses_images(const trouble& cause);

/// The trouble with a response that failed, by its status or on its way.
trouble trouble_of(const http_response& response);

/// The trouble that an error object describes, when it arrives inside a response of status 200.
trouble trouble_in_stream(const json& error);

} // namespace rgc
