"""Where a map lies in the world, and rasters for a GIS."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import numbers
from ._types import Cell, FilePath, PointArray, Points
from ._writing import replacing


class Placed(ABC):
    """Turns a map's own coordinates into cells, and back."""

    @abstractmethod
    def _place(self) -> _native.Place: ...

    @overload
    def cell_at(self, x: float, y: float) -> Cell: ...
    @overload
    def cell_at(self, x: ArrayLike, y: ArrayLike) -> PointArray: ...
    def cell_at(self, x: ArrayLike, y: ArrayLike) -> Cell | PointArray:
        """The ``(row, col)`` that holds a position, or an ``(n, 2)`` array of them for arrays.

        `x` is the easting or the longitude. A cell may be outside the map.
        """
        xs, ys = np.broadcast_arrays(numbers("x", x), numbers("y", y))
        cells = self._place().cells_at(*(np.array(axis, np.float64).ravel() for axis in (xs, ys)))
        if xs.ndim == 0:
            return int(cells[0, 0]), int(cells[0, 1])
        return cells.reshape(*xs.shape, 2)

    def center_of(self, cell: Any) -> Any:
        """The ``(x, y)`` of a cell's centre, or an ``(n, 2)`` array of them for many cells."""
        centers, is_one = self._place().centers_of(cell)
        return tuple(centers[0].tolist()) if is_one else centers

    def geojson(self, points: Points, cost: float | None = None) -> str:
        """A line through the centres of `points`, with its ``cost`` and ``length_m``.

        On WGS 84 it follows RFC 7946. Any other reference system is named in a ``crs`` member.
        """
        return self._place().geojson(points, np.nan if cost is None else cost)


@dataclass(frozen=True, init=False, repr=False)
class Georeference(Placed):
    """Where a raster lies on the earth.

    `transform` is GDAL's six numbers, or rasterio's ``Affine``. `crs` is a code such as
    ``"EPSG:32616"``, which needs its `unit`, or well-known text such as rasterio's ``to_wkt()``.

    >>> place = Georeference((3, 4), (500000, 30, 0, 4100000, 0, -30), "EPSG:32616", unit="m")
    >>> place.cell_at(500070, 4099990), place.center_of((0, 2))
    ((0, 2), (500075.0, 4099985.0))
    >>> place.cell_at([500000, 500119], [4099999, 4099911]).tolist()
    [[0, 0], [2, 3]]
    """

    shape: tuple[int, int]
    transform: tuple[float, ...]
    """GDAL's geotransform, which rasterio takes as ``Affine.from_gdal(*transform)``."""
    _system: str

    def __init__(
        self,
        shape: tuple[int, int],
        transform: Sequence[float],
        crs: str | None = None,
        *,
        unit: Literal["m", "ft", "deg"] | None = None,
    ) -> None:
        six = transform.to_gdal() if hasattr(transform, "to_gdal") else transform
        system = _native.reference_system(crs, unit)
        vars(self).update(shape=tuple(shape), transform=tuple(map(float, six)), _system=system)
        self._place()

    @classmethod
    def _of(cls, shape: tuple[int, int], transform: Sequence[float], system: str) -> Self:
        place = cls.__new__(cls)
        vars(place).update(shape=shape, transform=tuple(transform), _system=system)
        return place

    @property
    def crs(self) -> str | None:
        """The reference system's EPSG code or well-known text, if it has either."""
        return self._place().crs()

    @property
    def unit(self) -> str:
        """The unit of the coordinates: ``"m"``, ``"ft"`` or ``"deg"``."""
        return self._place().unit()

    @property
    def cell_size(self) -> tuple[float, float]:
        """A cell's height and width in that unit or, for degrees, in metres at the middle."""
        return self._place().cell_size()

    @property
    def resolution(self) -> float | None:
        """The side of a cell in metres, if cells are square."""
        return self._place().resolution()

    def _place(self) -> _native.Place:
        return _native.Place.of_raster(self.shape, self.transform, self._system)

    def __repr__(self) -> str:
        return f"<Georeference of shape {self.shape}, {self.transform}, {self.crs!s:.40}>"


def write_raster(path: FilePath, values: ArrayLike, placement: Placed | None = None) -> None:
    """Writes an array as a ``.tif``, an ``.asc`` or a ``.npy``, whole or not at all.

    What is masked or not finite is no data. `placement` is a maze's, and puts it in the same place.
    An ``.asc`` gets a ``.prj`` beside it, unless one is there.
    """
    file, place = Path(path), None if placement is None else placement._place()
    cells: NDArray[Any] = numbers("values", np.ma.getdata(values))
    if cells.ndim != 2:
        raise ValueError(f"values must have two dimensions, but its shape is {cells.shape}")
    if isinstance(values, np.ma.MaskedArray):
        cells = np.where(np.ma.getmaskarray(values), np.nan, cells)
    with replacing(file) as draft:
        _native.write_raster(draft, file, np.require(cells, np.float64, ["C", "A"]), place)
    if place is not None and file.suffix.lower() == ".asc":
        _write_prj(file.with_suffix(".prj"), place)


def _write_prj(file: Path, place: _native.Place) -> None:
    """One that is there may be another file's, such as a shapefile's of the same name."""
    wkt = place.wkt()
    if file.exists():
        if wkt is None or file.read_bytes().strip() != wkt.encode():
            message = f"{file} is there already, and may name another reference system"
            warnings.warn(message, stacklevel=3)
    elif wkt is not None:
        with replacing(file) as draft:
            draft.write_bytes(wkt.encode())
    elif place.has_system():
        message = f"{file} cannot be made for this reference system; a .tif keeps it"
        warnings.warn(message, stacklevel=3)
