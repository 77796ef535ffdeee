import math
from itertools import pairwise

import numpy as np
import plain
import pytest

import gridtrail
from gridtrail import Maze


def assert_cheapest(routes, starts, ends, costs, **rules):
    moves = plain.moves(costs, **rules)
    best = plain.distances(costs.shape, moves, starts)
    for route, start, end, distances in zip(routes, starts, ends, best, strict=True):
        if route is None:
            assert distances[tuple(end)] == math.inf
            continue
        points = list(map(tuple, route.points.tolist()))
        assert (points[0], points[-1]) == (tuple(start), tuple(end))
        assert route.cost == pytest.approx(distances[tuple(end)], rel=1e-6)
        assert route.cost == pytest.approx(sum(moves[move] for move in pairwise(points)), rel=1e-6)


@pytest.mark.parametrize("diagonals", plain.RULES)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_every_way_in_agrees_with_scipy(diagonals, weighted, seed):
    costs = plain.random_costs(seed, weighted)
    starts, ends = plain.open_cells(costs, 12, 1), plain.open_cells(costs, 12, 2)
    grid = {"costs": costs} if weighted else {"walls": np.isinf(costs)}
    pairs = list(zip(starts, ends, strict=True))
    maze = Maze(**grid)
    ways = [
        [gridtrail.route(*pair, **grid, diagonals=diagonals) for pair in pairs],
        [maze.route(*pair, diagonals=diagonals) for pair in pairs],
        maze.routes(starts, ends, diagonals=diagonals),
    ]
    maze.prepare(diagonals=diagonals)
    ways.append(maze.routes(starts.tolist(), np.asfortranarray(ends), diagonals=diagonals, jobs=1))
    for routes in ways:
        assert_cheapest(routes, starts, ends, costs, diagonals=diagonals)
    connected = [maze.connected(*pair, diagonals=diagonals) for pair in pairs]
    assert connected == [route is not None for route in ways[0]]


def test_edges_wrap():
    costs = plain.random_costs(5)
    starts, ends = plain.open_cells(costs, 12, 1), plain.open_cells(costs, 12, 2)
    routes = Maze(costs=costs, wrap=True).routes(starts, ends, diagonals="one-corner")
    assert_cheapest(routes, starts, ends, costs, diagonals="one-corner", wrap=True)


@pytest.mark.parametrize("seed", range(4))
def test_a_prepared_maze_sees_edits_by_cell_slice_and_mask(seed):
    chance, costs = np.random.default_rng(seed), plain.random_costs(seed)
    walls, costs = np.isinf(costs), np.where(np.isinf(costs), 1, costs)
    maze = Maze(walls=walls, costs=costs)
    maze.prepare()
    mask = chance.random(costs.shape) < 0.1
    for where in [(1, 7), np.s_[1:-1, 3:9], np.s_[2, ::-2], np.s_[:, 5], np.s_[:1], mask]:
        walls[where] = chance.random(np.shape(walls[where])) < 0.3
        costs[where] = chance.uniform(0.2, 5, np.shape(costs[where]))
        maze.set_wall(where, walls[where])
        maze.set_cost(where, costs[where])
        expected = np.where(walls, math.inf, costs)
        assert np.array_equal(maze.costs, expected)
        starts, ends = plain.open_cells(expected, 5, 1), plain.open_cells(expected, 5, 2)
        assert_cheapest(maze.routes(starts, ends), starts, ends, expected)


YARD = [[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0], [0, 0, 0, 1, 0, 0]]


@pytest.mark.parametrize(
    ("start", "end", "options", "cost"),
    [
        ((0, 0), (2, 4), {}, 6),
        ((0, 0), (2, 4), {"diagonals": "always", "diagonal_cost": 1}, 4),
        ((0, 0), (2, 4), {"agent_size": 2, "turn_cost": 0.5, "facing": "down"}, 7),
        ((0, 0), (2, 4), {"agent_size": 2, "turn_cost": 0.5, "facing": "right"}, 6.5),
        ((3, 0), (3, 5), {"clearance": 1}, 11),
        ((0, 0), [(2, 4), (3, 0)], {}, 3),
        ((0, 0), (2, 4), {"via": (0, 5)}, 8),
        ((0, 0), (2, 4), {"via": [(3, 0), (0, 5)]}, 14),
        ((0, 0), (3, 3), {"stop_beside_end": True}, 5),
        ((0, 0), (3, 3), {"enter_blocked_end": True}, 6),
        ((0, 0), (3, 3), {"enter_blocked_end": True, "stop_beside_end": True}, 5),
        ((3, 3), (0, 0), {"leave_blocked_start": True}, 6),
        ((0, 0), (2, 4), {"within": 2}, 4),
        ((0, 0), (2, 4), {"max_cost": 5.5}, None),
        ((0, 0), (2, 4), {"within": None, "algorithm": "breadth-first"}, 6),
        ((0, 0), (2, 1), {"hex": "odd-r"}, 2),
        ((0, 0), (2, 1), {"hex": "odd-q"}, 3),
    ],
)
def test_each_option_is_honoured(start, end, options, cost):
    route = gridtrail.route(start, end, walls=YARD, **options)
    assert (route and route.cost) == cost


