## A policy's own stream of chance. godot_policy.cpp turns its calls of the global one into these.

static var stream: RandomNumberGenerator = RandomNumberGenerator.new()


## For `Array.reduce`, which then gives any one item.
static func picker() -> Callable:
	var seen: Array[int] = [1]
	return func(kept: Variant, item: Variant) -> Variant:
		seen[0] += 1
		return item if stream.randi() % seen[0] == 0 else kept


## For `Array.sort_custom`, which then shuffles.
static func order() -> Callable:
	var salt: int = stream.randi()
	return func(one: Variant, other: Variant) -> bool:
		return hash([one, salt]) < hash([other, salt])
