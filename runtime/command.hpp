#pragma once

#include <map>
#include <string>
#include <vector>

namespace rgc {

enum class exit_status { done = 0, found_fault = 1, unusable = 2 };

struct parameter {
  /// "--name" for an option. Otherwise it is positional, and optional if in brackets.
  std::string name;
  /// What the value is called in the help; an option without one is a flag.
  std::string value_name;
  std::string help;
  /// The setting that the option overrides, if any.
  std::string setting;
  bool repeatable = false;
};

/// What the user gave for each parameter, by its name without brackets.
struct arguments {
  std::map<std::string, std::vector<std::string>> values;
  /// The settings that options other than --set override.
  struct override {
    std::string setting;
    std::string value;
    /// Whether the value is text even if it reads as a number.
    bool is_text = false;
  };
  std::vector<override> overrides;

  bool has(const std::string& name) const { return values.contains(name); }
  std::string text(const std::string& name, const std::string& otherwise = "") const {
    return has(name) ? values.at(name).back() : otherwise;
  }
  std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values.at(name) : std::vector<std::string>{};
  }
  /// Throws `input_error` unless the value is a whole number that is not negative.
  int count(const std::string& name) const;
  int count(const std::string& name, int otherwise) const {
    return has(name) ? count(name) : otherwise;
  }
};

struct command {
  std::string name;
  std::string summary;
  std::vector<parameter> parameters;
  exit_status (*run)(const arguments&) = nullptr;
};

inline const parameter run_parameter{"RUN", "", "A run's folder"};
inline const parameter run_or_batch_parameter{"RUN", "", "A run's or a batch's folder"};
inline const parameter round_option{"--round", "N", "The version that was best after this round"};
inline const parameter json_flag{"--json", "", "Print JSON alone on standard output"};
inline const parameter jobs_option{"--jobs", "N",
                                   "Games played at once (default: one for each core)", "jobs"};
inline const parameter log_option{"--log", "FILE",
                                  "Also write progress to this file, which rotates"};
inline const parameter port_option{"--port", "N",
                                   "The port to serve on (default: one that is free)"};
inline const parameter config_option{"--config", "FILE", "A TOML file of settings"};
inline const parameter set_option{"--set", "KEY=VALUE", "Override any setting", "", true};

} // namespace rgc
