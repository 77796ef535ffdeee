import { BrickWall, CircleDot, Eraser, Flag, Hand, MapPin, Trees } from "lucide-preact";
import { Zoom } from "../stage/zoom";
import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { Undo } from "../ui/undo";
import { MAP_KEYS } from "./keyboard";
import { camera, history } from "./state";
import { pick, tool } from "./tools";

const TOOLS = [
  { name: "wall", label: "Wall", key: "w", icon: BrickWall },
  { name: "terrain", label: "Terrain", key: "t", icon: Trees },
  { name: "portal", label: "Portal", key: "p", icon: CircleDot },
  { name: "erase", label: "Erase", key: "x", icon: Eraser },
  { name: "start", label: "Start", key: "s", icon: MapPin },
  { name: "end", label: "End", key: "e", icon: Flag },
  { name: "pan", label: "Pan", key: "h", icon: Hand },
] as const;

const SHORTCUTS = {
  ...Object.fromEntries(TOOLS.map(({ name, key }) => [key, () => pick(name)])),
  ...MAP_KEYS,
};

export function Toolbar() {
  useKeys(SHORTCUTS);
  return (
    <div class="toolbar">
      <div class="bar" role="group" aria-label="Tools">
        {TOOLS.map(({ name, label, key, icon }) => (
          <IconButton
            key={name}
            {...{ label, icon }}
            text="wide"
            shortcut={key.toUpperCase()}
            pressed={tool.value === name}
            onClick={() => pick(name)}
          />
        ))}
      </div>
      <Undo history={history} />
      <Zoom camera={camera} />
    </div>
  );
}
