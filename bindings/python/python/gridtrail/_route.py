"""A route, and finding one in a single call."""

from dataclasses import dataclass, fields
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import grids, heights_of, with_areas
from ._overlay import with_native_overlay
from ._pictures import Drawn
from ._types import OneRouteOptions, Point, PointArray, Points


@dataclass(slots=True, eq=False)
class Route(Drawn):
    """The cells from a start to an end. Routes are equal if their cells and costs are."""

    points: PointArray
    """Every cell as an ``(n, 2)`` array of rows and columns, with both ends."""
    cost: float
    """What the moves cost. By default each pays for the cell that it enters."""
    found: bool
    """Whether it gets to an end. Only with ``closest=True`` can it fall short."""
    visited: int
    """How many cells the search looked at."""
    best_cells: PointArray | None
    """With ``all_best=True``, every cell that is on any cheapest route."""
    waypoints: PointArray | None
    """With ``smooth=True``, a few of the points, which straight legs at any angle can join."""
    length: float | None
    """With ``smooth=True``, the length of those legs."""
    _maze: _native.Maze | None = None

    def __repr__(self) -> str:
        start, end = map(tuple, self.points[[0, -1]].tolist())
        return f"<Route from {start} to {end}, {len(self.points)} points, cost {self.cost:g}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self.cost == other.cost and np.array_equal(self.points, other.points)

    def __reduce__(self) -> tuple[Any, ...]:
        # The maze stays behind, or each route from a worker would bring a copy of it.
        return Route, tuple(getattr(self, part.name) for part in fields(self)[:-1])

    def _scene(self) -> _native.Scene:
        maze = self._maze or _native.Maze(np.zeros(self.points.max(0) + 1, bool), None, None, {})
        return _native.route_scene(maze, self.points, self.best_cells)


def route(
    start: Point,
    end: Point | Points,
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    heights: ArrayLike | None = None,
    areas: ArrayLike | None = None,
    **options: Unpack[OneRouteOptions],
) -> Route | None:
    """A cheapest route across an array, or None if there is none.

    It takes the arguments of `Maze` and of `Maze.route`. For many routes on one grid, a `Maze`
    that you keep is far faster.

    >>> found = route((0, 0), (0, 2), costs=[[1, 9, 1], [1, 1, 1]], diagonals="no-corners")
    >>> found.points.tolist(), round(found.cost, 3)
    ([[0, 0], [1, 1], [0, 2]], 2.828)
    """
    given = with_areas(with_native_overlay(options), areas)
    answer = _native.route_across(*grids(walls, costs), heights_of(heights), start, end, given)
    return None if answer is None else Route(*answer[0], answer[1])
