## Signals to the library that stands in for the system's clocks, preload/main.cpp.

const NEXT_FRAME: int = 16661
const NEW_EPISODE: int = 16662
const OBSERVED: int = 16663
const BOOTED: int = 16664


## Sets the clocks back and seeds the global generator.
static func restart(game_seed: int, first_second: int) -> void:
	OS.set_environment("RGC_FIRST_SECOND", str(first_second))
	OS.delay_usec(NEW_EPISODE)
	seed(game_seed)
