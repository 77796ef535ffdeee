// One finding: the map, its figures, and why there is no route if there is none.

import { Banner, Pane } from "../stage/pane";
import { Button } from "../ui/controls";
import { palette } from "../ui/theme";
import { capitalised, duration, figure } from "../ui/words";
import { Progress } from "../work/progress";
import { VIEWS } from "./model/options";
import type { MazePane } from "./paint/painters";
import type { Finding } from "./solve/finding";
import { camera, options, remedy, solve, solver, timeline } from "./state";
import { pointing } from "./tools";
import { refusalText, shortfallText } from "./verdict";

const LABEL = "The map. Arrow keys move a cursor, and Enter uses the chosen tool there.";

const LEGENDS = {
  explored: { from: "Visited first", to: "last" },
  heat: { from: "Near", to: "far" },
  light: { from: "Near", to: "far" },
};

function figuresOf(finding: Finding, step: number): Record<string, string> {
  const { search, field, sight, crowd, steps } = finding;
  const Time = duration(finding.ms ?? 0);
  if (search) {
    const Cost = search.route && step >= steps ? figure(search.route.cost) : "–";
    return { Cost, Visited: figure(Math.min(step, steps)), Time };
  }
  if (field) return { Reached: figure(field.reached), Farthest: figure(field.farthest), Time };
  if (sight) return { "Cells seen": figure(sight.seen), Time };
  if (!crowd) return {};
  const [units, moving] = [crowd.ticks[0]?.length ?? 0, crowd.moving[step] ?? 0];
  return { Units: figure(units), Moving: figure(moving), "Per tick": Time };
}

function Outcome({ finding, step }: { finding: Finding; step: number }) {
  if (finding.refusal) {
    return (
      <Banner isError>
        {refusalText(finding.refusal.cause)}
        {finding.refusal.remedies.map((one) => (
          <Button key={one.label} label={capitalised(one.label)} onClick={() => remedy(one)} />
        ))}
      </Banner>
    );
  }
  const text = step >= finding.steps && shortfallText(finding);
  return text ? <Banner>{text}</Banner> : null;
}

export function FindingPane({ pane }: { pane: MazePane }) {
  const [finding, step] = [pane.finding.value, timeline.step.value];
  const ramp = finding?.wash?.ramp;
  return (
    <Pane
      title={finding?.title ?? VIEWS[options.value.view]}
      figures={finding ? figuresOf(finding, step) : {}}
      legend={ramp && { ...LEGENDS[ramp], colors: palette.value[ramp] }}
      label={LABEL}
      painter={pane.screen}
      {...{ camera, pointing }}
    >
      {finding && <Outcome {...{ finding, step }} />}
      <Progress runner={solver} doing="Searching" retry={solve} />
    </Pane>
  );
}
