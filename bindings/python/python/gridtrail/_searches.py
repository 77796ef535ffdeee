"""What can be asked of a maze: routes, fields and sight."""

import math
import warnings
from collections.abc import Mapping
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import numbered_sources
from ._field import Field
from ._files import Placement
from ._overlay import with_native_overlay
from ._rasters import Georeference
from ._route import Route
from ._types import (
    FieldOptions,
    MovementOptions,
    Point,
    Points,
    PrepareOptions,
    Progress,
    RouteOptions,
    Sources,
)


class Searchable:
    """Any number of threads may search at once."""

    placement: Placement | Georeference | None = None
    """Where a ROS map or a raster lies, which turns its coordinates into cells."""
    _native: _native.Maze
    _prepared: tuple[PrepareOptions, ...] = ()

    @property
    def _resolution(self) -> float | None:
        return None if self.placement is None else self.placement.resolution

    def route(
        self,
        start: Point | None = None,
        end: Point | Points | None = None,
        **options: Unpack[RouteOptions],
    ) -> Route | None:
        """A cheapest route, or None if there is none. Of several ends, it takes the cheapest.

        Without `start` or `end`, it uses the maze's own. The options are:

        - Moving: ``diagonals``, ``diagonal_cost``, ``turn_cost``, ``facing``, ``agent_size``,
          ``clearance`` (in cells, or on a ROS map as ``"0.22m"``)
        - Terrain: ``step_cost``, ``slope``, ``climb_cost``, ``max_climb``, ``max_drop``
        - Each unit's own costs: ``area_costs``, ``overlay``
        - Turns: ``movement_points``, ``points_spent``, ``zones_of_control``
        - Ends: ``via``, ``closest``, ``within``, ``max_cost``, ``leave_blocked_start``,
          ``enter_blocked_end``, ``stop_beside_end``, ``allow_no_goal``
        - Choosing among routes: ``straight``, ``all_best``, ``smooth``, ``algorithm``

        >>> maze = Maze(walls=[[0, 0, 1, 0]])
        >>> maze.route((0, 0), (0, 3)) is None
        True
        >>> maze.route((0, 0), (0, 3), closest=True).points.tolist()
        [[0, 0], [0, 1]]
        """
        found = _native.route(
            self._native, start, end, with_native_overlay(options), self._resolution
        )
        return None if found is None else Route(*found, self._native)

    def routes(
        self,
        starts: Points,
        ends: Points,
        *,
        jobs: int | None = None,
        **options: Unpack[RouteOptions],
    ) -> list[Route | None]:
        """A route from each start to its own end, found on every core or on at most `jobs`.

        >>> maze = Maze(costs=[[1, 2, 3]])
        >>> [route.cost for route in maze.routes([(0, 0), (0, 2)], [(0, 2), (0, 0)])]
        [5.0, 3.0]
        """
        batch = _native.routes(
            self._native, starts, ends, jobs, with_native_overlay(options), self._resolution
        )
        return [None if found is None else Route(*found, self._native) for found in batch]

    def prepare(self, **options: Unpack[PrepareOptions]) -> None:
        """Builds tables that make later routes with the same movement many times faster.

        The costs found are the same, and the maze can still be edited. The tables take at most
        ``memory_budget`` bytes, 1 GiB unless set, with a warning if they need more.

        >>> maze = Maze(costs=[[1, 2], [3, 4]])
        >>> maze.prepare(diagonals="always", diagonal_cost=1)
        >>> maze.route((0, 0), (1, 1), diagonals="always", diagonal_cost=1).cost
        4.0
        """
        if needed := self._native.prepare(options.copy(), self._resolution):
            message = (
                f"the tables need {needed:,} bytes, more than memory_budget, so routes are slower"
            )
            warnings.warn(message, stacklevel=2)
        if isinstance(table := options.get("area_costs"), Mapping):
            options["area_costs"] = dict(table)
        self._prepared = (*(known for known in self._prepared if known != options), options)

    def connected(self, start: Point, end: Point, **movement: Unpack[MovementOptions]) -> bool:
        """Whether there is a route. It takes no search, unless some move is one-way.

        >>> Maze(walls=[[0, 1], [1, 0]]).connected((0, 0), (1, 1), diagonals="always")
        True
        """
        return self._native.connected(start, end, movement, self._resolution)

    def fits(self, cell: Point, **movement: Unpack[MovementOptions]) -> bool:
        """Whether an agent can stand on a cell.

        >>> maze = Maze(walls=[[0, 0, 0], [0, 0, 1]])
        >>> maze.fits((0, 0), agent_size=2), maze.fits((0, 1), agent_size=2)
        (True, False)
        """
        return self._native.fits(cell, movement, self._resolution)

    def field(
        self,
        toward: Sources | None = None,
        *,
        outward_from: Sources | None = None,
        progress: Progress | None = None,
        **options: Unpack[FieldOptions],
    ) -> Field:
        """Every cell's cost `toward` the nearest of some sources, or `outward_from` it.

        The sources are points or a bool mask. A mapping gives each a distance of its own in place
        of 0, and so do floats of the maze's shape, with NaN or ``inf`` where there is no source.
        The options are those of moving and of turns, ``overlay``, ``range`` to leave out the cells
        that cost more, ``blocked_sources`` and ``allow_no_goal``.
        `progress` is called now and then with the share that is done.

        >>> maze = Maze(costs=[[1, 2, 3, 0]])
        >>> maze.field(toward=(0, 0)).distances
        array([[ 0.,  1.,  3., inf]])
        >>> maze.field(outward_from=(0, 0), range=4).distances
        array([[ 0.,  2., inf, inf]])
        """
        if (toward is None) == (outward_from is None):
            raise TypeError("give the sources as either toward= or outward_from=")
        sources = outward_from if toward is None else toward
        numbered, outward = numbered_sources(sources, self._native.shape()), toward is None
        native = _native.Field(
            self._native,
            sources,
            numbered,
            outward,
            with_native_overlay(options),
            self._resolution,
            progress,
        )
        return Field(native, self.placement)

    def distances(
        self,
        starts: Point | Points,
        ends: Point | Points,
        *,
        progress: Progress | None = None,
        **movement: Unpack[MovementOptions],
    ) -> NDArray[np.float64]:
        """The cost from each start to each end, with a row for each start.

        It is ``inf`` where there is no route, or a point is a wall.

        >>> Maze(costs=[[1, 2, 3, 0]]).distances([(0, 0), (0, 2)], [(0, 1), (0, 3)])
        array([[ 2., inf],
               [ 2., inf]])
        """
        return _native.distances(self._native, starts, ends, movement, self._resolution, progress)

    def field_of_view(
        self, origin: Point, radius: float = math.inf, *, solid_corners: bool = False
    ) -> NDArray[np.bool_]:
        """Which cells, walls among them, are seen from `origin`, by symmetric shadowcasting.

        `solid_corners` stops sight between two walls that touch at a corner.

        >>> Maze(walls=[[0, 0, 1, 0]]).field_of_view((0, 0))
        array([[ True,  True,  True, False]])
        """
        return _native.field_of_view(self._native, origin, radius, solid_corners)

    def line_of_sight(self, origin: Point, target: Point, *, solid_corners: bool = False) -> bool:
        """Whether `target` is in the field of view from `origin`.

        >>> Maze(walls=[[0, 0, 1, 0]]).line_of_sight((0, 0), (0, 3))
        False
        """
        return _native.line_of_sight(self._native, origin, target, solid_corners)
