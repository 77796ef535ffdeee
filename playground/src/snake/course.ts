// A game with a log of where it has been, since the engine only goes forward. Any earlier position
// is read from the log, in a time that does not grow with the number of moves.

import type { Direction, Game, Point } from "gridtrail";
import { letterOf, newGame, type Setup } from "./match";

const WAYS = ["up", "down", "left", "right"] as const;
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
const LETTERS = WAYS.map(letterOf).join("");
/** The clock is read once in this many moves. */
const MOVES_PER_LOOK = 4096;

/** What changes only at a meal or at the end, after so many `moves`. */
interface Milestone extends Pick<Game, "score" | "food" | "ended" | "isFull"> {
  moves: number;
}

export class Course {
  readonly game: Game;
  /** How many of the moves have been made. */
  played = 0;
  private completed = 0;
  private head: Point;
  private readonly firstLength: number;
  private readonly firstHeading: Direction | null;
  /** The first body from its tail, and then each head: four times its cell, plus its way in. */
  private trail: Uint32Array;
  private readonly milestones: Milestone[] = [];

  /** Throws if the game cannot begin so. `moves` are made by `catchUp`. */
  constructor(
    readonly setup: Setup,
    public moves: string,
  ) {
    this.game = newGame(setup);
    const body = this.game.body().reverse();
    this.trail = Uint32Array.from(body, ({ x, y }) => 4 * (y * this.game.cols + x));
    this.head = this.game.head;
    [this.firstLength, this.firstHeading] = [body.length, this.game.heading];
    this.mark();
  }

  get isBehind(): boolean {
    return this.played < this.moves.length && this.game.ended === null;
  }

  /** Makes the moves that it was given, for about `ms`. */
  catchUp(ms: number): void {
    const deadline = performance.now() + ms;
    while (this.isBehind && performance.now() < deadline) {
      for (const letter of this.moves.slice(this.played, this.played + MOVES_PER_LOOK)) {
        if (!this.step(WAYS[LETTERS.indexOf(letter)] ?? "up")) break;
      }
    }
  }

  add(direction: Direction): void {
    this.moves += letterOf(direction);
    this.step(direction);
  }

  after(moves: number) {
    const { score, food, ended, isFull } =
      this.milestones.findLast((each) => each.moves <= moves) ?? this.game;
    const completed = Math.min(moves, this.completed);
    const cells = this.trail.subarray(completed - score, completed + this.firstLength);
    const { cols } = this.game;
    const body = Array.from(cells, (it) => ({
      x: (it >> 2) % cols,
      y: Math.floor((it >> 2) / cols),
    }));
    const heading = completed > 0 ? WAYS[(cells.at(-1) ?? 0) & 3] : this.firstHeading;
    return { body: body.reverse(), score, completed, ended, food, heading, isFull };
  }

  /** Says whether the game goes on. */
  private step(direction: Direction): boolean {
    const result = this.game.step(direction);
    this.played++;
    if (result === "moved" || this.game.completed > this.completed) this.log(direction);
    if (result !== "moved") this.mark();
    return result === "moved" || this.game.ended === null;
  }

  private log(direction: Direction): void {
    const [{ rows, cols }, [dx, dy]] = [this.game, STEPS[direction]];
    const at = this.firstLength + this.completed++;
    if (at === this.trail.length) {
      const longer = new Uint32Array(2 * at);
      longer.set(this.trail);
      this.trail = longer;
    }
    // Asking the engine for its head would take several times as long as the move.
    this.head = { x: (this.head.x + dx + cols) % cols, y: (this.head.y + dy + rows) % rows };
    this.trail[at] = 4 * (this.head.y * cols + this.head.x) + WAYS.indexOf(direction);
  }

  private mark(): void {
    const { score, food, ended, isFull } = this.game;
    this.milestones.push({ moves: this.played, score, food, ended, isFull });
  }
}
