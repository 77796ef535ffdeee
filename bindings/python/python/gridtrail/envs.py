"""``gridtrail/Snake-v0`` for Gymnasium: one game, or thousands stepped by one native call.

>>> import gymnasium
>>> envs = gymnasium.make_vec("gridtrail/Snake-v0", num_envs=64, radius=5)
>>> observations, infos = envs.reset(seed=7)
>>> observations, rewards, terminations, truncations, infos = envs.step([3] * 64)
>>> observations.shape
(64, 11, 11)
"""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypedDict, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import numbers
from ._maze import Maze
from ._snake import Game
from ._types import Points

__all__ = ["SnakeEnv", "SnakeOptions", "SnakeVectorEnv"]

_Bytes: TypeAlias = NDArray[np.uint8]
_Flags: TypeAlias = NDArray[np.bool_]

_METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}
_SIDE = 12
_FRAME_PIXELS = 384
_AUTORESET = {
    AutoresetMode.NEXT_STEP: "next-step",
    AutoresetMode.SAME_STEP: "same-step",
    AutoresetMode.DISABLED: "disabled",
}


class SnakeOptions(TypedDict, total=False):
    """The keywords of both environments. The first six are those of `gridtrail.Game`."""

    rows: int
    cols: int
    level: Maze
    body: Points
    wrap: bool
    strict_tail: bool
    radius: int | None
    """Shows a window that reaches so far round the head, in place of the board's five planes."""
    rewards: Mapping[str, float]
    """Any of ``food`` (1), ``death`` (-1), ``win``, ``starvation`` and ``step`` (all 0)."""
    starvation_limit: int
    """The moves without a meal that truncate an episode: four times the open cells unless set."""
    record: bool
    """Keeps each game's last episode, for ``last_game``."""


class _Games:
    """What one game and many have in common."""

    def __init__(
        self, count: int, render_mode: str | None, options: SnakeOptions, **settings: object
    ) -> None:
        if render_mode not in (None, "rgb_array", "ansi"):
            raise ValueError(f"render_mode is {render_mode!r}; it must be 'rgb_array' or 'ansi'")
        if unknown := options.keys() - SnakeOptions.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        board: dict[str, Any] = dict(options)
        for name in ("radius", "starvation_limit"):
            settings[name] = board.pop(name, None)
        settings["rewards"] = dict(board.pop("rewards", None) or {})
        settings["record"] = 0 if board.pop("record", False) else None
        if board.get("level") is None:
            board = {"rows": _SIDE, "cols": _SIDE, **board}
        self.start, self.settings = Game(**board), settings
        self.native = _native.Gym(self.start._native, count, settings)
        self.shape = (count, *self.native.observation_shape())
        self.space = Box(0, 1 if settings["radius"] is None else 5, self.shape[1:], np.uint8)
        self.is_seeded = False

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "native": list(map(self.native.history, range(self.shape[0])))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.native = _native.Gym(self.start._native, self.shape[0], self.settings)
        for index, episodes in enumerate(state["native"]):
            for seed, actions in episodes:
                self.native.replay(index, seed, actions)

    def reset(self, env: Any, seeds: Sequence[int | None], games: list[int]) -> None:
        """Starts an episode in each of `games`. One with no seed goes on from its last."""
        if not self.is_seeded and env.np_random_seed >= 0:
            # So ``reset(seed=env.np_random_seed)`` repeats a first episode that had no seed.
            for index in range(self.shape[0]):
                self.native.reset_game(index, env.np_random_seed + index)
            games = [index for index in games if seeds[index] is not None]
        for index in games:
            seed = seeds[index]
            # Gymnasium's mark of a generator that the user has assigned.
            if seed is None and env.np_random_seed == -1:
                seed = int(env.np_random.integers(1 << 63))
            self.native.reset_game(index, seed)
        self.is_seeded = True

    def observe(self) -> _Bytes:
        observations = np.empty(self.shape, np.uint8)
        self.native.observe(observations)
        return observations

    def step(
        self, actions: NDArray[np.int64], finals: _Bytes | None = None
    ) -> tuple[_Bytes, NDArray[np.float32], _Flags, _Flags]:
        if not self.is_seeded:
            raise ResetNeeded("call reset() before step()")
        observations = np.empty(self.shape, np.uint8)
        return observations, *self.native.step(actions, observations, finals)

    def last_game(self, index: int) -> Game | None:
        if not 0 <= index < self.shape[0]:
            raise IndexError(f"there is no game {index} among {self.shape[0]}")
        game = self.native.last_game(index)
        return None if game is None else Game._of(game)

    def render(self, index: int, mode: str) -> Any:
        scene = self.native.scene(index)
        if mode == "ansi":
            return scene.text()
        colors = scene.colors()
        # Video encoders need even sides.
        scale = max(1, _FRAME_PIXELS // max(colors.shape[:2]) // 2) * 2
        return colors.repeat(scale, axis=0).repeat(scale, axis=1)


class SnakeEnv(gymnasium.Env[_Bytes, np.int64]):
    """One game. The actions 0 to 3 are up, down, left and right.

    Each step's info has the ``score`` so far.
    """

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: Unpack[SnakeOptions]) -> None:
        self._games = _Games(1, render_mode, options, autoreset="disabled")
        self.render_mode = render_mode
        self.observation_space = self._games.space
        self.action_space = Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Bytes, dict[str, Any]]:
        """Starts an episode, with the food of ``Game(..., seed=seed)``."""
        super().reset(seed=seed)
        self._games.reset(self, [seed], [0])
        return self._games.observe()[0], {}

    def step(self, action: SupportsIndex) -> tuple[_Bytes, float, bool, bool, dict[str, Any]]:
        """Makes one move."""
        actions = np.array([operator.index(action)], np.int64)
        observations, rewards, terminations, truncations = self._games.step(actions)
        info = {"score": self._games.native.score(0)}
        return observations[0], float(rewards[0]), bool(terminations[0]), bool(truncations[0]), info

    def action_masks(self) -> _Flags:
        """Whether the snake would survive each of the four actions.

        ``action_space.sample`` takes it as ``action_masks().astype(np.int8)``.
        """
        return self._games.native.safe_moves()

    def last_game(self) -> Game | None:
        """The latest episode to end, to draw or to save. It needs ``record=True``."""
        return self._games.last_game(0)

    def render(self) -> Any:
        """The board as pixels or as text, by the render mode."""
        return self.render_mode and self._games.render(0, self.render_mode)


