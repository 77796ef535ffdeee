"""Too little memory, a full disk, and a fork. Each needs a process of its own."""

import subprocess
import sys
from textwrap import dedent

import numpy as np
import pytest

import gridtrail

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it sets Linux's limits")

PRELUDE = """
import copy, os, pickle, resource, signal, sys, threading
sys.modules["gymnasium"] = None
import numpy as np
import gridtrail
from gridtrail import Crowd, Maze
"""


def run(program, *arguments):
    command = [sys.executable, "-c", PRELUDE + dedent(program), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_running_out_of_memory_raises_and_changes_nothing():
    program = """
        cells = np.ones((3000, 3000), np.uint8)
        flat = Maze(costs=cells)
        cells[-1, -1] = 2
        costly = Maze(costs=cells)
        stored, field = pickle.dumps(costly), flat.field((0, 0), range=2)
        taken = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (taken + (8 << 20), -1))
        for call in sys.argv[1:]:
            try:
                eval(call)
            except MemoryError:
                print("refused")
            else:
                print(call)
        print(flat.route((0, 0), (0, 0)).cost, flat.fits((0, 1)))
    """
    calls = [
        "Maze(costs=cells)",
        "gridtrail.route((0,0),(0,1),costs=cells)",
        "flat.set_cost([(0,1),(0,2)],[np.inf,2])",
        "flat.update(walls=cells,costs=cells)",
        "flat.costs",
        "flat.field((0,0))",
        "field.distances",
        "field.toward",
        "copy.copy(costly)",
        "pickle.dumps(costly)",
        "pickle.loads(stored)",
        "Crowd(costly)",
        "Crowd(flat)",
        "gridtrail.plan(flat,[(0,0)],[(1,1)])",
        "Maze.generate(16000,16000)",
        "Maze(heights=cells)",
        "costly.distances([(0,0)],[(9,9)])",
    ]
    assert run(program, *calls) == ["refused"] * len(calls) + ["0.0", "True"]


@pytest.mark.parametrize("name", ["a.npy", "a.csv", "a.asc", "a.tif", "a.pgm"])
def test_a_file_whose_cells_do_not_fit_raises(tmp_path, name):
    cells, path = np.full((1500, 1500), 2, np.uint8), tmp_path / name
    table = (b"2 " * 1499 + b"2\n") * 1500
    match path.suffix:
        case ".npy":
            np.save(path, cells)
        case ".csv":
            path.write_bytes(table.replace(b" ", b","))
        case ".asc":
            path.write_bytes(
                b"ncols 1500\nnrows 1500\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + table
            )
        case ".tif":
            gridtrail.write_raster(path, cells)
        case _:
            path.write_bytes(b"P5 1500 1500 255\n" + cells.tobytes())
    program = """
        taken = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        room = os.path.getsize(sys.argv[1]) + (10 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (taken + room, -1))
        try:
            Maze.read(sys.argv[1], costs=True)
        except MemoryError:
            print("refused")
    """
    assert run(program, path) == ["refused"]


def test_a_picture_that_cannot_be_written_leaves_the_old_one(tmp_path):
    (picture := tmp_path / "maze.svg").write_text("old")
    program = """
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            Maze.generate(21, 21).save_picture(sys.argv[1])
        except OSError as error:
            print(error.strerror)
    """
    assert run(program, picture) == ["File", "too", "large"]
    assert (list(tmp_path.iterdir()), picture.read_text()) == ([picture], "old")


def test_a_child_forked_during_searches_and_ticks_can_edit():
    program = """
        maze = Maze(costs=np.random.default_rng(0).uniform(1, 9, (100, 100)))
        crowd, started = Crowd(maze), threading.Barrier(4)
        unit = crowd.add((0, 0))

        def tick():
            crowd.set_goal(unit, np.random.default_rng().integers(5, 99, 2))
            crowd.tick()

        def repeat(work):
            started.wait()
            while True:
                work()

        for work in [lambda: maze.route((0, 0), (99, 99)), lambda: maze.field((0, 0)), tick]:
            threading.Thread(target=repeat, args=[work], daemon=True).start()
        started.wait()
        for _ in range(10):
            if (child := os.fork()) == 0:
                signal.alarm(10)
                maze.set_wall([(0, 1), (1, 0)])
                crowd.set_wall((0, 99), False)
                os._exit(maze.route((0, 0), (99, 99)) is not None)
            print(os.waitpid(child, 0)[1], flush=True)
        os._exit(0)
    """
    assert run(program) == ["0"] * 10
