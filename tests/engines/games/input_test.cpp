#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::test;

// The real browser is the reference here: each test plays on both paths, which must agree.

namespace {

/// Logs each event of the given types with its target and the given fields.
std::string logging(const std::string& types, const std::string& fields) {
  return "state.log = []; for (const type of '" + types + R"('.split(" "))
    addEventListener(type, (event) => state.log.push([type, event.target.id, ...")" +
         fields + R"(".split(" ").map((field) => event[field])].join(" ").trim()), true);)";
}

constexpr auto two_boxes =
    R"(<style>div { position: absolute; top: 0; width: 480px; height: 540px }</style>
  <div id=west></div><div id=east style="left: 480px"></div>)";

} // namespace

TEST_CASE("keys have their key, code and keyCode, and the time", "[games][input]") {
  const auto game = script_game(
      logging("keydown keypress keyup", "key code keyCode which shiftKey location timeStamp"));
  const auto log = state_on_both_paths(game, pressing(R"([
    {"keys": ["w", "ShiftLeft"]}, {"keys": ["ArrowLeft"]}, {"tap": ["Space", "Enter", "Numpad1"]},
    {"tap": ["?"]}, {"keys": ["ControlRight", "KeyZ"]}, {"text": "é"}])"))["log"];
  CHECK(log[0] == "keydown  Shift ShiftLeft 16 16 true 1 0");
  CHECK(log[1] == "keydown  W KeyW 87 87 true 0 0");
  CHECK(log[2] == "keypress  W KeyW 87 87 true 0 0");
  CHECK(log.size() == 26);
}

TEST_CASE("keys type, move the focus and press buttons", "[games][input]") {
  const auto game =
      script_game(R"(
    form.onsubmit = (event) => { event.preventDefault(); state.sent = field.value; };
    button.onclick = () => state.presses = (state.presses ?? 0) + 1;)",
                  "<form id=form><input id=field autofocus></form><button id=button>go</button>");
  CHECK(state_on_both_paths(game, pressing(R"([{"text": "Hi yoü!"}, {"tap": ["Backspace"]},
    {"tap": ["Enter"]}, {"tap": ["Tab"]}, {"tap": ["Space"]}, {"tap": ["Enter"]}])")) ==
        json{{"sent", "Hi yoü"}, {"presses", 2}});
}

TEST_CASE("the pointer hovers, clicks, drags and turns the wheel", "[games][input]") {
  const auto game = script_game(
      logging("pointerover pointerout mouseover mouseout pointermove mousemove pointerdown "
              "mousedown pointerup mouseup click dblclick auxclick contextmenu wheel",
              "clientX offsetX movementX button buttons detail deltaY pointerType"),
      two_boxes);
  const auto log = state_on_both_paths(game, pressing(R"([
    {"pointer": {"x": 0.25, "y": 0.5}}, {"pointer": {"x": 0.25, "y": 0.5}},
    {"pointer": {"x": 0.75, "y": 0.5, "button": "right"}}, {"wheel": {"y": 120}},
    {"pointer": {"x": 0.7, "y": 0.1, "phase": "down"}}, {"pointer": {"x": 0.1, "y": 0.1, "phase": "up"}}
  ])"))["log"];
  for (const auto* expected : {"dblclick west 240 240 0 0 0 2", "mousemove east 719 239 479 0 0 0",
                               "wheel east 719 239 0 0 0 0 120"})
    CHECK_THAT(log.get<std::vector<std::string>>(), Catch::VectorContains(std::string{expected}));
}

TEST_CASE("a click reaches what is on top, and moves the focus", "[games][input]") {
  const auto game = script_game(logging("click focusin", ""), R"(
    <style>* { position: absolute; left: 0; top: 0; width: 960px; height: 180px }</style>
    <button id=under></button><p id=glass style="pointer-events: none"></p>
    <button id=dead disabled style="top: 180px"></button>
    <iframe style="top: 360px; border: 0" srcdoc="<body onclick='parent.state.y = event.clientY' style='height: 150px'>"></iframe>)");
  CHECK(state_on_both_paths(game, pressing(R"([{"pointer": {"x": 0.5, "y": 0.2}},
    {"pointer": {"x": 0.5, "y": 0.5}}, {"pointer": {"x": 0.5, "y": 0.8}}])")) ==
        json{{"log", {"focusin under", "click under"}}, {"y", 71}});
}

TEST_CASE("keys that the game leaves alone scroll its page", "[games][input]") {
  const auto game =
      script_game(logging("click", "pageY"), "<div id=tall style='height: 999px'></div>");
  CHECK(
      state_on_both_paths(game, pressing(R"([{"tap": ["ArrowDown"]}, {"pointer": {}}])"))["log"] ==
      json{"click tall 40"});
}

