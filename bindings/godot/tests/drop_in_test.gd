extends "suite.gd"
## Holds GridtrailGrid2D against AStarGrid2D itself.

const DIAGONALS: Array[float] = [sqrt(2.0), 2.0, sqrt(2.0), 1.0]


## With no estimate, Godot's paths are the cheapest for any weights.
class Dijkstra:
	extends AStarGrid2D

	func _estimate_cost(_from_id: Vector2i, _end_id: Vector2i) -> float:
		return 0.0


class TheirHills:
	extends Dijkstra

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return posmod(from_id.x * 3 + to_id.y * 5, 4) * get_point_weight_scale(from_id)


class OurHills:
	extends GridtrailGrid2D

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return posmod(from_id.x * 3 + to_id.y * 5, 4) * get_point_weight_scale(from_id)


class NearestRow:
	extends GridtrailGrid2D

	func _estimate_cost(from_id: Vector2i, end_id: Vector2i) -> float:
		return absi(from_id.y - end_id.y)


func test_has_every_method_property_and_constant() -> void:
	var ours := {}
	for method in ClassDB.class_get_method_list("GridtrailGrid2D", true):
		ours[method.name] = signature(method)
	for method in ClassDB.class_get_method_list("AStarGrid2D", true):
		equal(ours.get(method.name), signature(method))
	for property in ClassDB.class_get_property_list("AStarGrid2D", true):
		equal(GridtrailGrid2D.new().get(property.name), AStarGrid2D.new().get(property.name))
	for name in ClassDB.class_get_integer_constant_list("AStarGrid2D", true):
		for ask: Callable in [
			ClassDB.class_get_integer_constant, ClassDB.class_get_integer_constant_enum
		]:
			equal(ask.call("GridtrailGrid2D", name), ask.call("AStarGrid2D", name))
	var mode: GridtrailGrid2D.DiagonalMode = GridtrailGrid2D.DiagonalMode.DIAGONAL_MODE_NEVER
	equal(mode, AStarGrid2D.DIAGONAL_MODE_NEVER)


func test_any_calls_give_the_same_answers_and_errors() -> void:
	var grids: Array[RefCounted] = [AStarGrid2D.new(), GridtrailGrid2D.new()]
	for step in 4000:
		var call := any_call()
		var results: Array[Array] = []
		for grid in grids:
			var answer: Variant = grid.callv(call[0], call.slice(1))
			results.append([call, answer, errors.take().is_empty(), grid.is_dirty(), grid.region])
		equal(results[1], results[0])


func test_paths_are_the_cheapest() -> void:
	for round in 150:
		var theirs := Dijkstra.new()
		var ours := GridtrailGrid2D.new()
		scatter([theirs, ours], [[1.0], [1.0, 2.0, 7.5], [0.0, 0.25, 1.0, 3.0]][round % 3])
		if round % 2 == 0:
			check(ours.prepare())
		for trip in 8:
			var edited := any_id(ours.region)
			for grid: RefCounted in [theirs, ours]:
				grid.set_point_solid(edited, trip % 2 == 0)
			var from := any_id(ours.region)
			var to := from if trip == 0 else any_id(ours.region)
			var path := ours.get_id_path(from, to)
			near(cost_of(theirs, path), cost_of(theirs, theirs.get_id_path(from, to)))
			check(path.is_empty() or (path[0] == from and path[-1] == to))
			equal(ours.get_point_path(from, to), positions(theirs, path))


func test_partial_paths_end_as_near_and_as_cheaply() -> void:
	for round in 150:
		var theirs := AStarGrid2D.new()
		var ours := GridtrailGrid2D.new()
		# These weights keep every estimate of Godot's admissible.
		scatter([theirs, ours], [[2.0], [2.0, 3.0, 9.0]][round % 2])
		theirs.default_estimate_heuristic = random.randi_range(0, 3) as AStarGrid2D.Heuristic
		ours.default_estimate_heuristic = theirs.default_estimate_heuristic
		for trip in 6:
			var from := any_id(ours.region)
			var to := any_id(ours.region)
			var wanted := theirs.get_id_path(from, to, true)
			var path := ours.get_id_path(from, to, true)
			equal(path.is_empty(), wanted.is_empty())
			if path and wanted:
				near(estimate(theirs, path[-1] - to), estimate(theirs, wanted[-1] - to))
				# Godot's rounding can make it prefer the costlier of two equally near points.
				check(cost_of(theirs, path) <= cost_of(theirs, wanted) + 0.001)
				near(cost_of(theirs, path), cost_of(theirs, theirs.get_id_path(from, path[-1])))


