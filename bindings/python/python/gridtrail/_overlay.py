"""Costs and walls that a query adds to its maze."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import grid, numbers, select

if TYPE_CHECKING:
    from ._maze import Maze
    from ._types import Cell, Point, Region


class Overlay:
    """Costs and walls for queries to add to `maze`, without editing it: other units, or danger.

    Keep one from tick to tick, and give it as ``overlay=`` to any number of routes and fields.
    They share the work of laying it, which they would each do for a dict or an array.

    >>> maze = Maze(walls=np.zeros((2, 3)))
    >>> guards = Overlay(maze)
    >>> guards.set([(0, 1), (1, 1)], [np.inf, 10])
    >>> maze.route((0, 0), (0, 2), overlay=guards).cost
    14.0
    """

    def __init__(self, maze: "Maze", costs: "Mapping[Cell, float] | None" = None) -> None:
        self._maze, self._native = maze, _native.Overlay()
        if costs:
            self.set(list(costs), list(costs.values()))

    def set(self, where: "Region", cost: ArrayLike) -> None:
        """Adds `cost` to cells, given as for `Maze.set_wall`, in place of what it had there.

        ``inf`` makes a wall, and 0 takes a cell out.
        """
        maze = self._maze._native
        self._native.set(maze, *select(maze.editor(), where, numbers("cost", cost), np.float64))

    def get(self, cell: "Point") -> float:
        """What it adds to a cell."""
        return self._native.get(self._maze._native, cell)

    def clear(self) -> None:
        """Takes every cell out."""
        self._native.clear()

    def __len__(self) -> int:
        return self._native.count()

    def __repr__(self) -> str:
        return f"<Overlay of {len(self)} cells>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Overlay, (self._maze, dict(self._native.items()))


def with_native_overlay(options: Mapping[str, Any]) -> Mapping[str, Any]:
    """`options`, with its overlay as the native module takes it."""
    overlay = options.get("overlay")
    if overlay is None or isinstance(overlay, Mapping):
        return options
    if isinstance(overlay, Overlay):
        return {**options, "overlay": overlay._native}
    costs = grid("overlay", overlay)
    if costs.dtype == np.bool_:
        raise TypeError("an overlay holds costs; for walls, give np.where(mask, np.inf, 0)")
    return {**options, "overlay": costs.astype(np.float64, copy=False)}
