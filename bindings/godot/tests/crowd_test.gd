extends "suite.gd"
## The crowd, and the demo that is built on it.


func test_units_pass_and_see_edits() -> void:
	var grid := grid_of([".....", "##.##"], Vector2i(-2, 3))
	var crowd := grid.create_crowd()
	var east := crowd.add_unit(Vector2i(-2, 3))
	var west := crowd.add_unit(Vector2i(2, 3))
	equal(crowd.get_units(), PackedInt64Array([east, west]))
	crowd.set_goal(east, Vector2i(2, 3))
	crowd.set_goal(west, Vector2i(-2, 3))
	for tick in 20:
		crowd.tick()
		check(crowd.get_point_id(east) != crowd.get_point_id(west))
	equal(crowd.get_status(east), GridtrailCrowd.STATUS_ARRIVED)
	equal(crowd.get_point_position(west), Vector2(-2, 3))
	equal([crowd.get_unit_at(Vector2i(2, 3)), crowd.get_unit_at(Vector2i(0, 3))], [east, -1])
	crowd.remove_unit(west)
	crowd.set_goal(east, Vector2i(-2, 3))
	grid.set_point_solid(Vector2i(0, 3))
	equal(crowd.tick(), PackedInt64Array())
	equal(crowd.get_status(east), GridtrailCrowd.STATUS_UNREACHABLE)
	grid.add_portal(Vector2i(2, 3), Vector2i(-2, 3))
	equal(crowd.tick(), PackedInt64Array([east]))
	crowd.clear_goal(east)
	equal(crowd.get_status(east), GridtrailCrowd.STATUS_IDLE)


func test_large_and_held_units() -> void:
	var crowd := grid_of(["......", "......"]).create_crowd()
	var tank := crowd.add_unit(Vector2i(0, 0), {"agent_size": 2})
	var guard := crowd.add_unit(Vector2i(3, 0))
	equal(crowd.get_unit_at(Vector2i(1, 1)), tank)
	crowd.set_budget(1_000_000)
	crowd.hold(guard)
	crowd.set_goal(tank, Vector2i(4, 0))
	crowd.tick()
	equal(crowd.get_status(guard), GridtrailCrowd.STATUS_HELD)
	equal(crowd.get_status(tank), GridtrailCrowd.STATUS_UNREACHABLE)


func test_no_wall_falls_on_a_unit() -> void:
	var grid := grid_of(["..."], Vector2i(-5, -5))
	var crowd := grid.create_crowd({"area_costs": {1: INF}})
	crowd.add_unit(Vector2i(-4, -5))
	grid.set_point_solid(Vector2i(-4, -5))
	reported("unit 0 is on (-4, -5)")
	grid.fill_solid_region(grid.region)
	reported("unit 0 is on (-4, -5)")
	grid.fill_area_region(grid.region, 1)
	reported("unit 0 is on (-4, -5)")
	check(not grid.is_point_solid(Vector2i(-5, -5)) and grid.get_point_area(Vector2i(-5, -5)) == 0)
	equal(crowd.add_unit(Vector2i(-4, -5)), -1)
	reported("unit 0 is on")
	for unit: int in [-1, 9]:
		crowd.remove_unit(unit)
		reported("there is no unit %d" % unit)


func test_a_grid_has_one_crowd_at_a_time() -> void:
	var grid := grid_of([".3."])
	check(grid.create_crowd({"turn_cost": 1}) == null)
	reported("turn cost")
	var crowd_for_a_moment := func() -> void: grid.create_crowd().add_unit(Vector2i.ZERO)
	crowd_for_a_moment.call()
	grid.set_point_solid(Vector2i.ZERO)
	var crowds := [grid.create_crowd(), grid.create_crowd()]
	equal(grid.get_point_weight_scale(Vector2i(1, 0)), 3.0)
	crowds[0].tick()
	reported("this crowd ended")
	equal(crowds[1].add_unit(Vector2i(1, 0)), 0)
	grid.offset = Vector2.ONE
	grid.update()
	crowds[1].tick()
	reported("this crowd ended")


func test_the_demo_sends_its_units_round_a_new_wall() -> void:
	var demo: Node2D = load("res://main.tscn").instantiate()
	(Engine.get_main_loop() as SceneTree).root.add_child(demo)
	var goal := Vector2i(27, 8)
	demo.send(goal)
	demo.tick()
	demo.set_wall(Vector2i(13, 2), true)
	for tick in 120:
		demo.tick()
		check(demo.crowd.get_unit_at(Vector2i(13, 2)) == -1)
	for unit: int in demo.crowd.get_units():
		check(demo.crowd.get_point_id(unit).distance_to(goal) < 4)
	demo.free()
