"""Snake, and a pilot that wins it."""

from typing import Any, NamedTuple, Self

from . import _native
from ._maze import Maze, native_of
from ._pictures import Drawn
from ._stored import Stored
from ._types import Cell, FilePath, PointArray, Points


class Game(Drawn, Stored[_native.Game]):
    """A game of snake, on an open board of `rows` and `cols` or among the walls of a `level`.

    Food appears on the cells of `food` in turn. Without that list it is drawn from `seed`, and
    filling the board wins. The snake starts as `body`, head first, or else on the level's start or
    first open cell. `wrap` joins the edges, and `strict_tail` forbids the cell that the tail is
    leaving.

    >>> game = Game(2, 3, food=[(0, 1), (1, 2)])
    >>> game.play("RD")
    >>> game.score, game.body.tolist(), game.safe_moves
    (1, [[1, 1], [0, 1]], 'ULR')
    """

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        *,
        level: Maze | None = None,
        food: Points | None = None,
        seed: int | None = None,
        body: Points | None = None,
        wrap: bool = False,
        strict_tail: bool = False,
    ) -> None:
        if (rows is None, cols is None) != (level is not None,) * 2:
            raise TypeError("give either rows and cols, or level=")
        if food is not None and seed is not None:
            raise TypeError("give either food= or seed=")
        board = (rows, cols) if level is None else native_of(level)
        supply = food if food is not None else 0 if seed is None else seed
        self._native = _native.Game(board, supply, food is not None, body, wrap, strict_tail)

    @classmethod
    def _of(cls, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._native = native
        return game

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """Reads a recording, and gives the game after its last move."""
        return cls._of(_native.Game.read(path))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._native.shape()

    @property
    def level(self) -> Maze:
        """A copy of the walls."""
        return Maze._of(self._native.level())

    @property
    def score(self) -> int:
        """The number of pieces eaten."""
        return self._native.score()

    @property
    def completed(self) -> int:
        """The number of moves finished, which leaves out a fatal one."""
        return self._native.completed()

    @property
    def ended(self) -> str | None:
        """``"hit the edge"``, ``"hit a wall"``, ``"hit itself"`` or ``"filled the board"``."""
        return self._native.ended()

    @property
    def head(self) -> Cell:
        """The snake's first cell."""
        return self._native.head()

    @property
    def body(self) -> PointArray:
        """Every cell of the snake, head first."""
        return self._native.body()

    @property
    def food(self) -> Cell | None:
        """The piece on the board."""
        return self._native.food()

    @property
    def safe_moves(self) -> str:
        """Those of ``U``, ``D``, ``L`` and ``R`` that the snake would survive."""
        return self._native.safe_moves()

    def play(self, moves: str) -> None:
        """Makes one move or many, written ``U``, ``D``, ``L`` and ``R``, until the game ends."""
        self._native.play(moves)

    def reseed(self, seed: int) -> None:
        """Draws all later food from `seed`, so that a copy can look ahead without foreseeing it."""
        self._native.reseed(seed)

    def recording(self) -> str:
        """The game so far as JSON, for `read` or ``gridtrail snake replay``.

        >>> game = Game(1, 3, food=[(0, 1)])
        >>> game.play("RR")
        >>> game.recording()
        '{"version":1,"rows":1,"cols":3,"food":[[0,1]],"moves":"RR"}'
        """
        return self._native.recording()

    def _scene(self) -> _native.Scene:
        return self._native.scene()

    def __repr__(self) -> str:
        ending = f", {self.ended}" if self.ended else ""
        return f"<Game of shape {self.shape}, score {self.score}, {self.completed} moves{ending}>"

    def __str__(self) -> str:
        return self._native.text()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Game.load(*state["_native"]))


class Pilot:
    """Chooses the moves of `game`, and never a fatal one. It cannot see the food to come.

    If it makes every move, it fills any open board whose sides are at least 2, except an odd by odd
    one with a strict tail.

    >>> game = Game(6, 8, seed=3)
    >>> Pilot(game).play()
    >>> game.score, game.ended
    (47, 'filled the board')
    """

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"expected a Game, not {type(game).__name__}")
        self._game = game._native
        self._native = _native.Pilot(self._game)

    def next_move(self) -> str | None:
        """The move to give to `Game.play` now, or None if there is no way to more food."""
        return self._native.next_move(self._game)

    def play(self) -> None:
        """Plays until the game ends, or there is no way to more food."""
        # Ctrl-C is heard between meals.
        while self._native.eat(self._game):
            pass


class SnakeResult(NamedTuple):
    """The pieces eaten, and the moves finished, which leave out a fatal one."""

    score: int
    completed: int


def snake_game(rows: int, cols: int, moves: str, food: Points) -> SnakeResult:
    """Plays `moves` from the top left cell, with the pieces of `food` appearing in turn.

    >>> snake_game(1, 4, "RRLR", [(0, 1), (0, 2)])
    SnakeResult(score=2, completed=2)
    """
    game = _native.Game((rows, cols), food, True, None, False, False)
    game.play(moves)
    return SnakeResult(game.score(), game.completed())
