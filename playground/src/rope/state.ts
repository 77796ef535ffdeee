// The rope tab's commands and knots, and the pose that follows them.

import { batch, computed, effect, signal } from "@preact/signals";
import { Camera } from "../stage/camera";
import { newWork, type Work } from "../store/work";
import { History } from "../ui/history";
import { complain, dismiss } from "../ui/notices";
import { Timeline } from "../ui/timeline";
import { checkSize, textOf } from "../ui/transfer";
import { messageOf } from "../ui/words";
import { Runner } from "../work/runner";
import { MOST_MIB } from "./commands";
import type { Follower, Pose } from "./rope.worker";
import RopeWorker from "./rope.worker?worker";

const EXAMPLE = "R 14\nU 9\nL 7\nD 16\nR 19\nU 7\nR 6\nU 12\nL 13\nD 5\nL 24\nD 12\nR 8\n";
/** The cells kept in view around the head's path, and the fewest on either side of its middle. */
const [MARGIN, LEAST_REACH] = [3, 9];

export interface RopeWork extends Work {
  commands: string;
  knots: number;
}

export const history = new History<RopeWork>(
  { ...newWork("The example"), commands: EXAMPLE, knots: 10 },
  ({ commands }) => commands.length,
);
export const commands = computed(() => history.now.value.commands);
export const knots = computed(() => history.now.value.knots);
/** The last that could be worked out, which stands in until the next is. */
export const pose = signal<Pose | null>(null);
const answered = signal<{ asked: RopeWork; error: string | null } | null>(null);
const answer = computed(() =>
  answered.value?.asked === history.now.value ? answered.value : null,
);
export const error = computed(() => answer.value?.error);
/** Whether the pose is that of the present commands and knots. */
export const isCurrent = computed(() => error.value === null);

export const follower = new Runner<Follower>(() => new RopeWorker());
export const timeline = new Timeline(
  computed(() => pose.value?.steps ?? 0),
  (steps) => Math.max(20, steps / 12),
);
export const camera = new Camera(
  computed(() => {
    const { left = 0, top = 0, right = 0, bottom = 0 } = pose.value?.bounds ?? {};
    const [dx, dy] = [right - left, bottom - top].map((side) => LEAST_REACH - side / 2);
    const [x, y] = [Math.max(MARGIN, dx ?? 0), Math.max(MARGIN, dy ?? 0)];
    return { left: left - x, top: top - y, right: right + x + 1, bottom: bottom + y + 1 };
  }),
);

const step = computed(() =>
  timeline.step.value < timeline.length.value ? timeline.step.value : Infinity,
);

export function follow(): void {
  const [asked, place] = [history.now.value, step.value];
  follower.submit(async (api) => {
    try {
      const found = await api.pose(asked.commands, asked.knots, place);
      batch(() => {
        pose.value = found;
        answered.value = { asked, error: null };
      });
    } catch (refusal) {
      answered.value = { asked, error: messageOf(refusal) };
    }
  });
}

/** Returns the way to stop. */
export function keepFollowing(): () => void {
  return effect(follow);
}

/** Shows the end of the commands, and all of their trail. */
export function showAll(): void {
  timeline.skip();
  camera.fit();
}

export function show(work: RopeWork): void {
  batch(() => {
    history.push(work);
    showAll();
  });
}

export function showCommands(name: string, commands: string): void {
  show({ ...newWork(name), commands, knots: knots.value });
}

/** Says whether the commands were taken. `gesture` is as for `History.push`. */
export function setCommands(commands: string, gesture?: unknown): boolean {
  const isTooLong = commands.length > MOST_MIB * 2 ** 20;
  if (isTooLong) complain(`The limit is ${MOST_MIB} MiB of commands.`);
  else history.push({ ...history.now.value, commands, isEdited: true }, gesture);
  return !isTooLong;
}

/** As `setCommands`, and brings the result into view. */
export function editCommands(commands: string, gesture?: unknown): boolean {
  return batch(() => {
    showAll();
    return setCommands(commands, gesture);
  });
}

export function setKnots(knots: number): void {
  history.push({ ...history.now.value, knots }, "knots");
}

export async function openCommands([file]: File[]): Promise<void> {
  if (!file) return;
  try {
    checkSize(file, MOST_MIB);
    showCommands(file.name, await textOf(file));
    dismiss();
  } catch (refusal) {
    complain(`${file.name}: ${messageOf(refusal)}`);
  }
}
