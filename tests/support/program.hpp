#pragma once

#include "engines/sandbox/files.hpp"
#include "messages/json.hpp"

#include <functional>
#include <vector>

namespace rgc::testing {

using words = std::vector<std::string>;

struct ended_program {
  /// 128 + N after signal N.
  int status = 0;
  std::string out;
  std::string err;

  json as_json() const { return json::parse(out); }
};

/// The real program, with no guard of the test's around it, so that what it leaves behind shows.
class running_program {
public:
  running_program(words line, const words& environment, const fs::path& directory);
  running_program(const running_program&) = delete;
  running_program& operator=(const running_program&) = delete;
  ~running_program();

  ended_program wait();
  void signal(int number) const;

  /// Its standard output and standard error so far.
  std::string output() const;
  /// Waits until they hold `text`.
  void wait_for_output(const std::string& text) const;

  /// Kills it as `kill -9` does, and returns how many of its descendants never ended.
  int kill_and_count_survivors();

private:
  scratch_folder streams_;
  int pid_ = -1;
};

/// Someone with an empty home folder and a clean environment, who works in that folder.
struct user {
  scratch_folder home;
  /// Further "NAME=value" entries, which come first.
  words environment;
  /// A command that becomes the program, such as one that enters a namespace.
  words wrapper;

  fs::path operator/(const fs::path& name) const { return home.path() / name; }
  running_program start(const words& arguments) const;
  ended_program run(const words& arguments) const { return start(arguments).wait(); }

  /// Runs a bash script in the home folder, and gives its output. Throws if the script fails.
  std::string shell(const std::string& script) const;

  /// Copies a folder of tests/fixtures to `name` in the home folder.
  void copy_fixture(const std::string& fixture, const std::string& name) const;
};

words operator+(words first, const words& second);

/// Polls until `condition` holds; throws if it still does not after five minutes.
void wait_until(const std::function<bool()>& condition);

} // namespace rgc::testing
