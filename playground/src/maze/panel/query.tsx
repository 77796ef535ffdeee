// The panel's sections for what is shown, and for how the agent moves.

import type { Algorithm } from "gridtrail";
import { Button, Section, Segmented, Select, Slider, Switch } from "../../ui/controls";
import { snakeCase } from "../../ui/words";
import {
  ALGORITHMS,
  DIAGONALS,
  KINDS,
  MOST_RADIUS,
  MOST_TURN_COST,
  MOST_UNITS,
  type Options,
  SWITCHES,
  switchesFor,
  VIEWS,
} from "../model/options";
import { choose, edit, options, timeline, world } from "../state";

const ABOUT_ALGORITHMS: Record<Algorithm, string> = {
  "a-star": "Visits the cell whose cost so far, plus a guess at the rest, is least. Shortest.",
  "jump-point": "Skips along open ground, and stops only where a route could turn. Shortest.",
  "breadth-first": "Spreads evenly from the start, one ring of cells after another. Shortest.",
  "depth-first": "Walks into the first free cell, and backs up at a dead end. Not shortest.",
  linear: "Walks into the cell nearest the end in a straight line. Not shortest.",
  manhattan: "Walks into the cell nearest the end in rows and columns. Not shortest.",
  auto: "The fastest method that finds a shortest route with these options.",
};

const CELLS = {
  square: "Squares",
  "odd-r": "Hexagons, odd-r",
  "even-r": "Hexagons, even-r",
  "odd-q": "Hexagons, odd-q",
  "even-q": "Hexagons, even-q",
};

function bind<Key extends keyof Options>(key: Key) {
  // A slider's drag is one step of the history.
  const onChange = (value: Options[Key]) =>
    choose({ [key]: value }, typeof value === "number" ? key : undefined);
  return { value: options.value[key], onChange };
}

function watch(changes: Partial<Options>): void {
  choose(changes);
  if (["route", "compare", "crowd"].includes(options.value.view)) timeline.replay();
  else timeline.skip();
}

function Method({ label, option }: { label: string; option: "algorithm" | "rival" }) {
  const value = options.value[option];
  return (
    <>
      <Select {...{ label, value }} names={ALGORITHMS} onChange={(to) => watch({ [option]: to })} />
      <p class="hint">{ABOUT_ALGORITHMS[value]}</p>
    </>
  );
}

function Radius() {
  const { radius } = options.value;
  const limit = (isLimited: boolean) => choose({ radius: isLimited ? 12 : null });
  return (
    <>
      <p class="hint">What the start can see. Drag it about to move the light.</p>
      <Switch label="Limit the distance" value={radius !== null} onChange={limit} />
      {radius !== null && (
        <Slider label="Radius" min={1} max={MOST_RADIUS} {...bind("radius")} value={radius} />
      )}
    </>
  );
}

export function ViewSection() {
  const { view } = options.value;
  return (
    <section aria-label="Show">
      <Segmented label="Show" names={VIEWS} value={view} onChange={(to) => watch({ view: to })} />
      {(view === "route" || view === "compare") && <Method label="Method" option="algorithm" />}
      {view === "compare" && <Method label="Against" option="rival" />}
      {view === "field" && (
        <p class="hint">One search gives every cell its way to the end. Zoom in for distances.</p>
      )}
      {view === "sight" && <Radius />}
      {view === "crowd" && (
        <>
          <p class="hint">
            Two teams change places. No two units share a cell, or pass through each other.
          </p>
          <Slider label="Units" min={2} max={MOST_UNITS} step={2} {...bind("units")} />
          {!world.value.hex && <Switch label="Some units are large" {...bind("largeUnits")} />}
        </>
      )}
    </section>
  );
}

/** The controls that only some maps have a use for. */
function Ground() {
  const { areas, heights } = world.value;
  const others = Object.keys(options.value.others).map((name) =>
    snakeCase(name).replaceAll("_", " "),
  );
  return (
    <>
      {areas && <Select label="Unit" names={KINDS} {...bind("kind")} />}
      {areas && (
        <p class="hint">
          A walker cannot cross water (area 1), and is slow in woods (area 2). A swimmer is fast in
          water, and cannot enter woods.
        </p>
      )}
      {heights && <Switch label="Slopes slow the walk" {...bind("slope")} />}
      {others.length > 0 && (
        <p class="row heading remark">
          <span>The file also sets: {others.join(", ")}.</span>
          <Button label="Drop" onClick={() => choose({ others: {} })} />
        </p>
      )}
    </>
  );
}

export function MovementSection() {
  const { view } = options.value;
  const { hex, wrap } = world.value;
  const isRoute = view === "route" || view === "compare";
  return (
    <Section title="Movement">
      <Select
        label="Cells"
        names={CELLS}
        value={hex ?? "square"}
        onChange={(to) => edit({ ...world.value, hex: to === "square" ? null : to })}
      />
      {view !== "sight" && !hex && (
        <Select label="Diagonals" names={DIAGONALS} {...bind("diagonals")} />
      )}
      {view !== "sight" && view !== "crowd" && <Ground />}
      <details>
        <summary>More options</summary>
        <Switch
          label="Edges wrap around"
          value={wrap !== false}
          onChange={(to) => edit({ ...world.value, wrap: to })}
        />
        {(isRoute || view === "field") && (
          <Slider label="Turn cost" min={0} max={MOST_TURN_COST} step={0.5} {...bind("turnCost")} />
        )}
        {isRoute &&
          switchesFor(world.value).map((name) => (
            <Switch key={name} label={SWITCHES[name]} {...bind(name)} />
          ))}
      </details>
    </Section>
  );
}