class SnakeVectorEnv(VectorEnv[_Bytes, ArrayLike, NDArray[Any]]):
    """`num_envs` games, which play exactly as so many of `SnakeEnv` in a ``SyncVectorEnv``.

    The infos have a ``score`` only for the episodes that the step ends.
    """

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[SnakeOptions],
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        settings = {"autoreset": _AUTORESET[mode], "max_episode_steps": max_episode_steps}
        self._games = _Games(num_envs, render_mode, options, **settings)
        self._is_same_step = mode is AutoresetMode.SAME_STEP
        self.metadata = {**_METADATA, "autoreset_mode": mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._games.space
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[_Bytes, dict[str, Any]]:
        """Starts an episode in every game, or in those of ``options["reset_mask"]``.

        With one seed, game ``i`` takes ``seed + i``.
        """
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = seed
        mask = numbers(
            "reset_mask", (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        )
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,):
            raise ValueError(f"seeds and reset_mask need one entry for each of {self.num_envs}")
        self._games.reset(self, seeds, np.flatnonzero(mask).tolist())
        return self._games.observe(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Bytes, NDArray[np.float32], _Flags, _Flags, dict[str, Any]]:
        """Makes one move in every game. The arrays are new, and yours to keep."""
        array = numbers("actions", actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        finals = np.zeros(self._games.shape, np.uint8) if self._is_same_step else None
        stepped = self._games.step(np.ascontiguousarray(array, np.int64), finals)
        ended = stepped[2] | stepped[3]
        infos: dict[str, Any] = {}
        if np.count_nonzero(ended):
            infos = {"score": self._games.native.scores(ended), "_score": ended}
            if self._is_same_step:
                infos = {"final_info": infos, "_final_info": ended}
                infos |= {"final_obs": finals, "_final_obs": ended}
        return *stepped, infos

    def action_masks(self) -> _Flags:
        """``(num_envs, 4)``: whether each snake would survive each action.

        ``action_space.sample`` takes it as ``tuple(action_masks().astype(np.int8))``.
        """
        return self._games.native.safe_moves().reshape(-1, 4)

    def last_game(self, index: int) -> Game | None:
        """One game's latest episode to end, to draw or to save. It needs ``record=True``."""
        return self._games.last_game(index)

    def render(self) -> tuple[Any, ...] | None:
        """Each board as pixels or as text, by the render mode."""
        if self.render_mode is None:
            return None
        return tuple(self._games.render(index, self.render_mode) for index in range(self.num_envs))
