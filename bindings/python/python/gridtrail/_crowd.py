"""Units that walk one maze, a tick at a time."""

import warnings
from typing import Any, Unpack

from . import _native
from ._edits import Editable
from ._maze import Maze, native_of
from ._pictures import Drawn
from ._types import Cell, MovementOptions, Point, PointArray, Status


class Crowd(Drawn, Editable[_native.Crowd]):
    """Units that walk a copy of `maze`, a tick at a time, and never collide.

    Units, goals and the crowd's own maze can all change between ticks, but no edit may leave a unit
    on a wall. `movement` is that of a route, with no turn cost or clearance. A pickled crowd makes
    the same moves as this one.

    >>> crowd = Crowd(Maze(walls=[[0, 0, 0]]))
    >>> scout = crowd.add((0, 0))
    >>> crowd.set_goal(scout, (0, 2))
    >>> crowd.tick(), crowd.tick(), crowd.status(scout)
    ({0: (0, 1)}, {0: (0, 2)}, 'arrived')
    """

    def __init__(
        self,
        maze: Maze,
        *,
        seed: int = 0,
        budget: float | None = None,
        **movement: Unpack[MovementOptions],
    ) -> None:
        self._native = _native.Crowd(native_of(maze), movement, seed)
        self._native.set_budget(budget)
        self._nodata = maze._nodata

    @property
    def units(self) -> list[int]:
        """The units' numbers, in the order in which they were added."""
        return self._native.units()

    @property
    def positions(self) -> PointArray:
        """The units' cells as an ``(n, 2)`` array, in the order of `units`."""
        return self._native.positions()

    @property
    def maze(self) -> Maze:
        """A copy of the maze, with every edit made."""
        maze = Maze._of(self._native.maze())
        maze._nodata = self._nodata
        return maze

    @property
    def budget(self) -> int:
        """About how many cells a tick may search. None is the default, and ``inf`` no limit."""
        return self._native.budget()

    @budget.setter
    def budget(self, work: float | None) -> None:
        self._native.set_budget(work)

    def prepare(self, **movement: Unpack[MovementOptions]) -> None:
        """Prepares the maze for units added with these options, so that they set out sooner."""
        if needed := self._native.prepare(movement):
            warnings.warn(f"the tables need {needed:,} bytes, so routes are slower", stacklevel=2)

    def add(self, cell: Point, **movement: Unpack[MovementOptions]) -> int:
        """Adds an idle unit, and gives its number. Its options replace the crowd's.

        An ``agent_size`` is up to 4, and `cell` is then the top-left one. ``area_costs`` multiplies
        the cost of each area's cells, and ``inf`` keeps the unit out.

        >>> crowd = Crowd(Maze(walls=np.zeros((3, 4))))
        >>> crowd.add((0, 1), agent_size=2, area_costs={5: np.inf}), crowd.unit_at((1, 2))
        (0, 0)
        """
        return self._native.add(cell, movement)

    def remove(self, unit: int) -> None:
        """Removes a unit."""
        self._native.remove(unit)

    def set_goal(self, unit: int, goal: Point | None) -> None:
        """Gives a unit a goal, which others may share, or with None makes it idle."""
        self._native.set_goal(unit, goal)

    def hold(self, unit: int, held: bool = True) -> None:
        """Makes a unit stay where it is, so that others go round it, or lets it go on."""
        self._native.hold(unit, bool(held))

    def tick(self) -> dict[int, Cell]:
        """Moves every unit at once, and gives the new cell of each one that moved.

        Ctrl-C returns at once, and the tick is finished in the background.
        """
        return dict(self._native.tick())

    def unit_at(self, cell: Point) -> int | None:
        """The unit that covers a cell, if there is one.

        >>> crowd = Crowd(Maze(walls=[[0, 0]]))
        >>> crowd.add((0, 1)), crowd.unit_at((0, 1)), crowd.unit_at((0, 0))
        (0, 0, None)
        """
        return self._native.unit_at(cell)

    def goal(self, unit: int) -> Cell | None:
        """Where a unit is going, unless it is idle.

        >>> crowd = Crowd(Maze(walls=[[0, 0]]))
        >>> crowd.set_goal(crowd.add((0, 0)), (0, 1))
        >>> crowd.goal(0)
        (0, 1)
        """
        return self._native.goal(unit)

    def position(self, unit: int) -> Cell:
        """Where a unit is."""
        return self._native.position(unit)

    def status(self, unit: int) -> Status:
        """How a unit is getting on.

        One that is settled rests near a goal that others take up. One that is waiting has no route
        yet, because the last tick's `budget` ran out.
        """
        return self._native.status(unit)

    def _scene(self) -> _native.Scene:
        return self._native.scene()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Crowd.load(state["_native"]))
