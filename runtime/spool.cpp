#include "runtime/spool.hpp"

#include "messages/text.hpp"

#include <unistd.h>

#include <set>

namespace rgc {
namespace {

constexpr std::size_t largest_spooled_file = std::size_t{32} << 20;

std::optional<event> spooled_event(const json& message) try {
  if (text_at(message, "type") == run_ended::tag)
    return run_ended{end_cause::asked, text_at(message, "reason")};
  auto fact = decode_event(message);
  // Only what a person sends has an id.
  return std::visit([](const auto& held) { return requires { held.id; }; }, fact)
             ? std::optional{std::move(fact)}
             : std::nullopt;
} catch (const std::exception&) {
  return std::nullopt;
}

fs::path attachment_of(fs::path message) {
  return message.replace_extension(".attached");
}

} // namespace

std::string new_message_id() {
  return fmt::format("{:020}-{}", std::chrono::system_clock::now().time_since_epoch().count(),
                     ::getpid());
}

fs::path spool(const fs::path& run, const std::string& id, const event& fact,
               std::string_view attachment) {
  auto file = run / "spool" / (id + ".json");
  if (!attachment.empty())
    write_file(attachment_of(file), attachment);
  write_file(file, json_text(encode_event(fact)));
  return file;
}

void drain_spool(const fs::path& run, const blob_store& blobs,
                 const std::function<bool(const event&)>& take) {
  const auto folder = run / "spool";
  if (!fs::is_directory(fs::symlink_status(folder)))
    return;
  std::set<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder))
    if (std::error_code gone;
        entry.path().extension() == ".json" && entry.file_size(gone) <= largest_spooled_file)
      files.insert(entry.path());
  const auto read = [&](const fs::path& file) {
    return read_beneath(folder, file.filename(), largest_spooled_file).value_or("");
  };
  for (const auto& file : files) {
    const auto fact = spooled_event(parse_untrusted(read(file)));
    const auto* played = fact ? std::get_if<person_played>(&*fact) : nullptr;
    const bool whole =
        played == nullptr || blobs.put(read(attachment_of(file))) == played->trajectory;
    if (fact && whole && !take(*fact))
      return;
    fs::remove(file);
    fs::remove(attachment_of(file));
  }
}

} // namespace rgc
