"""A maze that is kept between searches."""

import json
import math
import pickle
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import (
    grids,
    heights_of,
    numbered_sources,
    with_areas,
)
from ._edits import Editable
from ._field import Field
from ._files import Placement
from ._floors import Floors
from ._overlay import with_native_overlay
from ._pictures import Drawn
from ._rasters import Georeference
from ._route import Route
from ._types import (
    Cell,
    FieldOptions,
    FilePath,
    MovementOptions,
    Point,
    Points,
    PrepareOptions,
    Progress,
    ReadOptions,
    RouteOptions,
    Sources,
    WorldOptions,
)
from ._writing import replacing


class Maze(Drawn, Floors, Editable[_native.Maze]):
    """A grid to search many times, and to edit between searches. Threads may share one.

    In `walls`, nonzero is a wall. In `costs`, a number is the cost of entering its cell, and 0, a
    negative or ``inf`` is a wall. Give either or both; they are copied. ``wrap`` joins each edge
    to the opposite one, or only those on the axis ``"x"`` or ``"y"``, and ``hex`` takes the cells
    for hexagons in that layout. `areas` are numbers from 0 to 255, which ``area_costs`` prices.

    For a raster, `heights` gives the slopes and ``cell_size`` a cell's height and width. A cost or
    a height that is NaN, masked or ``nodata`` is a wall, and ``zero="free"`` opens a cost of 0.

    >>> maze = Maze(walls=np.zeros((3, 5)))
    >>> maze.set_wall(np.s_[:2, 2])
    >>> maze.route((0, 0), (0, 4))
    <Route from (0, 0) to (0, 4), 9 points, cost 8>
    """

    notes: tuple[str, ...] = ()
    """What `read` had to assume about the file."""
    placement: Placement | Georeference | None = None
    """Where a ROS map or a raster lies, which turns its coordinates into cells."""
    _options: str = "{}"
    _prepared: tuple[PrepareOptions, ...] = ()

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        heights: ArrayLike | None = None,
        areas: ArrayLike | None = None,
        **world: Unpack[WorldOptions],
    ) -> None:
        if world.get("nodata") is not None:
            self._nodata = world["nodata"]
        given = with_areas(world, areas)
        if areas is not None and walls is None and costs is None and heights is None:
            walls = np.zeros_like(given["areas"])
        self._native = _native.Maze(*grids(walls, costs), heights_of(heights), given)

    @classmethod
    def _of(cls, native: _native.Maze) -> Self:
        maze = cls.__new__(cls)
        maze._native = native
        return maze

    @classmethod
    def from_floors(cls, floors: Iterable["Maze"]) -> Self:
        """One maze of several, numbered from 0, which only stairs join: see `add_stairs`.

        They lie side by side, each padded with walls to the size of the largest.
        """
        return cls._of(_native.from_floors([native_of(floor) for floor in floors]))

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        heights: FilePath | ArrayLike | None = None,
        **options: Unpack[ReadOptions],
    ) -> Self:
        """Reads text, a table, an array, a picture, a raster, or a game's or a robot's map.

        The kind of file is told from its content. The options are the command's flags for reading,
        such as ``wall="X*"``, ``costs=True``, ``terrain="S=3,T=#"`` and ``layer="Walls"``.
        `heights` is an array or a second file, or the same file if it holds only heights.

        >>> Maze.read("samples/maze.txt").route().found
        True
        """
        nodata = options.get("nodata")
        file, array = (heights, None) if isinstance(heights, str | PathLike) else (None, heights)
        native, guesses, idle, pose, raster, maze_options = _native.read_maze(
            path, file, heights_of(array), options
        )
        for warning in idle:
            warnings.warn(f"{path}: {warning}", stacklevel=2)
        maze = cls._of(native)
        maze._options = maze_options
        maze.notes = tuple(guesses)
        maze._nodata = nodata
        if pose:
            maze.placement = Placement(maze.shape, pose[0], tuple(pose[1]))
        elif raster:
            maze.placement = Georeference._of(maze.shape, *raster)
        return maze

    def save(self, path: FilePath, **options: Unpack[RouteOptions]) -> None:
        """Writes a map file, whole or not at all, which holds all of the maze.

        It also holds the maze's own `options`, and over them those given, which may not name cells.
        """
        place = self.placement
        if isinstance(place, Georeference):
            warnings.warn("a map file does not keep a raster's coordinates", stacklevel=2)
        pose = (place.resolution, place.origin) if isinstance(place, Placement) else None
        content = _native.map_file(self._native, self.options | options, pose)
        with replacing(Path(path)) as draft:
            draft.write_bytes(content)

    @property
    def options(self) -> RouteOptions:
        """What the map file held for a route. To follow it, call ``maze.route(**maze.options)``."""
        saved = json.loads(self._options)
        # JSON's keys are text, and so is its infinity.
        if isinstance(table := saved.get("area_costs"), dict):
            saved["area_costs"] = {int(area): float(cost) for area, cost in table.items()}
        options: RouteOptions = saved
        return options

    @classmethod
    def generate(
        cls,
        rows: int,
        cols: int,
        *,
        style: Literal["perfect", "braided", "rooms", "blocks"] = "perfect",
        seed: int = 0,
        spacing: int | None = None,
        density: int | None = None,
    ) -> Self:
        """Makes a maze with a route from its start to its end. A seed gives the same maze for good.

        `spacing` is the width of a corridor or a room, and `density` the percentage of blocks.

        >>> maze = Maze.generate(5, 9, seed=7)
        >>> maze.start, maze.ends
        ((1, 1), [(3, 7)])
        """
        return cls._of(_native.generate(rows, cols, style, seed, spacing, density))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._native.shape()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only copy of the walls."""
        return _read_only(self._native.walls())

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only copy of the costs, with ``inf`` for a wall."""
        return _read_only(self._native.costs())

    @property
    def heights(self) -> NDArray[np.float64] | None:
        """A read-only copy of the heights, if there are any, with NaN where there is no data."""
        heights = self._native.heights()
        return None if heights is None else _read_only(heights)

    @property
    def areas(self) -> NDArray[np.uint8]:
        """A read-only copy of the areas, which are 0 unless set."""
        return _read_only(self._native.areas())

    @property
    def cell_size(self) -> tuple[float, float] | None:
        """A cell's height and width, if moves are measured by them."""
        return self._native.cell_size()

    @property
    def start(self) -> Cell | None:
        """The start that the file or the generator marked."""
        return self._native.start()

    @property
    def ends(self) -> list[Cell]:
        """The ends that the file or the generator marked."""
        return self._native.ends()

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
        numbered, outward = numbered_sources(sources, self.shape), toward is None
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

    def _scene(self) -> _native.Scene:
        return self._native.scene()

    def __repr__(self) -> str:
        return f"<Maze of shape {self.shape}>"

    def __str__(self) -> str:
        return self._native.text()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Maze.load(state["_native"]))
        for options in self._prepared:
            # A portal added since then rules the tables out.
            with suppress(ValueError):
                self._native.prepare(options.copy(), self._resolution)

    def __dask_tokenize__(self) -> object:
        # Dask would name a maze by unpickling it twice, and each copy would prepare itself.
        return type(self).__qualname__, pickle.dumps(self)


def native_of(maze: Maze) -> _native.Maze:
    if not isinstance(maze, Maze):
        raise TypeError(f"expected a Maze, such as Maze(walls=array), not {type(maze).__name__}")
    return maze._native


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Writing to a copy would look like an edit, and not be one."""
    array.flags.writeable = False
    return array
