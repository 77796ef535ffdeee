"""Areas, overlays, edges, floors, wrapping on one axis, and turns."""

import copy
import pickle
from math import inf, nan

import numpy as np
import pytest

import gridtrail
from gridtrail import Maze, Overlay

SHAPE = (7, 11)
START, END = (0, 1), (6, 9)


def open_maze(shape=(2, 4), **world):
    return Maze(walls=np.zeros(shape), **world)


@pytest.mark.parametrize("seed", range(8))
def test_areas_and_overlays_cost_what_they_would_if_written_in(seed):
    chance = np.random.default_rng(seed)
    costs, areas = chance.integers(1, 5, SHAPE), chance.choice([0, 0, 1, 4, 4, 255], SHAPE)
    added = chance.choice([0, 0, 0, 0, 2.5, 10, inf], SHAPE)
    areas[START] = areas[END] = added[START] = added[END] = 0
    table = {1: 3, np.uint8(4): np.float32(0.5), 255: inf}
    factors = np.vectorize(lambda area: table.get(area, 1), otypes=[float])(areas)
    wanted = Maze(costs=costs * factors + added).field(outward_from=START).distances

    maze = Maze(costs=costs, areas=areas)
    maze.prepare(area_costs=table)
    kept = Overlay(maze)
    kept.set(added > 0, added)
    listed = {cell: cost for cell, cost in np.ndenumerate(added)}
    for overlay in [added, added.tolist(), listed, kept, pickle.loads(pickle.dumps(kept))]:
        options = {"area_costs": table, "overlay": overlay}
        assert np.array_equal(maze.field(outward_from=START, **options).distances, wanted)
        for route in [
            maze.route(START, END, **options),
            maze.routes([START], [END], **options)[0],
            gridtrail.route(START, END, costs=costs, areas=areas, **options),
        ]:
            assert (route.cost if route else inf) == wanted[END]


def test_one_edit_of_an_area_reaches_every_kind_and_a_pickle():
    maze, table = Maze(areas=np.zeros((1, 4))), {7: 3}
    maze.prepare(area_costs=table)
    table[7] = -1
    maze.set_area(np.s_[:, 1:3], [7, 8])
    maze = pickle.loads(pickle.dumps(maze))
    assert maze.areas.tolist() == [[0, 7, 8, 0]]
    assert maze.distances((0, 0), (0, 3), area_costs={7: 3}).tolist() == [[5]]
    assert not maze.connected((0, 0), (0, 3), area_costs="8=inf")


@pytest.mark.parametrize("area", [-1, 256, 1.5, nan])
def test_an_area_is_a_byte(area):
    with pytest.raises(ValueError, match="from 0 to 255"):
        open_maze().set_area((0, 0), area)
    with pytest.raises(ValueError, match="from 0 to 255"):
        Maze(areas=[[area]])
    with pytest.raises(ValueError, match="from 0 to 255"):
        open_maze().route((0, 0), (0, 1), area_costs={area: 2})


def test_a_bad_overlay_is_refused_and_changes_nothing():
    maze = open_maze()
    for overlay, error, message in [
        ({(0, 3): -1}, ValueError, r"-1.0 at \(0, 3\)"),
        ({(3, 0): 1}, IndexError, r"\(3, 0\)"),
        ({(0, 3): "x"}, TypeError, "a number"),
        (np.zeros((4, 2)), ValueError, "shape"),
        (np.zeros((2, 4), bool), TypeError, "np.where"),
        (np.full((2, 4), nan), ValueError, "NaN"),
    ]:
        with pytest.raises(error, match=message):
            maze.route((0, 0), (0, 1), overlay=overlay)
    with pytest.raises(ValueError, match="shape"):
        Maze(walls=np.zeros((2, 4)), areas=np.zeros((4, 2)))
    kept = Overlay(maze, {(1, 2): 4})
    with pytest.raises(ValueError, match=r"\(0, 2\)"):
        kept.set([(0, 1), (0, 2)], [1, -1])
    assert (len(kept), kept.get((1, 2)), kept.get((0, 1))) == (1, 4, 0)


def test_a_field_and_a_copy_keep_the_overlay_as_it_was():
    maze = open_maze((1, 3))
    kept = Overlay(maze, {(0, 1): 4})
    field, twin = maze.field(outward_from=(0, 0), overlay=kept), copy.copy(kept)
    kept.clear()
    maze.set_cost((0, 2), 2)
    field.repair()
    assert (field.distances.tolist(), len(kept), len(twin)) == ([[0, 5, 7]], 0, 1)


