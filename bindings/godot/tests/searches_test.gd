extends "suite.gd"
## What AStarGrid2D does not have. The regions are negative, so that a missed conversion shows.

const CORNER := Vector2i(-7, -20)


func test_a_route_goes_to_the_cheapest_end() -> void:
	var grid := grid_of([".9...."], CORNER)
	var route := grid.find_route(at(2, 0), [at(0, 0), at(5, 0)])
	equal([route.found, route.cost], [true, 3.0])
	equal(route.ids, [at(2, 0), at(3, 0), at(4, 0), at(5, 0)])
	equal(route.points[-1], Vector2(at(5, 0)))
	equal(grid.find_route(at(2, 0), at(5, 0), {"via": [at(0, 0)]}).cost, 23.0)
	equal(grid.find_route(at(2, 0), at(5, 0), {within = 2}).ids, [at(2, 0), at(3, 0)])
	grid.set_point_solid(at(4, 0))
	route = grid.find_route(at(2, 0), at(5, 0))
	equal([route.found, route.cost, route.ids], [false, INF, []])
	route = grid.find_route(at(2, 0), at(5, 0), {"closest": true})
	equal([route.found, route.ids], [false, [at(2, 0), at(3, 0)]])
	check(grid.are_points_connected(at(0, 0), at(3, 0)))
	check(not grid.are_points_connected(at(0, 0), at(5, 0)))


func test_options_start_from_the_properties() -> void:
	var grid := grid_of(["....", "....", "...."], CORNER)
	equal(grid.find_route(at(0, 0), at(1, 1), {"all_best": true}).best_ids.size(), 4)
	equal(grid.find_route(at(0, 0), at(3, 2), {"smooth": true}).ids, [at(0, 0), at(3, 2)])
	near(grid.find_route(at(0, 0), at(1, 1), {"diagonals": &"always"}).cost, sqrt(2))
	grid.diagonal_mode = GridtrailGrid2D.DIAGONAL_MODE_ALWAYS
	grid.default_compute_heuristic = GridtrailGrid2D.HEURISTIC_CHEBYSHEV
	equal(grid.find_route(at(0, 0), at(1, 1)).cost, 1.0)
	equal(grid.find_route(at(0, 0), at(1, 1), {"diagonal_cost": 1.5}).cost, 1.5)


func test_areas_sizes_and_heights() -> void:
	var grid := grid_of(["....", "...."], CORNER)
	grid.fill_area_region(Rect2i(at(1, 0), Vector2i(2, 1)), 4)
	var cart := {"area_costs": {4: INF}}
	check(grid.prepare(cart))
	equal(grid.find_route(at(0, 0), at(3, 0), cart).cost, 5.0)
	equal(grid.find_route(at(0, 0), at(3, 0), {"area_costs": {4: 0.5}}).cost, 2.0)
	grid.set_point_area(at(1, 1), 4)
	check(not grid.find_route(at(0, 0), at(3, 0), cart).found)
	grid.set_point_height(at(1, 0), 3.0)
	equal(grid.get_point_height(at(1, 0)), 3.0)
	equal(grid.find_route(at(0, 0), at(2, 0), {"max_climb": 1}).cost, 4.0)
	grid.set_point_weight_scale(at(3, 1), 5.0)
	equal(grid.find_route(at(0, 0), at(2, 0), {"agent_size": 2}).cost, 6.0)


func test_an_overlay_serves_any_grid_and_edits_none() -> void:
	var grid := grid_of(["...", "..."], CORNER)
	var guards := GridtrailOverlay.new()
	guards.set_point_cost(at(1, 0), INF)
	equal(grid.find_route(at(0, 0), at(2, 0), {"overlay": guards}).cost, 4.0)
	guards.set_point_cost(at(1, 1), 10.0)
	equal(guards.get_point_cost(at(1, 1)), 10.0)
	for other: GridtrailGrid2D in [grid, grid_of(["....", "...."], at(-1, 0))]:
		equal(other.get_flow_field(at(2, 0), {"overlay": guards}).get_cost(at(0, 0)), 14.0)
	equal(grid.find_route(at(0, 0), at(2, 0)).cost, 2.0)
	guards.clear()
	equal(grid.find_route(at(0, 0), at(2, 0), {"overlay": guards}).cost, 2.0)