func test_a_script_prices_the_moves() -> void:
	for round in 25:
		var theirs := TheirHills.new()
		var ours := OurHills.new()
		scatter([theirs, ours], [0.0, 1.0, 3.0])
		for trip in 3:
			var from := any_id(ours.region)
			var to := any_id(ours.region)
			var wanted := cost_of(theirs, theirs.get_id_path(from, to))
			near(cost_of(theirs, ours.get_id_path(from, to)), wanted)


func test_a_script_says_what_is_nearest() -> void:
	var ends := {NearestRow.new(): Vector2i(0, 2), OurHills.new(): Vector2i(2, 2)}
	for grid: GridtrailGrid2D in ends:
		grid.region = Rect2i(0, 0, 5, 3)
		grid.update()
		grid.fill_solid_region(Rect2i(3, 0, 1, 3))
		equal(grid.get_id_path(Vector2i(0, 0), Vector2i(4, 2), true)[-1], ends[grid])


func test_an_infinite_weight_is_a_last_resort() -> void:
	var grid := grid_of(["...", "999"])
	grid.set_point_weight_scale(Vector2i(1, 0), INF)
	equal(grid.get_point_weight_scale(Vector2i(1, 0)), INF)
	equal(grid.get_id_path(Vector2i(0, 0), Vector2i(2, 0)).size(), 5)
	grid.set_point_solid(Vector2i(1, 1))
	equal(grid.get_id_path(Vector2i(0, 0), Vector2i(2, 0)).size(), 3)


func test_jumping_gives_the_turns_of_the_cheapest_path() -> void:
	var grid := grid_of([".999.", "....."])
	grid.jumping_enabled = true
	var turns := [Vector2i(0, 0), Vector2i(0, 1), Vector2i(4, 1), Vector2i(4, 0)]
	equal(grid.get_id_path(Vector2i(0, 0), Vector2i(4, 0)), turns)


func test_setters_reach_their_own_grid() -> void:
	var grids: Array[GridtrailGrid2D] = []
	for count in 60:
		# A freed grid's address is soon used again.
		grids.append(grid_of([".."]))
		if grids.size() > 6:
			grids.remove_at(random.randi_range(0, 6))
		for at in grids.size():
			grids[at].set_point_weight_scale(Vector2i.ZERO, float(count + at))
		for at in grids.size():
			equal(grids[at].get_point_weight_scale(Vector2i.ZERO), float(count + at))


func test_untyped_calls_convert_their_arguments() -> void:
	var grid: RefCounted = grid_of(["..."])
	grid.set_point_weight_scale(Vector2(1, 0), 3)
	grid.set_point_solid(Vector2(2, 0), 1)
	grid.set_point_weight_scale(Vector2i(0, 0), 4)
	equal(grid.is_point_solid(Vector2(2, 0)), true)
	equal(grid.get_point_weight_scale(Vector2i(0, 0)), 4.0)
	equal(grid.get_point_weight_scale(Vector2i(1, 0)), 3.0)
	equal(grid.get_id_path(Vector2(0, 0), Vector2(2, 0), true), [Vector2i(0, 0), Vector2i(1, 0)])


func signature(method: Dictionary) -> Array:
	var args: Array = method.args.map(func(arg: Dictionary) -> Array: return [arg.name, arg.type])
	return [method.name, args, method.default_args, method.return.type]


