"""Many units on one maze, without collisions."""

import time
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._maze import Maze, native_of
from ._pictures import Drawn
from ._types import Cell, Diagonals, Point, PointArray, Points


@dataclass(frozen=True, eq=False)
class Plan:
    """A path for every agent, on which no two share a cell or swap cells."""

    paths: list[PointArray] = field(repr=False)
    """Each agent's cell at each tick, up to its last arrival. It then stays there."""
    sum_of_costs: int
    """The ticks of all the paths together."""
    lower_bound: int
    """The sum of the ticks that each agent would need alone."""
    makespan: int
    """The tick on which the last agent arrives."""


def plan(
    maze: Maze,
    starts: Points,
    goals: Points,
    *,
    improve: float = 0,
    time_limit: float = 30,
    seed: int = 0,
) -> Plan | None:
    """Plans every agent's path at once, or gives None if they cannot get past one another.

    It raises `TimeoutError` if it has neither answer after `time_limit` seconds. It spends up to
    `improve` seconds more on shortening the first plan. The maze must have no costs.

    >>> maze = Maze(walls=[[0, 0, 0, 0, 0], [1, 1, 0, 1, 1]])
    >>> plan(maze, [(0, 0), (0, 4)], [(0, 4), (0, 0)], improve=0.01)
    Plan(sum_of_costs=11, lower_bound=8, makespan=6)
    """
    for name, seconds in (("improve", improve), ("time_limit", time_limit)):
        if not seconds >= 0:
            raise ValueError(f"{name} is {seconds}; it must be 0 or more seconds")
    planner = _native.Planner(native_of(maze), starts, goals, seed)
    deadline = time.monotonic() + time_limit
    while not planner.solve():
        if time.monotonic() >= deadline:
            raise TimeoutError(f"no plan was found in {time_limit} s, though one may exist")
    deadline = time.monotonic() + improve
    going = improve > 0
    while going:
        going = planner.improve() and time.monotonic() < deadline
    found = planner.plan()
    return None if found is None else Plan(*found)


class Crowd(Drawn):
    """Units that walk a copy of `maze`, a tick at a time, and never collide.

    Units, goals and the crowd's own maze can all change between ticks.

    >>> crowd = Crowd(Maze(walls=[[0, 0, 0]]))
    >>> scout = crowd.add((0, 0))
    >>> crowd.set_goal(scout, (0, 2))
    >>> crowd.tick(), crowd.tick(), crowd.status(scout)
    ({0: (0, 1)}, {0: (0, 2)}, 'arrived')
    """

    def __init__(self, maze: Maze, *, diagonals: Diagonals = "never", seed: int = 0) -> None:
        self._native = _native.Crowd(native_of(maze), diagonals, seed)

    @property
    def units(self) -> list[int]:
        """The units' numbers, in the order in which they were added."""
        return self._native.units()

    def add(self, cell: Point) -> int:
        """Adds an idle unit, and gives its number."""
        return self._native.add(cell)

    def remove(self, unit: int) -> None:
        """Removes a unit."""
        self._native.remove(unit)

    def set_goal(self, unit: int, goal: Point | None) -> None:
        """Gives a unit a goal, which others may share, or with None makes it idle."""
        self._native.set_goal(unit, goal)

    def tick(self) -> dict[int, Cell]:
        """Moves every unit at once, and gives the new cell of each one that moved.

        Ctrl-C returns at once, and the tick is finished in the background.
        """
        return dict(self._native.tick())

    def unit_at(self, cell: Point) -> int | None:
        """The unit that is on a cell, if there is one.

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

    def status(
        self, unit: int
    ) -> Literal["idle", "moving", "arrived", "settled", "unreachable", "stuck"]:
        """How a unit is getting on. One that is settled rests near a goal that it shares."""
        return self._native.status(unit)

    def set_wall(self, cell: Point, wall: bool = True) -> None:
        """Blocks or opens a cell that no unit is on."""
        self._native.set_wall(cell, bool(wall))

    def set_cost(self, cell: Point, cost: float) -> None:
        """Sets what it costs to enter a cell; ``inf`` makes it a wall.

        Costs choose the routes, and a move takes one tick.
        """
        self._native.set_cost(cell, cost)

    def _scene(self) -> _native.Scene:
        return self._native.scene()
