// The snake tab's game, as it is played and as it is replayed.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Direction } from "gridtrail";
import { emptyMap, mapFromRows, wallRows } from "../rows";
import { Camera } from "../stage/camera";
import { newWork, type Work } from "../store/work";
import { tell } from "../ui/notices";
import { everyFrame, Timeline } from "../ui/timeline";
import { Course } from "./course";
import { type Match, type Setup, SPEEDS } from "./match";

export interface SnakeWork extends Work {
  match: Match;
  speed: keyof typeof SPEEDS;
  isPiloted: boolean;
  /** The move that a replay stands at, or null at its end. */
  place: number | null;
}

const FRAME_BUDGET_MS = 10;
const CATCHING_UP_MS = 30;

function freshSetup(rows: number, cols: number, wrap: boolean, strictTail: boolean): Setup {
  const walls = wallRows(emptyMap(cols, rows));
  const body = [{ x: Math.floor(cols / 4), y: Math.floor(rows / 2) }];
  return { walls, wrap, strictTail, body, food: Math.floor(Math.random() * 2 ** 32) };
}

const isNarrow = innerWidth < innerHeight;
const course = signal(new Course(freshSetup(14, isNarrow ? 14 : 22, false, false), ""));
const origin = signal(newWork("A game").origin);
/** The moves made. A course changes in place, so this is what tells of that. */
const length = signal(0);

export const setup = computed(() => course.value.setup);
export const level = computed(() => mapFromRows(setup.value.walls));
export const speed = signal<SnakeWork["speed"]>("normal");
export const isRunning = signal(false);
export const isPiloted = signal(false);
export const timeline = new Timeline(length, (moves) => Math.max(10, moves / 60));
export const camera = new Camera(
  computed(() => ({ left: 0, top: 0, right: level.value.width, bottom: level.value.height })),
);

const progress = computed(() => {
  const { isBehind, game, moves } = course.value;
  return { isBehind, moves, hasEnded: game.ended !== null, played: length.value };
});
/** A long game's moves are made a few at a time, so that the page stays alive. */
export const isLoading = computed(() => progress.value.isBehind);
/** Whether no move can be made, so that the game can only be replayed. */
export const isOver = computed(
  () => isLoading.value || progress.value.hasEnded || typeof setup.value.food !== "number",
);
export const board = computed(() => course.value.after(timeline.step.value));

export const work = computed((): SnakeWork => {
  return {
    origin: origin.value,
    isEdited: length.value > 0,
    match: { ...setup.value, moves: progress.value.moves },
    speed: speed.value,
    isPiloted: isPiloted.value,
    place: timeline.place.value,
  };
});

export function recording(): string {
  return course.value.game.recording();
}

/** Throws, and changes nothing, if the game cannot begin so. */
export function show({ match: { moves, ...from }, ...rest }: SnakeWork): void {
  const next = new Course(from, moves);
  next.catchUp(CATCHING_UP_MS);
  batch(() => {
    course.value = next;
    origin.value = rest.origin;
    length.value = next.played;
    speed.value = rest.speed;
    isRunning.value = false;
    isPiloted.value = rest.isPiloted;
    timeline.standAt(isOver.value ? rest.place : null);
    camera.fit();
  });
}

export function showMatch(name: string, match: Match): void {
  show({ ...newWork(name), match, speed: speed.value, isPiloted: false, place: null });
}

export function restart(changes: { rows?: number; cols?: number } & Partial<Setup> = {}): void {
  const { height, width } = level.value;
  const { rows = height, cols = width, wrap, strictTail } = { ...setup.value, ...changes };
  showMatch("A game", { ...freshSetup(rows, cols, wrap, strictTail), moves: "" });
}

export function steer(direction: Direction): void {
  if (isOver.value) return;
  course.value.game.press(direction);
  isPiloted.value = false;
  isRunning.value = true;
}

export function togglePilot(): void {
  if (!isOver.value) isRunning.value = isPiloted.value = !isPiloted.value;
}

function tick(): void {
  const { game } = course.value;
  const move = isPiloted.value ? game.pilotMove() : (game.pressedMove() ?? "right");
  if (move) course.value.add(move);
  else tell("The pilot can reach no more food from here.");
  length.value = course.value.played;
  if (!move || game.ended) isRunning.value = isPiloted.value = false;
}

effect(() => {
  if (!isLoading.value) return;
  return everyFrame(() => {
    course.value.catchUp(CATCHING_UP_MS);
    length.value = course.value.played;
  });
});

effect(() => {
  if (!isRunning.value) return;
  timeline.skip();
  let owed = 0;
  return everyFrame((seconds) => {
    const deadline = performance.now() + FRAME_BUDGET_MS;
    // Only the pilot can follow the two highest speeds.
    owed += seconds * Math.min(SPEEDS[speed.value], isPiloted.value ? Infinity : SPEEDS.fast);
    batch(() => {
      for (; owed >= 1 && isRunning.value && performance.now() < deadline; owed--) tick();
    });
    owed %= 1;
  });
});
