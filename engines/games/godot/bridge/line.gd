## The line to the instance. Orders come on standard input. Replies go to standard error, by
## way of preload/main.cpp, so that each of the engine's own errors arrives in its place among them.

const REPLY_MARK: String = "\u0001"
const END_OF_ORDERS: String = "$"
## Signs of a vector, an object or a number that JSON lacks. Looking at every value is slow.
const ODDITIES: PackedStringArray = ['"(', '"[P', "#", "1e99999", "nan", "inf"]


## A long line comes in several parts.
static func receive() -> String:
	var text: String = ""
	while not text.ends_with(END_OF_ORDERS):
		text += OS.read_string_from_stdin().trim_suffix("\n")
	return text.left(-1)


static func reply(kind: String, text: String = "") -> void:
	OS.set_environment("RGC_REPLY", REPLY_MARK + kind + text + "\n")


static func reply_with(kind: String, value: Variant) -> void:
	var text: String = JSON.stringify(value, "", false)
	for oddity: String in ODDITIES:
		if text.contains(oddity):
			text = JSON.stringify(_plain(value, 0, false), "", false)
			break
	reply(kind, text)


## JSON turns NAN into null, which in an action would pass for a field that was left out.
static func reply_with_decision(kind: String, decision: Variant) -> void:
	reply(kind, JSON.stringify(_plain(decision, 0, true), "", false))


static func _plain(value: Variant, depth: int, spells_odd_numbers: bool) -> Variant:
	const DEEPEST: int = 64
	match typeof(value) if depth < DEEPEST else TYPE_NIL:
		TYPE_DICTIONARY:
			var fields: Dictionary = {}
			for key: Variant in value:
				fields[key] = _plain(value[key], depth + 1, spells_odd_numbers)
			return fields
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			var items: Array = []
			for item: Variant in value:
				items.append(_plain(item, depth + 1, spells_odd_numbers))
			return items
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return _plain([value[0], value[1]], depth, spells_odd_numbers)
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return _plain([value[0], value[1], value[2]], depth, spells_odd_numbers)
		TYPE_RECT2, TYPE_RECT2I:
			var box: Rect2 = value
			var sides: Array = [box.position.x, box.position.y, box.size.x, box.size.y]
			return _plain(sides, depth, spells_odd_numbers)
		TYPE_FLOAT:
			var number: float = value
			if is_finite(number):
				return value
			if spells_odd_numbers:
				return str(number)
			return null
		TYPE_OBJECT, TYPE_RID, TYPE_NIL:
			# Their numbers differ from launch to launch.
			return null
	return value
