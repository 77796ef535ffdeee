import * as check from "./check.js";
import type { GridMap } from "./map.js";
import { mazes } from "./workspace.js";

export interface GenerateOptions {
  width: number;
  height: number;
  /** `perfect` unless given. */
  style?: "perfect" | "braided" | "rooms" | "blocks";
  /** The same seed gives the same maze, everywhere and for good. */
  seed?: number | bigint;
  /** The width of a corridor (1 unless given) or of a room (7). */
  spacing?: number;
  /** The percentage of cells that are blocks: 25 unless given. */
  density?: number;
}

const checkGenerateOptions = check.fields({
  width: check.count,
  height: check.count,
  style: check.text,
  seed: check.seed,
  spacing: check.between(1, 2 ** 32 - 1),
  density: check.between(0, 100),
});

/** Makes a maze with a start and an end that straight moves can join. */
export function generateMaze(options: GenerateOptions): GridMap {
  const given = checkGenerateOptions(options, "the options");
  const { style = "perfect", seed = 0n, spacing, density } = given;
  const [width, height] = [check.count(given.width, "width"), check.count(given.height, "height")];
  return mazes.run(
    width * height,
    (native) => native.generate(width, height, style, seed, spacing, density) as GridMap,
  );
}
