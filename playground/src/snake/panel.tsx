import { Download, FolderOpen } from "lucide-preact";
import { Earlier } from "../store/earlier";
import { Button, Field, Section, Select, Switch, Whole } from "../ui/controls";
import { chooseFiles } from "../ui/transfer";
import { openRecording, saveRecording } from "./files";
import { isLoading, level, restart, setup, speed } from "./state";

const SPEEDS = {
  slow: "Slow",
  normal: "Normal",
  fast: "Fast",
  faster: "Faster, for the pilot",
  fastest: "Flat out, for the pilot",
};
const SIDE = { min: 2, max: 100 };

export function Panel() {
  const { wrap, strictTail } = setup.value;
  const { width, height } = level.value;
  return (
    <aside class="panel">
      <Section title="Play">
        <p class="hint">
          Steer with the arrow keys, W A S D or swipes. The pilot can take over at any move, and
          steering takes the snake back.
        </p>
        <Select
          label="Speed"
          names={SPEEDS}
          value={speed.value}
          onChange={(to) => (speed.value = to)}
        />
      </Section>
      <Section title="Board">
        <Field label="Size">
          <Whole label="Columns" {...SIDE} value={width} onChange={(cols) => restart({ cols })} />
          ×
          <Whole label="Rows" {...SIDE} value={height} onChange={(rows) => restart({ rows })} />
        </Field>
        <Switch label="Edges wrap around" value={wrap} onChange={(to) => restart({ wrap: to })} />
        <Switch
          label="The leaving tail is fatal"
          value={strictTail}
          onChange={(to) => restart({ strictTail: to })}
        />
        <p class="hint">A change starts a new game. The old one is kept under Earlier games.</p>
      </Section>
      <Section title="Recordings">
        <div class="row">
          <Button label="Open" icon={FolderOpen} onClick={() => chooseFiles(openRecording)} />
          <Button label="Save" icon={Download} disabled={isLoading.value} onClick={saveRecording} />
        </div>
        <p class="hint">
          These are the files of <code>gridtrail snake replay</code>. You can drop or paste one too.
        </p>
        <Earlier tab="snake" label="Earlier games" />
      </Section>
    </aside>
  );
}
