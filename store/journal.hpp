// A run's history lives in the RocksDB folder journal/. Event n, counted from 1, is stored under
// "event/" and n in 20 digits, as the JSON object {"event", "previous", "seq", "time_ms",
// "worked_ms"}. An event's hash is the SHA-256 of those bytes, and "previous" is the hash of the
// event before it.
//
// RocksDB opens a damaged log as a shorter history and reports success, and a shorter chain still
// verifies. So the HEAD file follows every append, and a journal that does not reach it is refused.
#pragma once

#include "messages/work_time.hpp"
#include "store/blob_store.hpp"
#include "store/head_file.hpp"

#include <mutex>

namespace rgc {

struct journal_entry {
  std::uint64_t seq = 0;
  /// Since 1970.
  std::int64_t time_ms = 0;
  std::string hash;
  json event;
  std::optional<std::int64_t> worked_ms;
};
RGC_FIELDS(journal_entry, seq, time_ms, hash, event, worked_ms)

/// An event as it is stored. The views last until its visitor returns.
struct journal_record {
  std::uint64_t seq = 0;
  std::int64_t time_ms = 0;
  std::string_view event;
  std::string_view previous;
  std::string_view bytes;
  std::optional<std::int64_t> worked_ms;

  event_time time() const { return {time_ms, worked_ms}; }
  std::string hash() const { return sha256(bytes); }
};

/// Nothing, unless the bytes have exactly the form that `append` gives them.
std::optional<journal_record> split_record(std::string_view bytes);

/// Whether `folder` holds a run, or the beginning of one.
bool is_run_folder(const fs::path& folder);

class journal {
public:
  /// Verifies the chain before anything is changed, and throws `damaged_run` if it is broken or
  /// short. An owner creates the journal if there is none.
  journal(const fs::path& run, open_as mode);
  ~journal();

  /// The event is durable, with every blob put before it, when this returns.
  journal_entry append(json event);

  /// Starts an empty journal with the first events of another, byte for byte.
  void copy_events(const journal& source, std::uint64_t count);

  /// Takes in and verifies what the owner has appended since. Returns whether there was anything,
  /// and costs one small read if not.
  bool catch_up();

  /// Visits the events from `first` to the head, for as long as `visit` returns true.
  void read(const std::function<bool(const journal_record&)>& visit, std::uint64_t first = 1) const;
  void for_each(const std::function<void(const journal_entry&)>& visit,
                std::uint64_t first = 1) const;

  /// Throws `input_error` if there is no such event.
  journal_entry entry(std::uint64_t seq) const;

  journal_head head() const;
  const fs::path& folder() const { return run_; }
  blob_store blobs() const { return blob_store{db_}; }
  bool owned_elsewhere() const { return head_file_.owned_elsewhere(); }

private:
  /// Verifies the chain from the present head to its end, which must not be short of `promised`.
  void reach(const journal_head& promised);

  fs::path run_;
  /// A restarted writer may overlap the one that it replaces.
  mutable std::mutex mutex_;
  head_file head_file_;
  journal_head head_;
  /// By `time_awake`.
  std::optional<std::chrono::milliseconds> last_append_;
  std::shared_ptr<database> db_;
};

} // namespace rgc
