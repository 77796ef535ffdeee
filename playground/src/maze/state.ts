// The maze tab's map and options, and the answer that follows them.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Camera } from "../stage/camera";
import { newWork, type Work } from "../store/work";
import { History } from "../ui/history";
import { Timeline } from "../ui/timeline";
import { Runner } from "../work/runner";
import { courtyard } from "./model/examples";
import { Lattice } from "./model/lattice";
import { DEFAULT_OPTIONS, type Options } from "./model/options";
import type { Remedy } from "./model/remedies";
import { bytesOf, type World } from "./model/world";
import { continued, type Finding } from "./solve/finding";
import type { Solver } from "./solve/solver.worker";
import SolverWorker from "./solve/solver.worker?worker";

export interface MazeWork extends Work {
  world: World;
  options: Options;
}

export const history = new History<MazeWork>(
  { ...newWork("Courtyard"), world: courtyard(), options: DEFAULT_OPTIONS },
  (work, next) => bytesOf(work.world, next.world),
);
export const world = computed(() => history.now.value.world);
export const options = computed(() => history.now.value.options);
const shapeOf = ({ width, height, hex }: World) => [width, height, hex].join();
const shape = computed(() => shapeOf(world.value));
export const lattice = computed(() => new Lattice(world.value));
export const camera = new Camera(computed(() => lattice.value.bounds));
// Undo and redo can bring back a map that is nowhere near the view.
shape.subscribe(() => camera.fit());

export const solver = new Runner<Solver>(() => new SolverWorker());
export const generator = new Runner<Solver>(() => new SolverWorker());
const answer = signal<{ asked: MazeWork; findings: Finding[]; isContinued: boolean } | null>(null);
const isCrowd = computed(() => options.value.view === "crowd");

/** While a drag goes on, the last answer stands in for the one that is being worked out. */
export const findings = computed(() => {
  const last = answer.value;
  if (!last || last.asked.options.view !== options.value.view) return [];
  if (last.asked === history.now.value) return last.findings;
  const status = solver.status.value;
  const isSoon = status !== "cancelled" && (status !== "slow" || isCrowd.value);
  return isSoon && shapeOf(last.asked.world) === shape.value ? last.findings : [];
});

export const timeline = new Timeline(
  computed(() => Math.max(0, ...findings.value.map(({ steps }) => steps))),
  (steps) => {
    if (!isCrowd.value) return Math.max(25, steps / 3);
    // A crowd waits for the ticks that follow an edit.
    return solver.status.value === "idle" ? Math.max(7, steps / 40) : 0;
  },
);

/** A crowd that is under way, and its tick, if only the map has been edited since. */
function crowdUnderWay(now: MazeWork) {
  const { asked, findings } = answer.value ?? {};
  const run = findings?.[0]?.crowd;
  if (!run || asked?.origin !== now.origin || asked.options !== now.options) return undefined;
  const tick = Math.min(timeline.place.value ?? Infinity, run.ticks.length - 1);
  const isEdit = asked.world !== now.world && shapeOf(asked.world) === shapeOf(now.world);
  return isEdit && tick > 0 ? { run, tick } : undefined;
}

export function solve(): void {
  const asked = history.now.peek();
  solver.submit(async (api) => {
    const past = untracked(() => crowdUnderWay(asked));
    const found = await api.solve(asked.world, asked.options, past?.run.ticks[past.tick]);
    batch(() => {
      const all = past ? found.map((one) => continued(past.run, past.tick, one)) : found;
      answer.value = { asked, findings: all, isContinued: past !== undefined };
      if (past && timeline.place.value === null) timeline.replay(past.tick);
    });
  });
}

/** Returns the way to stop. */
export function keepSolved(): () => void {
  const stopSolving = history.now.subscribe(({ world }) => {
    solve();
    // The route follows an edit at once, even in the middle of a search.
    if (answer.value?.asked.world !== world && !isCrowd.value) timeline.skip();
  });
  // The first ticks of a crowd that went on through an edit were on another map.
  const stopRestarting = effect(() => {
    if (timeline.place.value === 0 && answer.value?.isContinued) untracked(solve);
  });
  return () => [stopSolving, stopRestarting].forEach((stop) => stop());
}

/** `gesture` is as for `History.push`. */
export function edit(next: World, gesture?: unknown): void {
  if (next === world.value) return;
  history.push({ ...history.now.value, world: next, isEdited: true }, gesture);
}

export function choose(changes: Partial<Options>, gesture?: unknown): void {
  history.push({ ...history.now.value, options: { ...options.value, ...changes } }, gesture);
}

export function remedy({ world: cuts, options: changes }: Remedy): void {
  const gesture = {};
  batch(() => {
    if (cuts) edit({ ...world.value, ...cuts }, gesture);
    if (changes) choose(changes, gesture);
  });
}

export function show(work: MazeWork): void {
  batch(() => {
    history.push(work);
    camera.fit();
  });
}

/** Begins new work. The options that came with the last map's file go with it. */
export function showWorld(name: string, next: World, changes: Partial<Options> = {}): void {
  show({ ...newWork(name), world: next, options: { ...options.value, others: {}, ...changes } });
}
