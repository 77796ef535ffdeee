// Keyboard shortcuts. A control that was reached by Tab keeps the keys that work it. One that was
// reached by the pointer gives them up, so that the arrows steer again after a drop-down is used.

import type { Point } from "gridtrail";
import { useLayoutEffect } from "preact/hooks";

export const ARROWS: Record<string, Point> = {
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
};

const TEXT_FIELDS = "textarea:read-write, [type=text], dialog *";

let isPointing = false;
addEventListener("pointerdown", () => (isPointing = true), { capture: true });
addEventListener("keydown", ({ key }) => (isPointing &&= key !== "Tab"), { capture: true });

/** For a control that has done its job. */
export function letGo(control: HTMLElement): void {
  if (isPointing) control.blur();
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches(`${TEXT_FIELDS}, [type=number]`);
}

function keeps(control: Element, name: string): boolean {
  const isArrow = name.includes("arrow");
  if (control.matches(TEXT_FIELDS)) return true;
  if (control.matches("[type=number]")) {
    return /arrow(up|down)/.test(name) ? !isPointing : !/^[a-z ]$/.test(name);
  }
  if (isPointing || name.startsWith("ctrl+")) return false;
  return (
    control.matches("select, textarea") ||
    (isArrow && control.matches("[type=range], [type=radio]")) ||
    ([" ", "enter"].includes(name) && control.matches("button, input, summary"))
  );
}

/** Binds names such as `w`, `shift+arrowup` and `ctrl+shift+z`, where `ctrl` is ⌘ too. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const [control, key] = [event.target as HTMLElement, event.key.toLowerCase()];
      const ctrl = event.ctrlKey || event.metaKey ? "ctrl+" : "";
      // Shift is also how some keyboards reach + and the like.
      const names = [...(event.shiftKey ? [`${ctrl}shift+${key}`] : []), ctrl + key];
      const name = names.find((each) => Object.hasOwn(actions, each));
      if (!name || event.altKey || event.defaultPrevented || keeps(control, name)) return;
      event.preventDefault();
      if (control.matches("input, select")) letGo(control);
      actions[name]?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [actions]);
}
