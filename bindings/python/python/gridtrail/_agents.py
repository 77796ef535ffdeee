"""A whole plan for many agents, without collisions."""

import time
from dataclasses import dataclass, field

from . import _native
from ._maze import Maze, native_of
from ._types import PointArray, Points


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
