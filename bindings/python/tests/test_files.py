import math
import shutil
from pathlib import Path

import numpy as np
import pytest

from gridtrail import Game, Maze

LDTK = """{"jsonVersion": "1.5.3", "levels": [{"identifier": "One", "layerInstances": [
{"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8,
 "intGridCsv": [0, 1, 0]}]}, {"identifier": "Two", "layerInstances": []}]}"""


@pytest.mark.parametrize(
    ("content", "options", "costs"),
    [
        ("S#E".encode("utf-16"), {}, [1, math.inf, 1]),
        (b"aXb", {"wall": "X"}, [1, math.inf, 1]),
        (b"aXb", {"open": "X"}, [math.inf, 1, math.inf]),
        (b"0,1,0", {"invert": True}, [math.inf, 1, math.inf]),
        (b"2,0,3.5", {"costs": True}, [2, math.inf, 3.5]),
        (b".T~", {"terrain": "~=4,T=#"}, [1, math.inf, 4]),
        (b"P2 3 1 255 255 90 150", {"threshold": 200}, [1, math.inf, math.inf]),
        (b"[[0, 1, 0]]", {"input_format": "array"}, [1, math.inf, 1]),
        (LDTK.encode(), {"ldtk_level": "One", "layer": ["Walls"]}, [1, math.inf, 1]),
    ],
)
def test_each_option_of_reading(tmp_path, content, options, costs):
    (tmp_path / "maze").write_bytes(content)
    assert Maze.read(tmp_path / "maze", **options).costs.tolist() == [costs]


def test_marks_are_rows_and_columns(tmp_path):
    (path := tmp_path / "maze.txt").write_text("..@\n$..\n")
    maze = Maze.read(path, start_mark="@", end_mark="$")
    assert (maze.start, maze.ends, maze.route().cost) == ((0, 2), [(1, 0)], 3)
    maze = Maze.read(path, wall="@$", start=(1, 2), end=[(0, 1), (0, 0)], wrap=True)
    assert (maze.start, maze.ends) == ((1, 2), [(0, 1), (0, 0)])


def test_an_array_that_numpy_saved(tmp_path):
    walls = np.eye(3, 5, dtype=bool)
    np.save(tmp_path / "walls.npy", walls)
    assert np.array_equal(Maze.read(tmp_path / "walls.npy").walls, walls)


def test_a_tiled_map():
    maze = Maze.read("samples/level.tmx", layer="Walls")
    assert (maze.shape, maze.start, maze.walls.sum()) == ((5, 9), (0, 0), 8)


def test_a_ros_map_finds_its_picture_and_its_place(tmp_path):
    maze = Maze.read(Path("samples/office.yaml"))
    assert maze.placement.cell_at(-0.9, -0.4) == (maze.shape[0] - 1, 0)
    assert Maze.read("samples/office.yaml", unknown="open").walls.sum() < maze.walls.sum()
    with pytest.raises(ValueError, match=r"cannot read \"office\.pgm\""):
        Maze.read(shutil.copy("samples/office.yaml", tmp_path))


def test_guesses_are_noted_and_idle_options_warned_of(tmp_path):
    (path := tmp_path / "maze.txt").write_text("Level one\nS.E\n")
    assert Maze.read(path).notes == ("line 1 is skipped as a heading; no_header= changes that",)
    with pytest.warns(UserWarning, match="threshold=: it has no effect"):
        Maze.read(path, threshold=9)


def test_a_refusal_names_the_file_and_the_keyword(tmp_path):
    (path := tmp_path / "maze.csv").write_text("0,1\n7,0\n")
    with pytest.raises(ValueError, match=r"maze\.csv: line 2, column 1: .* add costs=True"):
        Maze.read(path)
    with pytest.raises(FileNotFoundError):
        Maze.read(tmp_path / "none")


def test_a_recording_is_read_back(tmp_path):
    game = Game.read("samples/snake.json")
    (path := tmp_path / "game.json").write_text(game.recording(), "utf-8-sig")
    assert game.score > 10
    assert np.array_equal(Game.read(path).body, game.body)


def test_a_map_file_comes_back_whole(tmp_path: Path) -> None:
    maze = Maze.read("crates/grid-formats/tests/data/map-file-v1.json")
    assert maze.options == {"diagonals": "always", "turn_cost": 0.5}
    maze.save(tmp_path / "same.json")
    fixture = Path("crates/grid-formats/tests/data/map-file-v1.json").read_bytes()
    assert (tmp_path / "same.json").read_bytes() == fixture

    maze.save(tmp_path / "more.json", turn_cost=np.float32(2), area_costs={0: 3, 7: math.inf})
    again = Maze.read(tmp_path / "more.json")
    assert again.options == {**maze.options, "turn_cost": 2, "area_costs": {0: 3, 7: math.inf}}
    assert again.route(**again.options).cost > maze.route(**maze.options).cost


def test_an_option_that_cannot_be_saved_leaves_the_old_file(tmp_path: Path) -> None:
    path = tmp_path / "maze.json"
    path.write_text("old")
    with pytest.raises(TypeError, match="via"):
        Maze(walls=[[0, 0]]).save(path, via=[(0, 1)])
    assert path.read_text() == "old"
