#include "store/database.hpp"

#include "store/damaged_run.hpp"

#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>

#include <algorithm>
#include <array>

namespace rgc {
namespace {

/// Keeps RocksDB from writing a log file, which a reader must not and an owner need not.
struct silent_logger : rocksdb::Logger {
  using rocksdb::Logger::Logv;
  void Logv(const char*, va_list) override {}
};

rocksdb::Options database_options() {
  rocksdb::Options options;
  options.create_if_missing = true;
  options.info_log = std::make_shared<silent_logger>();
  // Otherwise an empty run takes 76 MB of disk.
  options.allow_fallocate = false;
  // Blobs arrive compressed.
  options.compression = rocksdb::kNoCompression;
  // Every reader replays the write-ahead log, which this keeps short.
  options.write_buffer_size = std::size_t{4} << 20;
  // Most blobs are in the tables, and a search of that buffer for them is spared.
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.02;
  // Keys are hashes, so levelled compaction would rewrite every blob many times.
  options.compaction_style = rocksdb::kCompactionStyleUniversal;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  rocksdb::BlockBasedTableOptions table;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.no_block_cache = true;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

void require_ok(const rocksdb::Status& status, std::string_view doing, const fs::path& folder) {
  // A reader is told to try again for as long as the MANIFEST is missing.
  if (status.IsCorruption() || status.IsPathNotFound() || status.IsNotSupported() ||
      status.IsInvalidArgument() || status.IsTryAgain())
    throw damaged_run(folder.parent_path(), 0, status.ToString());
  if (!status.ok())
    throw host_fault("cannot {} the journal in {}: {}", doing, folder.string(), status.ToString());
}

/// A log is blocks of records, each after a checksum, a length and a type. RocksDB's reader for a
/// secondary instance loops for ever at a type of recycled logs, which one flipped bit makes.
void require_no_recycled_record(const fs::path& file) {
  constexpr std::size_t block_size = 32'768;
  constexpr std::size_t header_size = 7;
  constexpr std::array recycled_types{5, 6, 7, 8};
  std::string bytes;
  // An owner may have deleted it since it was listed.
  if (!ReadFileToString(rocksdb::Env::Default(), file, &bytes).ok())
    return;
  const auto byte = [&](std::size_t place) { return static_cast<unsigned char>(bytes[place]); };
  for (std::size_t block = 0; block < bytes.size(); block += block_size)
    for (auto record = block; record + header_size <= std::min(block + block_size, bytes.size());
         record += header_size + byte(record + 4) + (std::size_t{byte(record + 5)} << 8))
      if (std::ranges::count(recycled_types, byte(record + 6)) > 0)
        throw damaged_run(file.parent_path().parent_path(), 0,
                          fmt::format("{} has a record of the wrong type at byte {}",
                                      file.filename().string(), record));
}

void require_readable_logs(const fs::path& folder) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent))
    if (const auto name = entry.path().filename().string();
        name.ends_with(".log") || name.starts_with("MANIFEST-"))
      require_no_recycled_record(entry);
}

} // namespace

database::database(fs::path folder, open_as mode) : folder_(std::move(folder)), mode_(mode) {
  open();
}

void database::open() {
  // An owner may delete a file that it has just compacted while a reader is still opening.
  constexpr int reader_tries = 3;
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status;
  if (mode_ == open_as::owner)
    status = rocksdb::DB::Open(database_options(), folder_, &opened);
  else
    require_readable_logs(folder_);
  for (int tries = 0; mode_ == open_as::reader && opened == nullptr && tries < reader_tries;
       ++tries)
    status = rocksdb::DB::OpenAsSecondary(database_options(), folder_, folder_, &opened);
  std::shared_ptr<rocksdb::DB> fresh{opened};
  require_ok(status, "open", folder_);
  const std::scoped_lock lock{mutex_};
  db_.swap(fresh);
}

std::shared_ptr<rocksdb::DB> database::instance() const {
  const std::scoped_lock lock{mutex_};
  return db_;
}

void database::catch_up(bool afresh) {
  if (afresh || !instance()->TryCatchUpWithPrimary().ok())
    open();
}

void database::put(std::string_view key, std::string_view value, bool durable) {
  if (mode_ == open_as::reader && !durable) {
    const std::scoped_lock lock{mutex_};
    derived_[std::string{key}] = value;
    return;
  }
  rocksdb::WriteOptions options;
  options.sync = durable;
  require_ok(instance()->Put(options, key, value), "write", folder_);
}

void database::forget_derived() {
  const std::scoped_lock lock{mutex_};
  derived_.clear();
}

std::optional<std::string> database::get(std::string_view key) const {
  if (const std::scoped_lock lock{mutex_}; derived_.contains(key))
    return derived_.find(key)->second;
  std::string value;
  const auto status = instance()->Get({}, key, &value);
  if (status.IsNotFound())
    return std::nullopt;
  require_ok(status, "read", folder_);
  return value;
}

void database::scan(std::string_view prefix, std::string_view first, const visitor& visit) const {
  const auto db = instance();
  const std::unique_ptr<rocksdb::Iterator> at{db->NewIterator({})};
  for (at->Seek(std::max(prefix, first)); at->Valid() && at->key().starts_with(prefix); at->Next())
    if (!visit(at->key().ToStringView(), at->value().ToStringView()))
      return;
  require_ok(at->status(), "read", folder_);
}

void database::erase(const std::vector<std::string>& keys) {
  const auto db = instance();
  for (const auto& key : keys)
    require_ok(db->Delete({}, key), "write", folder_);
  require_ok(db->CompactRange({}, nullptr, nullptr), "compact", folder_);
}

} // namespace rgc
