#include "engines/games/html/browser_program.hpp"

#include "engines/sandbox/process.hpp"
#include "messages/errors.hpp"

namespace rgc {
namespace {

/// Debian's launcher scripts read /etc, which the sandbox does not show, so they are stepped over.
fs::path behind_launcher(const fs::path& found) {
  const auto program = fs::canonical(found);
  const auto binary = program.parent_path().parent_path() / "lib/chromium" / program.filename();
  return fs::is_regular_file(binary) ? binary : program;
}

constexpr auto snap_remedy =
    "is a snap, which cannot start in a sandbox. Install Google Chrome's own package, or unpack a "
    "chrome-headless-shell and name it in engines.browser";

/// Ubuntu's chromium-browser is a short script that starts the snap.
bool is_snap(const fs::path& found) {
  constexpr std::size_t longest_script = 16'000;
  const auto program = fs::canonical(found);
  return program.filename() == "snap" || program.string().starts_with("/snap/") ||
         (fs::file_size(program) < longest_script &&
          read_file(program).find("/snap/bin/") != std::string::npos);
}

} // namespace

fs::path find_browser(const std::string& named) {
  if (!named.empty()) {
    const auto found = find_program(named);
    if (found && is_snap(*found))
      throw host_fault("the browser {} {}", named, snap_remedy);
    if (found)
      return behind_launcher(*found);
    throw host_fault("the browser {} is not an executable file. Name Chromium's, or leave the "
                     "setting out to have it looked for on PATH",
                     named);
  }
  std::optional<fs::path> snap;
  for (const auto* name : {"chromium-headless-shell", "chrome-headless-shell", "chromium",
                           "google-chrome", "google-chrome-stable", "chrome", "chromium-browser"})
    if (const auto found = find_program(name); found && is_snap(*found))
      snap = found;
    else if (found)
      return behind_launcher(*found);
  if (snap)
    throw host_fault("the only Chromium on PATH, {}, {}", snap->string(), snap_remedy);
  throw host_fault("no Chromium or Chrome is on PATH. Install one: sudo apt-get install "
                   "chromium-headless-shell");
}

std::vector<std::string> browser_command(const fs::path& program, const fs::path& profile,
                                         int memory_mb) {
  std::vector<std::string> command{
      program,
      "--headless",
      "--remote-debugging-pipe",
      "--user-data-dir=" + profile.string(),
      // Bubblewrap is the sandbox. Chromium's own cannot start inside it, nor as root.
      "--no-sandbox",
      "--no-zygote",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-breakpad",
      "--disable-component-update",
      "--disable-extensions",
      "--disable-background-timer-throttling",
      "--disable-renderer-backgrounding",
      "--disable-hang-monitor",
      "--disable-ipc-flooding-protection",
      "--disable-smooth-scrolling",
      "--disable-features=BackForwardCache,DeferRendererTasksAfterInput,Translate",
      "--blink-settings=lazyLoadEnabled=false",
      "--block-new-web-contents",
      "--hide-scrollbars",
      "--mute-audio",
      "--autoplay-policy=no-user-gesture-required",
      "--force-color-profile=srgb",
      "--lang=en-US",
      "--enable-unsafe-swiftshader",
      // A page lives for a few episodes, so V8's optimisers pay only for code that is very hot.
      fmt::format(
          "--js-flags=--harmony-shadow-realm --invocation-count-for-turbofan=100000 "
          "--invocation-count-for-maglev=4000 --min-semi-space-size=8 --max-old-space-size={}",
          memory_mb / 2),
      "about:blank",
  };
  // It halves start-up time and memory. Chromium does not support it in the full browser.
  if (program.filename().string().ends_with("headless-shell"))
    command.insert(command.begin() + 1, "--single-process");
  return command;
}

} // namespace rgc
