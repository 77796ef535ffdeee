import { Bot, Pause, Play, RotateCcw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Pointing } from "../stage/gestures";
import { Pane } from "../stage/pane";
import { Zoom } from "../stage/zoom";
import { Button } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { Transport } from "../ui/transport";
import { figure } from "../ui/words";
import { painter } from "./painter";
import { Panel } from "./panel";
import {
  board,
  camera,
  isLoading,
  isOver,
  isPiloted,
  isRunning,
  restart,
  steer,
  timeline,
  togglePilot,
} from "./state";

const SWIPE_PIXELS = 20;

const STEERING = Object.fromEntries(
  (["up", "left", "down", "right"] as const).flatMap((way, i) =>
    [`arrow${way}`, "wasd".charAt(i)].map((key) => [key, () => steer(way)]),
  ),
);

/** One touch may swipe several times. */
const swipes: Pointing = {
  press: (from) => ({
    move(to) {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      if (Math.hypot(dx, dy) * camera.view.value.scale < SWIPE_PIXELS) return;
      if (Math.abs(dx) > Math.abs(dy)) steer(dx > 0 ? "right" : "left");
      else steer(dy > 0 ? "down" : "up");
      from = to;
    },
  }),
};

function toggleRunning(): void {
  isRunning.value = !isRunning.value;
}

function Toolbar() {
  useKeys({
    ...STEERING,
    r: restart,
    p: togglePilot,
    ...(!isOver.value && { " ": toggleRunning }),
  });
  return (
    <div class="toolbar">
      <div class="bar" role="group" aria-label="Game">
        {/* It stays when the game ends, so that a late click on Pause starts no new game. */}
        <Button
          label={isRunning.value ? "Pause" : "Play"}
          icon={isRunning.value ? Pause : Play}
          look="primary"
          text="wide"
          shortcut="Space"
          disabled={isOver.value}
          onClick={toggleRunning}
        />
        <Button label="New game" icon={RotateCcw} look="quiet" shortcut="R" onClick={restart} />
        <Button
          label="Pilot"
          icon={Bot}
          look="quiet"
          shortcut="P"
          pressed={isPiloted.value}
          disabled={isOver.value}
          onClick={togglePilot}
        />
      </div>
      <Zoom camera={camera} />
    </div>
  );
}

function Status() {
  const { completed, ended, isFull } = board.value;
  const ending = ended ?? (isFull ? "filled the board" : null);
  if (isLoading.value) return <>Reading the moves…</>;
  if (ending) {
    return (
      <>
        {`The snake ${ending}.`}
        <Button label="Play again" look="primary" onClick={restart} />
      </>
    );
  }
  if (isOver.value || isRunning.value) return null;
  return <>{completed > 0 ? "Paused." : "Press an arrow key, or swipe, to start."}</>;
}

function Board() {
  const { score, completed } = board.value;
  return (
    <Pane
      title={isOver.value ? "Replay" : isPiloted.value ? "The pilot steers" : "You steer"}
      figures={{ Score: figure(score), Moves: figure(completed) }}
      label="The snake's board. Arrow keys steer."
      pointing={swipes}
      {...{ camera, painter }}
    >
      <footer aria-live="polite">
        <Status />
      </footer>
    </Pane>
  );
}

export function SnakeTab() {
  useEffect(() => () => void (isRunning.value = false), []);
  return (
    <main>
      <div class="bench">
        <Toolbar />
        <div class="panes">
          <Board />
        </div>
        {isOver.value && <Transport timeline={timeline} />}
      </div>
      <Panel />
    </main>
  );
}
