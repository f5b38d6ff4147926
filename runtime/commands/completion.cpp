#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "runtime/command_line.hpp"
#include "runtime/display/terminal.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace rgc {
namespace {

std::vector<parameter> options_of(const command& declared) {
  auto options = declared.parameters;
  std::erase_if(options, [](const parameter& each) { return !each.name.starts_with("--"); });
  options.push_back({"--help", "", "Show this command's help"});
  return options;
}

/// Whatever is neither a command nor an option falls to the shell's own completion of files.
std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const auto& each : all_commands()) {
    names += each.name + " ";
    cases += fmt::format("      {}) words='", each.name);
    for (const auto& option : options_of(each))
      cases += option.name + " ";
    cases += "' ;;\n";
  }
  return fmt::format(R"(_rgc() {{
  local words='' typed=${{COMP_WORDS[COMP_CWORD]}}
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $typed == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _rgc rgc
)",
                     names, cases);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const auto& each : all_commands()) {
    names += fmt::format("    {}\n", shell_word(each.name + ":" + each.summary));
    cases += fmt::format("  {}) _arguments", each.name);
    for (const auto& option : options_of(each))
      cases +=
          " \\\n    " + shell_word(fmt::format(
                            "{}{}[{}]{}", option.repeatable ? "*" : "", option.name,
                            boost::replace_all_copy(option.help, "]", "\\]"),
                            option.value_name.empty() ? "" : ":" + option.value_name + ":_files"));
    cases += " \\\n    '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef rgc
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_completion() {
  std::string script;
  for (const auto& each : all_commands()) {
    script += fmt::format("complete -c rgc -f -n __fish_use_subcommand -a {} -d {}\n", each.name,
                          shell_word(each.summary));
    for (const auto& option : options_of(each))
      script += fmt::format("complete -c rgc -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n",
                            each.name, option.name.substr(2),
                            option.value_name.empty() ? "" : " -r", shell_word(option.help));
  }
  return script;
}

exit_status print_completion(const arguments& given) {
  const std::map<std::string, std::string (*)()> shells{
      {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
  const auto shell = shells.find(given.text("SHELL"));
  if (shell == shells.end())
    throw input_error("there is no completion for {}{}", given.text("SHELL"),
                      suggestion_or_all(given.text("SHELL"), names_in(shells)));
  fmt::print("{}", shell->second());
  return exit_status::done;
}

} // namespace

command completion_command() {
  return {"completion",
          "Print a shell's completion script",
          {{"SHELL", "", "bash, zsh or fish"}},
          print_completion};
}

} // namespace rgc
