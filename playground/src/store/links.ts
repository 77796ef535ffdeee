// Opens and makes share links. A link's map, game or rope never overwrites the visitor's own.

import { batch } from "@preact/signals";
import { complain, tell } from "../ui/notices";
import { theme } from "../ui/theme";
import { messageOf } from "../ui/words";
import { once } from "../work/once";
import { keepers, tab } from "./keepers";
import { checkLength } from "./link";
import type { Linked, Linker } from "./link.worker";
import LinkWorker from "./link.worker?worker";
import type { Part } from "./keeper";
import { newWork, type Work } from "./work";

const NOUNS = { maze: "map", snake: "game", rope: "rope" };

export async function currentLink(): Promise<string> {
  const work = { ...keepers[tab.value].part.work.value, origin: undefined, isEdited: undefined };
  const linked = { tab: tab.value, [tab.value]: work } as Linked;
  try {
    const text = await once<Linker, string>(new LinkWorker(), (api) => api.write(linked));
    return new URL(`#${text}`, location.href).href;
  } catch (cause) {
    throw new Error(`The link ${messageOf(cause)}. Save a file instead.`, { cause });
  }
}

/**
 * Shows what `text` holds. If any of it is wrong, it changes nothing,
 * and throws the rest of a sentence that begins "This link".
 */
export async function showLinked(text: string, { origin, isEdited }: Work): Promise<void> {
  const linked = await once<Linker, Linked>(new LinkWorker(), (api) => api.read(text));
  const { maze, snake, rope } = linked;
  batch(() => {
    try {
      // Only the game can still be refused, so it is shown before anything else changes.
      if (snake) keepers.snake.part.show({ ...snake, origin, isEdited });
    } catch (cause) {
      throw new Error(`cannot be used: ${messageOf(cause)}`, { cause });
    }
    if (maze) keepers.maze.part.show({ ...maze, origin, isEdited });
    if (rope) keepers.rope.part.show({ ...rope, origin, isEdited });
    if (linked.theme !== undefined) theme.value = linked.theme;
    tab.value = linked.tab;
  });
}

/** A function that shows a tab's current work again, if the visitor has edited that work. */
function undoOf<T extends Work>({ work, show }: Part<T>): (() => void) | undefined {
  const own = work.value;
  return own.isEdited ? () => show(own) : undefined;
}

export async function openLink(): Promise<void> {
  const text = location.hash.slice(1);
  if (!text) return;
  // Otherwise a reload would put the link's map back over later edits.
  history.replaceState(null, "", location.pathname + location.search);
  const { maze, snake, rope } = keepers;
  const undos = { maze: undoOf(maze.part), snake: undoOf(snake.part), rope: undoOf(rope.part) };
  try {
    await showLinked(checkLength(text), newWork("From a link"));
    const [noun, act] = [NOUNS[tab.value], undos[tab.value]];
    if (act) tell(`This is the link's ${noun}. Yours is kept.`, { label: "Go back", act });
  } catch (error) {
    complain(`This link ${messageOf(error)}.`);
  }
}
