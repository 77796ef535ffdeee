"""Fast, exact routes on numpy grids, a snake engine and a rope simulator.

Points are ``(row, col)``, as numpy indexes.

>>> import gridtrail
>>> gridtrail.route((0, 0), (0, 2), walls=[[0, 1, 0], [0, 0, 0]]).cost
4.0

If Gymnasium is installed, importing this package registers ``gridtrail/Snake-v0``.
"""

import os as _os
from importlib.util import find_spec as _find_spec

from . import _native
from ._agents import Plan, plan
from ._classic import ClassicResult, solve_classic
from ._crowd import Crowd
from ._field import Field
from ._files import Placement, Scenarios, read_scenarios
from ._maze import Maze
from ._overlay import Overlay
from ._rasters import Georeference, write_raster
from ._rope import Rope, Trail, tail_trail, tail_visits
from ._route import Route, route
from ._snake import Game, Pilot, SnakeResult, snake_game

__version__ = _native.VERSION
__all__ = [
    "ClassicResult",
    "Crowd",
    "Field",
    "Game",
    "Georeference",
    "Maze",
    "Overlay",
    "Pilot",
    "Placement",
    "Plan",
    "Rope",
    "Route",
    "Scenarios",
    "SnakeResult",
    "Trail",
    "plan",
    "read_scenarios",
    "route",
    "snake_game",
    "solve_classic",
    "tail_trail",
    "tail_visits",
    "write_raster",
]

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )

if _find_spec("gymnasium"):
    from gymnasium import register as _register

    _register(
        "gridtrail/Snake-v0",
        entry_point="gridtrail.envs:SnakeEnv",
        vector_entry_point="gridtrail.envs:SnakeVectorEnv",
    )
