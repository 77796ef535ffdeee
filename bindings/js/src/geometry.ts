/** A cell: `x` grows right and `y` grows down, from the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
  /** On a map with floors, makes `x` and `y` a cell of this one. Without it, they lie side by side. */
  readonly floor?: number;
}

export type Direction = "up" | "down" | "left" | "right";
export type Direction8 = Direction | "up-left" | "up-right" | "down-left" | "down-right";

/** `odd-r` shoves odd rows right, and `odd-q` shoves odd columns down. */
export type HexLayout = "odd-r" | "even-r" | "odd-q" | "even-q";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** @internal A map's size, and the width of each floor if it has several. */
export interface Layout extends Size {
  readonly floorWidth?: number;
}

/** @internal */
export function layoutOf({ width, height }: Size, floorCount = 1): Layout {
  return floorCount > 1 ? { width, height, floorWidth: width / floorCount } : { width, height };
}

/** @internal The number of the cell at `point`, or -1 if it is outside. */
export function indexOf({ x, y }: Point, { width, height }: Size): number {
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
}

/** @internal */
export function pointAt(index: number, width: number): Point {
  const y = (index / width) | 0;
  return { x: index - y * width, y };
}
