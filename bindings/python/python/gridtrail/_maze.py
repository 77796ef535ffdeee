"""A maze that is kept between searches."""

import json
import pickle
import warnings
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import grids, heights_of, with_areas
from ._edits import Editable
from ._files import Placement
from ._floors import Floors
from ._pictures import Drawn
from ._rasters import Georeference
from ._searches import Searchable
from ._types import Cell, FilePath, ReadOptions, RouteOptions, WorldOptions
from ._writing import replacing


class Maze(Drawn, Floors, Searchable, Editable[_native.Maze]):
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
    _options: str = "{}"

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
        path: FilePath | None = None,
        *,
        heights: FilePath | ArrayLike | None = None,
        **options: Unpack[ReadOptions],
    ) -> Self:
        """Reads text, a table, an array, a picture, a raster, or a game's or a robot's map.

        The kind of file is told from its content. The options are the command's flags for reading,
        such as ``wall="X*"``, ``costs=True``, ``terrain="S=3,T=#"`` and ``layer="Walls"``.
        `heights` is an array or a second file. For an elevation file alone, give only `heights`.

        >>> Maze.read("samples/maze.txt").route().found
        True
        """
        nodata = options.get("nodata")
        file, array = (heights, None) if isinstance(heights, str | PathLike) else (None, heights)
        if (path := file if path is None else path) is None:
            raise TypeError("give a file to read, or an elevation file as heights=")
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
        place = None if self.placement is None else self.placement._place()
        content = _native.map_file(self._native, self.options | options, place)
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
