// The panel's section on the file that was opened: its notes or its error, and how to read it.

import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Field, IconButton, Switch } from "../../ui/controls";
import { errorText, FORMATS, LAYERS_LABEL, noteText } from "../files/labels";
import { READING_SWITCHES, READING_TEXTS } from "../files/labels";
import { addFiles, close, demandOf, type Opened, opened, read } from "../files/open";
import { world } from "../state";

function set({ files, options }: Opened, key: string, value: unknown): void {
  read(files, { ...options, [key]: value });
}

/** A text field's value, as the readers take it. */
function optionFrom(key: string, text: string) {
  if (text === "") return undefined;
  return key === "threshold" ? Number(text) : text;
}

function Layers({ last }: { last: Opened }) {
  const ref = useRef<HTMLFieldSetElement>(null);
  const chosen = [last.options.layer ?? []].flat();
  const toggle = (name: string, isOn: boolean) =>
    set(last, "layer", isOn ? [...chosen, name] : chosen.filter((other) => other !== name));
  // On a phone the panel is below the map.
  useLayoutEffect(() => {
    if (last.error) ref.current?.scrollIntoView({ block: "nearest" });
  }, [last]);
  return (
    <fieldset ref={ref}>
      <legend>{LAYERS_LABEL}</legend>
      {[...new Set(last.layers)].map((name) => (
        <Switch
          key={name}
          label={name}
          value={chosen.includes(name)}
          onChange={(isOn) => toggle(name, isOn)}
        />
      ))}
    </fieldset>
  );
}

function ReadingOptions({ last }: { last: Opened }) {
  return (
    <details>
      <summary>Read it another way</summary>
      {Object.entries(READING_SWITCHES).map(([key, label]) => (
        <Switch
          key={key}
          label={label}
          value={last.options[key as keyof typeof READING_SWITCHES] ?? false}
          onChange={(value) => set(last, key, value)}
        />
      ))}
      {Object.entries(READING_TEXTS).map(([key, [label, example]]) => (
        <Field key={key} label={label}>
          <input
            type="text"
            placeholder={example}
            value={String(last.options[key as keyof typeof READING_TEXTS] ?? "")}
            onChange={(event) => set(last, key, optionFrom(key, event.currentTarget.value))}
          />
        </Field>
      ))}
    </details>
  );
}

export function OpenedSection() {
  const last = opened.value;
  if (!last) return null;
  const { name, kind, error, notes, missing, layers } = last;
  const { width, height } = world.value;
  // With a list of the layers to pick from, the error's own list is of no use.
  const isAboutProperties = error?.includes("wallProperty") && missing.length === 0;
  return (
    <section aria-label="Opened file">
      <div class="row heading">
        <h2>{name}</h2>
        <IconButton label="Close" icon={X} onClick={close} />
      </div>
      {kind && <p class="hint">{`${width} × ${height} cells, read as ${FORMATS[kind]}.`}</p>}
      {error && <p class="remark error">{isAboutProperties ? errorText(error) : demandOf(last)}</p>}
      {notes.map((note) => (
        <p key={note.text} class={note.isWarning ? "remark error" : "remark"}>
          {noteText(note)}
        </p>
      ))}
      {missing.length > 0 && <Button label={`Add ${missing[0]}`} onClick={addFiles} />}
      {layers.length > 1 || (error && layers.length > 0) ? <Layers last={last} /> : null}
      {kind !== "gridtrail" && <ReadingOptions last={last} />}
    </section>
  );
}
