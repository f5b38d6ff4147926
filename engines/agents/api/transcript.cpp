#include "engines/agents/api/transcript.hpp"

#include "engines/agents/call_files.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::int64_t bytes_per_token = 3;
constexpr std::int64_t tokens_per_image = 1600;

/// Anthropic's own blocks, and the form in which OpenRouter passes them on.
bool is_bound_thinking(const json& part) {
  const auto type = text_at(part, "type");
  return type == "thinking" || type == "redacted_thinking" ||
         text_at(part, "format").starts_with("anthropic");
}

bool erase_bound_thinking(json& parts) {
  return parts.is_array() && std::erase_if(parts.get_ref<json::array_t&>(), is_bound_thinking) > 0;
}

} // namespace

std::int64_t estimated_tokens(const tool_result& result) {
  return std::ssize(result.text) / bytes_per_token + std::ssize(result.images) * tokens_per_image;
}

transcript::transcript(fs::path folder) : folder_(std::move(folder)) {
  for (json saved; (saved = read_record(file_of(turns()))).is_object();)
    remember(saved.get<exchange>());
}

void transcript::add(exchange next) {
  // After a power cut, a later file may have survived the one that this replaces.
  fs::remove(file_of(turns() + 1));
  write_file(file_of(turns()), json_text(next));
  remember(std::move(next));
}

std::int64_t transcript::estimated_size(std::int64_t opening_tokens) const {
  auto size = opening_tokens + std::ssize(notes_) / bytes_per_token;
  for (const auto& past : recent_) {
    size = past.context_tokens ? *past.context_tokens
                               : size + std::ssize(json_text(past.turn.native)) / bytes_per_token;
    for (const auto& result : past.results)
      size += estimated_tokens(result);
  }
  return size;
}

bool transcript::is_heavy_with_images() const {
  // Anthropic's limits, which are the lower, are 100 images and 32 MB.
  constexpr std::size_t many = 70;
  constexpr std::size_t many_bytes = std::size_t{16} << 20;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (const auto& past : recent_) {
    for (const auto& result : past.results) {
      count += result.images.size();
      for (const auto& image : result.images)
        bytes += image.base64.size();
    }
  }
  return count > many || bytes > many_bytes;
}

bool transcript::forget_old_results() {
  const tool_result blank{"[Left out to fit the context. Ask again, for less, if you need it.]"};
  const auto saving = [&](const tool_result& result) {
    return std::max<std::int64_t>(estimated_tokens(result) - estimated_tokens(blank), 0);
  };
  std::int64_t possible = 0;
  for (const auto& past : recent_)
    for (const auto& result : past.results)
      possible += saving(result);
  std::int64_t saved = 0;
  return change_results([&](tool_result& result) {
    if (saved * 2 >= possible || saving(result) == 0)
      return false;
    saved += saving(result);
    result = blank;
    return true;
  });
}

bool transcript::forget_images() {
  return change_results([](tool_result& result) {
    if (result.images.empty())
      return false;
    result = {result.text + "\n[The provider refused the images, so they are left out.]"};
    return true;
  });
}

bool transcript::forget_bound_thinking(std::size_t first) {
  bool found = false;
  for (auto index = first; index < recent_.size(); ++index) {
    auto& native = recent_[index].turn.native;
    found = erase_bound_thinking(native) || found;
    for (auto& message : native)
      if (message.contains("reasoning_details"))
        found = erase_bound_thinking(message["reasoning_details"]) || found;
    save(index);
  }
  return found;
}

bool transcript::change_results(const std::function<bool(tool_result&)>& change) {
  auto first_changed = recent_.size();
  for (std::size_t index = 0; index < recent_.size(); ++index) {
    for (auto& result : recent_[index].results)
      if (change(result))
        first_changed = std::min(first_changed, index);
    if (index > first_changed)
      recent_[index].context_tokens.reset();
  }
  if (first_changed == recent_.size())
    return false;
  // This saves the later exchanges.
  forget_bound_thinking(first_changed + 1);
  save(first_changed);
  return true;
}

fs::path transcript::file_of(std::size_t number) const {
  return folder_ / fmt::format("{:04}.json", number);
}

void transcript::remember(exchange next) {
  if (next.hands_over) {
    forgotten_ = turns() + 1;
    notes_ = std::move(next.turn.text);
    recent_.clear();
  } else {
    recent_.push_back(std::move(next));
  }
}

void transcript::save(std::size_t index) const {
  write_file(file_of(forgotten_ + index), json_text(recent_[index]));
}

} // namespace rgc
