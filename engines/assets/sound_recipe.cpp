#include "engines/assets/sound_recipe.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <sstream>

namespace rgc {
namespace {

constexpr std::size_t most_layers = 6;
constexpr std::size_t most_notes = 32;
constexpr double widest_interval = 60;

struct sound_preset {
  std::string_view name;
  std::string_view recipe;
};

constexpr auto sound_presets = std::to_array<sound_preset>({
    {"click", "wave=triangle pitch=1400 slide=-12 seconds=0.04"},
    {"blip", "wave=square pitch=660 seconds=0.08 hold=0.4 volume=0.4"},
    {"coin", "wave=square pitch=880 notes=0,7,7,7 seconds=0.3 volume=0.5"},
    {"jump", "wave=square pitch=240 slide=14 seconds=0.2 hold=0.3 lowpass=4000 volume=0.5"},
    {"land", "wave=sine pitch=140 slide=-14 seconds=0.13"},
    {"step", "wave=noise pitch=300 seconds=0.07 lowpass=900 volume=0.35"},
    {"laser", "wave=saw pitch=1500 slide=-30 seconds=0.2 volume=0.55"},
    {"hit", "wave=noise pitch=900 slide=-20 seconds=0.13"},
    {"hurt", "wave=saw pitch=330 slide=-14 seconds=0.28 vibrato=2 vibrato_rate=32"},
    {"explosion", "wave=noise pitch=350 slide=-26 seconds=0.9 lowpass=2200 volume=0.9"},
    {"whoosh", "wave=noise pitch=500 slide=18 seconds=0.4 attack=0.16 lowpass=2500 volume=0.5"},
    {"splash", "wave=noise pitch=2400 slide=-14 seconds=0.55 attack=0.02 vibrato=5 volume=0.55"},
    {"powerup", "wave=square pitch=330 notes=0,4,7,12,16,19,24 seconds=0.5 hold=0.7 volume=0.45"},
    {"chime", "wave=sine pitch=1320 seconds=0.8 echo=0.17 volume=0.55"},
    {"alarm", "wave=saw pitch=700 notes=0,-5,0,-5 seconds=0.9 hold=0.9 lowpass=3000 volume=0.5"},
    {"error", "wave=square pitch=160 notes=0,-2 seconds=0.26 hold=0.7 lowpass=1600 volume=0.5"},
    {"win", "wave=triangle pitch=523 notes=0,4,7,12,7,12,12,12 seconds=1.1 hold=0.7 echo=0.14"},
    {"lose", "wave=triangle pitch=392 notes=0,-2,-5,-9,-9,-9 seconds=1.3 hold=0.6 vibrato=0.25"},
});

struct sound_parameter {
  std::string_view name;
  double sound_layer::* field;
  double least;
  double most;
  std::string_view meaning;
};

constexpr auto sound_parameters = std::to_array<sound_parameter>({
    {"pitch", &sound_layer::pitch, 20, 8000, "Hz; for noise, its brightness"},
    {"slide", &sound_layer::slide, -widest_interval, widest_interval, "semitones by the end"},
    {"seconds", &sound_layer::seconds, 0.01, 10, "length"},
    {"start", &sound_layer::start, 0, 10, "seconds before this layer begins"},
    {"attack", &sound_layer::attack, 0, 10, "seconds to fade in"},
    {"hold", &sound_layer::hold, 0, 1, "share of the length before it fades out"},
    {"vibrato", &sound_layer::vibrato, 0, 24, "depth in semitones"},
    {"vibrato_rate", &sound_layer::vibrato_rate, 0, 200, "Hz"},
    {"lowpass", &sound_layer::lowpass, 50, 20000, "Hz; lower is duller"},
    {"echo", &sound_layer::echo, 0, 1, "seconds between echoes"},
    {"volume", &sound_layer::volume, 0.01, 1, "peak level"},
});

std::vector<std::string> words_of_sound(std::string_view text) {
  std::vector<std::string> words;
  std::istringstream stream{lower_case(std::string{text})};
  for (std::string word; stream >> word;)
    words.push_back(word.erase(word.find_last_not_of(",.;:") + 1));
  return words;
}

double bounded_number(std::string_view name, std::string_view text, double least, double most) {
  const auto number = number_in(text.substr(text.starts_with('+') ? 1 : 0));
  if (!number || *number < least || *number > most)
    throw input_error("{} is '{}', but must be a number from {} to {}", name, text, least, most);
  return *number;
}

std::vector<double> notes_in(const std::string& list) {
  std::vector<double> notes;
  std::istringstream stream{list};
  for (std::string note; std::getline(stream, note, ',');)
    notes.push_back(bounded_number("a note", note, -widest_interval, widest_interval));
  if (notes.empty() || notes.size() > most_notes)
    throw input_error("notes must list 1 to {} numbers", most_notes);
  return notes;
}

void set_parameter(sound_layer& layer, const std::string& setting) {
  const auto name = setting.substr(0, setting.find('='));
  const auto value = setting.substr(name.size() + 1);
  const auto* parameter = std::ranges::find(sound_parameters, name, &sound_parameter::name);
  if (parameter != sound_parameters.end())
    layer.*parameter->field = bounded_number(name, value, parameter->least, parameter->most);
  else if (name == "notes")
    layer.notes = notes_in(value);
  else if (const auto wave = enum_named<waveform>(value); wave && name == "wave")
    layer.wave = *wave;
  else
    throw input_error("'{}' is not a parameter of a sound", setting);
}

/// The first preset among the words, changed by their parameters. Other words are only prose.
sound_layer layer_of(const std::vector<std::string>& words) {
  std::vector<std::string> settings;
  for (const auto& word : words)
    if (const auto* preset = std::ranges::find(sound_presets, word, &sound_preset::name);
        preset != sound_presets.end() && settings.empty())
      settings = words_of_sound(preset->recipe);
  std::ranges::copy_if(words, std::back_inserter(settings),
                       [](const auto& word) { return word.find('=') != word.npos; });
  if (settings.empty())
    throw input_error("each layer of a sound needs a preset or a parameter");
  sound_layer layer;
  for (const auto& setting : settings)
    set_parameter(layer, setting);
  return layer;
}

} // namespace

std::vector<sound_layer> parse_sound(const std::string& description) {
  std::vector<std::vector<std::string>> groups(1);
  for (auto& word : words_of_sound(description)) {
    if (word == "+")
      groups.emplace_back();
    else
      groups.back().push_back(std::move(word));
  }
  if (groups.size() > most_layers)
    throw input_error("a sound has at most {} layers", most_layers);
  std::vector<sound_layer> layers;
  std::ranges::transform(groups, std::back_inserter(layers), layer_of);
  return layers;
}

std::string describe_sounds() {
  auto text = fmt::format(
      "A synthesised effect, as a WAV file, at no cost. The description is a recipe, not prose: a "
      "preset, then any `name=value` changes. Join up to {} layers with ` + `, as in "
      "`explosion seconds=1.4 + land pitch=70 seconds=0.6`.\n\nPresets:",
      most_layers);
  for (const auto& preset : sound_presets)
    text += fmt::format(" `{}`", preset.name);
  text += "\n\n- `wave`: sine, triangle, square, saw or noise\n"
          "- `notes`: semitones above `pitch`, played in turn, such as 0,4,7\n";
  for (const auto& [name, field, least, most, meaning] : sound_parameters)
    text += fmt::format("- `{}` ({} to {}): {}\n", name, least, most, meaning);
  return text;
}

} // namespace rgc