TEST_CASE("a captured pointer stays with its captor", "[games][input]") {
  const auto game =
      script_game(logging("pointermove pointerup gotpointercapture lostpointercapture click", "") +
                      "west.onpointerdown = (event) => west.setPointerCapture(event.pointerId)",
                  two_boxes);
  CHECK(state_on_both_paths(game, pressing(R"([{"pointer": {"x": 0.1, "y": 0.5, "phase": "down"}},
    {"pointer": {"x": 0.9, "y": 0.5, "phase": "up"}}])"))["log"] ==
        json{"pointermove west", "gotpointercapture west", "pointermove west", "pointerup west",
             "lostpointercapture west", "click west"});
}

TEST_CASE("a capture begins and ends at the same moment on both paths", "[games][input]") {
  const std::string letting_go = GENERATE("onpointermove", "onpointerup");
  const auto game = script_game(
      logging("pointerup gotpointercapture lostpointercapture", "") +
          "west.onpointerdown = (event) => west.setPointerCapture(event.pointerId);\nwest." +
          letting_go + " = (event) => west.releasePointerCapture(event.pointerId)",
      two_boxes);
  auto request = pressing(R"([{"pointer": {"x": 0.1, "y": 0.5, "phase": "down"}}, {},
    {"pointer": {"x": 0.2, "y": 0.5, "phase": "move"}}, {},
    {"pointer": {"x": 0.2, "y": 0.5, "phase": "up"}}, {}])");
  const auto unseen = play_one(game, request);
  // A picture lets the browser have a frame of its own.
  request.capture = {3, 9, 15, 21};
  CHECK(play_one(game, request, {}).digest == unseen.digest);
  CHECK(unseen.final_state["log"].size() == 3);
}

TEST_CASE("a locked pointer reports movement until Escape", "[games][input]") {
  const auto game = script_game(logging("mousemove", "movementX") + R"(
    west.onclick = () => west.requestPointerLock();
    document.onpointerlockchange = () => state.log.push(`lock ${document.pointerLockElement?.id}`);)",
                                two_boxes);
  CHECK(state_on_both_paths(game, pressing(R"([{"pointer": {"x": 0, "y": 0.5}},
    {"pointer": {"x": 1, "y": 0.5, "button": "none"}}, {"tap": ["Escape"]}])"))["log"] ==
        json{"mousemove west 0", "lock west", "mousemove west 959", "lock undefined"});
}

TEST_CASE("a draggable element can be dropped", "[games][input]") {
  const auto game = script_game(logging("dragstart dragend click", "") + R"(
    west.draggable = true;
    west.ondragstart = (event) => event.dataTransfer.setData("text", "ace");
    east.ondragover = (event) => event.preventDefault();
    east.ondrop = (event) => state.log.push(event.dataTransfer.getData("text"));)",
                                two_boxes);
  CHECK(state_on_both_paths(game, pressing(R"([{"pointer": {"x": 0.1, "y": 0.5, "phase": "down"}},
    {"pointer": {"x": 0.9, "y": 0.5, "phase": "up"}}, {"pointer": {"x": 0.9, "y": 0.5}}])"))
            ["log"] == json{"dragstart west", "ace", "dragend west", "click east"});
}

TEST_CASE("only the faithful path's input is the browser's own", "[games][input]") {
  const auto game = script_game(logging("keydown mousedown", "isTrusted"), two_boxes);
  const auto request = pressing(R"([{"tap": ["a"]}, {"pointer": {}}])");
  CHECK(play_one(game, request, {}).final_state["log"] ==
        json{"keydown  true", "mousedown west true"});
  CHECK(play_one(game, request).final_state["log"] ==
        json{"keydown  false", "mousedown west false"});
}

TEST_CASE("input to a page that the game has opened and left empty is no crash", "[games][input]") {
  const auto game = script_game("onkeydown = () => { state.keys = 1; document.open(); };");
  CHECK(state_on_both_paths(game, pressing(R"([{"tap": ["a"]}, {"tap": ["Space"]},
    {"pointer": {"x": 0.5, "y": 0.5}}, {"wheel": {"y": 50}}])")) == json{{"keys", 1}});
}

TEST_CASE("a page that the game writes anew gets its input, and its errors count",
          "[games][input]") {
  const std::string opening = GENERATE("document.open();", "");
  auto game = script_game("onkeydown = () => {" + opening + R"(
    document.write(`<p>Level 2<script src="next.js"><\/script>`); document.close(); };)");
  game.overlay["next.js"] = R"(state.seen = [];
    for (const type of ["load", "keyup", "click"])
      addEventListener(type, () => state.seen.push(`${type} ${Math.round(performance.now())}`));
    onkeydown = () => missing();)";
  const std::string steps = R"([{"keys": ["a"]}, {"pointer": {"x": 0.5, "y": 0.5}})";
  CHECK(state_on_both_paths(game, pressing(steps + "]")).at("seen") ==
        json{"load 0", "keyup 100", "click 200"});
  CHECK_THAT(play_one(game, pressing(steps + R"(, {"tap": ["b"]}])")).fault.value().message,
             Catch::Contains("missing is not defined"));
}
