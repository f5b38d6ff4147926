#include "runtime/display/rotating_log.hpp"

#include "engines/sandbox/files.hpp"
#include "messages/errors.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

namespace rgc {

std::function<void(std::string_view)> open_log(const std::filesystem::path& file) try {
  constexpr std::size_t older_files = 2;
  // Rotation renames, which would take a link, a pipe or a device from its place.
  const bool rotates = std::filesystem::is_regular_file(file) || !std::filesystem::exists(file);
  const auto log = std::make_shared<spdlog::logger>(
      "", rotates ? spdlog::sink_ptr{std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
                        end_of_links(file), largest_log_file, older_files)}
                  : std::make_shared<spdlog::sinks::basic_file_sink_mt>(file));
  log->set_pattern("%Y-%m-%dT%H:%M:%S%z %v");
  log->flush_on(spdlog::level::info);
  log->set_error_handler([](const std::string&) {});
  return [log](std::string_view line) { log->log(spdlog::level::info, line); };
} catch (const spdlog::spdlog_ex& error) {
  throw input_error("cannot write the log {} ({}); name another file", file.string(), error.what());
}

} // namespace rgc
