extends "suite.gd"
## Bad input logs one error that names the fault, changes nothing, and gives an empty result.

const A := Vector2i(-4, 9)
const B := Vector2i(-2, 9)
const WALL := Vector2i(-3, 9)


class Scripted:
	extends GridtrailGrid2D

	var answer: Callable

	func _compute_cost(_from_id: Vector2i, _to_id: Vector2i) -> float:
		return answer.call()


func test_bad_edits() -> void:
	var grid := grid_of([".#.", "..."], A)
	var before := grid.get_point_data_in_region(grid.region)
	for case: Array in [
		["weight scale is NaN", "set_point_weight_scale", A, NAN],
		["weight scale is 1e30", "fill_weight_scale_region", grid.region, 1e30],
		["(2147483647, 9) is outside", "set_point_solid", Vector2i(Vector2i.MAX.x, 9)],
		["negative size", "fill_solid_region", Rect2i(A, -Vector2i.ONE)],
		["negative size", "set_size", Vector2i(-1, 0)],
		["not finite", "set_offset", Vector2(NAN, 0)],
		["area is 256", "set_point_area", A, 256],
		["not a number", "set_point_height", A, NAN],
		["(-4, 9) and (-2, 9)", "set_thin_wall", A, B],
		["(-4, 9)", "add_portal", A, A],
		["-1", "add_portal", A, B, -1.0],
		["NaN", "set_edge_cost", A, WALL, NAN],
	]:
		grid.callv(case[1], case.slice(2))
		reported(case[0])
	equal(grid.get_point_data_in_region(Rect2i(Vector2i.MIN / 2, Vector2i.MAX)), before)


func test_arguments_of_the_wrong_type_or_number() -> void:
	var grid := grid_of(["."], A)
	for args: Array in [[], [A], ["A", 2.0], [A, null], [A, 2.0, 2.0]]:
		grid.callv("set_point_weight_scale", args)
		check(not errors.take().is_empty())
	for args: Array in [[], ["A"], [A, true]]:
		grid.callv("is_point_solid", args)
		check(not errors.take().is_empty())
	equal(grid.get_point_weight_scale(A), 1.0)


func test_bad_routes() -> void:
	var grid := grid_of([".#.", "..."], A)
	var far := GridtrailOverlay.new()
	far.set_point_cost(A, -1.0)
	reported("adds -1.0 at (-4, 9)")
	far.set_point_cost(Vector2i.ZERO, 1.0)
	for case: Array in [
		["the end (-3, 9) is on a wall", WALL, {}],
		["(0, 0) is outside", [B, Vector2i.ZERO], {}],
		["there is no end", [], {}],
		["must be a Vector2i", "home", {}],
		["must be a Vector2i", [B, null], {}],
		['"size" is not an option', B, {"size": 2}],
		["3 is not an option's name", B, {3: 2}],
		["agent_size is 1.5", B, {"agent_size": 1.5}],
		["closest is of type Vector2i", B, {"closest": A}],
		["area_costs is", B, {"area_costs": {"water": 2}}],
		["area_costs is", B, {"area_costs": {300: 2}}],
		["must be a GridtrailOverlay", B, {"overlay": grid}],
		["(0, 0) is outside", B, {"overlay": far}],
	]:
		var route := grid.find_route(A, case[1], case[2])
		reported(case[0])
		equal([route.found, route.cost, route.ids], [false, INF, []])
	check(grid.find_route(A, B, {"diagonal_cost": 1}).found)
	reported("diagonal_cost has no effect")


func test_bad_fields_and_views() -> void:
	var grid := grid_of([".#.", "..."], A)
	equal(grid.get_flow_field(A, {"via": B}).get_cost(A), INF)
	reported('"via" is not an option')
	equal(grid.get_movement_range(A, -1.0).get_reached_ids(), [])
	reported("range is -1")
	equal(grid.get_movement_range(A, 1.0, {"range": 2}).get_reached_ids(), [])
	reported("from max_cost")
	equal(grid.get_flow_field(A).get_cost(Vector2i.MIN), INF)
	reported("is outside")
	equal(grid.get_field_of_view(A, NAN), [])
	reported("radius is NaN")
	check(not grid.prepare({"turn_cost": 1}))
	reported("cannot honour")


func test_a_region_past_the_limits_is_refused_at_once() -> void:
	var grid := GridtrailGrid2D.new()
	check(not grid.prepare())
	reported("no cells")
	var words := {Rect2i(0, 0, 100000, 100000): "100000", Rect2i(Vector2i.MAX, B.abs()): "largest"}
	for region: Rect2i in words:
		grid.region = region
		grid.update()
		reported(words[region])
		equal(grid.get_id_path(Vector2i.ZERO, Vector2i.ONE), [])
		reported("call update()")


func test_a_script_is_never_ignored() -> void:
	var grid := Scripted.new()
	grid.region = Rect2i(A, Vector2i(3, 1))
	grid.update()
	for case: Array in [["prepare"], ["create_crowd"], ["find_route", A, B], ["get_flow_field", A]]:
		grid.callv(case[0], case.slice(1))
		reported("_compute_cost")
	for cost: float in [-1.0, NAN]:
		grid.answer = func() -> float: return cost
		equal(grid.get_id_path(A, B), [])
		reported("_compute_cost((-4, 9), (-3, 9)) gave")
	grid.answer = func() -> float:
		grid.set_point_weight_scale(B, 0.0)
		return INF
	equal(grid.get_id_path(A, B), [A, WALL, B])
	grid.answer = func() -> float:
		grid.region = Rect2i(0, 0, 1, 1)
		grid.update()
		return 1.0
	equal(grid.get_id_path(A, B), [])
	reported("updated during a search")
	grid.answer = Callable()
