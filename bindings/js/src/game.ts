import * as check from "./check.js";
import { Engine } from "./engine.js";
import * as generated from "./generated/gridtrail_game.js";
import type { Native } from "./generated/gridtrail_game.js";
import type { Direction, Point } from "./geometry.js";
import { Handle, Owner } from "./handle.js";
import { checkMap, type GridMap, type MapSource } from "./map.js";

/** Give `rows` and `cols`, or a `level`. */
export interface GameOptions {
  rows?: number;
  cols?: number;
  /** Walls, and a start. */
  level?: MapSource;
  /** Lets the head leave the board, and come in on the opposite side. */
  wrap?: boolean;
  /** Forbids entering the cell that the tail is leaving. */
  strictTail?: boolean;
  /** Draws the food by chance: seed 0 unless this or `food` is given. */
  seed?: number | bigint;
  /** The pieces, in turn. */
  food?: readonly Point[];
  /** The snake to start with, head first. */
  body?: readonly Point[];
}

export interface GameResult {
  /** The pieces eaten. */
  score: number;
  /** The moves finished, which leaves out a fatal one. */
  completed: number;
}

export type Step = "moved" | "ate" | "ended";
export type Ending = "hit the edge" | "hit a wall" | "hit itself" | "filled the board";

const games = new Engine(generated);
const checkPieces = check.list(check.pair("[row, col]"));

/** Plays `moves`, which are `U`, `D`, `L` and `R`, from the top left. Food is `[row, col]`. */
export function snakeGame(
  rows: number,
  cols: number,
  moves: string,
  food: readonly (readonly number[])[],
): GameResult {
  check.count(rows, "rows");
  check.count(cols, "cols");
  check.text(moves, "moves");
  const pieces = checkPieces(food, "food").map(([y, x]) => ({ x, y }));
  return games.run(
    rows * cols,
    (native) => native.snakeGame(rows, cols, moves, pieces) as GameResult,
  );
}

const checkOptions = check.fields({
  rows: check.count,
  cols: check.count,
  level: (level, name) => checkMap(level, name, games),
  wrap: check.flag,
  strictTail: check.flag,
  seed: check.seed,
  food: check.list(check.point),
  body: check.list(check.point),
});

/** A game of snake, a move at a time. */
export class Game extends Owner {
  readonly rows: number;
  readonly cols: number;
  readonly #handle: Handle<typeof Native, Native.Game>;

  constructor(options: GameOptions) {
    super();
    const { rows, cols, level, ...rest } = checkOptions(options, "the options");
    if (level && (rows ?? cols) !== undefined) {
      throw new TypeError("a game takes either rows and cols or a level, and not both");
    }
    const map = level ?? { height: check.count(rows, "rows"), width: check.count(cols, "cols") };
    const recipe = { name: "game", cells: map.width * map.height };
    this.#handle = new Handle(games, recipe, (native) => new native.Game(map, rest));
    this.rows = map.height;
    this.cols = map.width;
  }

  /** Makes one move. A fatal one leaves the board as it was, and so does any after it. */
  step(direction: Direction): Step {
    return this.#handle.use((game) => game.step(check.text(direction, "direction")));
  }

  /** Queues a turn for `pressedMove`, and says so, unless it is no turn or leads into the neck. */
  press(direction: Direction): boolean {
    return this.#handle.use((game) => game.press(check.text(direction, "direction")));
  }

  /** The move for this tick: the oldest queued turn, or else straight on. Null before any. */
  pressedMove(): Direction | null {
    return this.#handle.use((game) => game.pressedMove() as Direction | null);
  }

  /** The autopilot's move, which is never fatal. Null if it can reach no more food. */
  pilotMove(): Direction | null {
    return this.#handle.use((game) => game.pilotMove() as Direction | null);
  }

  /** Whether the snake would survive the move. */
  isSafe(direction: Direction): boolean {
    return this.#handle.use((game) => game.isSafe(check.text(direction, "direction")));
  }

  /** The pieces eaten. */
  get score(): number {
    return this.#handle.use((game) => game.score());
  }

  /** The moves finished, which leaves out a fatal one. */
  get completed(): number {
    return this.#handle.use((game) => game.completed());
  }

  /** Why the game is over, if it is. With listed food, a full board plays on. */
  get ended(): Ending | null {
    return this.#handle.use((game) => (game.ended() ?? null) as Ending | null);
  }

  /** Whether the snake covers every open cell. */
  get isFull(): boolean {
    return this.#handle.use((game) => game.isFull());
  }

  get head(): Point {
    return this.#handle.use((game) => game.head() as Point);
  }

  /** The last move that was completed. */
  get heading(): Direction | null {
    return this.#handle.use((game) => game.heading() as Direction | null);
  }

  get food(): Point | null {
    return this.#handle.use((game) => game.food() as Point | null);
  }

  /** Every cell of the snake, head first. */
  body(): Point[] {
    return this.#handle.use((game) => game.body() as Point[]);
  }

  /** The walls, and the cell where the head started. */
  level(): GridMap {
    return this.#handle.use((game) => game.level() as GridMap);
  }

  /** The game so far, as the JSON that `readRecording` and the command read. */
  recording(): string {
    return this.#handle.use((game) => game.recording());
  }

  dispose(): void {
    this.#handle.dispose();
  }
}
