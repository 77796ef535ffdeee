export interface Movement {
  /** When a move may be diagonal: never (the default), or past no, one or two wall corners. */
  diagonals?: "never" | "no-corners" | "one-corner" | "always";
  /** What a diagonal move multiplies its cost by: √2 unless set. */
  diagonalCost?: number;
  /** Added at each change of heading; 0.001 gives the shortest route with the fewest turns. */
  turnCost?: number;
  /** The heading before the first move, which is otherwise no turn. */
  facing?: "up" | "down" | "left" | "right" | "up-left" | "down-right" | "up-right" | "down-left";
  /** The side of a square agent, whose point is its top-left cell: 1 unless set. */
  agentSize?: number;
  /** Keep more than this many cells from every wall's centre; on a ROS map, 0.2m is in metres. */
  clearance?: number | `${number}m`;
}
export interface Route {
  /** If no end can be reached, go as near as possible. */
  closest?: boolean;
  /** Let the start be blocked. */
  leaveBlockedStart?: boolean;
  /** Let the last move enter an end that is blocked. */
  enterBlockedEnd?: boolean;
  /** Stop one move short of an end. */
  stopBesideEnd?: boolean;
  /** Stop when any cell of the agent is within this many steps of an end, whatever is between. */
  within?: number;
  /** Take a route that would cost more than this for no route. */
  maxCost?: number;
  /** Of the cheapest routes, take the one nearest the line from start to end. */
  straight?: boolean;
  /** Also give every cell that is on any cheapest route. */
  allBest?: boolean;
  /** Also give the route as a few waypoints, joined by straight legs at any angle. */
  smooth?: boolean;
  /** The search; auto, the default, is the fastest that is sure to be shortest. */
  algorithm?: "auto" | "breadth-first" | "depth-first" | "linear" | "manhattan" | "a-star" | "jump-point";
  /** When a move may be diagonal: never (the default), or past no, one or two wall corners. */
  diagonals?: "never" | "no-corners" | "one-corner" | "always";
  /** What a diagonal move multiplies its cost by: √2 unless set. */
  diagonalCost?: number;
  /** Added at each change of heading; 0.001 gives the shortest route with the fewest turns. */
  turnCost?: number;
  /** The heading before the first move, which is otherwise no turn. */
  facing?: "up" | "down" | "left" | "right" | "up-left" | "down-right" | "up-right" | "down-left";
  /** The side of a square agent, whose point is its top-left cell: 1 unless set. */
  agentSize?: number;
  /** Keep more than this many cells from every wall's centre; on a ROS map, 0.2m is in metres. */
  clearance?: number | `${number}m`;
}
export interface Field {
  /** Leave out the cells that cost more than this. */
  range?: number;
  /** Count sources that are blocked. */
  blockedSources?: boolean;
  /** When a move may be diagonal: never (the default), or past no, one or two wall corners. */
  diagonals?: "never" | "no-corners" | "one-corner" | "always";
  /** What a diagonal move multiplies its cost by: √2 unless set. */
  diagonalCost?: number;
  /** Added at each change of heading; 0.001 gives the shortest route with the fewest turns. */
  turnCost?: number;
  /** The heading before the first move, which is otherwise no turn. */
  facing?: "up" | "down" | "left" | "right" | "up-left" | "down-right" | "up-right" | "down-left";
  /** The side of a square agent, whose point is its top-left cell: 1 unless set. */
  agentSize?: number;
  /** Keep more than this many cells from every wall's centre; on a ROS map, 0.2m is in metres. */
  clearance?: number | `${number}m`;
}
export interface Read {
  /** Read each number or grey as the cost of entering its cell; 0, negatives and inf are walls */
  costs?: boolean;
  /** The walls' symbols (X*), numbers or tile ids (255 or 2,-1) or words; all else is then open */
  wall?: string;
  /** The open cells, named as for wall; all else is then a wall */
  open?: string;
  /** Costs or walls by symbol, number or tile id, such as 'S=3,W=6,T=#'; implies costs */
  terrain?: string | readonly string[];
  /** The symbol, number, object or entity that marks the start, in place of S */
  startMark?: string;
  /** The symbol, number, object or entity that marks an end, in place of E, G and F */
  endMark?: string;
  /** Swap 0 and 1, or dark and light */
  invert?: boolean;
  /** Read every line and column as cells, and skip none as a title or as names */
  noHeader?: boolean;
  /** In a picture, a grey below N of 255 is a wall */
  threshold?: number;
  /** Whether a route may go round the outside of the maze */
  margin?: "auto" | "open" | "closed";
  /** A Tiled or LDtk layer that holds the walls; may be repeated */
  layer?: string | readonly string[];
  /** The level, in an LDtk project that has several */
  ldtkLevel?: string;
  /** What a ROS map's unknown cells are (walls, unless given) */
  unknown?: "wall" | "open";
  /** Let a ROS map's picture be anywhere under this folder, and not only under the YAML's */
  root?: string;
  /** The kind of file, where its content leaves a doubt */
  inputFormat?: "auto" | "text" | "table" | "array" | "moving-ai" | "picture" | "thin-wall" | "tiled" | "ldtk" | "ros" | "npy" | "classic";
}
