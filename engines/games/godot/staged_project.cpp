#include "engines/games/godot/staged_project.hpp"

#include "engines/games/godot/gdscript_code.hpp"
#include "engines/games/godot/project_file.hpp"
#include "messages/embedded.hpp"
#include "messages/text.hpp"

#include <boost/regex.hpp>

namespace rgc {
namespace {

constexpr std::string_view embedded_bridge = "engines/games/godot/bridge/";
/// The Python harness has games name this autoload, and adds the file itself.
constexpr auto peer_bridge = "game_agent_bridge.gd";

/// These undo what would make play depend on the machine, hide errors, or make software rendering
/// take seconds for a frame.
constexpr auto host_settings_for_godot = R"(
[application]
run/disable_stderr=false
run/disable_stdout=true
run/low_processor_mode=false
boot_splash/show_image=false
boot_splash/minimum_display_time=0
[audio]
driver/mix_rate=44100
[debug]
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
gdscript/warnings/exclude_addons=true
[display]
window/size/mode=0
window/subwindows/embed_subwindows=true
window/vsync/vsync_mode=0
[input_devices]
buffering/agile_event_flushing=false
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
avoidance/thread_model/avoidance_use_multiple_threads=false
[physics]
2d/run_on_separate_thread=false
3d/run_on_separate_thread=false
[rendering]
driver/threads/thread_model=1
shader_compiler/shader_cache/enabled=false
anti_aliasing/quality/msaa_3d=0
lights_and_shadows/directional_shadow/size=2048
textures/default_filters/anisotropic_filtering_level=0
)";

constexpr auto questions_about_sound =
    R"(\bfinished\b|(?<!")\bplaying\b|is_playing|_playback|_mix\b|get_bus_peak|AudioEffect)";
constexpr auto questions_about_screen =
    R"(get_mouse_mode|mouse_mode\s*[!=]=|warp_mouse|)"
    R"(DisplayServer\.(window_get_size|screen_get_|mouse_get_))";

constexpr auto physics_nodes = R"((Body|Area|PhysicsServer)[23]D)";
/// Physics hands two tasks to the pool in each frame, and waking more threads only costs time.
constexpr auto one_pool_thread = "[threading]\nworker_pool/max_threads=1\n";

using texts_by_name = std::map<std::string, std::string>;

/// The game's own scripts and scenes.
texts_by_name sources_of(const fs::path& folder, texts_by_name overlay) {
  const auto is_source = [](const fs::path& name) {
    return (name.extension() == ".gd" || name.extension() == ".tscn") && name != peer_bridge &&
           name != "probe.gd" && name != "policy.gd";
  };
  std::erase_if(overlay, [&](const auto& file) { return !is_source(file.first); });
  for (fs::recursive_directory_iterator entry{folder}; entry != end(entry); ++entry) {
    const auto name = entry->path().lexically_relative(folder);
    if (name == ".godot")
      entry.disable_recursion_pending();
    else if (is_source(name) && entry->is_regular_file())
      overlay.emplace(name, read_file(*entry));
  }
  return overlay;
}

bool any_matches(const texts_by_name& sources, const char* pattern) {
  const boost::regex sought{pattern};
  return std::ranges::any_of(
      sources, [&](const auto& file) { return boost::regex_search(file.second, sought); });
}

