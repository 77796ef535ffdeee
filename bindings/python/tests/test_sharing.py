"""Copies, pickles, pictures, threads, processes and Ctrl-C."""

import copy
import math
import pickle
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import plain
import pytest
from dask.base import tokenize
from dask_routes import costs_of, spread
from distributed import Client

import gridtrail
from gridtrail import Crowd, Game, Maze, Pilot, Rope


def pickled(value):
    return pickle.loads(pickle.dumps(value))


COPIERS = [copy.copy, copy.deepcopy, pickled]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_maze_is_whole_and_apart(copier):
    maze = Maze(costs=[[0.1, 1 / 3, 0, 2], [1, 1, 0, 7]])
    maze.prepare()
    maze.set_thin_wall((0, 0), (0, 1))
    maze.add_portal((0, 1), (1, 3), cost=0.5)
    twin = copier(maze)
    maze.set_wall((1, 0))
    assert twin.route((0, 0), (0, 3)).cost == pytest.approx(1 + 1 + 1 / 3 + 0.5 + 2)
    assert (twin.costs[0, 1], maze.route((0, 0), (0, 3))) == (1 / 3, None)
    office = Maze.read("samples/office.yaml")
    assert (copier(office).placement, copier(office).notes) == (office.placement, office.notes)


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_prepared_maze_is_prepared(copier):
    maze = Maze.generate(41, 61, style="rooms")
    before = maze.route().visited
    maze.prepare()
    assert copier(maze).route().visited == maze.route().visited < before


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("food", [{"seed": 5}, {"food": [(2, 2), (0, 3), (3, 0), (3, 4), (0, 0)]}])
@pytest.mark.parametrize("reseed", [False, True])
def test_a_copy_of_a_game_gets_the_same_food_to_come(copier, food, reseed):
    level = Maze(walls=np.arange(20).reshape(4, 5) == 8)
    game = Game(level=level, body=[(1, 1), (1, 0)], wrap=True, strict_tail=True, **food)
    pilot = Pilot(game)
    while game.score < 2:
        game.play(pilot.next_move())
        if reseed and game.completed == 1:
            game.reseed(9)
    twin, before = copier(game), game.recording()
    Pilot(twin).play()
    assert game.recording() == before
    Pilot(game).play()
    assert (twin.recording(), twin.ended) == (game.recording(), game.ended)
    assert twin.score > 2
    assert copier(twin).ended == twin.ended


def test_the_first_releases_pickles_open_whole():
    maze, game = pickle.loads((Path(__file__).parent / "pickles-v1.bin").read_bytes())
    assert maze.costs.tolist() == [[1, 0.5, np.inf, 2], [1, 1, np.inf, 7]]
    assert maze.route((0, 0), (0, 3)).cost == 1 + 1 + 0.5 + 0.25
    assert (game.score, game.completed, game.body.tolist()) == (1, 2, [[1, 1], [0, 1]])
    assert game.food == (1, 2)


def test_results_pickle_without_their_maze():
    maze = Maze(costs=np.full((200, 300), 2.5))
    route = maze.route((0, 0), (2, 1), smooth=True)
    assert len(pickle.dumps(route)) < 1000
    assert (pickled(route), pickled(route).length) == (route, route.length)
    assert route != maze.route((0, 0), (2, 2))
    field = Maze(walls=[[0, 0]]).field((0, 0))
    assert pickled(field).toward.tolist() == [[[0, 0], [0, -1]]]
    party = pickled(Rope([(0, 1), (0, 0)], follow="trail"))
    assert (party.step("D"), party.knots.tolist()) == (2, [[1, 1], [0, 1]])


def test_things_draw_themselves(tmp_path):
    maze = Maze.generate(71, 81)
    route = gridtrail.route(maze.start, maze.ends, walls=maze.walls)
    things = [maze, route, pickled(route), Game(3, 4), Crowd(Maze(walls=[[0, 1]]))]
    pictures = set()
    for thing in things:
        thing.save_picture(path := tmp_path / "a&b.svg")
        assert ElementTree.parse(path).findtext("{*}title") == "a&b"
        pictures.add(path.read_bytes())
    assert len(pictures) == len(things)
    assert route._repr_png_().startswith(b"\x89PNG")
    assert len(str(maze).splitlines()) == 71


