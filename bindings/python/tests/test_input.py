import math
import re
import tracemalloc

import numpy as np
import plain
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


@pytest.mark.parametrize("dtype", "?bBhHiIlLqQfd")
def test_an_ordinary_array_is_read_in_place(dtype):
    array = np.ones((300, 400), dtype)
    array[0, 1] = 7
    tracemalloc.start()
    try:
        routes = [gridtrail.route((0, 0), (0, 1), costs=array), Maze(walls=array).fits((0, 0))]
        copied = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (routes[0].cost, routes[1]) == (array[0, 1], False)
    assert copied < array.size // 8


def test_any_byte_but_0_is_true():
    # Pillow's two-colour pictures are such arrays.
    array = np.array([[255, 2, 0]], np.uint8).view(bool)
    assert Maze(costs=array).costs.tolist() == [[1, 1, math.inf]]
    assert Maze(walls=array).walls.view(np.uint8).tolist() == [[1, 1, 0]]


def test_one_call_leaves_nothing_behind_for_the_next():
    chance = np.random.default_rng(0)
    for shape, most in [((90, 80), 9), ((70, 75), 1), ((3, 5), 9), ((99, 80), 3), ((90, 80), 1)]:
        costs = chance.integers(1, most + 1, shape)
        route = gridtrail.route((0, 0), (2, 4), costs=costs)
        assert route.cost == plain.distances(shape, plain.moves(costs * 1.0), [(0, 0)])[0, 2, 4]


def test_a_wall_keeps_the_cost_under_it():
    maze = Maze(walls=[[0, 1, 0, 1, 1, 1]], costs=[[1, 9, 1, math.nan, 0, 1e300]])
    maze.set_wall(np.s_[:], False)
    assert maze.route((0, 0), (0, 2)).cost == 10
    assert maze.costs.tolist() == [[1, 9, 1, 1, 1, 1]]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_cells_of_np_where_are_rows_and_columns(count):
    cells, mask = [(0, 3), (1, 4), (4, 4)][:count], np.zeros((5, 6), bool)
    mask[tuple(np.transpose(cells))] = True
    maze, hits = Maze(walls=np.zeros_like(mask)), np.where(mask)
    assert maze.route((0, 0), hits).points[-1].tolist() == [0, 3]
    assert maze.route((0, 0), (0, 0), via=hits) == maze.route((0, 0), (0, 0), via=cells)
    assert maze.routes(hits, [(0, 0)] * count) == maze.routes(cells, [(0, 0)] * count)
    assert np.array_equal(maze.field(hits).distances == 0, mask)
    assert Game(5, 6, food=hits).food == (0, 3)
    maze.set_wall(hits)
    assert np.array_equal(maze.walls, mask)


