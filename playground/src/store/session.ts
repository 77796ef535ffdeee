// Carries on from the last visit, and keeps this one for the next.

import { effect } from "@preact/signals";
import * as maze from "../maze/state";
import * as rope from "../rope/state";
import { complain } from "../ui/notices";
import { theme } from "../ui/theme";
import { messageOf } from "../ui/words";
import { keepers, tab } from "./keepers";
import { openLink, showLinked } from "./links";
import { recall, remember } from "./remember";
import { TABS } from "./schema";
import { refresh } from "./shelf";
import { newWork } from "./work";

const all = Object.values(keepers);
const flush = () => Promise.all(all.map((keeper) => keeper.flush()));

function resumeView(): void {
  const lastTab = recall("session", "tab") ?? recall("local", "tab");
  tab.value = TABS.find((name) => name === lastTab) ?? "maze";
  theme.value = (["light", "dark"] as const).find((it) => it === recall("local", "theme")) ?? null;
  effect(() => remember("local", "theme", theme.value));
  effect(() => {
    remember("session", "tab", tab.value);
    remember("local", "tab", tab.value);
  });
}

/** The first release kept everything as one link's text. That goes once it is on the shelf. */
async function shelveOldState(): Promise<void> {
  for (const scope of ["local", "session"] as const) {
    const text = recall(scope, "playground");
    if (!text) continue;
    await showLinked(text, { ...newWork("From an earlier visit"), isEdited: true });
    if ((await flush()).every(Boolean)) remember(scope, "playground", null);
  }
}

export async function resume(): Promise<void> {
  const fail = (error: unknown) =>
    complain(`What the page kept from last time cannot be opened: ${messageOf(error)}.`);
  resumeView();
  await refresh().catch(fail);
  await Promise.all(all.map((keeper) => keeper.resume().catch(fail)));
  all.forEach((keeper) => keeper.watch());
  await shelveOldState().catch(fail);
  [maze, rope].forEach(({ history }) => history.forget());
  await openLink();
  addEventListener("hashchange", () => void openLink());
  // A phone may close a hidden page without unloading it.
  document.addEventListener("visibilitychange", () => document.hidden && void flush());
  addEventListener("beforeunload", (event) => {
    void flush();
    if (all.some((keeper) => keeper.isAtRisk)) event.preventDefault();
  });
}
