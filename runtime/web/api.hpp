#pragma once

#include "runtime/web/arcade.hpp"
#include "runtime/web/ballot.hpp"
#include "runtime/web/episode_film.hpp"
#include "runtime/web/run_shelf.hpp"

namespace rgc {

/// A request under /api/ that has shown the token.
struct api_call {
  bool writes = false;
  /// The decoded path after /api/, split at its slashes.
  std::vector<std::string> path;
  /// The stamp of the answer that the page has already.
  std::string known_stamp;
  json body;
  visitor who;

  /// Whether it reads, or writes, at a path such as "runs/*/files/**": `*` stands for any one
  /// part, and a last `**` for one or more.
  bool gets(std::string_view pattern) const { return !writes && matches(pattern); }
  bool posts(std::string_view pattern) const { return writes && matches(pattern); }
  bool matches(std::string_view pattern) const;
  /// The parts from `first` on, as one path.
  std::string rest(std::size_t first) const;
};

/// What the dashboard's page can read and do. Safe to share between threads.
class dashboard_api {
public:
  dashboard_api(const fs::path& root, const std::string& bound_address, host_settings host);

  /// Throws `not_found`, or another `user_facing_error`.
  http_response answer(const api_call& call);

  const arcade& games() const { return arcade_; }

private:
  http_response read_run(const api_call& call, const std::string& run);
  json act_on_run(const api_call& call, const std::string& run);
  json act_on_ballot(const api_call& call);
  json open_ballot(const api_call& call, const std::string& run);
  ballot_paper ballot_named(const std::string& name);
  json record_play(const api_call& call, const std::string& run, const version_id& version,
                   seed chance);
  json steer(const api_call& call, const std::string& run);
  json start_play(const api_call& call, const std::string& run, const edition& version,
                  seed chance);
  json start_film(const api_call& call, const std::string& run);
  edition side_of(const api_call& call, const std::string& run);
  http_response stored_file(const std::string& run, const tree_id& tree, const std::string& name);

  host_settings host_;
  run_shelf shelf_;
  arcade arcade_;
  /// Held from asking whether the journal has a vote or an episode until it has.
  std::mutex journalling_;
  recent_items<episode_film> films_{"film", 3};
  std::mutex filming_;
  std::weak_ptr<episode_film> newest_film_;
};

} // namespace rgc
