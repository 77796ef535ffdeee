// A game of snake as plain data: how it began, and the moves since.

import { type Direction, Game, type GameOptions, type Point } from "gridtrail";
import { mapFromRows, wallRows } from "../rows";

export interface Setup {
  walls: string[];
  wrap: boolean;
  strictTail: boolean;
  /** Head first. */
  body: Point[];
  /** A seed for a game that is played, or the pieces of one that was recorded. */
  food: number | Point[];
}

export interface Match extends Setup {
  /** The letters U, D, L and R. */
  moves: string;
}

export const MOST_SIDE = 1024;
/** In moves a second. */
export const SPEEDS = { slow: 5, normal: 8, fast: 14, faster: 60, fastest: 2000 };

export function letterOf(direction: Direction): string {
  return direction.charAt(0).toUpperCase();
}

export function newGame({ walls, wrap, strictTail, body, food }: Setup): Game {
  const supply = typeof food === "number" ? { seed: food } : { food };
  return new Game({ level: mapFromRows(walls), wrap, strictTail, body, ...supply });
}

export function matchFrom({ options, moves }: { options: GameOptions; moves: Direction[] }): Match {
  const game = new Game(options);
  if (Math.max(game.rows, game.cols) > MOST_SIDE) {
    throw new Error(`the playground's limit for a board is ${MOST_SIDE} cells a side`);
  }
  return {
    walls: wallRows(game.level()),
    wrap: options.wrap ?? false,
    strictTail: options.strictTail ?? false,
    body: game.body(),
    food: [...(options.food ?? [])],
    moves: moves.map(letterOf).join(""),
  };
}
