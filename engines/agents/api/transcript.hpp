#pragma once

#include "engines/agents/provider/reply.hpp"

namespace rgc {

struct shown_image {
  std::string media_type;
  std::string base64;
};
RGC_FIELDS(shown_image, media_type, base64)

struct tool_result {
  std::string text;
  std::vector<shown_image> images;
  bool failed = false;
};
RGC_FIELDS(tool_result, text, images, failed)

inline tool_result tool_failure(const std::string& why) {
  return {.text = "Error: " + why, .failed = true};
}

/// One turn of the model, and what the host says back.
struct exchange {
  model_turn turn;
  /// The size of the conversation to the end of `turn`, if the provider said.
  std::optional<std::int64_t> context_tokens;
  /// One for each of the turn's calls, once it has run.
  std::vector<tool_result> results;
  std::string remark;
  /// Whether the results and the remark are complete.
  bool settled = false;
  /// Whether the turn's text is notes that stand in for everything before it.
  bool hands_over = false;
  /// How many answers have been turned down so far, and why the last one was.
  int objections = 0;
  std::string objection;
  /// The accepted answer, or null.
  json answer;
};
RGC_FIELDS(exchange, turn, context_tokens, results, remark, settled, hands_over, objections,
           objection, answer)

/// A cautious guess at the room that a result takes in the context.
std::int64_t estimated_tokens(const tool_result& result);

/// A call's conversation, kept in a folder with a numbered file for each exchange.
class transcript {
public:
  explicit transcript(fs::path folder);

  /// What the model wrote down when its context last filled up.
  const std::string& notes() const { return notes_; }
  /// The exchanges since then.
  const std::vector<exchange>& recent() const { return recent_; }
  /// The latest exchange, or null if none has followed the notes. Call `save_last` after a change.
  exchange* last() { return recent_.empty() ? nullptr : &recent_.back(); }
  std::size_t turns() const { return forgotten_ + recent_.size(); }

  void add(exchange next);
  void save_last() const { save(recent_.size() - 1); }

  /// Of the next request, whose fixed part takes `opening_tokens`.
  std::int64_t estimated_size(std::int64_t opening_tokens) const;
  /// Whether one more turn of images could pass what providers accept in a request.
  bool is_heavy_with_images() const;

  /// Blanks the older half of the tools' output. False if there is none left to blank.
  bool forget_old_results();
  /// Each is false if there was nothing to forget.
  bool forget_images();
  /// Claude's thinking is signed together with all that came before it, and is refused once any of
  /// that has changed. This drops it from the `first` recent exchange onwards.
  bool forget_bound_thinking(std::size_t first = 0);

private:
  fs::path file_of(std::size_t number) const;
  /// Applies `change`, which says whether it did anything, to each result. False if it never did.
  bool change_results(const std::function<bool(tool_result&)>& change);
  void remember(exchange next);
  void save(std::size_t index) const;

  fs::path folder_;
  std::string notes_;
  std::size_t forgotten_ = 0;
  std::vector<exchange> recent_;
};

} // namespace rgc
