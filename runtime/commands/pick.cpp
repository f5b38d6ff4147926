#include "messages/errors.hpp"
#include "runtime/command.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/steering.hpp"

namespace rgc {
namespace {

exit_status pick_version(const arguments& given) {
  if (given.has("--reject") && given.has("--overrule"))
    throw input_error("--reject and --overrule are opposites; give one of them");
  const auto kind = given.has("--reject")     ? choice_kind::refuse
                    : given.has("--overrule") ? choice_kind::overrule
                                              : choice_kind::pick;
  const auto made = make_choice(given.text("RUN"), {kind, given.count("ROUND")});
  if (given.has("--json"))
    print_json(made);
  else
    fmt::print("{}\n", made.message);
  return exit_status::done;
}

} // namespace

command pick_command() {
  return {"pick",
          "Make a round's version the best, or approve a round that waits",
          {run_parameter,
           {"ROUND", "", "The round that made the version"},
           {"--reject", "", "Refuse a round that waits for approval"},
           {"--overrule", "", "Pick a round although a person has refused it"},
           json_flag},
          pick_version};
}

} // namespace rgc
