"""Any ordinary array, as the few kinds that the native module takes."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._types import Region

_READ_IN_PLACE = frozenset(map(np.dtype, "?bBhHiIlLqQfd"))


def numbers(name: str, value: ArrayLike) -> NDArray[Any]:
    """`value` as an array of bools, integers or floats."""
    array = _unmasked(name, value)
    if array.dtype.kind == "O":
        array = _unmasked(name, array.tolist())
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold bools, integers or floats, not {array.dtype}")
    return array


def _unmasked(name: str, value: ArrayLike) -> NDArray[Any]:
    # numpy drops the mask of an array, and those of a list's rows.
    for part in value if isinstance(value, Sequence) else (value,):
        # Only a subclass can be masked, and numpy imports `ma` slowly, on first use.
        if type(part) is not np.ndarray and isinstance(part, np.ndarray) and np.ma.is_masked(part):
            raise ValueError(f"{name} has masked cells; say what they are with .filled()")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length") from error


def grid(name: str, value: ArrayLike) -> NDArray[Any]:
    """`value` as rows of numbers that the native module can read: itself, if it already is."""
    array = value if type(value) is np.ndarray else numbers(name, value)
    flags = array.flags
    if not (
        array.ndim == 2 and array.dtype in _READ_IN_PLACE and flags.c_contiguous and flags.aligned
    ):
        array = numbers(name, array)
        if array.ndim != 2:
            raise ValueError(f"{name} must have two dimensions, but its shape is {array.shape}")
        _native.check_shape(*array.shape)
        dtype = array.dtype.newbyteorder("=")
        array = np.require(array, dtype if dtype in _READ_IN_PLACE else np.float64, ["C", "A"])
    return array


def grids(walls: ArrayLike | None, costs: ArrayLike | None) -> tuple[Any, Any]:
    """Each of the two that is given, as a `grid`."""
    return (
        None if walls is None else grid("walls", walls),
        None if costs is None else raster("costs", costs),
    )


def raster(name: str, value: ArrayLike) -> NDArray[Any]:
    """As `grid`, with NaN for each masked cell."""
    if type(value) is not np.ndarray and isinstance(value, np.ndarray) and np.ma.is_masked(value):
        value = np.where(np.ma.getmaskarray(value), np.nan, numbers(name, np.ma.getdata(value)))
    return grid(name, value)


def heights_of(heights: ArrayLike | None) -> NDArray[Any] | None:
    """The heights as a `raster`, if they are given."""
    return None if heights is None else raster("heights", heights)


def area_numbers(name: str, value: ArrayLike) -> NDArray[np.uint8]:
    """`value` as areas."""
    array = numbers(name, value)
    if array.dtype != np.uint8 and not np.isin(array, np.arange(256)).all():
        raise ValueError(f"{name} must hold whole numbers from 0 to 255")
    return array.astype(np.uint8, copy=False)


def with_areas(options: Mapping[str, Any], areas: ArrayLike | None) -> Mapping[str, Any]:
    """`options`, and the areas if they are given."""
    if areas is None:
        return options
    return {**options, "areas": area_numbers("areas", grid("areas", areas))}


def for_each_cell(name: str, value: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float64]:
    """A new flat array, from one number or an array of `shape`."""
    array = numbers(name, value)
    if array.shape not in ((), shape):
        raise ValueError(f"{name} has the shape {array.shape}, but the maze has {shape}")
    return np.broadcast_to(array, shape).astype(np.float64).ravel()


def nonzero(name: str, array: NDArray[Any]) -> NDArray[np.bool_]:
    """Where `array` is not 0. NaN is neither."""
    if array.dtype.kind == "f" and (is_nan := np.isnan(array)).any():
        place = f" at {tuple(np.argwhere(is_nan)[0].tolist())}" if array.ndim else ""
        raise ValueError(f"{name} is NaN{place}")
    return array.astype(bool, copy=False)


def select(
    editor: _native.Editor, where: Region, values: NDArray[Any], dtype: type[np.generic]
) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """The cells that `where` picks, numbered row by row, and a value for each. Both are new."""
    index: Any = (where, slice(None)) if isinstance(where, slice) else where
    if isinstance(index, tuple) and any(isinstance(part, slice) for part in index):
        cells = _sliced(index, editor.shape())
    elif _is_mask(index):
        mask, shape = numbers("the mask", index), editor.shape()
        if mask.shape != shape:
            raise ValueError(f"the mask has the shape {mask.shape}, but the maze has {shape}")
        cells = np.flatnonzero(mask)
        values = values[mask] if values.shape == shape else values
    else:
        cells, is_one = editor.numbers(index)
        cells = cells.reshape(()) if is_one else cells
    each = np.empty(cells.shape, dtype)
    try:
        each[...] = values
    except ValueError:
        message = f"values of shape {values.shape} do not fit cells of shape {cells.shape}"
        raise ValueError(message) from None
    return cells.ravel(), each.ravel()


def numbered_sources(
    sources: Any, shape: tuple[int, int]
) -> tuple[NDArray[np.intp], NDArray[np.float64]] | None:
    """The cells of a mask or of an array of starting values, and their values. None for points."""
    is_mask = _is_mask(sources)
    is_floats = getattr(getattr(sources, "dtype", None), "kind", None) == "f"
    if not is_mask and not (is_floats and np.shape(sources) == shape):
        return None
    values = grid("the mask", sources) if is_mask else raster("the sources", sources)
    if values.shape != shape:
        raise ValueError(f"the mask has the shape {values.shape}, but the maze has {shape}")
    cells = np.flatnonzero(values if is_mask else values < np.inf)
    return cells, np.zeros(len(cells)) if is_mask else values.ravel()[cells].astype(np.float64)


def _is_mask(where: Any) -> bool:
    # Python's bools are integers, so a list of two columns of them would pass for points.
    while isinstance(where, list | tuple) and where:
        where = where[0]
    return isinstance(where, bool) or getattr(where, "dtype", None) == np.bool_


def _sliced(index: tuple[Any, ...], shape: tuple[int, int]) -> NDArray[np.int64]:
    if len(index) != 2:
        raise ValueError(f"a maze has two dimensions, but {len(index)} were indexed")
    axes = []
    for name, part, length in zip(("row", "column"), index, shape, strict=True):
        if not isinstance(part, slice) and not 0 <= operator.index(part) < length:
            raise IndexError(f"{name} {part} is outside a maze of shape {shape}")
        axes.append(np.arange(length)[part if isinstance(part, slice) else operator.index(part)])
    rows, cols = axes
    return np.add.outer(rows * shape[1], cols, dtype=np.int64)
