extends RefCounted
## What every test file extends: checks, and grids to check.

var errors: Errors
var random := RandomNumberGenerator.new()
var faults: Array[String] = []
var checks := 0


## Keeps what the engine logs as an error or a warning.
class Errors:
	extends Logger

	var messages: Array[String] = []
	var mutex := Mutex.new()

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		mutex.lock()
		messages.append(code + rationale)
		mutex.unlock()

	func take() -> Array[String]:
		var taken := messages
		messages = []
		return taken


func check(holds: bool, what: String = "false") -> void:
	checks += 1
	if not holds:
		var frames := get_stack().filter(
			func(at: Dictionary) -> bool: return at.source.ends_with("_test.gd")
		)
		faults.append("line %s: %s" % [frames[0].line if frames else "?", what])


func equal(found: Variant, wanted: Variant) -> void:
	var is_same: bool = typeof(found) == typeof(wanted) and found == wanted
	check(is_same, "" if is_same else "%s is not %s" % [found, wanted])


func near(found: float, wanted: float) -> void:
	check(is_equal_approx(found, wanted), "%s is not %s" % [found, wanted])


## Checks that exactly one error has been logged since the last look, and that it has these words.
func reported(words: String) -> void:
	var logged := errors.take()
	check(logged.size() == 1 and words in logged[0], "%s does not report '%s'" % [logged, words])


## `#` is solid, and a digit is a weight.
func grid_of(rows: Array[String], corner := Vector2i.ZERO) -> GridtrailGrid2D:
	var grid := GridtrailGrid2D.new()
	grid.region = Rect2i(corner, Vector2i(rows[0].length(), rows.size()))
	grid.diagonal_mode = GridtrailGrid2D.DIAGONAL_MODE_NEVER
	grid.update()
	for y in rows.size():
		for x in rows[y].length():
			var id := corner + Vector2i(x, y)
			grid.set_point_solid(id, rows[y][x] == "#")
			if rows[y][x].is_valid_int():
				grid.set_point_weight_scale(id, rows[y][x].to_int())
	return grid


func any_id(region: Rect2i) -> Vector2i:
	var last := region.size - Vector2i.ONE
	return region.position + Vector2i(random.randi_range(0, last.x), random.randi_range(0, last.y))


func ids_in(region: Rect2i) -> Array[Vector2i]:
	var ids: Array[Vector2i] = []
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			ids.append(Vector2i(x, y))
	return ids
