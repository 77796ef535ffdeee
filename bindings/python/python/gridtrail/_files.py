"""What files hold besides a maze."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rasters import Placed
from ._types import FilePath, PointArray


class Scenarios(NamedTuple):
    """The rows of a Moving AI scenario file."""

    starts: PointArray
    ends: PointArray
    lengths: NDArray[np.float64]
    """Each shortest route's cost with ``diagonals="no-corners"``, or ``inf`` if there is none."""


def read_scenarios(path: FilePath) -> Scenarios:
    """Reads a Moving AI ``.scen`` file, for `Maze.routes` or `plan`.

    >>> starts, ends, lengths = read_scenarios("samples/yard.map.scen")
    >>> routes = Maze.read("samples/yard.map").routes(starts, ends, diagonals="no-corners")
    >>> np.allclose([route.cost for route in routes], lengths)
    True
    """
    starts, ends, lengths = _native.read_scenarios(path)
    return Scenarios(starts, ends, np.array(lengths))


@dataclass(frozen=True)
class Placement(Placed):
    """Where a ROS map lies, in metres. ``y`` grows up the picture.

    >>> placement = Placement(shape=(4, 4), resolution=0.5, origin=(-1.0, -1.0, 0.0))
    >>> placement.cell_at(0.1, 0.6), placement.center_of((0, 2))
    ((0, 2), (0.25, 0.75))
    """

    shape: tuple[int, int]
    resolution: float
    """The side of a cell."""
    origin: tuple[float, ...]
    """The pose of the bottom left corner: ``x``, ``y``, and the yaw in radians."""

    def _place(self) -> _native.Place:
        return _native.Place.of_frame(self.shape, (self.resolution, self.origin))
