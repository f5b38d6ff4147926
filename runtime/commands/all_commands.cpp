#include "runtime/command_line.hpp"

// Declares and calls the NAME_command() that NAME.cpp defines.
#define RGC_COMMAND(name)                                                                          \
  [] {                                                                                             \
    extern command name##_command();                                                               \
    return name##_command();                                                                       \
  }()

namespace rgc {

std::vector<command> all_commands() {
  return {
      RGC_COMMAND(run),    RGC_COMMAND(resume), RGC_COMMAND(batch),        RGC_COMMAND(playtest),
      RGC_COMMAND(replay), RGC_COMMAND(serve),  RGC_COMMAND(report),       RGC_COMMAND(status),
      RGC_COMMAND(log),    RGC_COMMAND(say),    RGC_COMMAND(pick),         RGC_COMMAND(answer),
      RGC_COMMAND(stop),   RGC_COMMAND(play),   RGC_COMMAND(diff),         RGC_COMMAND(apply),
      RGC_COMMAND(export), RGC_COMMAND(score),  RGC_COMMAND(audit),        RGC_COMMAND(fork),
      RGC_COMMAND(gc),     RGC_COMMAND(worker), RGC_COMMAND(certificates), RGC_COMMAND(init),
      RGC_COMMAND(doctor), RGC_COMMAND(manual), RGC_COMMAND(completion),
  };
}

} // namespace rgc
