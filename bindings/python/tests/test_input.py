import math
import re

import numpy as np
import pytest

import gridtrail
from gridtrail import Crowd, Game, Maze, Rope

COSTS = np.random.default_rng(0).integers(0, 5, (7, 131))


def unaligned(array):
    return np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = [
    np.asfortranarray,
    np.ndarray.tolist,
    unaligned,
    lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    lambda array: np.broadcast_to(array, array.shape),
    lambda array: array.astype(object),
    np.ma.array,
]


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u8", "i8", "f2", "f4", ">f8", "f8"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_ordinary_array_is_taken(dtype, layout):
    array = COSTS.astype(dtype)
    assert np.array_equal(Maze(walls=layout(array)).walls, COSTS != 0)
    assert np.array_equal(Maze(costs=layout(array)).costs, np.where(COSTS, array, math.inf))


def test_what_makes_a_wall_among_costs():
    maze = Maze(costs=[[0, -1, math.inf, -math.inf, 0.1, math.nan]], walls=[[0, 0, 0, 0, 0, 1]])
    assert maze.costs.tolist() == [[math.inf] * 4 + [0.1, math.inf]]


@pytest.mark.parametrize(
    "end", [[1, 2], (np.uint8(1), np.int64(2)), np.array([1, 2], np.uint16), np.array([[1, 2]])]
)
def test_any_pair_of_integers_is_a_point(end):
    assert gridtrail.route((0, 0), end, walls=np.zeros((2, 3))).points[-1].tolist() == [1, 2]


def test_a_maze_shares_no_memory():
    walls = np.zeros((1, 3), bool)
    maze = Maze(walls=walls)
    walls[0, 1] = True
    assert maze.route((0, 0), (0, 2)).cost == 2
    with pytest.raises(ValueError, match="read-only"):
        maze.walls[0, 1] = True


def test_an_empty_batch_has_no_routes():
    assert Maze(walls=[[0]]).routes([], np.empty((0, 2), int)) == []


