"""The edits that a maze and a crowd share."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import area_numbers, for_each_cell, grids, nonzero, numbers, select
from ._stored import Stored
from ._types import Direction, Point, Region

Native = TypeVar("Native", bound=_native.Maze | _native.Crowd)


class Editable(Stored[Native]):
    """An edit of many cells is made whole or, if it raises, not at all."""

    _nodata: float | None = None

    @property
    def _editor(self) -> _native.Editor:
        return self._native.editor()

    def set_wall(self, where: Region, wall: ArrayLike = True) -> None:
        """Blocks or opens a cell, an ``(n, 2)`` array of them, a slice or the cells of a bool mask.

        They keep their costs.

        >>> maze = Maze(walls=np.zeros((2, 3)))
        >>> maze.set_wall((0, 0))
        >>> maze.set_wall(np.s_[1, 1:], [False, True])
        >>> maze.walls.astype(int).tolist()
        [[1, 0, 0], [0, 0, 1]]
        """
        walls = nonzero("wall", numbers("wall", wall))
        self._editor.set_walls(*select(self._editor, where, walls, np.uint8))

    def set_cost(self, where: Region, cost: ArrayLike) -> None:
        """Sets what it costs to enter some cells, which are given as for `set_wall`.

        A cost is above 0, and ``inf`` makes a wall. Only `set_wall` and `update` open one.

        >>> maze = Maze(walls=[[0, 0, 1]])
        >>> maze.set_cost(np.s_[:, 1:], 2.5)
        >>> maze.costs
        array([[1. , 2.5, inf]])
        """
        self._editor.set_costs(*select(self._editor, where, numbers("cost", cost), np.float64))

    def set_height(self, where: Region, height: ArrayLike) -> None:
        """Sets the heights of some cells, which are given as for `set_wall`. NaN makes a wall.

        >>> maze = Maze(heights=[[0, 0]])
        >>> maze.set_height((0, 1), 3)
        >>> maze.route((0, 0), (0, 1), max_climb=2) is None
        True
        """
        heights = numbers("height", height)
        self._editor.set_heights(*select(self._editor, where, heights, np.float64))

    def set_area(self, where: Region, area: ArrayLike) -> None:
        """Puts some cells, which are given as for `set_wall`, in an area from 0 to 255.

        >>> maze = Maze(walls=[[0, 0]])
        >>> maze.set_area((0, 1), 4)
        >>> maze.route((0, 0), (0, 1), area_costs={4: 0.5}).cost
        0.5
        """
        self._editor.set_areas(*select(self._editor, where, area_numbers("area", area), np.uint8))

    def update(self, *, walls: ArrayLike | None = None, costs: ArrayLike | None = None) -> None:
        """Takes new arrays of the maze's shape, as `Maze` does, and edits the cells that differ.

        `costs` makes and opens walls too, and `walls` alone leaves the costs as they are. All else
        stays: the placement, the marks, thin walls, portals and what was prepared.

        >>> maze = Maze(costs=[[1, 0, 1]])
        >>> maze.update(costs=[[1, 5, np.inf]])
        >>> maze.costs
        array([[ 1.,  5., inf]])
        """
        self._editor.update(*grids(walls, costs), self._nodata)

    def set_thin_wall(
        self, a: Point, b: Point, wall: bool = True, *, one_way: bool = False
    ) -> None:
        """Blocks or frees the moves between two neighbours or, if `one_way`, from `a` to `b`.

        >>> maze = Maze(walls=np.zeros((2, 2)))
        >>> maze.set_thin_wall((0, 0), (0, 1), one_way=True)
        >>> maze.route((0, 0), (0, 1)).cost, maze.route((0, 1), (0, 0)).cost
        (3.0, 1.0)
        """
        self._editor.set_thin_wall(a, b, bool(wall), bool(one_way))

    def set_edge_cost(
        self, a: Point, b: Point, extra: float = 0, scale: float = 1, *, one_way: bool = False
    ) -> None:
        """Multiplies the cost of the moves between two neighbours by `scale`, and adds `extra`.

        If `one_way`, only of the move from `a` to `b`.

        >>> maze = Maze(costs=[[1, 4]])
        >>> maze.set_edge_cost((0, 0), (0, 1), extra=1, scale=0.5)
        >>> maze.route((0, 0), (0, 1)).cost
        3.0
        """
        self._editor.set_edge_cost(a, b, (scale, extra), bool(one_way))

    def remove_edge_cost(self, a: Point, b: Point, *, one_way: bool = False) -> None:
        """Makes the moves between two neighbours ordinary ones again."""
        self._editor.set_edge_cost(a, b, None, bool(one_way))

    def set_edge_costs(
        self, direction: Direction, *, extra: ArrayLike = 0, scale: ArrayLike = 1
    ) -> None:
        """Replaces the edge of every move in one direction, by the cell that it leaves.

        Each of `extra` and `scale` is a number, or an array of the maze's shape. On hexagons too,
        a direction is the change of row and column.
        """
        shape = self._editor.shape()
        scales = for_each_cell("scale", scale, shape)
        self._editor.set_edge_costs(direction, scales, for_each_cell("extra", extra, shape))

    def add_portal(self, a: Point, b: Point, *, cost: float = 1, one_way: bool = False) -> None:
        """Joins two cells by one move, which costs `cost` in place of the cell's own.

        >>> maze = Maze(walls=[[0, 1, 0]])
        >>> maze.add_portal((0, 0), (0, 2), cost=5)
        >>> maze.route((0, 0), (0, 2)).cost
        5.0
        """
        self._editor.add_portal(a, b, cost, bool(one_way))

    def remove_portal(self, a: Point, b: Point) -> bool:
        """Removes every portal that leads from `a` to `b`, and says whether there was any."""
        return self._editor.remove_portal(a, b)
