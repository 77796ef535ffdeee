// The page's names for the readers' options and formats.

import type { Format, Note, ReadOptions } from "gridtrail/formats";
import { sentence } from "../../ui/words";

type Labels<T> = { [Key in keyof ReadOptions]?: T };

export const READING_SWITCHES = {
  costs: "Numbers are costs",
  invert: "Invert",
  noHeader: "Skip no header",
} satisfies Labels<string>;

export const READING_TEXTS = {
  wall: ["Walls", "X*"],
  open: ["Open", "._"],
  terrain: ["Terrain", "S=3,W=6,T=#"],
  areas: ["Areas", "W=1,T=2"],
  startMark: ["Start mark", "A"],
  endMark: ["End mark", "B"],
  threshold: ["Threshold", "0 to 255"],
  margin: ["Margin", "open or closed"],
  wallProperty: ["Wall property", "collides"],
  ldtkLevel: ["LDtk level", "Level_0"],
  unknown: ["ROS unknown", "wall or open"],
  inputFormat: ["Input format", "text, table, thin-wall…"],
} satisfies Labels<[label: string, example: string]>;

export const LAYERS_LABEL = "Layers that hold the walls";

export const FORMATS: Record<Format, string> = {
  text: "text",
  table: "a table",
  array: "an array",
  "moving-ai": "a Moving AI map",
  picture: "a picture",
  "thin-wall": "thin walls",
  tiled: "a Tiled map",
  ldtk: "an LDtk level",
  ros: "a ROS map",
  npy: "a numpy array",
  classic: "a classic request",
  geotiff: "a GeoTIFF",
  "ascii-grid": "an ASCII grid",
  gridtrail: "a Gridtrail map file",
};

const LABELS = new Map([
  ...Object.entries(READING_SWITCHES),
  ...Object.entries(READING_TEXTS).map(([name, [label]]) => [name, label] as const),
  ["layer", LAYERS_LABEL],
]);

/** Points to the controls for some options. It is empty if the page has none of them. */
function seeAlso(options: string[]): string {
  const labels = options.filter((name) => LABELS.has(name)).map((name) => `“${LABELS.get(name)}”`);
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(labels);
  return list && ` See ${list}.`;
}

export function noteText({ text, option }: Note): string {
  return sentence(text) + seeAlso(option ? [option] : []);
}

export function errorText(error: string): string {
  const [, cause = error, options = ""] = /^(.*) \(see the option ([\w, ]+)\)$/s.exec(error) ?? [];
  return sentence(cause) + seeAlso(options.split(/\W+/));
}
