#include "engines/games/bitmap.hpp"
#include "tests/support/heavy_games.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

const episode_request twenty_seconds{.max_frames = 1200};

bitmap::pixel pixel_in(const picture& shot, std::size_t x, std::size_t y) {
  const auto image = decode_png(shot.png);
  return image.pixels.at(y * image.width + x);
}

} // namespace

TEST_CASE("drawing code runs only now and then, and always on the faithful path", "[rendering]") {
  const auto game = heavy_game(each_engine(), {"state.drawn = (state.drawn ?? 0) + 1",
                                               R"(state.drawn = state.get("drawn", 0) + 1)"});
  CHECK(play_one(game, twenty_seconds, {}).final_state["drawn"] >= 1200);
  const int drawn = play_one(game, twenty_seconds).final_state["drawn"].get<int>();
  CHECK(drawn >= 1200 / 30);
  CHECK(drawn <= 1200 / 20);
}

TEST_CASE("rays, chance and pictures are the same whether or not drawing code is skipped",
          "[rendering]") {
  const auto game = heavy_game(each_engine());
  auto request = twenty_seconds;
  request.capture = {0, 290, 291, 890};
  const auto fast = play_one(game, request);
  const auto faithful = play_one(game, request, {});
  REQUIRE(json(fast.fault) == nullptr);
  CHECK(fast.digest == faithful.digest);
  CHECK(fast.digest == play_one(game, twenty_seconds).digest);
  for (std::size_t index = 0; index < request.capture.size(); ++index)
    CHECK(decode_png(fast.pictures.at(index).png).pixels ==
          decode_png(faithful.pictures.at(index).png).pixels);
  INFO("the second level's floor, which is baked once, is blue");
  CHECK(pixel_in(fast.pictures[1], 2, 87)[1] > 100);
  CHECK(pixel_in(fast.pictures[3], 2, 87)[1] < 50);
  CHECK(pixel_in(fast.pictures[3], 2, 87)[2] > 100);
}

TEST_CASE("Phaser, PixiJS and Babylon.js are recognised, even as a bundle hides them",
          "[rendering][libraries]") {
  const auto [library, code] = GENERATE(table<std::string, std::string>({
      {"phaser/dist/phaser.min.js", R"(new Phaser.Game({scene: {create() {
         const box = this.add.rectangle(9, 9, 9, 9, 255), draw = box.renderWebGL;
         box.renderWebGL = function (...given) { state.drawn++; draw.apply(this, given); }; }}}))"},
      {"pixi.js/dist/pixi.min.js", R"(const app = new PIXI.Application();
         app.init().then(() => { document.body.append(app.canvas);
           app.stage.addChild(new PIXI.Graphics().rect(0, 0, 9, 9).fill("red")).onRender = () => state.drawn++; }))"},
      {"babylonjs/babylon.js",
       R"(const engine = new BABYLON.Engine(document.body.appendChild(document.createElement("canvas")));
         const scene = new BABYLON.Scene(engine);
         scene.createDefaultCamera();
         scene.onBeforeDrawPhaseObservable.add(() => state.drawn++);
         engine.runRenderLoop(() => scene.render()))"},
  }));
  CAPTURE(library);
  auto game = script_game("state.drawn = 0;" + code, "<script src='library.js'></script>");
  game.overlay["library.js"] = package_file(library);
  CHECK(play_one(game, waiting(600), {}).final_state["drawn"] > 550);
  const auto drawn = play_one(game, waiting(600)).final_state["drawn"];
  CHECK(drawn >= 20);
  CHECK(drawn <= 30);
}

TEST_CASE("a picture shows the last frame of a game that has stopped drawing", "[rendering]") {
  const std::string painting = GENERATE(
      R"(const gl = screen.getContext("webgl");
         paint = (red) => { gl.clearColor(red, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); };)",
      R"(const pen = screen.getContext("2d");
         paint = (red) => { pen.clearRect(0, 0, 300, 150); pen.fillStyle = `rgb(${255 * red} 0 0)`; pen.fillRect(0, 0, 99, 99); };)");
  const auto game = script_game(
      R"({ const screen = document.querySelector("canvas"); let paint, frame = 0;)" + painting + R"(
    requestAnimationFrame(function next() { paint(++frame === 100 ? 1 : 0); if (frame < 100) requestAnimationFrame(next); }); })",
      "<canvas></canvas>");
  auto request = waiting(300);
  request.capture = {200, 300};
  for (const auto& shot : play_one(game, request).pictures)
    CHECK(pixel_in(shot, 5, 5) == bitmap::pixel{255, 0, 0});
}

