"""The rope of Advent of Code 2022, day 9. Up is toward smaller rows."""

from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._types import Direction, PointArray, Points


def tail_visits(text: str, knots: int) -> int:
    r"""How many cells the last knot stands on, as the head follows commands such as ``R 4``.

    >>> tail_visits("R 4\nU 4", 2), tail_visits("R 1000000000", 10)
    (7, 999999992)
    """
    return _native.tail_visits(text, knots)


@dataclass(frozen=True, eq=False)
class Trail:
    """Where the last knot has been, from `tail_trail`."""

    visits: int
    """How many different cells it covers, the start included."""
    corners: PointArray
    """The start, each cell where the tail turned, and its end. Straight lines join them."""
    knots: PointArray
    """The rope as the commands leave it, head first."""


def tail_trail(text: str, knots: int) -> Trail:
    r"""Where the last knot goes, from ``(0, 0)``.

    >>> trail = tail_trail("R 4\nU 4", 2)
    >>> trail.visits, trail.corners.tolist(), trail.knots.tolist()
    (7, [[0, 0], [0, 3], [-1, 4], [-3, 4]], [[-4, 4], [-3, 4]])
    """
    return Trail(*_native.tail_trail(text, knots))


class Rope:
    """Knots on an endless plane: so many on ``(0, 0)``, or one on each point, head first.

    With ``follow="trail"``, each takes the cell that its leader has left.

    >>> rope = Rope(2)
    >>> rope.step("R"), rope.step("up-right")
    (1, 2)
    >>> rope.knots.tolist()
    [[-1, 2], [-1, 1]]
    """

    def __init__(self, knots: int | Points, follow: Literal["rope", "trail"] = "rope") -> None:
        self._native = _native.Rope(knots, follow)
        self._follow = follow

    @property
    def knots(self) -> PointArray:
        """Every knot's row and column, head first."""
        return self._native.knots()

    def step(self, direction: Direction | Literal["U", "D", "L", "R"]) -> int:
        """Moves the head one cell, and says how many knots moved."""
        return self._native.step(direction)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.knots, self._follow)
