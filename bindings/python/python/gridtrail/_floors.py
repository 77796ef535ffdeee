"""The floors of a maze."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import Cell, Point, PointArray, Points

Item = TypeVar("Item", bound=np.generic)


class Floors:
    """A maze's floors lie side by side in its arrays, and in the points that it gives back.

    If there are several, any point that it is given may be ``(floor, row, col)``.
    """

    _native: _native.Maze

    @property
    def floor_count(self) -> int:
        """The number of floors: 1 unless the maze was made by `from_floors`."""
        return _native.floor_count(self._native)

    def add_stairs(self, a: Point, b: Point, *, cost: float = 1) -> None:
        """Joins two places, each ``(floor, row, col)``, by one move in either direction."""
        self._native.editor().add_portal(a, b, cost, False)

    def floor_of(self, points: Point | Points) -> tuple[int, ...] | PointArray:
        """``(floor, row, col)`` for a point, or an ``(n, 3)`` array for many.

        >>> tower = Maze.from_floors([Maze(walls=[[0, 0]]), Maze(walls=[[0, 0]])])
        >>> tower.add_stairs((0, 0, 1), (1, 0, 1))
        >>> tower.floor_of(tower.route((0, 0, 0), (1, 0, 0)).points).tolist()
        [[0, 0, 0], [0, 0, 1], [1, 0, 1], [1, 0, 0]]
        """
        floors, cells, is_one = _native.floor_of(self._native, points)
        places = np.column_stack([np.array(floors, np.int64), cells])
        return tuple(places[0].tolist()) if is_one else places

    def point_on(self, floor: int, cells: Point | Points) -> Cell | PointArray:
        """Where a cell of a floor is in the maze's arrays, or an ``(n, 2)`` array for many."""
        points, is_one = _native.point_on(self._native, floor, cells)
        return (int(points[0, 0]), int(points[0, 1])) if is_one else points

    def by_floor(self, array: NDArray[Item]) -> NDArray[Item]:
        """An array of the maze's shape, such as a field's distances, as ``[floor, row, col]``.

        >>> Maze.from_floors([Maze(costs=[[1, 2]])] * 2).by_floor(np.array([[1, 2, 3, 4]]))[1]
        array([[3, 4]])
        """
        shape = self._native.shape()
        if array.shape[:2] != shape:
            raise ValueError(f"the array has the shape {array.shape}, but the maze has {shape}")
        return array.reshape(shape[0], self.floor_count, -1, *array.shape[2:]).swapaxes(0, 1)