TEST_CASE("what WebGL draws once, for a copy, is in later pictures", "[rendering]") {
  const auto game = script_game(R"({
    const [kept, live] = document.querySelectorAll("canvas"), gl = live.getContext("webgl");
    let frame = 0;
    requestAnimationFrame(function next() {
      gl.clearColor(0, ++frame === 100 ? 1 : 0, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      if (frame === 100) kept.getContext("2d").drawImage(live, 0, 0);
      requestAnimationFrame(next); }); })",
                                "<canvas></canvas><canvas></canvas>");
  auto request = waiting(300);
  request.capture = {300};
  CHECK(pixel_in(play_one(game, request).pictures.at(0), 5, 5) == bitmap::pixel{0, 255, 0});
}

TEST_CASE("WebGL commands do not pile up until the page runs out of memory", "[rendering]") {
  // After a draw that is really made, each upload waits in a buffer of its own.
  const auto game = script_game(R"(
    const gl = document.querySelector("canvas").getContext("webgl");
    const program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, "attribute vec4 at; void main() { gl_Position = at; }"],
      [gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1, 0, 0, 0.5); }"]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, 12 << 20, gl.DYNAMIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    const vertices = new Float32Array(1 << 18);
    vertices.set([-1, -1, 1, -1, 0, 1]);
    function bake() {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    }
    let frames = 0;
    requestAnimationFrame(function frame() {
      if (++frames % 600 === 30) bake();
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, vertices);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      requestAnimationFrame(frame);
    });)",
                                "<canvas></canvas>");
  auto request = waiting(3500);
  request.capture = {3500};
  // Chromium lets about a gigabyte pile up before it waits by itself.
  const auto engine = make_game_engine({.memory_mb = 1536, .hang_seconds = 60});
  const auto played = play_one(game, request, all_shortcuts(), *engine);
  CHECK(json(played.fault) == nullptr);
  REQUIRE(played.pictures.size() == 1);
  CHECK_FALSE(played.pictures[0].blank);
}

TEST_CASE("software rendering that is slow is not the game's hang", "[rendering]") {
  const auto game = script_game(R"(
    const gl = document.querySelector("canvas").getContext("webgl2"), program = gl.createProgram();
    for (const [kind, body] of [
      [gl.VERTEX_SHADER, "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"],
      [gl.FRAGMENT_SHADER, "precision highp float; out vec4 colour; void main() { float x = gl_FragCoord.x;" +
                           "for (int turn = 0; turn < 3000; turn++) x = sin(x) + 2.0; colour = vec4(x); }"]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, "#version 300 es\n" + body);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    requestAnimationFrame(function next() { gl.drawArrays(gl.TRIANGLES, 0, 3); requestAnimationFrame(next); });)",
                                "<canvas width=960 height=540></canvas>");
  auto request = waiting(30);
  request.capture = {30};
  const auto played = play_one(game, request, {}, *make_game_engine({.hang_seconds = 1.5}));
  CHECK(json(played.fault) == nullptr);
  CHECK(played.pictures.size() == 1);
}

TEST_CASE("a Godot item that stops asking to be drawn is up to date in a picture", "[rendering]") {
  const auto game = godot_game(R"(var frame := 0
func _process(_delta):
  if frame < 100:
    frame += 1
    if true: self.queue_redraw() # As a statement of any shape.
func _draw(): draw_rect(Rect2(0, 0, 99, 99), Color.RED if frame == 100 else Color.BLACK))");
  auto request = waiting(300);
  request.capture = {300};
  CHECK(pixel_in(play_one(game, request).pictures.at(0), 5, 5) == bitmap::pixel{255, 0, 0});
}

} // namespace rgc::test
