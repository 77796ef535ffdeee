import { Download, FolderOpen, Image, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Banner, Pane } from "../stage/pane";
import { savePicture } from "../stage/picture";
import { Zoom } from "../stage/zoom";
import { Earlier } from "../store/earlier";
import { Button, Field, Range, Section, Whole } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { palette } from "../ui/theme";
import { chooseFiles, download } from "../ui/transfer";
import { Transport } from "../ui/transport";
import { Undo } from "../ui/undo";
import { figure, sentence } from "../ui/words";
import { Progress } from "../work/progress";
import { CommandBox } from "./box";
import { MOST_KNOTS } from "./commands";
import { painter } from "./painter";
import { pointing, PULLING_KEYS } from "./pulling";
import {
  camera,
  commands,
  error,
  follow,
  follower,
  history,
  isCurrent,
  keepFollowing,
  knots,
  openCommands,
  pose,
  setKnots,
  showAll,
  showCommands,
  timeline,
} from "./state";

function Plane() {
  const visits = pose.value && isCurrent.value ? figure(pose.value.visits) : "–";
  return (
    <Pane
      title="The tail's trail"
      legend={{ from: "Visited first", to: "last", colors: palette.value.trail }}
      figures={{ Knots: figure(knots.value), Visited: visits }}
      label="The rope. Arrow keys pull its head."
      {...{ camera, painter, pointing }}
    >
      {error.value && <Banner isError>{sentence(error.value)}</Banner>}
      <Progress runner={follower} doing="Following" retry={follow} />
    </Pane>
  );
}

function Panel() {
  const count = { min: 1, value: knots.value, onChange: setKnots };
  const save = () => download("rope.txt", commands.value);
  const picture = () => savePicture("rope.png", camera.bounds.value, [painter.value]);
  return (
    <aside class="panel">
      <Section title="Rope">
        <p class="hint">
          Drag the head, or pull it with the arrow keys. Each knot follows when it no longer touches
          the one before it.
        </p>
        <Field label="Knots">
          <Range label="Knots, roughly" {...count} max={Math.max(40, knots.value)} />
          <Whole label="Knots" {...count} max={MOST_KNOTS} />
        </Field>
      </Section>
      <Section title="Commands">
        <CommandBox />
        <p class="hint">Each line is U, D, L or R, and a count of up to a billion steps.</p>
        <div class="row">
          <Button label="Open" icon={FolderOpen} onClick={() => chooseFiles(openCommands)} />
          <Button label="Save" icon={Download} onClick={save} />
          <Button label="Picture" icon={Image} onClick={picture} />
        </div>
        <Earlier tab="rope" label="Earlier ropes" />
      </Section>
    </aside>
  );
}

export function RopeTab() {
  useEffect(keepFollowing, []);
  useKeys(PULLING_KEYS);
  return (
    <main>
      <div class="bench">
        <div class="toolbar">
          <div class="bar">
            <Button
              label="Clear"
              icon={Trash2}
              look="quiet"
              onClick={() => showCommands("A rope", "")}
            />
          </div>
          <Undo history={history} onStep={showAll} />
          <Zoom camera={camera} />
        </div>
        <div class="panes">
          <Plane />
        </div>
        <Transport timeline={timeline} />
      </div>
      <Panel />
    </main>
  );
}
