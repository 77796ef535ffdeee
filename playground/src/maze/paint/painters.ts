// The layers of a pane, each worked out again only when what it shows has changed.

import { computed } from "@preact/signals";
import type { Painter } from "../../stage/pen";
import { palette } from "../../ui/theme";
import { trialsOf } from "../model/trials";
import { findings, lattice, options, timeline, world } from "../state";
import { cursor, entrance, tool } from "../tools";
import { cellPainter } from "./cells";
import { drawCrowd, drawField, routePainter } from "./findings";
import {
  drawBorders,
  drawCosts,
  drawCursor,
  drawEnds,
  drawFloors,
  drawPortal,
  drawPortals,
} from "./marks";
import { groundTones, toneColors, washedTones } from "./tones";

const scene = computed(() => ({
  world: world.value,
  lattice: lattice.value,
  palette: palette.value,
}));
const ground = computed(() => groundTones(world.value));

function paneAt(place: number) {
  const finding = computed(() => findings.value[place]);
  const ramp = computed(() => finding.value?.wash?.ramp);
  const step = computed(() =>
    ramp.value ? Math.min(timeline.step.value, finding.value?.steps ?? 0) : 0,
  );
  const colors = computed(() => toneColors(palette.value, ramp.value));
  const cells = computed(() => {
    const found = finding.value;
    const tones = found ? washedTones(ground.value, found, step.value) : ground.value;
    return cellPainter(world.value, tones, colors.value);
  });
  const route = computed(() => {
    const found = finding.value?.search?.route;
    return found && routePainter(scene.value, found);
  });

  /** What a saved picture shows. */
  const picture = computed((): Painter => {
    const [now, found, { draw: drawCells, colorOf }] = [scene.value, finding.value, cells.value];
    const position = timeline.position.value;
    const drawRoute = found && position >= found.steps ? route.value : null;
    return (pen) => {
      drawCells(pen);
      if (found?.field) drawField(pen, now, found, Math.floor(position), colorOf);
      else drawCosts(pen, now, colorOf);
      drawBorders(pen, now);
      drawFloors(pen, now);
      drawRoute?.(pen);
      drawPortals(pen, now);
      if (found?.crowd) drawCrowd(pen, now, found.crowd, position);
      drawEnds(pen, now);
    };
  });

  const screen = computed((): Painter => {
    const [now, drawPicture, from] = [scene.value, picture.value, entrance.value];
    const cell = tool.value === "pan" ? null : cursor.value;
    return (pen) => {
      drawPicture(pen);
      if (from) drawPortal(pen, now, [from, cell ?? from], now.world.portals.length);
      else if (cell) drawCursor(pen, now, cell);
    };
  });
  return { finding, picture, screen };
}

const PANES = [paneAt(0), paneAt(1)];

export type MazePane = ReturnType<typeof paneAt>;
export const panes = computed(() => PANES.slice(0, trialsOf(world.value, options.value).length));