/// The scripts that make a call for which the bridge stands in, with that call changed.
texts_by_name with_stand_ins(const texts_by_name& sources) {
  static const boost::regex loading{R"(\bResourceLoader\.load_threaded_request\()"};
  static const boost::regex on_screen{R"(\bis_on_screen\(\))"};
  const auto request = fmt::format(R"(preload\("res\://{}/loading.gd"\).request\()", bridge_folder);
  const bool has_own_on_screen = any_matches(sources, R"(\bfunc\s+is_on_screen\b)");
  texts_by_name changed;
  for (const auto& [name, text] : sources) {
    if (!name.ends_with(".gd") || !mentions_any(text, {"load_threaded_request(", "is_on_screen()"}))
      continue;
    auto& code = changed[name] = with_gdscript_replaced(text, loading, request);
    if (!has_own_on_screen)
      code = with_gdscript_replaced(code, on_screen, R"(has_meta\(&"rgc_on_screen"\))");
  }
  return changed;
}

/// The scripts that ask to be drawn again, with each such statement turned to bridge/redraw.gd.
texts_by_name with_sparse_drawing(const texts_by_name& sources, const texts_by_name& changed) {
  static const boost::regex request{
      R"(^([ \t]+|[^"'#\n]*[:;][ \t]*)(?:([\w.$%/\[\]]+)\.)?queue_redraw\(\)(?=[ \t]*(?:#|;|\r?$)))"};
  const auto stand_in =
      fmt::format(R"($1preload\("res\://{}/redraw.gd"\).request\((?2$2:self)\))", bridge_folder);
  texts_by_name sparse;
  if (any_matches(sources, R"(\bfunc\s+queue_redraw\b)"))
    return sparse;
  for (const auto& [name, text] : sources)
    if (name.ends_with(".gd") && mentions_any(text, {"queue_redraw()"}))
      sparse[name] = with_gdscript_replaced(changed.contains(name) ? changed.at(name) : text,
                                            request, stand_in);
  return sparse;
}

/// Links each entry of `from` that `to` lacks, and enters the folders that both have.
void link_the_rest(const fs::path& from, const fs::path& to) {
  for (const auto& entry : fs::directory_iterator(from)) {
    const auto link = to / entry.path().filename();
    if (!fs::exists(link))
      fs::create_symlink(entry, link);
    else if (entry.is_directory() && fs::is_directory(link))
      link_the_rest(entry, link);
  }
}

} // namespace

staged_project::staged_project(const game_setup& game) : folder_(game.folder) {
  for (const auto& [name, text] : game.overlay)
    if (const auto path = fs::path{name}.lexically_normal();
        path.is_relative() && *path.begin() != "..")
      files_[path] = text;
  auto sources = sources_of(folder_, files_);
  for (auto& [name, text] : with_stand_ins(sources))
    files_[name] = std::move(text);
  sparsely_drawing_files_ = with_sparse_drawing(sources, files_);
  names_bridge_group_ = any_matches(sources, R"("game_agent_target")");
  if (game.probe)
    files_[game.probe->name] = sources[game.probe->name] = game.probe->source;
  listens_to_sound_ = any_matches(sources, questions_about_sound);
  needs_screen_ = any_matches(sources, questions_about_screen);
  has_physics_ = any_matches(sources, physics_nodes);

  const auto project = text_of(godot_project_file);
  if (const auto problem = project_problem(project))
    problem_ = project.empty() ? fmt::format("the game has no {}", godot_project_file)
                               : fmt::format("{} {}", godot_project_file, *problem);
  if (mentions_any(project, {peer_bridge}) && text_of(peer_bridge).empty())
    files_[peer_bridge] = "extends Node\n";
  files_["override.cfg"] = text_of("override.cfg") + host_settings_for_godot;
  // A long task of the game's own would keep that thread from physics.
  if (!any_matches(sources, "WorkerThreadPool"))
    files_["override.cfg"] += one_pool_thread;
  for (const auto& [name, text] : embedded_files())
    if (name.starts_with(embedded_bridge))
      files_[fs::path{bridge_folder} / name.substr(embedded_bridge.size())] = text;
}

void staged_project::lay_out(const fs::path& place, bool draws_sparsely) const {
  auto files = draws_sparsely ? sparsely_drawing_files_ : texts_by_name{};
  files.insert(files_.begin(), files_.end());
  for (const auto& [name, text] : files)
    write_file(place / name, text);
  link_the_rest(folder_, place);
}

std::string staged_project::text_of(const std::string& name) const {
  if (files_.contains(name))
    return files_.at(name);
  return fs::is_regular_file(folder_ / name) ? read_file(folder_ / name) : "";
}

} // namespace rgc
