"""A crowd's mixed units, holds, edits and pickles."""

import copy
import math
import pickle
from pathlib import Path

import numpy as np
import pytest

from gridtrail import Crowd, Maze


def army():
    crowd = Crowd(Maze(walls=np.zeros((9, 14))), diagonals="no-corners", seed=3, budget=60)
    crowd.set_area(np.s_[:6, 7], 5)
    crowd.prepare(agent_size=2, area_costs={5: math.inf})
    crowd.set_goal(crowd.add((0, 2), agent_size=2, area_costs={5: math.inf}), (0, 11))
    crowd.hold(crowd.add((4, 9)), True)
    for row in range(9):
        crowd.set_goal(crowd.add((row, 0)), (4, 12))
    crowd.tick()
    return crowd


def test_a_large_unit_keeps_off_its_areas_and_a_held_one_stays():
    crowd = army()
    assert (crowd.status(1), crowd.status(10), crowd.budget) == ("held", "waiting", 60)
    crowd.budget, rows = math.inf, set()
    for _ in range(80):
        crowd.tick()
        row, col = crowd.position(0)
        rows |= {row} if col in (6, 7) else set()
        assert crowd.unit_at((row + 1, col + 1)) == 0
        assert crowd.positions.tolist() == [list(crowd.position(unit)) for unit in crowd.units]
    assert (min(rows), crowd.position(0), crowd.position(1)) == (6, (0, 11), (4, 9))


@pytest.mark.parametrize("twin_of", [copy.copy, lambda crowd: pickle.loads(pickle.dumps(crowd))])
def test_a_copy_has_the_same_future(twin_of):
    crowd = army()
    for tick in range(40):
        if tick % 7 == 0:
            twin = twin_of(crowd)
        for each in (crowd, twin):
            each.set_cost((tick % 9, 5), 1 + tick / 3)
            if tick == 9:
                each.set_goal(each.add((8, 12), agent_size=1), (0, 0))
        assert twin.tick() == crowd.tick()


def test_a_unit_takes_the_options_that_it_does_not_set_from_the_crowd():
    crowd = Crowd(Maze(walls=np.zeros((4, 5))), diagonals="always", area_costs={5: math.inf})
    crowd = pickle.loads(pickle.dumps(crowd))
    crowd.set_area((0, 4), 5)
    with pytest.raises(ValueError, match="cannot stand"):
        crowd.add((0, 3), agent_size=2, area_costs={6: 2})
    crowd.set_goal(crowd.add((0, 0), agent_size=2), (2, 2))
    assert (crowd.add((0, 4), area_costs={5: 1}), crowd.tick()) == (1, {0: (1, 1)})


def test_a_pickle_of_version_1_opens():
    crowd = pickle.loads((Path(__file__).parent / "crowd-v1.bin").read_bytes())
    assert (crowd.status(1), crowd.budget, len(crowd.units)) == ("held", 60, 11)
    crowd.budget = None
    for _ in range(80):
        crowd.tick()
    assert crowd.position(0) == (0, 11)


def test_a_crowd_takes_the_edits_of_a_maze():
    maze = Maze(walls=np.zeros((3, 5)))
    crowd = Crowd(maze)
    for each in (maze, crowd):
        each.update(costs=np.arange(1, 16).reshape(3, 5))
        each.set_wall(np.s_[:, 2])
        each.set_cost([(0, 1), (1, 1)], [math.inf, 2.5])
        each.add_portal((2, 1), (0, 4), cost=2, one_way=True)
        each.add_portal((0, 0), (2, 4))
        assert each.remove_portal((2, 4), (0, 0))
        each.set_thin_wall((1, 0), (1, 1), one_way=True)
    assert (crowd.maze.costs == maze.costs).all()
    crowd.set_goal(unit := crowd.add((0, 0)), (0, 4))
    assert [crowd.tick()[unit] for _ in range(4)] == [(1, 0), (2, 0), (2, 1), (0, 4)]
    crowd.set_edge_cost((0, 4), (0, 3), extra=99)
    crowd.set_goal(unit, (0, 3))
    assert crowd.tick() == {unit: (1, 4)}
    crowd.remove_edge_cost((0, 3), (0, 4))
    assert crowd.maze.route((0, 4), (0, 3)).cost == 4


@pytest.mark.parametrize(
    "edit",
    [
        lambda crowd: crowd.set_wall(np.s_[:, :]),
        lambda crowd: crowd.set_cost(np.s_[:, :], math.inf),
        lambda crowd: crowd.set_height(np.s_[:, :], math.nan),
        lambda crowd: crowd.set_area(np.s_[:, :], 5),
        lambda crowd: crowd.update(walls=np.ones((2, 3))),
    ],
)
def test_no_cell_changes_if_a_wall_would_fall_on_a_unit(edit):
    crowd = Crowd(Maze(walls=np.zeros((2, 3))), area_costs={5: math.inf})
    crowd.add((1, 2))
    with pytest.raises(ValueError, match=r"unit 0 is on \(1, 2\)"):
        edit(crowd)
    assert crowd.add((0, 0)) == 1


def test_a_unit_takes_the_stairs_and_avoids_costly_edges():
    crowd = Crowd(Maze.from_floors([Maze(walls=np.zeros((2, 2)))] * 2))
    crowd.add_portal((0, 0, 1), (1, 0, 0))
    crowd.set_goal(unit := crowd.add((0, 0, 0)), (1, 1, 0))
    crowd.set_edge_costs("right", extra=[[9, 0, 0, 0], [0, 0, 0, 0]])
    assert [crowd.tick()[unit] for _ in range(5)] == [(1, 0), (1, 1), (0, 1), (0, 2), (1, 2)]


def test_a_unit_that_cannot_be_honoured_is_refused():
    crowd = Crowd(Maze(walls=np.zeros((2, 3))))
    with pytest.raises(ValueError, match=r"size 2 .* cannot stand on \(0, 2\)"):
        crowd.add((0, 2), agent_size=2)
    with pytest.raises(ValueError, match="cannot have a turn cost"):
        crowd.add((0, 0), turn_cost=1)
    with pytest.raises(ValueError, match="from 0 to 255"):
        crowd.set_area((0, 0), 256)
