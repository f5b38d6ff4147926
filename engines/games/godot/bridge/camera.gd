## Draws the screen, which is done for pictures alone.

## Past this, a frame takes software rendering too long to be drawn for its particles alone.
const MOST_PRIMITIVES: int = 50_000

var _root: Window
var _before_drawing: Callable
var _primitives: int = 0
var _drawn_frame: int = -1


func _init(root: Window, before_drawing: Callable) -> void:
	_root = root
	_before_drawing = before_drawing


## Particles on the graphics card move only when they are drawn.
func warm_up() -> void:
	if _primitives > MOST_PRIMITIVES:
		return
	for kind: String in ["GPUParticles2D", "GPUParticles3D"]:
		if not _root.find_children("*", kind, true, false).is_empty():
			return _draw_small()


## Writes the window's pixels, three bytes each, with the bars that the game's aspect leaves.
func shoot(path: String, width: int, height: int) -> void:
	# Skies and viewports that show each other are complete only the second time.
	if _drawn_frame < 0:
		_draw()
	_draw()
	var shown: Rect2 = _root.get_final_transform() * _root.get_visible_rect()
	var area: Rect2i = Rect2i(shown.position.round(), shown.size.round())
	var drawn: Image = _root.get_texture().get_image()
	drawn.convert(Image.FORMAT_RGB8)
	drawn.resize(area.size.x, area.size.y, Image.INTERPOLATE_NEAREST)
	var window: Image = Image.create_empty(width, height, false, Image.FORMAT_RGB8)
	window.blit_rect(drawn, Rect2i(Vector2i.ZERO, area.size), area.position)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(window.get_data())


## The renderer alone is told of the scale, so the game does not hear of it.
func _draw_small() -> void:
	const SHRINKING: int = 8
	var viewport: RID = _root.get_viewport_rid()
	RenderingServer.viewport_set_scaling_3d_scale(viewport, 1.0 / SHRINKING)
	_draw()
	RenderingServer.viewport_set_scaling_3d_scale(viewport, _root.scaling_3d_scale)


func _draw() -> void:
	var frame: int = Engine.get_process_frames()
	_before_drawing.call()
	RenderingServer.frame_pre_draw.emit()
	# The game hears of a drawn frame once in each frame, whether or not a picture is taken.
	RenderingServer.set_block_signals(true)
	RenderingServer.force_draw(false, (frame - _drawn_frame) / 60.0)
	RenderingServer.set_block_signals(false)
	_primitives = RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_TOTAL_PRIMITIVES_IN_FRAME
	)
	_drawn_frame = frame
