import { Redo2, Undo2 } from "lucide-preact";
import { IconButton } from "./controls";
import type { History } from "./history";
import { useKeys } from "./keys";

/** `onStep` follows each undo and redo. */
export function Undo<T>({ history, onStep }: { history: History<T>; onStep?: () => void }) {
  const step = (way: "undo" | "redo") => () => {
    history[way]();
    onStep?.();
  };
  const [undo, redo] = [step("undo"), step("redo")];
  useKeys({ "ctrl+z": undo, "ctrl+shift+z": redo, "ctrl+y": redo });
  return (
    <div class="bar" role="group" aria-label="History">
      <IconButton
        label="Undo"
        icon={Undo2}
        shortcut="Ctrl+Z"
        disabled={!history.canUndo.value}
        onClick={undo}
      />
      <IconButton
        label="Redo"
        icon={Redo2}
        shortcut="Ctrl+Shift+Z"
        disabled={!history.canRedo.value}
        onClick={redo}
      />
    </div>
  );
}
