// The work of each of the page's tabs, and which tab is open.

import { signal } from "@preact/signals";
import { bytesOf } from "../maze/model/world";
import * as maze from "../maze/state";
import * as rope from "../rope/state";
import * as snake from "../snake/state";
import { counted } from "../ui/words";
import { Keeper } from "./keeper";
import type { Tab } from "./schema";

export const tab = signal<Tab>("maze");

export const keepers = {
  maze: new Keeper("maze", {
    work: maze.history.now,
    show: maze.show,
    titleOf: ({ origin, isEdited, world: { width, height } }) =>
      `${origin.name}${isEdited ? ", edited" : ""} (${width} × ${height})`,
    bytesOf: ({ world }) => bytesOf(world),
  }),
  snake: new Keeper("snake", {
    work: snake.work,
    show: snake.show,
    titleOf: ({ origin, match: { moves } }) =>
      moves && `${origin.name}, ${counted(moves.length, "move")}`,
    bytesOf: ({ match }) => match.moves.length,
  }),
  rope: new Keeper("rope", {
    work: rope.history.now,
    show: rope.show,
    titleOf: ({ origin, isEdited, commands }) =>
      commands && `${origin.name}${isEdited ? ", edited" : ""}`,
    bytesOf: ({ commands }) => commands.length,
  }),
};