def test_a_picture_replaces_the_file_behind_a_link_and_keeps_its_mode(tmp_path):
    (file := tmp_path / "old.svg").write_text("old")
    file.chmod(0o640)
    (link := tmp_path / "link.svg").symlink_to(file)
    Maze(walls=[[0]]).save_picture(link)
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o640)
    assert ElementTree.parse(file).findtext("{*}title") == "link"


def test_a_large_maze_or_game_prints_scaled_down():
    for thing in (Maze.generate(601, 1001), Game(601, 1001)):
        *rows, note = str(thing).splitlines()
        assert (len(rows), len(rows[0])) == (55, 182)
        assert note == "shape (601, 1001), scaled down 11 times"


def test_threads_share_a_maze_while_it_is_edited():
    maze, done = Maze(walls=np.zeros((30, 40))), threading.Event()
    maze.prepare()

    def edit():
        while not done.is_set():
            for wall in (True, False):
                maze.set_wall(np.s_[:25, 20], wall)

    with ThreadPoolExecutor(4) as pool:
        editing = pool.submit(edit)
        try:
            costs = set(pool.map(lambda _: maze.route((0, 0), (0, 39)).cost, range(200)))
        finally:
            done.set()
        editing.result()
    assert costs <= {39, 89}


@pytest.fixture
def batch():
    costs = plain.random_costs(3)
    maze = Maze(costs=costs)
    maze.prepare()
    return maze, plain.open_cells(costs, (50, 2))


def test_a_maze_goes_to_another_process(batch):
    maze, queries = batch
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        routes = pool.submit(maze.routes, queries[:, 0], queries[:, 1]).result()
    assert routes == maze.routes(queries[:, 0], queries[:, 1])


def test_the_dask_example(batch):
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        assert np.array_equal(spread(client, *batch, chunk=16), costs_of(*batch))


def test_dask_names_a_maze_without_preparing_copies(batch, monkeypatch):
    maze, loads = batch[0], []
    monkeypatch.setattr(Maze, "__setstate__", lambda *state: loads.append(state))
    names = [tokenize(maze), tokenize(maze)]
    maze.set_wall((0, 0), not maze.walls[0, 0])
    assert names[0] == names[1] != tokenize(maze)
    assert not loads


def corridor(agents):
    starts = [(0, col) for col in range(agents)]
    return Maze(walls=np.zeros((1, 4 * agents))), starts, starts[::-1]


def noise():
    return Maze(costs=np.random.default_rng(0).uniform(1, 9, (700, 700)))


# Left alone, each would take many minutes.
ENDLESS = [
    lambda: noise().route((0, 0), (0, 0), via=[(699, 699), (0, 0)] * 500, turn_cost=1),
    lambda: noise().routes([(0, 0)] * 10**5, [(699, 699)] * 10**5),
    lambda: gridtrail.plan(*corridor(30), time_limit=600),
    lambda: Pilot(Game(600, 600)).play(),
]


def interrupt(work, after):
    # The timer's thread runs only if the work lets go of the interpreter lock.
    timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_stops_long_work(work):
    interrupt(work, after=0.5)


def test_a_crowd_is_whole_after_ctrl_c():
    crowd = Crowd(Maze(costs=np.random.default_rng(0).uniform(1, 9, (200, 200))))
    for col in range(100):
        crowd.set_goal(crowd.add((0, col)), (199, 199 - col))

    def tick_for_ever():
        while True:
            crowd.tick()

    interrupt(tick_for_ever, after=0.01)
    before = {unit: crowd.position(unit) for unit in crowd.units}
    moves = crowd.tick()
    assert len(set(before.values())) == 100
    assert all(math.dist(before[unit], cell) == 1 for unit, cell in moves.items())
    assert {unit: crowd.position(unit) for unit in crowd.units} == before | moves
