// Blends of `#rrggbb` colours.

function channels(color: string): number[] {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

export function mix(from: string, to: string, share: number): string {
  const targets = channels(to);
  const mixed = channels(from).map((value, i) => value + ((targets[i] ?? 0) - value) * share);
  return "#" + mixed.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("");
}

/** The colour at `share` of the way through `stops`. */
export function ramp(stops: string[], share: number): string {
  const place = share * (stops.length - 1);
  const [from = "#000000", to = from] = stops.slice(Math.floor(place));
  return mix(from, to, place % 1);
}

/** Black or white, whichever has more contrast with `ground` by WCAG's measure. */
export function inkOn(ground: string): string {
  const [red = 0, green = 0, blue = 0] = channels(ground).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000000" : "#ffffff";
}

/** The four bytes of `ImageData` as one number. */
export function pixelOf(color: string): number {
  return new Uint32Array(Uint8Array.of(...channels(color), 255).buffer)[0] ?? 0;
}