def test_a_route_that_falls_short_says_so():
    route = gridtrail.route((0, 0), (3, 3), walls=YARD, closest=True)
    assert (route.found, route.points[-1].tolist()) == (False, [3, 2])


def test_choosing_among_equal_routes():
    maze = Maze(walls=np.zeros((7, 13)))
    route = maze.route((0, 0), (6, 12), straight=True)
    assert np.abs(route.points @ [2, -1]).max() <= 2
    assert (route.best_cells, route.waypoints, route.length) == (None, None, None)
    route = maze.route((0, 0), (3, 4), all_best=True, smooth=True)
    assert route.best_cells.tolist() == np.argwhere(np.ones((4, 5))).tolist()
    assert (route.waypoints.tolist(), route.length) == ([[0, 0], [3, 4]], 5)
    route = maze.route((0, 0), (0, 8), via=(3, 4), smooth=True)
    assert route.waypoints.tolist() == [[0, 0], [3, 4], [0, 8]]


def test_smoothing_keeps_the_clearance():
    route = gridtrail.route((3, 0), (3, 5), walls=YARD, clearance=1, smooth=True)
    assert route.waypoints[:, 0].min() == 0


def test_a_portal_comes_and_goes():
    maze = Maze(walls=[[0, 1, 0]])
    maze.add_portal((0, 0), (0, 2), one_way=True)
    assert (maze.route((0, 0), (0, 2)).cost, maze.route((0, 2), (0, 0))) == (1, None)
    assert maze.field((0, 2)).toward[0, 0].tolist() == [0, 2]
    assert [maze.remove_portal((0, 0), (0, 2)) for _ in range(2)] == [True, False]
    assert maze.route((0, 0), (0, 2)) is None


@pytest.mark.parametrize("diagonals", plain.RULES)
@pytest.mark.parametrize("wrap", [False, True])
def test_fields_agree_with_scipy(diagonals, wrap):
    costs = plain.random_costs(7)
    maze, sources = Maze(costs=costs, wrap=wrap), plain.open_cells(costs, 3)
    moves = plain.moves(costs, diagonals, wrap)
    outward = plain.distances(costs.shape, moves, sources).min(axis=0)
    field = maze.field(outward_from=sources, diagonals=diagonals, range=30)
    np.testing.assert_allclose(field.distances, np.where(outward <= 30, outward, math.inf), 1e-6)

    values = np.array([0, -5, 2.5])
    each = plain.distances(costs.shape, moves, sources, backward=True)
    toward = (each + values[:, None, None]).min(axis=0)
    field = maze.field(dict(zip(map(tuple, sources), values, strict=True)), diagonals=diagonals)
    np.testing.assert_allclose(field.distances, toward, 1e-6, 1e-6)
    for cell in map(tuple, np.argwhere(np.isfinite(toward))):
        nearer, farther = tuple(cell + field.toward[cell]), tuple(cell + field.away[cell])
        if nearer == cell:
            assert list(cell) in sources.tolist()
        else:
            assert toward[cell] == pytest.approx(toward[nearer] + moves[cell, nearer], abs=1e-4)
        assert farther == cell or (toward[farther] > toward[cell] and (cell, farther) in moves)
    assert field.away.any()


def test_a_source_may_be_on_a_wall():
    field = Maze(walls=[[1, 0, 0]]).field((0, 0), blocked_sources=True)
    assert field.distances.tolist() == [[0, 1, 2]]


def test_a_view_is_what_lines_of_sight_reach():
    costs = plain.random_costs(2)
    maze, (origin,) = Maze(costs=costs), plain.open_cells(costs, 1)
    near = [cell for cell in np.ndindex(costs.shape) if math.dist(cell, origin) <= 6.5]
    seen = [list(cell) for cell in near if maze.line_of_sight(origin, cell)]
    assert np.argwhere(maze.field_of_view(origin, 6.5)).tolist() == seen
    assert 1 < len(seen) < len(near)


@pytest.mark.parametrize("solid", [False, True])
def test_solid_corners_stop_sight(solid):
    maze = Maze(walls=[[0, 1, 0], [1, 0, 0]])
    assert maze.field_of_view((0, 0), solid_corners=solid)[1, 1] != solid
    assert maze.line_of_sight((0, 0), (1, 1), solid_corners=solid) != solid


def test_the_radius_of_sight_counts_hexagons():
    maze = Maze(walls=np.zeros((5, 7)), hex="odd-r")
    assert maze.field_of_view((2, 3), 2).sum(axis=1).tolist() == [3, 4, 5, 4, 3]


@pytest.mark.parametrize("style", ["perfect", "braided", "rooms", "blocks"])
def test_a_seed_makes_a_maze_that_can_be_solved(style):
    first, again, other = (Maze.generate(21, 41, style=style, seed=seed) for seed in (1, 1, 2))
    assert first.shape == (21, 41)
    assert np.array_equal(first.walls, again.walls)
    assert not np.array_equal(first.walls, other.walls)
    assert tuple(first.route().points[-1]) == first.ends[0]


def test_the_classic_request_counts_from_the_bottom_left():
    result = gridtrail.solve_classic([[0, 0, 0], [0, 1, 0]], [0, 0], [2, 0], "breadthFirst")
    assert result.pop("elapsed") >= 0
    route = [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
    assert result == {"msg": "found exit", "status": 1, "numVisited": 5, "route": route, "cost": 5}
