// HEAD is one line: "rgc-run FORMAT EVENTS HASH CHECKSUM". EVENTS has 20 digits, HASH names the
// last event, and CHECKSUM is the SHA-256 of all that precedes it. The line keeps its length, so
// that one write replaces it. The owner of the run holds a lock on this file.
#pragma once

#include "store/database.hpp"

namespace rgc {

/// The version of everything that a run folder holds. Each format reads the earlier ones as they
/// are, and a run takes the present one when it is first appended to.
inline constexpr int run_format = 4;

struct journal_head {
  std::uint64_t events = 0;
  std::string hash = std::string(64, '0');

  bool operator==(const journal_head&) const = default;
};

class head_file {
public:
  /// For an owner this creates the file and takes the lock, or throws `input_error`.
  head_file(const fs::path& run, open_as mode);
  head_file(const head_file&) = delete;
  head_file& operator=(const head_file&) = delete;
  ~head_file();

  /// Throws `damaged_run`, or `input_error` for a newer format.
  journal_head read() const;

  /// Writes the present format. After a power cut, a line that was not durable lags, which leaves
  /// it true.
  void write(const journal_head& head, bool durable) const;

  /// Whether an owner other than this object holds the lock.
  bool owned_elsewhere() const;

private:
  fs::path run_;
  int descriptor_;
};

} // namespace rgc
