// Godot asks the X server about its window and the pointer in every frame, which takes longer than
// most games' frames. That server is ours alone, so an answer holds until Godot sends a request.
#pragma once

#include <X11/Xlib.h>

#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace rgc::preload {

struct pointer_place {
  Bool is_on_screen = False;
  Window root = None;
  Window child = None;
  int root_x = 0;
  int root_y = 0;
  int window_x = 0;
  int window_y = 0;
  unsigned buttons = 0;
};

struct property_value {
  Atom type = None;
  int format = 0;
  unsigned long items = 0;
  unsigned long bytes_left = 0;
  /// Empty if there is no such property, and otherwise with Xlib's closing zero.
  std::vector<unsigned char> bytes;
};

/// A window, a property, its type, and where the part that is wanted begins and ends.
using property_question = std::tuple<Window, Atom, Atom, long, long>;

/// Each thread has its own.
class x_answers {
public:
  /// Each takes a function that asks the server, and that gives nothing if its answer is not to be
  /// kept.
  template <class Ask>
  std::optional<pointer_place> pointer_in(Display* display, Window window, Ask ask) {
    return recall(pointers_, display, window, ask);
  }

  template <class Ask>
  std::optional<XWindowAttributes> attributes_of(Display* display, Window window, Ask ask) {
    return recall(attributes_, display, window, ask);
  }

  template <class Ask>
  std::optional<property_value> property(Display* display, property_question question, Ask ask) {
    return recall(properties_, display, question, ask);
  }

private:
  template <class Key, class Answer, class Ask>
  std::optional<Answer> recall(std::map<Key, Answer>& known, Display* display, Key key, Ask ask) {
    if (display != display_ || NextRequest(display) != next_request_) {
      pointers_.clear();
      attributes_.clear();
      properties_.clear();
    } else if (const auto found = known.find(key); found != known.end()) {
      return found->second;
    }
    const std::optional<Answer> answer = ask();
    display_ = display;
    next_request_ = NextRequest(display);
    if (answer)
      known[key] = *answer;
    return answer;
  }

  Display* display_ = nullptr;
  unsigned long next_request_ = 0;
  std::map<Window, pointer_place> pointers_;
  std::map<Window, XWindowAttributes> attributes_;
  std::map<property_question, property_value> properties_;
};

} // namespace rgc::preload
