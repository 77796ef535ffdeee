// What each pane shows.

import { ALGORITHMS, KINDS, type Options } from "./options";
import type { World } from "./world";

export interface Trial {
  title: string;
  options: Options;
  /** The option that chooses its method, if it has one. */
  chooser?: "algorithm" | "rival";
}

const TITLES = { field: "Distance to the end", sight: "Seen from the start", crowd: "Two teams" };

export function trialsOf({ areas }: World, options: Options): Trial[] {
  const { view } = options;
  if (view === "compare") {
    return (["algorithm", "rival"] as const).map((chooser) => {
      const algorithm = options[chooser];
      return { title: ALGORITHMS[algorithm], options: { ...options, algorithm }, chooser };
    });
  }
  const chooser = view === "route" ? "algorithm" : undefined;
  if (areas && options.kind === "both" && (view === "route" || view === "field")) {
    return (["walker", "swimmer"] as const).map((kind) => ({
      title: KINDS[kind],
      options: { ...options, kind },
      chooser,
    }));
  }
  const title = view === "route" ? ALGORITHMS[options.algorithm] : TITLES[view];
  return [{ title, options, chooser }];
}