def test_edges_go_one_way_or_both_and_come_in_bulk():
    maze = open_maze((1, 4))

    def both_ways():
        return [maze.route(a, b).cost for a, b in [((0, 0), (0, 3)), ((0, 3), (0, 0))]]

    maze.set_edge_cost((0, 0), (0, 1), extra=2)
    maze.set_edge_cost((0, 1), (0, 2), scale=0.5, one_way=True)
    assert both_ways() == [4.5, 5]
    maze.remove_edge_cost((0, 1), (0, 0), one_way=True)
    assert both_ways() == [4.5, 3]
    maze.set_edge_costs("right", extra=[[0, 1, 2, 99]], scale=2)
    assert both_ways() == [9, 3]
    with pytest.raises(ValueError, match=r"from \(0, 2\) to \(0, 3\)"):
        maze.set_edge_costs("right", extra=[[5, 5, -1, 0]])
    with pytest.raises(ValueError, match="shape"):
        maze.set_edge_costs("right", extra=[[5, 5]])
    with pytest.raises(ValueError, match=r"\(0, 0\) and \(0, 2\)"):
        maze.set_edge_cost((0, 0), (0, 2), extra=1)
    assert both_ways() == [9, 3]


@pytest.mark.parametrize(("wrap", "cost"), [(False, 10), ("x", 4), ("y", 8), (True, 2)])
def test_wrapping_on_one_axis(wrap, cost):
    assert open_maze((4, 8), wrap=wrap).route((0, 0), (3, 7)).cost == cost


def test_points_may_name_their_floor():
    tower = Maze.from_floors([open_maze((2, 3)), open_maze((1, 2)), open_maze((2, 3))])
    assert tower.route((0, 0, 2), (1, 0, 0)) is None
    assert not tower.line_of_sight((0, 0, 2), (1, 0, 0))
    tower.add_stairs((0, 1, 0), (2, 1, 2), cost=5)
    tower.set_cost([(2, 0, 2)], 3)
    tower = pickle.loads(pickle.dumps(tower))
    route = tower.route((0, 0, 0), (2, 0, 1), via=(2, 0, 2), overlay={(0, 1, 0): 1})
    places = [[0, 0, 0], [0, 1, 0], [2, 1, 2], [2, 0, 2], [2, 0, 1]]
    assert (tower.floor_count, route.cost, tower.floor_of(route.points).tolist()) == (3, 11, places)
    assert tower.floor_of(tower.point_on(2, (1, 0))) == (2, 1, 0)

    field = tower.field(outward_from={(0, 0, 0): 1})
    assert tower.by_floor(field.distances)[2].tolist() == [[10, 9, 10], [9, 8, 7]]
    assert tower.by_floor(field.toward).shape == (3, 2, 3, 2)
    assert len(field.path((2, 1, 2))) == 3
    assert tower.distances(np.array(places[:1]), places[2:4]).tolist() == [[6, 9]]
    for outside in [(3, 0, 0), (-1, 0, 0), (0, 0, 3), (0, 2, 0)]:
        with pytest.raises(IndexError, match="floor"):
            tower.fits(outside)
    with pytest.raises(ValueError, match="two integers"):
        open_maze().fits((0, 0, 0))


def test_movement_points_and_zones_of_control():
    maze = Maze(costs=[[1, 1, 3, 1, 1]])
    assert maze.route((0, 0), (0, 4), movement_points=3).cost == 8
    assert maze.route((0, 0), (0, 4), movement_points=3, points_spent=1).cost == 7
    assert maze.route((0, 0), (0, 4), movement_points=2) is None
    turns = {"movement_points": 3, "zones_of_control": [(0, 3)]}
    assert maze.route((0, 0), (0, 4), **turns).cost == 10
    field = maze.field(outward_from=(0, 0), range=9, **turns)
    assert field.distances.tolist() == [[0, 1, 6, 9, inf]]
    with pytest.raises(ValueError, match="toward"):
        maze.field(toward=(0, 0), **turns)


@pytest.mark.parametrize("goals", [[], (0, 1)])
def test_no_goal_may_be_unreachable(goals):
    maze = Maze(walls=[[0, 1]])
    with pytest.raises(ValueError, match="end"):
        maze.route((0, 0), goals)
    assert maze.route((0, 0), goals, allow_no_goal=True) is None
    assert np.isinf(maze.field(goals, allow_no_goal=True).distances).all()
