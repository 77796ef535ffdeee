import { generateMaze } from "gridtrail";
import { messageOf } from "../../ui/words";
import { serve } from "../../work/serve";
import type { Options } from "../model/options";
import { remediesFor, type Remedy } from "../model/remedies";
import { trialsOf } from "../model/trials";
import type { World } from "../model/world";
import { crowd } from "./crowd";
import type { Finding } from "./finding";
import { field, search, sight } from "./search";

const WORK = { route: search, compare: search, field, sight, crowd };

/** One finding for each pane. A crowd's units start `from` those cells, if they are given. */
function solve(world: World, options: Options, from?: Uint32Array): Finding[] {
  const work = WORK[options.view];
  return trialsOf(world, options).map(({ title, chooser, options: own }, pane) => {
    const works = (remedy: Remedy) => {
      const changed = { ...world, ...remedy.world };
      const trial = trialsOf(changed, { ...options, ...remedy.options })[pane];
      try {
        return trial !== undefined && Boolean(work(changed, trial.options));
      } catch {
        return false;
      }
    };
    try {
      return { title, ...work(world, own, from) };
    } catch (error) {
      const remedies = remediesFor(world, options, chooser, works);
      return { title, steps: 0, refusal: { cause: messageOf(error), remedies } };
    }
  });
}

const api = { solve, generateMaze };
export type Solver = typeof api;
serve(api);
