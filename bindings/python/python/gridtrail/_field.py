"""A distance field."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native


class Field:
    """Each cell's distance toward or from some sources, and its next step, from `Maze.field`.

    A step is what to add to ``(row, col)`` to get the next cell, even across a seam or through a
    portal. It is ``(0, 0)`` where there is none. Later edits of the maze change nothing here
    until `repair`.
    """

    def __init__(self, native: _native.Field) -> None:
        self._native = native

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """``(rows, cols)``, with ``inf`` for walls and for cells out of reach or range."""
        return self._native.distances()

    @cached_property
    def toward(self) -> NDArray[np.int32]:
        """``(rows, cols, 2)``: the first step of a cheapest route to a source."""
        return self._native.toward()

    @cached_property
    def away(self) -> NDArray[np.int32]:
        """``(rows, cols, 2)``: the step to the neighbour farthest from the sources, to flee by."""
        return self._native.away()

    def repair(self) -> None:
        """Catches up with the edits of its maze, in time that follows what they changed.

        The arrays are made anew when they are next asked for, and earlier ones stay as they are.

        >>> maze = Maze(walls=np.zeros((2, 3)))
        >>> field = maze.field(toward=(0, 0))
        >>> maze.set_wall((0, 1))
        >>> field.repair()
        >>> field.distances[0]
        array([ 0., inf,  4.])
        """
        if (native := vars(self).get("_native")) is None:
            raise ValueError("a field that was pickled or copied has no maze to be repaired from")
        self.__dict__ = {"_native": native}
        native.repair()

    def __repr__(self) -> str:
        return f"<Field of shape {self.distances.shape}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"distances": self.distances, "toward": self.toward, "away": self.away}
