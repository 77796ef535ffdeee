export type { Cells } from "./cells.js";
export { Crowd } from "./crowd.js";
export type { CrowdOptions, Move, SavedCrowd, Status, UnitOptions } from "./crowd.js";
export type { Field } from "./field.js";
export { Game, snakeGame } from "./game.js";
export type { Ending, GameOptions, GameResult, Step } from "./game.js";
export { generateMaze } from "./generate.js";
export type { GenerateOptions } from "./generate.js";
export type { Direction, Direction8, HexLayout, Point } from "./geometry.js";
export type { Grid } from "./grid.js";
export type {
  Edge,
  Floors,
  GridMap,
  MapOptions,
  MapSource,
  Placement,
  Portal,
  ThinWall,
} from "./map.js";
export { Maze } from "./maze.js";
export type { Preparation, SightOptions } from "./maze.js";
export { Overlay } from "./overlay.js";
export type { OverlayCell, OverlaySource } from "./overlay.js";
export type {
  Algorithm,
  Diagonals,
  FieldOptions,
  Movement,
  PrepareOptions,
  QueryOptions,
  RouteOptions,
  SearchOptions,
  Source,
  Sources,
} from "./query.js";
export { Rope, tailTrail, tailVisits } from "./rope.js";
export type { RopeOptions, Trail } from "./rope.js";
export type { Outcome, Route } from "./route.js";
export type { Search } from "./search.js";
export type { EdgeCosts, Where } from "./terrain.js";