WALLS = [[0, 0, 0, 0, 1], [0, 0, 0, 1, 0]]
REFUSALS = {
    IndexError: [
        (lambda m: m.route((0, 0), (2, 4)), "the end (2, 4) is outside the 2 \xd7 5 maze"),
        (lambda m: m.route((-1, 3), (0, 0)), "the start (-1, 3) is outside"),
        (lambda m: m.route((0, 2**70), (0, 0)), f"(0, {2**70}) is outside"),
        (lambda m: m.route((-(2**63), 2**63 - 1), (0, 0)), f"({-(2**63)}, {2**63 - 1})"),
        (lambda m: m.route((0, 0), (0, 1), via=[(4, 1)]), "the waypoint (4, 1)"),
        (lambda m: m.routes([(0, 0)] * 3, [(0, 1), (3, 1), (4, 1)]), "the end (3, 1)"),
        (lambda m: m.connected((0, 0), (3, 1)), "the end (3, 1)"),
        (lambda m: m.field((3, 1)), "the source (3, 1)"),
        (lambda m: m.field_of_view((3, 1)), "(3, 1) is outside the 2 \xd7 5"),
        (lambda m: m.line_of_sight((0, 0), (3, 1)), "(3, 1) is outside"),
        (lambda m: m.set_wall((-1, 2)), "(-1, 2) is outside"),
        (lambda m: m.set_wall(np.s_[-1, :]), "row -1 is outside"),
        (lambda m: m.set_cost(np.s_[:, 5], 2), "column 5 is outside"),
        (lambda m: m.add_portal((0, 0), (3, 1)), "(3, 1) is outside"),
        (lambda m: gridtrail.plan(m, [(0, 0)], [(3, 1)]), "(3, 1) of agent 0"),
        (lambda m: Crowd(m).add((3, 1)), "(3, 1) is outside"),
        (lambda m: Crowd(m).set_wall((3, 1)), "(3, 1) is outside"),
        (lambda m: Maze.read("samples/maze.csv", start=(90, 1)), "the start (90, 1)"),
        (lambda m: gridtrail.snake_game(2, 5, "", [(3, 1)]), "food piece 1 at"),
        (lambda m: gridtrail.solve_classic(WALLS, (1, 3), (0, 0), "linear"), "[1, 3]"),
    ],
    ValueError: [
        (lambda m: Maze(costs=[[1, 1, math.nan]]), "the cost at (0, 2) is NaN"),
        (lambda m: Maze(costs=[[1, 1e300]]), "the cost at (0, 1) is 1e300"),
        (lambda m: Maze(walls=[[0, 0, math.nan]]), "walls is NaN at (0, 2)"),
        (lambda m: Maze(walls=[0, 1]), "two dimensions, but its shape is (2,)"),
        (lambda m: Maze(walls=np.zeros((2, 2, 3))), "its shape is (2, 2, 3)"),
        (lambda m: Maze(walls=[[0, 1], [0]]), "rows of equal length"),
        (lambda m: Maze(walls=[[]]), "is empty"),
        (lambda m: Maze(costs=np.broadcast_to(1, (10**6, 10**6))), "past the limit"),
        (lambda m: Maze(costs=np.ma.masked_equal(WALLS, 1)), "masked"),
        (lambda m: Maze(walls=WALLS, costs=[[1]]), "but costs has (1, 1)"),
        (lambda m: Maze(walls=WALLS, hex="odd"), "hex: "),
        (lambda m: Maze.generate(-3, 5), "rows=-3 is out of range"),
        (lambda m: Maze.generate(9, 9, density=10), "only for blocks"),
        (lambda m: m.route(), "there is no start"),
        (lambda m: m.route((0, 0), []), "there is no end"),
        (lambda m: m.route((0, 4), (0, 0)), "the start (0, 4) is on a wall"),
        (lambda m: m.route((0, 0, 0), (0, 0)), "not (0, 0, 0)"),
        (lambda m: m.route((0, 0), (0, 1), diagonals="yes"), "not one of never, no-corners"),
        (lambda m: m.route((0, 0), (0, 1), agent_size=-1), "agent_size=-1 is out of range"),
        (lambda m: m.route((0, 0), (1, 0), agent_size=2), "does not fit at the end (1, 0)"),
        (lambda m: m.route((0, 0), (0, 1), turn_cost=math.nan), "the turn cost is NaN"),
        (lambda m: m.route((0, 0), (0, 1), facing="north"), "not one of up, down"),
        (lambda m: m.routes([(0, 0)], []), "1 starts but 0 ends"),
        (lambda m: m.routes([], [], jobs=0), "jobs must be at least 1"),
        (lambda m: m.prepare(turn_cost=1), "cannot honour a turn cost"),
        (lambda m: m.field_of_view((0, 0), -1), "the radius is -1"),
        (lambda m: m.set_cost(np.s_[0, :3], [2, 3, 0]), "the cost at (0, 2) is 0.0"),
        (lambda m: m.set_cost(np.s_[0, :3], [2, 3]), "shape (2,) do not fit cells of shape (3,)"),
        (lambda m: m.set_wall((0, 0), math.nan), "wall is NaN"),
        (lambda m: m.set_wall(np.ones((5, 2), bool)), "the mask has the shape (5, 2)"),
        (lambda m: m.set_thin_wall((0, 1), (0, 3)), "(0, 1) and (0, 3) do not"),
        (lambda m: m.save_picture("maze.bmp"), ".png or .svg"),
        (lambda m: gridtrail.plan(m, [(0, 1)], [(1, 4)]), "from (0, 1) to its goal (1, 4)"),
        (lambda m: gridtrail.plan(m, [], [], improve=math.nan), "improve is nan"),
        (lambda m: Crowd(m).status(3), "there is no unit 3"),
        (lambda m: gridtrail.solve_classic([[0, 256]], (0, 0), (0, 0), "linear"), "holds 256"),
        (lambda m: gridtrail.snake_game(0, 5, "", []), "is empty"),
        (lambda m: gridtrail.snake_game(2, 5, "RX", []), "'X' is not one of"),
        (lambda m: gridtrail.tail_visits("R 1\nQ 2", 2), "line 2"),
        (lambda m: gridtrail.tail_visits("R 1", -2), "knots=-2 is out of range"),
        (lambda m: Rope([(0, 0), (1, 5)]), "at (1, 5) does not touch"),
    ],
    TypeError: [
        (lambda m: Maze(WALLS), "positional"),
        (lambda m: Maze(), "walls= or costs="),
        (lambda m: Maze(walls=[["#", "."]]), "must hold bools, integers or floats"),
        (lambda m: Maze(costs=[[1, None]]), "must hold"),
        (lambda m: Maze(costs=[[1j]]), "must hold"),
        (lambda m: m.route((0.0, 1.5), (0, 0)), "(row, col), not (0.0, 1.5)"),
        (lambda m: m.route((0, 0), (0.0, 1.5)), "(row, col), not (0.0, 1.5)"),
        (lambda m: m.route((0, 0), {0, 1}), "(row, col)"),
        (lambda m: m.route((0, 0), "01"), "(row, col)"),
        (lambda m: m.route((0, 0), (0, 1), diagonal=True), "keyword argument 'diagonal'"),
        (lambda m: m.route((0, 0), (0, 1), diagonals=True), "diagonals must be a string"),
        (lambda m: m.route((0, 0), (0, 1), closest="no"), "closest must be True or False"),
        (lambda m: m.routes((0, 0), (0, 1)), "(row, col), not 0"),
        (lambda m: m.field(), "either toward= or outward_from="),
        (lambda m: m.prepare(via=(0, 0)), "keyword argument 'via'"),
        (lambda m: gridtrail.plan(WALLS, [], []), "expected a Maze"),
        (lambda m: Game(3, level=m), "either rows and cols, or level="),
        (lambda m: Game(3, 3, food=[], seed=1), "either food= or seed="),
    ],
}


@pytest.mark.parametrize(
    ("kind", "call", "message"), [(kind, *case) for kind in REFUSALS for case in REFUSALS[kind]]
)
def test_bad_input_is_refused_in_the_users_terms_and_changes_nothing(kind, call, message):
    maze = Maze(walls=WALLS)
    with pytest.raises(kind, match=re.escape(message)):
        call(maze)
    assert np.array_equal(maze.costs, np.where(WALLS, math.inf, 1))


@pytest.mark.parametrize("option", [{"diagonal_cost": 1}, {"facing": "up"}])
def test_an_option_that_does_nothing_is_warned_of(option):
    with pytest.warns(UserWarning, match="has no effect without") as caught:
        gridtrail.route((0, 0), (0, 1), walls=WALLS, **option)
    assert caught[0].filename == __file__


def test_a_batch_past_the_limit_is_refused_before_it_is_read():
    maze, many = gridtrail.Maze(walls=[[0, 0]]), np.broadcast_to([0, 1], (2**24 + 1, 2))
    with pytest.raises(ValueError, match="at most 16777216 points"):
        maze.routes(many, many)
