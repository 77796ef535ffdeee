// The least changes that let a search run, when the library has refused it.

import type { Algorithm } from "gridtrail";
import { ALGORITHMS, type Options, SWITCHES, switchesFor } from "./options";
import type { World } from "./world";

export interface Remedy {
  label: string;
  options?: Partial<Options>;
  world?: Partial<World>;
}

type Works = (remedy: Remedy) => boolean;

/** In the order in which they are offered. Each finds a shortest route. */
const METHODS: Algorithm[] = ["a-star", "jump-point", "auto"];

function optionsOff(world: World, options: Options): Remedy[] {
  const off = (name: string, changes: Partial<Options>) => ({
    label: `turn off “${name}”`,
    options: changes,
  });
  return [
    options.diagonals !== "never" && off("Diagonals", { diagonals: "never" }),
    options.turnCost > 0 && off("Turn cost", { turnCost: 0 }),
    ...switchesFor(world).map((name) => options[name] && off(SWITCHES[name], { [name]: false })),
    options.slope && off("Slopes slow the walk", { slope: false }),
    options.largeUnits && off("Some units are large", { largeUnits: false }),
    Object.keys(options.others).length > 0 && {
      label: "drop the file's other options",
      options: { others: {} },
    },
  ].filter((remedy) => remedy !== false);
}

function mapCuts({ wrap, hex, portals, thinWalls, costs }: World): Remedy[] {
  return [
    wrap !== false && { label: "turn off “Edges wrap around”", world: { wrap: false } },
    hex !== null && { label: "use squares", world: { hex: null } },
    portals.length > 0 && { label: "remove the portals", world: { portals: [] } },
    thinWalls.length > 0 && { label: "remove the thin walls", world: { thinWalls: [] } },
    costs !== null && { label: "remove the terrain", world: { costs: null } },
  ].filter((remedy) => remedy !== false);
}

function joined(parts: Remedy[]): Remedy {
  const merged = <T>(all: (T | undefined)[]) =>
    all.some(Boolean) ? (Object.assign({}, ...all) as T) : undefined;
  return {
    label: new Intl.ListFormat("en").format(parts.map(({ label }) => label)),
    options: merged(parts.map(({ options }) => options)),
    world: merged(parts.map(({ world }) => world)),
  };
}

/** Those of `parts` that cannot be done without, sparing the last first. Nothing if all fail. */
function fewest(parts: Remedy[], works: Works): Remedy | undefined {
  if (parts.length === 0 || !works(joined(parts))) return undefined;
  const needed = parts.reduceRight((kept, part) => {
    const rest = kept.filter((other) => other !== part);
    return rest.length > 0 && works(joined(rest)) ? rest : kept;
  }, parts);
  return joined(needed);
}

/**
 * Another method for the option `chooser`, if there is one, and the fewest options to turn off. The
 * map is changed only where neither helps.
 */
export function remediesFor(
  world: World,
  options: Options,
  chooser: "algorithm" | "rival" | undefined,
  works: Works,
): Remedy[] {
  const inUse = options.view === "compare" ? [options.algorithm, options.rival] : [];
  const method =
    chooser &&
    METHODS.filter((name) => !inUse.includes(name))
      .map((name) => ({ label: `use ${ALGORITHMS[name]}`, options: { [chooser]: name } }))
      .find(works);
  const offs = optionsOff(world, options);
  const gentle = [method, fewest(offs, works)].filter((remedy) => remedy !== undefined);
  if (gentle.length > 0) return gentle;
  return [fewest([...offs, ...mapCuts(world)], works)].filter((remedy) => remedy !== undefined);
}