func test_portals_thin_walls_edges_and_wrapping() -> void:
	var grid := grid_of(["....."], CORNER)
	var costs := func() -> Array:
		return [grid.find_route(at(0, 0), at(4, 0)).cost, grid.find_route(at(4, 0), at(0, 0)).cost]
	grid.add_portal(at(0, 0), at(4, 0), 1.5, false)
	equal(costs.call(), [1.5, 4.0])
	check(grid.remove_portal(at(0, 0), at(4, 0)))
	grid.set_edge_cost(at(1, 0), at(2, 0), 2.0, 10.0, false)
	equal(costs.call(), [15.0, 4.0])
	grid.remove_edge_cost(at(2, 0), at(1, 0), false)
	equal(costs.call(), [15.0, 4.0])
	grid.remove_edge_cost(at(2, 0), at(1, 0))
	grid.set_thin_wall(at(2, 0), at(1, 0), true, false)
	equal(costs.call(), [4.0, INF])
	grid.wrap_x = true
	grid.update()
	equal(costs.call(), [1.0, 1.0])
	equal(grid.get_flow_field(at(4, 0)).get_direction(at(0, 0)), Vector2.LEFT)


func test_a_flow_field() -> void:
	var grid := grid_of(["..3..", "#####"], CORNER)
	var field := grid.get_flow_field([at(4, 0), at(0, 0)])
	equal([field.get_cost(at(2, 0)), field.get_cost(at(2, 1))], [2.0, INF])
	equal([field.get_next_id(at(1, 0)), field.get_next_id(at(0, 0))], [at(0, 0), at(0, 0)])
	equal(field.get_next_id_away(at(1, 0)), at(2, 0))
	equal(field.get_direction(at(3, 0)), Vector2.RIGHT)
	equal([field.get_nearest_source(at(1, 0)), field.get_nearest_source(at(1, 1))], [1, -1])
	grid.set_point_solid(at(0, 0))
	equal(field.get_cost(at(1, 0)), 1.0)
	check(field.repair())
	equal(field.get_id_path(at(1, 0)), [at(1, 0), at(2, 0), at(3, 0), at(4, 0)])
	grid.region = Rect2i(0, 0, 5, 2)
	grid.update()
	check(not field.repair())
	reported("make a new field")


func test_a_movement_range() -> void:
	var reach := grid_of(["..3..", "#####"], CORNER).get_movement_range(at(1, 0), 4)
	equal(reach.get_reached_ids(), [at(0, 0), at(1, 0), at(2, 0), at(3, 0)])
	equal(reach.get_id_path(at(3, 0)), [at(1, 0), at(2, 0), at(3, 0)])
	equal(reach.get_id_path(at(4, 0)), [])
	check(reach.repair(), "a field outlives its grid")


func test_sight() -> void:
	var grid := grid_of([".#.", "#.."], CORNER)
	equal(grid.get_field_of_view(at(0, 0), 1.0), [at(0, 0), at(1, 0), at(0, 1)])
	check(not grid.has_line_of_sight(at(0, 0), at(2, 0)))
	check(grid.has_line_of_sight(at(0, 0), at(1, 1)))
	check(not grid.has_line_of_sight(at(0, 0), at(1, 1), true))
	check(at(1, 1) not in grid.get_field_of_view(at(0, 0), INF, true))


func test_threads_search_while_the_grid_is_edited() -> void:
	var grid := GridtrailGrid2D.new()
	grid.region = Rect2i(CORNER, Vector2i(60, 40))
	grid.update()
	for id in ids_in(grid.region):
		grid.set_point_weight_scale(id, random.randi_range(1, 9))
	# Edits under a solid point change no cost.
	grid.set_point_solid(at(30, 20))
	var ends := ids_in(Rect2i(at(55, 0), Vector2i(5, 40)))
	var wanted := ends.map(func(end: Vector2i) -> float: return grid.find_route(CORNER, end).cost)
	var found := ends.map(func(_end: Vector2i) -> Array: return [])
	var search := func(index: int) -> void:
		grid.set_point_weight_scale(at(30, 20), float(index))
		found[index].append(grid.find_route(CORNER, ends[index]).cost)
		found[index].append(grid.get_id_path(CORNER, ends[index])[-1])
	var group := WorkerThreadPool.add_group_task(search, ends.size(), -1, true)
	check(grid.prepare())
	WorkerThreadPool.wait_for_group_task_completion(group)
	for index in ends.size():
		near(found[index][0], wanted[index])
		equal(found[index][1], ends[index])


func at(x: int, y: int) -> Vector2i:
	return CORNER + Vector2i(x, y)