func any_call() -> Array:
	var id := any_id(Rect2i(-3, -3, 7, 6))
	var rect := Rect2i(any_id(Rect2i(-4, -4, 4, 4)), any_id(Rect2i(0, 0, 9, 8)))
	var vector := Vector2(any_id(Rect2i(-2, -1, 5, 4))) * 1.7
	var weight: float = [-1.0, 0.0, 0.1, 1.0, 2.5, INF][random.randi() % 6]
	var number := random.randi_range(-1, 4)
	var seldom: Array[Array] = [
		["set_region", rect],
		["set_region", rect],
		["set_region", Rect2i(0, 0, -1, 2)],
		["set_offset", vector],
		["set_cell_size", vector],
		["set_cell_shape", number],
		["clear"],
	]
	var often: Array[Array] = [
		["update"],
		["update"],
		["set_diagonal_mode", number],
		["get_diagonal_mode"],
		["set_default_compute_heuristic", number],
		["get_default_compute_heuristic"],
		["set_default_estimate_heuristic", number],
		["get_default_estimate_heuristic"],
		["get_size"],
		["is_in_bounds", id.x, id.y],
		["is_in_boundsv", id],
		["set_point_solid", id],
		["set_point_solid", id, false],
		["is_point_solid", id],
		["set_point_weight_scale", id, weight],
		["get_point_weight_scale", id],
		["fill_solid_region", rect, number > 1],
		["fill_weight_scale_region", rect, maxf(weight, 0.0)],
		["get_point_position", id],
		["get_point_data_in_region", rect],
		["get_point_path", id, id],
	]
	var calls := seldom if random.randf() < 0.04 else often
	return calls[random.randi() % calls.size()]


## Gives the grids the same random settings and cells.
func scatter(grids: Array[RefCounted], weights: Array) -> void:
	var region := Rect2i(any_id(Rect2i(-20, -20, 30, 30)), any_id(Rect2i(1, 1, 36, 20)))
	var settings := {
		"region": region,
		"offset": Vector2(random.randf(), -3.0),
		"cell_size": Vector2(16.0, 9.0 * random.randf()),
		"cell_shape": random.randi_range(0, 2),
		"diagonal_mode": random.randi_range(0, 3),
		"default_compute_heuristic": random.randi_range(0, 3),
	}
	for grid in grids:
		for name: String in settings:
			grid.set(name, settings[name])
		grid.update()
	var share := random.randf() * 0.45
	for id in ids_in(region):
		var is_solid := random.randf() < share
		var weight: float = weights[random.randi() % weights.size()]
		for grid in grids:
			grid.set_point_solid(id, is_solid)
			grid.set_point_weight_scale(id, weight)


## What the path costs by Godot's rules, or INF for none. It checks that each move is legal.
func cost_of(grid: AStarGrid2D, path: Array[Vector2i]) -> float:
	var cost := INF if path.is_empty() else 0.0
	for at in range(1, path.size()):
		var from := path[at - 1]
		var to := path[at]
		check(not grid.is_point_solid(to) and (to - from).length_squared() in [1, 2])
		var length := 1.0
		if from.x != to.x and from.y != to.y:
			var corners := int(grid.is_point_solid(Vector2i(from.x, to.y)))
			corners += int(grid.is_point_solid(Vector2i(to.x, from.y)))
			check(corners <= [2, -1, 1, 0][grid.diagonal_mode])
			length = DIAGONALS[grid.default_compute_heuristic]
		if grid is TheirHills:
			length = grid.call("_compute_cost", from, to)
		cost += length * grid.get_point_weight_scale(to)
	return cost


func estimate(grid: AStarGrid2D, gap: Vector2i) -> float:
	if grid.default_estimate_heuristic == AStarGrid2D.HEURISTIC_EUCLIDEAN:
		return gap.length()
	var diagonals := mini(absi(gap.x), absi(gap.y))
	return absi(absi(gap.x) - absi(gap.y)) + diagonals * DIAGONALS[grid.default_estimate_heuristic]


func positions(grid: AStarGrid2D, path: Array[Vector2i]) -> PackedVector2Array:
	return PackedVector2Array(path.map(grid.get_point_position))
