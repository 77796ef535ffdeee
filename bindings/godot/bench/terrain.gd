extends SceneTree
## Races GridtrailGrid2D against AStarGrid2D on each map in the folder given after `--`.
##
## A map is rows of digits and `#` in NAME.txt, with its trips and their costs in NAME.scen.

const TRIPS := 50
const FILLS := 5
const RACES := 3

var is_right := true


func _initialize() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	print("| Map | Godot | Unprepared | Prepared | Fill | Untyped | Setters | Read |")
	print("|---|--:|--:|--:|--:|--:|--:|--:|")
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".txt"):
			race(folder.path_join(file.get_basename()))
	quit(0 if is_right else 1)


func race(map: String) -> void:
	var rows := FileAccess.get_file_as_string(map + ".txt").split("\n", false)
	var size := Vector2i(rows[0].length(), rows.size())
	var cells := "".join(rows).to_ascii_buffer()
	var trips := FileAccess.get_file_as_string(map + ".scen").split("\n", false).slice(1, TRIPS + 1)
	var theirs: AStarGrid2D
	var ours: GridtrailGrid2D
	# The least time of each kind of fill, for each class.
	var least: Array[float] = [INF, INF, INF, INF, INF, INF]
	for round in FILLS:
		theirs = AStarGrid2D.new()
		ours = GridtrailGrid2D.new()
		var updates := [timed(open.bind(theirs, size)), timed(open.bind(ours, size))]
		var times := [timed(fill_theirs.bind(theirs, cells)), timed(fill_ours.bind(ours, cells))]
		times += [times[0] + updates[0], times[1] + updates[1]]
		for grid: RefCounted in [AStarGrid2D.new(), GridtrailGrid2D.new()]:
			times.append(timed(open.bind(grid, size)) + timed(fill_untyped.bind(grid, cells)))
		for at in least.size():
			least[at] = minf(least[at], times[at])
	var peer := best_search(theirs, trips)
	var unprepared := best_search(ours, trips)
	ours.prepare()
	var prepared := best_search(ours, trips)
	var row := [map.get_file(), peer / trips.size(), peer / unprepared, peer / prepared]
	row += [least[2] / least[3], least[4] / least[5], least[0] / least[1]]
	row.append(timed(read.bind(theirs)) / timed(read.bind(ours)))
	print("| %s | %.0f ms | %.0f× | %.0f× | %.2f× | %.2f× | %.2f× | %.2f× |" % row)


func timed(work: Callable) -> float:
	var began := Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - began) / 1000.0


func open(grid: RefCounted, size: Vector2i) -> void:
	grid.region = Rect2i(Vector2i.ZERO, size)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()


func read(grid: RefCounted) -> void:
	var size: Vector2i = grid.region.size
	for y in size.y:
		for x in size.x:
			grid.is_point_solid(Vector2i(x, y))


func best_search(grid: RefCounted, trips: PackedStringArray) -> float:
	return range(RACES).map(func(_race: int) -> float: return search(grid, trips)).min()


## The time of all the trips. It checks each one's cost.
func search(grid: RefCounted, trips: PackedStringArray) -> float:
	var total := 0.0
	for trip in trips:
		var fields := trip.split_floats("\t")
		var from := Vector2i(int(fields[4]), int(fields[5]))
		var to := Vector2i(int(fields[6]), int(fields[7]))
		var began := Time.get_ticks_usec()
		var path: Array[Vector2i] = grid.get_id_path(from, to)
		total += (Time.get_ticks_usec() - began) / 1000.0
		var cost := 0.0
		for at in range(1, path.size()):
			cost += path[at].distance_to(path[at - 1]) * grid.get_point_weight_scale(path[at])
		if not is_equal_approx(cost, fields[8]):
			push_error("%s costs %f for %s" % [trip, cost, grid.get_class()])
			is_right = false
	return total


# GDScript compiles a faster call where it knows the class, so the loop is written for each type.
func fill_theirs(grid: AStarGrid2D, cells: PackedByteArray) -> void:
	var size: Vector2i = grid.region.size
	for y in size.y:
		for x in size.x:
			var digit := cells[y * size.x + x] - KEY_0
			if digit < 0:
				grid.set_point_solid(Vector2i(x, y))
			else:
				grid.set_point_weight_scale(Vector2i(x, y), float(digit))


func fill_ours(grid: GridtrailGrid2D, cells: PackedByteArray) -> void:
	var size: Vector2i = grid.region.size
	for y in size.y:
		for x in size.x:
			var digit := cells[y * size.x + x] - KEY_0
			if digit < 0:
				grid.set_point_solid(Vector2i(x, y))
			else:
				grid.set_point_weight_scale(Vector2i(x, y), float(digit))


func fill_untyped(grid: RefCounted, cells: PackedByteArray) -> void:
	var size: Vector2i = grid.region.size
	for y in size.y:
		for x in size.x:
			var digit := cells[y * size.x + x] - KEY_0
			if digit < 0:
				grid.set_point_solid(Vector2i(x, y))
			else:
				grid.set_point_weight_scale(Vector2i(x, y), float(digit))
