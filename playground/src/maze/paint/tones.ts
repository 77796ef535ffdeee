// Each cell's colour as a tone: a small number that stands for its ground and the wash over it.
// These loops run over every cell at each move of a drag, so they are plain ones.

import { mix, ramp } from "../../stage/color";
import type { Palette } from "../../ui/theme";
import type { World } from "../model/world";
import type { Finding, Wash } from "../solve/finding";

// A ground is a level of cost or of height, or else one of the areas' hues.
const LEVELS = 9;
const HUES = 4;
const SHADES = 48;
const GLOWS = 6;
// A wash is none (0), a shade, a glow of a cell that has just been visited, or a best cell.
const FIRST_GLOW = 1 + SHADES;
const BEST = FIRST_GLOW + GLOWS;
const WASHES = BEST + 1;
export const WALL = (LEVELS + HUES) * WASHES;
const UNSEEN_WALL = WALL + 1;

/** The least and the greatest of the values that are above `floor`, which NaN is not. */
function rangeOf(values: Float64Array, floor: number): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell] ?? floor;
    if (value > floor && value < least) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

/** The most that a cell of each level but the last may have. Costs go up by ratios. */
function ceilingsOf(values: Float64Array, areCosts: boolean): number[] {
  const [low, high] = rangeOf(values, areCosts ? 0 : -Infinity);
  const least = Math.min(low, 1);
  return Array.from({ length: LEVELS - 1 }, (_, level) =>
    areCosts
      ? least * Math.max(9, high / least) ** (level / (LEVELS - 1))
      : low + ((high - low) * (level + 1)) / LEVELS,
  );
}

export function groundTones({ walls, costs, heights, areas }: World): Uint16Array {
  const tones = new Uint16Array(walls.length);
  const values = costs ?? heights;
  const ceilings = values ? ceilingsOf(values, values === costs) : [];
  for (let cell = 0; cell < tones.length; cell++) {
    const value = values?.[cell] ?? 0;
    const area = areas?.[cell];
    let level = 0;
    while (level < ceilings.length && value > (ceilings[level] ?? 0)) level++;
    tones[cell] = walls[cell] ? WALL : (area ? LEVELS + ((area - 1) % HUES) : level) * WASHES;
  }
  return tones;
}

export function washedTones(ground: Uint16Array, finding: Finding, step: number): Uint16Array {
  const { wash, steps, search } = finding;
  if (!wash) return ground;
  const tones = ground.slice();
  const glowing = search && step < steps ? Math.max(GLOWS, steps / 25) : 0;
  for (let cell = 0; cell < tones.length; cell++) {
    const appears = wash.appears[cell] ?? Infinity;
    const tone = tones[cell] ?? WALL;
    if (tone === WALL && finding.sight && appears >= step) tones[cell] = UNSEEN_WALL;
    if (tone === WALL || appears >= step) continue;
    const age = step - 1 - appears;
    const shade = 1 + Math.min(SHADES - 1, (appears / steps) * SHADES);
    tones[cell] = tone + (glowing && age < glowing ? FIRST_GLOW + (age / glowing) * GLOWS : shade);
  }
  if (step >= steps) {
    search?.route?.bestCells?.forEach((cell) => {
      if (ground[cell] !== WALL) tones[cell] = (ground[cell] ?? 0) + BEST;
    });
  }
  return tones;
}

/** The colour of every tone. */
export function toneColors(palette: Palette, name: Wash["ramp"] = "explored"): string[] {
  const colors = Array.from({ length: WALL }, (_, tone) => {
    const [level, wash] = [Math.floor(tone / WASHES), tone % WASHES];
    const [depth, hue] = [level / (LEVELS - 1), palette.areas[level - LEVELS]];
    const ground = hue ?? (level === 0 ? palette.floor : ramp(palette.terrain, depth));
    const over = (color: string) =>
      hue ? mix(color, hue, 0.72) : mix(color, palette.slope, 0.45 * depth);
    if (wash === 0) return name === "light" ? mix(ground, palette.shadow, 0.75) : ground;
    if (wash === BEST) return over(palette.best);
    if (wash < FIRST_GLOW) return over(ramp(palette[name], (wash - 1) / (SHADES - 1)));
    return mix(palette.fresh, ramp(palette[name], 0.6), (wash - FIRST_GLOW) / GLOWS);
  });
  return [...colors, palette.wall, mix(palette.wall, palette.shadow, 0.6)];
}
