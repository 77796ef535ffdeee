"""A distance field."""

from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rasters import Placed, write_raster
from ._types import FilePath, Point, PointArray


class Field:
    """Each cell's distance toward or from some sources, and its next step, from `Maze.field`.

    A step is what to add to ``(row, col)`` to get the next cell, even across a seam or through a
    portal. It is ``(0, 0)`` where there is none. Later edits of the maze change nothing here
    until `repair`.
    """

    _placement: Placed | None = None

    def __init__(self, native: _native.Field, placement: Placed | None) -> None:
        self._native, self._placement, self._lock = native, placement, Lock()

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """``(rows, cols)``, with ``inf`` for walls and for cells out of reach or range."""
        # A large field hands them over once, so two threads must not both ask.
        with self._lock:
            if "distances" not in vars(self):
                self.distances = self._native.distances()
        return self.distances

    @cached_property
    def nearest(self) -> NDArray[np.int32]:
        """``(rows, cols)``: each cell's source, as its index among the sources, or -1 if none."""
        return self._live("nearest sources").nearest()

    @cached_property
    def toward(self) -> NDArray[np.int32]:
        """``(rows, cols, 2)``: the first step of a cheapest route to a source."""
        return self._native.toward()

    @cached_property
    def away(self) -> NDArray[np.int32]:
        """``(rows, cols, 2)``: the step to the neighbour farthest from the sources, to flee by."""
        with self._lock:
            return self._native.away(vars(self).get("distances"))

    def path(self, cell: Point) -> PointArray | None:
        """A cheapest route between `cell` and its source, in the direction of travel, or None.

        >>> field = Maze(costs=[[1, 1, 1, 1]]).field(outward_from=[(0, 0), (0, 3)])
        >>> field.path((0, 2)).tolist(), field.nearest.tolist()
        ([[0, 3], [0, 2]], [[0, 0, 1, 1]])
        """
        return self._live("paths").path(cell)

    def save(self, path: FilePath) -> None:
        """Writes the distances as a ``.tif``, an ``.asc`` or a ``.npy``, where the maze lies."""
        write_raster(path, self.distances, self._placement)

    def repair(self) -> None:
        """Catches up with the edits of its maze, in time that follows what they changed.

        The arrays are made anew when they are next asked for, and earlier ones stay as they are.
        A field of over a million cells is built again, if its `distances` were read.

        >>> maze = Maze(walls=np.zeros((2, 3)))
        >>> field = maze.field(toward=(0, 0))
        >>> maze.set_wall((0, 1))
        >>> field.repair()
        >>> field.distances[0]
        array([ 0., inf,  4.])
        """
        native = self._live("maze to be repaired from")
        with self._lock:
            self.__dict__ = {"_native": native, "_placement": self._placement, "_lock": self._lock}
            native.repair()

    def _live(self, wanted: str) -> _native.Field:
        if "_native" not in vars(self):
            raise ValueError(f"a field that was pickled or copied has no {wanted}")
        return self._native

    def __repr__(self) -> str:
        return f"<Field of shape {self.distances.shape}>"

    def __getstate__(self) -> dict[str, Any]:
        arrays = ["distances", "toward", "away"]
        arrays += ["nearest"] if {"_native", "nearest"} & vars(self).keys() else []
        return {name: getattr(self, name) for name in [*arrays, "_placement"]}
