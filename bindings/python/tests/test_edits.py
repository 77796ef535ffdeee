"""Edits in bulk, and what catches up with them."""

import copy
import math
import pickle

import numpy as np
import plain
import pytest

from gridtrail import Crowd, Maze


@pytest.mark.parametrize("form", [np.array, list, iter, lambda cells: np.array(cells, np.uint8)])
def test_an_edit_takes_many_points_and_inf_for_a_wall(form):
    maze = Maze(costs=np.full((2, 3), 2))
    maze.set_cost(form([(0, 1), (1, 2)]), [5, math.inf])
    maze.set_wall(form([(1, 0), (0, 2)]), [True, False])
    assert maze.costs.tolist() == [[2, 5, 2], [math.inf, 2, math.inf]]
    maze.set_wall(form([(1, 2)]), False)
    maze.set_cost(form([]), 9)
    assert maze.costs.tolist() == [[2, 5, 2], [math.inf, 2, 2]]


def test_a_list_of_bools_is_a_mask():
    maze = Maze(walls=np.zeros((2, 2)))
    maze.set_wall([[False, False], [False, True]])
    assert maze.walls.tolist() == [[False, False], [False, True]]


def test_inf_is_a_wall_to_a_crowd():
    crowd = Crowd(Maze(walls=[[0, 0, 0]]))
    crowd.set_cost((0, 1), math.inf)
    crowd.set_goal(unit := crowd.add((0, 0)), (0, 2))
    assert (crowd.tick(), crowd.status(unit)) == ({}, "unreachable")


@pytest.mark.parametrize("seed", range(4))
def test_an_updated_maze_and_its_repaired_field_agree_with_scipy(seed):
    chance, costs = np.random.default_rng(seed), plain.random_costs(seed, weighted=seed % 2)
    costs[0, 0] = 1
    maze = Maze(costs=costs)
    maze.prepare()
    field = maze.field(outward_from=(0, 0))
    for share in [0.02, 0, 1, 0.3]:
        earlier, kept = field.distances, field.distances.copy()
        fresh = chance.choice([1, 1, 0.5, 7, math.inf], costs.shape)
        costs = np.where(chance.random(costs.shape) < share, fresh, costs)
        costs[0, 0] = 1
        maze.update(costs=costs)
        field.repair()
        (best,) = plain.distances(costs.shape, plain.moves(costs), [(0, 0)])
        assert np.array_equal(maze.costs, costs)
        assert np.array_equal(earlier, kept)
        np.testing.assert_allclose(field.distances, best, 1e-6)
        for end in plain.open_cells(costs, 5):
            cost = getattr(maze.route((0, 0), end), "cost", math.inf)
            assert cost == pytest.approx(best[tuple(end)])
    maze.update(costs=np.ones_like(costs))
    assert (maze.costs == 1).all()


def test_an_update_leaves_the_costs_that_it_was_not_given():
    maze = Maze(costs=[[2, 3, 4]])
    for grids, under in [
        ({"walls": [[0, 1, 0]]}, [2, 3, 4]),
        ({"costs": [[5, 0, 4]]}, [5, 3, 4]),
        ({"walls": [[0, 1, 0]], "costs": [[1, 9, 1]]}, [1, 9, 1]),
    ]:
        maze.update(**grids)
        assert maze.walls.tolist() == [[False, True, False]]
        maze.update(walls=[[0, 0, 0]])
        assert maze.costs.tolist() == [under]


def test_an_update_keeps_the_placement_and_the_shape():
    office = Maze.read("samples/office.yaml", wrap=True)
    placement, (rows, cols) = office.placement, office.shape
    office.add_portal((0, 0), (2, 4), cost=0.5)
    office.update(costs=np.full(office.shape, 2))
    assert office.placement == placement
    assert office.route((rows - 1, cols - 1), (2, 4)).cost == 4.5


def test_a_field_away_from_its_maze_cannot_be_repaired():
    field = copy.copy(Maze(walls=[[0, 0]]).field((0, 0)))
    with pytest.raises(ValueError, match="has no maze"):
        field.repair()
    assert field.distances.tolist() == [[0, 1]]


def test_tables_keep_to_their_budget_even_when_unpickled():
    maze = Maze(costs=np.random.default_rng(0).integers(1, 9, (100, 100)))
    cost = maze.route((0, 0), (99, 99)).cost
    with pytest.warns(UserWarning, match="more than memory_budget"):
        maze.prepare(memory_budget=1000)
    twin = pickle.loads(pickle.dumps(maze))
    tight = [it.route((0, 0), (99, 99)) for it in (maze, twin)]
    maze.prepare(memory_budget=1 << 26)
    roomy = maze.route((0, 0), (99, 99))
    assert [route.cost for route in (*tight, roomy)] == [cost] * 3
    assert tight[0].visited == tight[1].visited > roomy.visited
