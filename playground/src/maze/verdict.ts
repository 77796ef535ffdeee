// What a pane says of its finding, in the page's own words.

import { counted, figure, sentence } from "../ui/words";
import { SWITCHES } from "./model/options";
import type { Finding, Run } from "./solve/finding";

/** The library's phrases for what has a control here. */
const CONTROLS = Object.entries({
  "diagonal moves": "Diagonals",
  "a turn cost": "Turn cost",
  "the straightest route": SWITCHES.straight,
  "every best cell": SWITCHES.allBest,
  "going to the closest cell": SWITCHES.closest,
  smoothing: SWITCHES.smooth,
  "a slope": "Slopes slow the walk",
});

export function refusalText(cause: string): string {
  return sentence(
    CONTROLS.reduce((text, [phrase, label]) => text.replace(phrase, `“${label}”`), cause),
  );
}

function crowdText({ left, sides, ticks }: Run): string | undefined {
  const some = (count: number) => `${figure(count)} of ${counted(sides.length, "unit")}`;
  if (left.moving > 0) {
    return `The run stops after ${figure(ticks.length - 1)} ticks, with ${some(left.moving)} on the way.`;
  }
  const causes = [
    left.unreachable > 0 && `there is no route for ${some(left.unreachable)}`,
    left.stuck > 0 && `${some(left.stuck)} cannot get past the others`,
  ].filter(Boolean);
  return causes.length > 0 ? `Blocked: ${causes.join(", and ")}.` : undefined;
}

/** What fell short, if anything did. */
export function shortfallText({ search, crowd }: Finding): string | undefined {
  if (crowd) return crowdText(crowd);
  if (!search || search.route?.found) return undefined;
  return search.route ? "The end is out of reach. This is the closest." : "No route.";
}
