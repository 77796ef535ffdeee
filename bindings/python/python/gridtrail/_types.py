"""What the arguments may be. docs/python.md says what each option does.

The Rust libraries check the options, and a test holds these names and types against theirs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ._overlay import Overlay

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Points: TypeAlias = Iterable[Point]
PointArray: TypeAlias = NDArray[np.int64]
Region: TypeAlias = (
    Point | Points | slice | tuple[SupportsIndex | slice, SupportsIndex | slice] | NDArray[np.bool_]
)
Sources: TypeAlias = Point | Points | Mapping[Any, float] | NDArray[np.bool_ | np.floating[Any]]
Progress: TypeAlias = Callable[[float], object]
FilePath: TypeAlias = str | PathLike[str]

Diagonals: TypeAlias = Literal["never", "no-corners", "one-corner", "always"]
Hex: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]
Direction: TypeAlias = Literal[
    "up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"
]
Algorithm: TypeAlias = Literal[
    "auto", "a-star", "jump-point", "breadth-first", "depth-first", "linear", "manhattan"
]


class WorldOptions(TypedDict, total=False):
    wrap: bool | Literal["x", "y"]
    hex: Hex | None
    cell_size: float | tuple[float, float] | None
    nodata: float | None
    zero: Literal["wall", "free"] | None


Status: TypeAlias = Literal[
    "idle", "waiting", "moving", "arrived", "settled", "held", "unreachable", "stuck"
]


class MovementOptions(TypedDict, total=False):
    diagonals: Diagonals
    diagonal_cost: float | None
    area_costs: Mapping[int, float] | str | None
    turn_cost: float
    facing: Direction | None
    agent_size: int
    clearance: float | str
    step_cost: Literal["entered", "mean"]
    slope: Literal["none", "tobler"] | None
    climb_cost: float
    max_climb: float | None
    max_drop: float | None


class QueryOptions(MovementOptions, total=False):
    overlay: "Overlay | Mapping[Any, float] | ArrayLike | None"
    zones_of_control: Point | Points


class RouteOptions(QueryOptions, total=False):
    via: Point | Points
    closest: bool
    leave_blocked_start: bool
    enter_blocked_end: bool
    stop_beside_end: bool
    allow_no_goal: bool
    within: int | None
    max_cost: float | None
    movement_points: float | None
    points_spent: float
    straight: bool
    all_best: bool
    smooth: bool
    algorithm: Algorithm


class OneRouteOptions(WorldOptions, RouteOptions):
    pass


class PrepareOptions(MovementOptions, total=False):
    memory_budget: int | None


class FieldOptions(QueryOptions, total=False):
    range: float | None
    movement_points: float | None
    points_spent: float
    blocked_sources: bool
    allow_no_goal: bool


class ReadOptions(WorldOptions, total=False):
    wall: str
    open: str
    terrain: str | Sequence[str]
    costs: bool
    invert: bool
    no_header: bool
    start: Point
    end: Point | Points
    start_mark: str
    end_mark: str
    threshold: int
    margin: Literal["auto", "open", "closed"]
    layer: str | Sequence[str]
    wall_property: str
    areas: str | Sequence[str]
    ldtk_level: str
    unknown: Literal["wall", "open"]
    root: str | PathLike[str]
    input_format: str
