#include "engines/sandbox/files.hpp"
#include "store/damaged_run.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

std::string key_of_event(std::uint64_t seq) {
  return fmt::format("event/{:020}", seq);
}

} // namespace

TEST_CASE("an event altered, dropped or reordered in the database is named", "[store][audit]") {
  const scratch_folder run;
  copy_stored_run(1, run.path());
  const auto last = journal{run.path(), open_as::reader}.head().events;
  const auto seq = GENERATE_COPY(as<std::uint64_t>{}, 1, 2, last / 2, last - 1, last);
  const std::string harm = GENERATE("altered", "dropped", "reordered");
  {
    database db{run.path() / "journal", open_as::owner};
    auto record = db.get(key_of_event(seq)).value();
    if (harm == "altered") {
      db.put(key_of_event(seq), record.insert(record.find(':') + 1, " "), true);
    } else if (harm == "dropped") {
      db.erase({key_of_event(seq)});
    } else {
      const auto other = key_of_event(seq + 1);
      db.put(key_of_event(seq), db.get(other).value_or(""), true);
      db.put(other, record, true);
    }
  }
  INFO(harm);
  CHECK(audit_failure_of(run.path()).value().event == seq);
  CHECK_THROWS_AS(journal(run.path(), open_as::owner), damaged_run);
}

TEST_CASE("a blob that is replaced fails the audit, whether or not an event names it",
          "[store][audit]") {
  const scratch_folder run;
  copy_stored_run(1, run.path());
  const bool is_named = GENERATE(true, false);
  const auto start = journal{run.path(), open_as::reader}.entry(1).event.get<run_started>();
  const auto hash = is_named ? start.kit.policy->blob.hex : sha256("a stray");
  {
    database db{run.path() / "journal", open_as::owner};
    db.put("blob/" + hash, db.get("blob/" + start.game->hex).value(), true);
  }
  const auto failure = audit_failure_of(run.path()).value();
  CHECK(failure.event == (is_named ? 1 : 0));
  CHECK_THAT(failure.problem, Contains(hash + " does not match"));
}

TEST_CASE("a flipped bit in any stored file is noticed or changes nothing", "[store][audit]") {
  const scratch_folder run;
  copy_stored_run(1, run.path());
  const auto by_file = flip_bits(run.path(), 12);
  for (const auto& [file, counts] : by_file) {
    INFO(file);
    CHECK(counts.unnoticed.empty());
  }
  CHECK(by_file.at("HEAD").harmless == 0);
  CHECK(by_file.at(write_ahead_log(run.path()).lexically_relative(run.path())).harmless == 0);
}

TEST_CASE("a lost file of the database is never a shorter history", "[store][audit]") {
  const scratch_folder sound;
  copy_stored_run(1, sound.path());
  for (const auto& file : fs::directory_iterator(sound.path() / "journal")) {
    const auto name = file.path().filename().string();
    const scratch_folder run;
    copy_stored_run(1, run.path());
    fs::remove(run.path() / "journal" / name);
    INFO(name);
    CHECK(audit_failure_of(run.path()).has_value() !=
          (name == "LOCK" || name == "IDENTITY" || name.starts_with("OPTIONS")));
  }
}

TEST_CASE("a log cut at any byte of its last records resumes from the last durable event",
          "[store]") {
  struct moment {
    std::uintmax_t log_size = 0;
    std::string head_line;
    journal_head head;
  };
  const scratch_folder whole;
  std::vector<moment> moments;
  {
    journal log{whole.path(), open_as::owner};
    for (const auto* content : {"first", "", "third"}) {
      log.append(*content == '\0' ? json{} : json(log.blobs().put(content)));
      moments.push_back({fs::file_size(write_ahead_log(whole.path())),
                         read_file(whole.path() / "HEAD"), log.head()});
    }
  }
  for (auto size = moments.front().log_size; size <= moments.back().log_size; ++size) {
    const auto durable = std::ranges::upper_bound(moments, size, {}, &moment::log_size) - 1;
    // HEAD is written after its event, so a cut at an event's end can find the HEAD before.
    const auto& shown =
        durable->log_size == size && durable != moments.begin() ? durable[-1] : *durable;
    const scratch_folder run;
    fs::copy(whole.path(), run.path(), fs::copy_options::recursive);
    fs::resize_file(write_ahead_log(run.path()), size);
    INFO("cut at " << size);
    if (durable->head != moments.back().head)
      CHECK_THROWS_WITH(journal(run.path(), open_as::owner),
                        Contains(fmt::format("ends at event {} of 3", durable->head.events)));
    write_file(run.path() / "HEAD", shown.head_line);
    {
      journal resumed{run.path(), open_as::owner};
      CHECK(resumed.head() == durable->head);
      resumed.append(resumed.blobs().put("third"));
    }
    const journal reader{run.path(), open_as::reader};
    CHECK(reader.head().events == durable->head.events + 1);
    reader.for_each([&](const journal_entry& entry) {
      CHECK((entry.event.is_null() || reader.blobs().find(entry.event.get<blob_id>())));
    });
  }
}

TEST_CASE("a record whose type has become that of a recycled log is refused", "[store]") {
  const std::string name = GENERATE("MANIFEST-000020", "000019.log");
  const scratch_folder run;
  copy_stored_run(1, run.path());
  const auto file = run.path() / "journal" / name;
  auto bytes = read_file(file);
  bytes.at(6) ^= 4;
  write_file(file, bytes);
  CHECK_THAT(audit_failure_of(run.path()).value().problem, Catch::Contains(name));
}

TEST_CASE("a HEAD whose format runs into its count is damaged, and not newer", "[store]") {
  const scratch_folder run;
  copy_stored_run(1, run.path());
  write_file(run.path() / "HEAD", read_file(run.path() / "HEAD").replace(9, 1, "0"));
  CHECK_THAT(audit_failure_of(run.path()).value().problem, Contains("checksum"));
}
