// The panel's section on the file that was opened: its notes or its error, and how to read it.

import type { ReadOptions } from "gridtrail/formats";
import { X } from "lucide-preact";
import { Field, IconButton, Switch } from "../../ui/controls";
import { sentence } from "../../ui/words";
import { type Opened, opened, read } from "../files/open";

type Labels<T> = { [Key in keyof ReadOptions]?: T };

const SWITCHES = {
  costs: "Numbers are costs",
  invert: "Invert",
  noHeader: "Skip no header",
} satisfies Labels<string>;
const TEXTS = {
  wall: ["Walls", "X*"],
  open: ["Open", "._"],
  terrain: ["Terrain", "S=3,W=6,T=#"],
  startMark: ["Start mark", "A"],
  endMark: ["End mark", "B"],
  threshold: ["Threshold", "0 to 255"],
  margin: ["Margin", "open or closed"],
  layer: ["Layers", "Walls, Water"],
  wallProperty: ["Wall property", "collides"],
  ldtkLevel: ["LDtk level", "Level_0"],
  unknown: ["ROS unknown", "wall or open"],
  inputFormat: ["Input format", "text, table, thin-wall…"],
} satisfies Labels<[label: string, example: string]>;

/** A text field's value, as the readers take it. */
function optionFrom(key: string, text: string) {
  if (text === "") return undefined;
  if (key === "layer") return text.split(",").map((name) => name.trim());
  return key === "threshold" ? Number(text) : text;
}

function ReadingOptions({ last }: { last: Opened }) {
  const set = (key: string, value: unknown) =>
    read({ ...last, options: { ...last.options, [key]: value } });
  return (
    <details>
      <summary>Read it another way</summary>
      {Object.entries(SWITCHES).map(([key, label]) => (
        <Switch
          key={key}
          label={label}
          value={last.options[key as keyof typeof SWITCHES] ?? false}
          onChange={(value) => set(key, value)}
        />
      ))}
      {Object.entries(TEXTS).map(([key, [label, example]]) => (
        <Field key={key} label={label}>
          <input
            type="text"
            placeholder={example}
            value={String(last.options[key as keyof typeof TEXTS] ?? "")}
            onChange={(event) => set(key, optionFrom(key, event.currentTarget.value))}
          />
        </Field>
      ))}
    </details>
  );
}

export function OpenedSection() {
  const last = opened.value;
  if (!last) return null;
  return (
    <section aria-label="Opened file">
      <div class="row heading">
        <h2>{last.file.name}</h2>
        <IconButton label="Close" icon={X} onClick={() => (opened.value = null)} />
      </div>
      {last.summary && <p class="hint">{last.summary}</p>}
      {last.error && <p class="remark error">{sentence(last.error)}</p>}
      {last.notes?.map(({ text, isWarning }) => (
        <p key={text} class={isWarning ? "remark error" : "remark"}>
          {sentence(text)}
        </p>
      ))}
      <ReadingOptions last={last} />
    </section>
  );
}
