// The form controls that every tab is built from.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { letGo } from "./keys";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** When the label is written beside the icon. */
  text?: "always" | "wide" | "never";
  look?: "plain" | "quiet" | "primary";
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button(props: ButtonProps) {
  const { label, icon: Icon, text = "always", look = "plain", shortcut } = props;
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={(event) => {
        // After a click, the space bar should play or pause, and not press the button again.
        if (event.detail > 0) event.currentTarget.blur();
        props.onClick();
      }}
    >
      {Icon && <Icon size={16} />}
      {text !== "never" && <span class={text}>{label}</span>}
    </button>
  );
}

export function IconButton(props: ButtonProps) {
  return <Button text="never" look="quiet" {...props} />;
}

interface Control<T> {
  label: string;
  value: T;
  disabled?: boolean;
  onChange: (value: T) => void;
}

type Choice<T extends string> = Control<T> & { names: Record<T, string> };

function entries<T extends string>(names: Record<T, string>) {
  return Object.entries(names) as [T, string][];
}

export function Segmented<T extends string>({ label, value, names, onChange }: Choice<T>) {
  const group = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {entries(names).map(([key, name]) => (
        <label key={key}>
          <input type="radio" name={group} checked={key === value} onChange={() => onChange(key)} />
          {name}
        </label>
      ))}
    </div>
  );
}

export function Menu<T extends string>({ label, value, names, disabled, onChange }: Choice<T>) {
  return (
    <select
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={({ currentTarget: menu }) => {
        letGo(menu);
        onChange(menu.value as T);
      }}
    >
      {entries(names).map(([key, name]) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </select>
  );
}

type Bounded = Control<number> & { min: number; max: number; step?: number };

export function Range({ label, value, min, max, step, disabled, onChange }: Bounded) {
  return (
    <input
      type="range"
      aria-label={label}
      {...{ min, max, step, disabled, value }}
      style={{ "--share": `${(100 * (value - min)) / (max - min || 1)}%` }}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}

/** Takes a whole number, and moves any other to the nearest that is allowed. Nothing is no change. */
export function Whole({ label, value, min, max, onChange }: Bounded) {
  const settle = (input: HTMLInputElement) => {
    const typed = Math.min(max, Math.max(min, Math.round(input.valueAsNumber)));
    const next = Number.isNaN(typed) ? value : typed;
    input.valueAsNumber = next;
    letGo(input);
    if (next !== value) onChange(next);
  };
  return (
    <input
      type="number"
      aria-label={label}
      {...{ min, max, value }}
      onChange={(event) => settle(event.currentTarget)}
    />
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      {label}
      <div class="row">{children}</div>
    </label>
  );
}

export function Select<T extends string>(props: Choice<T>) {
  return (
    <Field label={props.label}>
      <Menu {...props} />
    </Field>
  );
}

export function Slider(props: Bounded) {
  return (
    <Field label={props.label}>
      <Range {...props} />
      <span aria-hidden>{props.value}</span>
    </Field>
  );
}

export function Switch({ label, value, disabled, onChange }: Control<boolean>) {
  return (
    <Field label={label}>
      <input
        type="checkbox"
        role="switch"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </Field>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