def test_two_arrays_in_a_list_are_two_points():
    ends = [np.array([1, 4]), np.array([0, 3])]
    assert Maze(walls=np.zeros((5, 6))).route((0, 0), ends).points[-1].tolist() == [0, 3]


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
MASKED = np.ma.masked_equal(WALLS, 1)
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
        (lambda m: m.set_wall([(0, 0), (2, 0)]), "(2, 0) is outside a maze of shape (2, 5)"),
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
        (lambda m: Maze(costs=[[1, 1e300]]), "the cost at (0, 1) is 1e300"),
        (lambda m: Maze(walls=[[0, 0, math.nan]]), "walls is NaN at (0, 2)"),
        (lambda m: Maze(walls=[0, 1]), "two dimensions, but its shape is (2,)"),
        (lambda m: Maze(walls=np.zeros((2, 2, 3))), "its shape is (2, 2, 3)"),
        (lambda m: Maze(walls=[[0, 1], [0]]), "rows of equal length"),
        (lambda m: Maze(walls=[[]]), "is empty"),
        (lambda m: Maze(costs=np.broadcast_to(1, (10**6, 10**6))), "past the limit"),
        (lambda m: Maze(walls=list(MASKED)), "walls has masked cells"),
        (lambda m: Maze(costs=(WALLS[0], MASKED[1])), "costs has masked cells"),
        (lambda m: m.update(walls=list(MASKED)), "walls has masked cells"),
        (lambda m: m.set_cost(np.s_[:], list(MASKED + 2)), "cost has masked cells"),
        (lambda m: m.set_wall(MASKED == 0), "the mask has masked cells"),
        (lambda m: m.route((0, 0), (np.array([0, 1]), np.array([1, 2]))), "could be two points"),
        (lambda m: m.update(costs=[[2]]), "the shape (1, 1), but the maze has (2, 5)"),
        (lambda m: m.update(costs=[[2] * 5, [0, 2, 2, 2, 1e300]]), "at (1, 4) is 1e300"),
        (lambda m: m.set_cost([(0, 0), (0, 1)], [math.inf, -1]), "the cost at (0, 1) is -1"),
        (lambda m: m.set_cost([(0, 0), (0, 1)], [2, 3, 4]), "do not fit cells of shape (2,)"),
        (lambda m: m.route((0, 0), (0, 1), clearance="0.2m"), "no scale in metres"),
        (lambda m: m.prepare(memory_budget=-1), "memory_budget=-1 is out of range"),
        (lambda m: Maze.read("samples/maze.txt", threshold=256), "threshold: "),
        (lambda m: Maze.read("samples/maze.txt", margin="wide"), "margin: "),
        (lambda m: Maze(walls=WALLS, costs=[[1]]), "but costs has (1, 1)"),
        (lambda m: Maze(walls=WALLS, hex="odd"), "hex: "),
        (lambda m: Maze.generate(-3, 5), "rows=-3 is out of range"),
        (lambda m: Maze.generate(9, 9, density=10), "only for blocks"),
        (lambda m: m.route(), "there is no start"),
        (lambda m: m.route((0, 0), []), "there is no end"),
        (lambda m: m.route((0, 4), (0, 0)), "the start (0, 4) is on a wall"),
        (lambda m: m.route((0, 0, 0), (0, 0)), "not (0, 0, 0)"),
        (lambda m: m.route((0, 0), (0, 1), diagonals="yes"), "must be one of never, no-corners"),
        (lambda m: m.route((0, 0), (0, 1), agent_size=-1), "agent_size is -1; it must be a whole"),
        (lambda m: m.route((0, 0), (1, 0), agent_size=2), "does not fit at the end (1, 0)"),
        (lambda m: m.route((0, 0), (0, 1), turn_cost=math.nan), "the turn cost is NaN"),
        (lambda m: m.route((0, 0), (0, 1), facing="north"), "must be one of up, down"),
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
        (lambda m: m.route((0, 0), (0, 1), diagonal=True), '"diagonal" is not an option'),
        (lambda m: m.route((0, 0), (0, 1), diagonals=True), "diagonals is true; it must be one"),
        (lambda m: m.route((0, 0), (0, 1), closest="no"), 'closest is "no"; it must be true'),
        (lambda m: m.routes((0, 0), (0, 1)), "(row, col), not 0"),
        (lambda m: m.routes(np.ma.masked_equal([[0, 1]], 1), [(0, 0)]), "(row, col)"),
        (
            lambda m: m.route((0, 0), tuple(np.ma.masked_equal([[0] * 3, [1, 2, 3]], 1))),
            "(row, col)",
        ),
        (lambda m: m.set_wall(np.array([[0.5, 1]])), "(row, col)"),
        (lambda m: m.update(), "walls= or costs="),
        (lambda m: Maze(walls=WALLS, warp=True), "keyword argument 'warp'"),
        (lambda m: Maze.read("samples/maze.txt", invert="no"), "invert must be True or False"),
        (lambda m: Maze.read("samples/maze.txt", wall=1), "wall: "),
        (lambda m: Maze.read("samples/maze.txt", walls="#"), "keyword argument 'walls'"),
        (lambda m: m.field(), "either toward= or outward_from="),
        (lambda m: m.prepare(via=(0, 0)), '"via" is not an option'),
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
