// The panel's sections for drawing on the map, and for making a new one.

import { signal } from "@preact/signals";
import { Dices, Trash2 } from "lucide-preact";
import { Button, Menu, Section, Slider, Whole } from "../../ui/controls";
import { cleared } from "../model/edits";
import { courtyard, gates, honeycomb, ridge, river, tower, valleys } from "../model/examples";
import type { Options } from "../model/options";
import type { World } from "../model/world";
import { generator, showWorld, timeline, world } from "../state";
import { brush, terrainCost, tool, type Tool } from "../tools";

const ABOUT_TOOLS: Record<Tool, string> = {
  wall: "Drag to build walls, or from a wall to remove them. Drag S and E to move them.",
  terrain: "Drag to paint ground that costs more to enter.",
  portal: "Press two cells in turn, or drag from one to the other, to join them.",
  erase: "Drag over walls, terrain and portals to remove them.",
  start: "Press a cell to put the start there.",
  end: "Press a cell to put the end there.",
  pan: "Drag to move the map. With any tool, scroll or pinch to zoom.",
};

const SEARCHED = { view: "route", algorithm: "a-star" } as const;

/** Each has the options that show it off. */
const EXAMPLES: [string, () => World, Partial<Options>][] = [
  ["Courtyard", courtyard, { diagonals: "never" }],
  ["Valleys", valleys, { diagonals: "no-corners" }],
  ["Honeycomb", honeycomb, {}],
  ["River", river, { ...SEARCHED, diagonals: "no-corners", kind: "both" }],
  ["Tower", tower, { ...SEARCHED, diagonals: "never" }],
  ["Ridge", ridge, { ...SEARCHED, diagonals: "no-corners", slope: true }],
  ["Gates", gates, { view: "crowd", diagonals: "never", units: 40, largeUnits: true }],
];

const STYLES = { perfect: "Perfect", braided: "Braided", rooms: "Rooms", blocks: "Blocks" };
const MOST_SIDE = 2048;

interface Recipe {
  style: keyof typeof STYLES;
  width: number;
  height: number;
}

const recipe = signal<Recipe>({ style: "braided", width: 47, height: 31 });

function showExample(name: string, example: World, options: Partial<Options>): void {
  showWorld(name, example, { largeUnits: false, kind: "any", slope: false, ...options });
  if (options.view === "crowd") timeline.replay();
}

function generate(): void {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const asked = { ...recipe.value, seed };
  const name = `Generated, ${asked.style}`;
  generator.submit(async (api) => showWorld(name, (await api.generateMaze(asked)) as World));
}

function bind<Key extends keyof typeof recipe.value>(key: Key) {
  const onChange = (value: (typeof recipe.value)[Key]) => {
    recipe.value = { ...recipe.value, [key]: value };
  };
  return { value: recipe.value[key], onChange };
}

export function DrawSection() {
  const setBrush = (size: number) => (brush.value = size);
  const setCost = (cost: number) => (terrainCost.value = cost);
  return (
    <Section title="Draw">
      <p class="hint">{ABOUT_TOOLS[tool.value]}</p>
      {["wall", "terrain", "erase"].includes(tool.value) && (
        <Slider label="Brush" min={1} max={12} value={brush.value} onChange={setBrush} />
      )}
      {tool.value === "terrain" && (
        <Slider label="Terrain cost" min={2} max={9} value={terrainCost.value} onChange={setCost} />
      )}
    </Section>
  );
}

export function MapSection() {
  return (
    <Section title="Map">
      <div class="row wrapping" role="group" aria-label="Examples">
        {EXAMPLES.map(([name, make, options]) => (
          <Button key={name} label={name} onClick={() => showExample(name, make(), options)} />
        ))}
      </div>
      <div class="row">
        <Menu label="Style" names={STYLES} {...bind("style")} />
        <Whole label="Width" min={5} max={MOST_SIDE} {...bind("width")} />
        ×
        <Whole label="Height" min={5} max={MOST_SIDE} {...bind("height")} />
      </div>
      <div class="row">
        <Button label="Generate" icon={Dices} onClick={generate} />
        <Button
          label="Clear"
          icon={Trash2}
          onClick={() => showWorld("A clear map", cleared(world.value))}
        />
      </div>
    </Section>
  );
}
