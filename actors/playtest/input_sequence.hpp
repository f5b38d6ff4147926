// Building, cutting and naming sequences of inputs.
#pragma once

#include "messages/action.hpp"

namespace rgc {

action wait_for(int frames);

/// Whether an action touches nothing.
bool is_wait(const action& step);

/// What an action does, in a few words such as "ArrowRight+Space" or "click 0.5,0.3".
std::string control_name(const action& step);

int frames_in(const input_record& inputs);

void append(input_record& inputs, action step);
void append(input_record& inputs, const input_record& more);

/// The same steps and timing, with nothing touched.
input_record untouched(input_record inputs);

/// The same play, with waits that follow each other joined and no action that is not used.
input_record tidied(const input_record& inputs);

} // namespace rgc
