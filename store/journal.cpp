#include "store/journal.hpp"

#include "store/damaged_run.hpp"

#include <charconv>
#include <chrono>
#include <utility>

namespace rgc {
namespace {

constexpr std::string_view event_prefix = "event/";
constexpr std::string_view record_opening = R"({"event":)";
constexpr std::string_view link_opening = R"(,"previous":")";

std::string event_key(std::uint64_t seq) {
  return fmt::format("{}{:020}", event_prefix, seq);
}

/// Takes `label` and a number off the front of `text`.
bool take_number(std::string_view& text, std::string_view label, auto& number) {
  if (!text.starts_with(label))
    return false;
  const auto [end, error] = std::from_chars(text.begin() + label.size(), text.end(), number);
  text = {end, text.end()};
  return error == std::errc{};
}

/// The head that a stored record makes of the one before it.
journal_head linked(const journal_head& head, std::string_view key, std::string_view bytes,
                    const fs::path& run) {
  const auto seq = head.events + 1;
  const auto broken = [&](std::uint64_t suspect, const std::string& how) {
    return damaged_run(run, suspect,
                       fmt::format("its chain of events breaks at event {}, {}", seq, how));
  };
  const auto record = split_record(bytes);
  if (key != event_key(seq))
    throw broken(seq, "which is missing");
  if (!record)
    throw broken(seq, "which is malformed");
  if (record->seq != seq)
    throw broken(seq, fmt::format("whose place event {} has taken", record->seq));
  if (record->previous != head.hash)
    throw broken(std::max<std::uint64_t>(head.events, 1),
                 "which does not name the hash of the event before it");
  return {seq, record->hash()};
}

journal_entry entry_of(const journal_record& record) {
  return {record.seq, record.time_ms, record.hash(), json::parse(record.event), record.worked_ms};
}

} // namespace

std::optional<journal_record> split_record(std::string_view bytes) {
  constexpr std::size_t hash_size = 64;
  const auto link = bytes.rfind(link_opening);
  if (!bytes.starts_with(record_opening) || link == bytes.npos ||
      bytes.size() - link < link_opening.size() + hash_size)
    return std::nullopt;
  journal_record record{.event = bytes.substr(0, link).substr(record_opening.size()),
                        .previous = bytes.substr(link + link_opening.size(), hash_size),
                        .bytes = bytes};
  auto rest = bytes.substr(link + link_opening.size() + hash_size);
  if (take_number(rest, R"(","seq":)", record.seq) &&
      take_number(rest, R"(,"time_ms":)", record.time_ms) && record.time_ms >= 0 &&
      (rest == "}" || take_number(rest, R"(,"worked_ms":)", record.worked_ms.emplace())) &&
      record.worked_ms.value_or(0) >= 0 && rest == "}")
    return record;
  return std::nullopt;
}

bool is_run_folder(const fs::path& folder) {
  return fs::is_regular_file(folder / "HEAD") &&
         (fs::is_directory(folder / "journal") ||
          std::ranges::distance(fs::directory_iterator(folder)) == 1);
}

journal::journal(const fs::path& run, open_as mode) : run_(run), head_file_(run, mode) {
  reach(head_file_.read());
  if (mode == open_as::reader)
    return;
  if (head_.events == 0)
    head_file_.write(head_, true);
  db_.reset();
  db_ = std::make_shared<database>(run / "journal", open_as::owner);
}

journal::~journal() {
  try {
    if (last_append_)
      head_file_.write(head_, true);
  } catch (const host_fault&) { // NOLINT(bugprone-empty-catch): a HEAD that lags is still true.
  }
}

void journal::reach(const journal_head& promised) {
  const auto folder = run_ / "journal";
  // A reader that looks while the owner flushes can miss events, so damage must show every time.
  constexpr int tries = 3;
  for (int attempt = 1; attempt <= tries && fs::exists(folder / "CURRENT"); ++attempt) {
    try {
      if (db_)
        db_->catch_up(attempt > 1);
      else
        db_ = std::make_shared<database>(folder, open_as::reader);
      db_->scan(event_prefix, event_key(head_.events + 1), [&](auto key, auto bytes) {
        auto next = linked(head_, key, bytes, run_);
        if (next.events == promised.events && next != promised)
          throw damaged_run(run_, next.events,
                            fmt::format("its chain of events breaks at event {}, which does not "
                                        "have the hash that HEAD names",
                                        next.events));
        head_ = std::move(next);
        return true;
      });
    } catch (const damaged_run&) {
      if (attempt == tries)
        throw;
      continue;
    }
    if (head_.events >= promised.events)
      break;
  }
  if (head_.events < promised.events)
    throw damaged_run(
        run_, head_.events + 1,
        fmt::format("its journal ends at event {} of {}", head_.events, promised.events));
}

bool journal::catch_up() {
  const std::scoped_lock lock{mutex_};
  const auto promised = head_file_.read();
  if (promised.events <= head_.events)
    return false;
  reach(promised);
  return true;
}

journal_entry journal::append(json event) {
  using namespace std::chrono;
  const std::scoped_lock lock{mutex_};
  // An older rgc must see the present format before it can see an event of that format.
  if (!last_append_)
    head_file_.write(head_file_.read(), true);
  const auto awake = floor<milliseconds>(time_awake());
  const auto worked = (awake - std::exchange(last_append_, awake).value_or(awake)).count();
  const auto seq = head_.events + 1;
  const auto now = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
  const auto record =
      fmt::format(R"({}{}{}{}","seq":{},"time_ms":{},"worked_ms":{}}})", record_opening,
                  json_text(event), link_opening, head_.hash, seq, now, worked);
  db_->put(event_key(seq), record, true);
  head_ = {seq, sha256(record)};
  head_file_.write(head_, false);
  return {seq, now, head_.hash, std::move(event), worked};
}

void journal::copy_events(const journal& source, std::uint64_t count) {
  const std::scoped_lock lock{mutex_};
  source.read([&](const journal_record& record) {
    db_->put(event_key(record.seq), record.bytes, record.seq == count);
    head_ = {record.seq, record.hash()};
    return record.seq < count;
  });
}

journal_head journal::head() const {
  const std::scoped_lock lock{mutex_};
  return head_;
}

void journal::read(const std::function<bool(const journal_record&)>& visit,
                   std::uint64_t first) const {
  const auto last = head().events;
  if (first > last)
    return;
  auto next = first;
  bool wanted = true;
  db_->scan(event_prefix, event_key(first), [&](std::string_view, std::string_view bytes) {
    const auto record = split_record(bytes);
    if (!record || record->seq != next)
      return false;
    wanted = visit(*record);
    return ++next <= last && wanted;
  });
  if (wanted && next <= last)
    throw damaged_run(run_, next, fmt::format("event {} has gone since it was opened", next));
}

void journal::for_each(const std::function<void(const journal_entry&)>& visit,
                       std::uint64_t first) const {
  read(
      [&](const journal_record& record) {
        visit(entry_of(record));
        return true;
      },
      first);
}

journal_entry journal::entry(std::uint64_t seq) const {
  if (const auto last = head().events; seq == 0 || seq > last)
    throw input_error("the run {} has events 1 to {}, and no event {}", run_.string(), last, seq);
  journal_entry found;
  read(
      [&](const journal_record& record) {
        found = entry_of(record);
        return false;
      },
      seq);
  return found;
}

} // namespace rgc
