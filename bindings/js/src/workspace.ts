// The memory that searches and fields take, beside the mazes of one arena.
//
// Nothing tells a paused search or a field that was dropped from one that is kept, until finalizers
// run. So they share an allowance, and past it the one that was used longest ago is evicted: it
// copies out what it can still be asked, and frees the rest. If it is then used again, it is rebuilt,
// and the allowance grows to hold it. So the allowance follows what a program really keeps.

import type { Arena } from "./arena.js";
import { Engine } from "./engine.js";
import * as generated from "./generated/gridtrail_maze.js";
import type { Native } from "./generated/gridtrail_maze.js";
import type { Size } from "./geometry.js";
import type { Freeable, Handle } from "./handle.js";

const MOST_IDLE_SEARCHERS = 2;

/** @internal */
export const mazes = new Engine(generated);

/** @internal */
export type MazeHandle = Handle<typeof Native, Native.Maze>;

/** @internal A share of the allowance. */
export interface Lease<T extends Freeable = Freeable> {
  readonly object: T;
  readonly workspace: Workspace;
  /** The maze's. */
  readonly size: Size;
  /** Copies out what it needs, and ends the lease. */
  readonly evict: () => void;
}

/** About the most that a search or a field takes on a maze of this size. */
function bytesFor({ width, height }: Size): number {
  return 16 * (width * height + 1024);
}

const workspaces = new WeakMap<Arena, Workspace>();

/** @internal */
export class Workspace {
  readonly arena: Arena<typeof Native>;
  readonly #idle: Native.Searcher[] = [];
  /** From the one that was used longest ago. */
  readonly #leases = new Set<Lease>();
  /** What is left of the allowance. */
  #room: number;

  static of(arena: Arena<typeof Native>): Workspace {
    let workspace = workspaces.get(arena);
    if (!workspace) workspaces.set(arena, (workspace = new Workspace(arena)));
    return workspace;
  }

  private constructor(arena: Arena<typeof Native>) {
    [this.arena, this.#room] = [arena, arena.capacity];
  }

  /** A searcher keeps its memory from search to search, and from maze to maze. */
  takeSearcher(): Native.Searcher {
    return this.#idle.pop() ?? new this.arena.native.Searcher();
  }

  giveBack(searcher: Native.Searcher): void {
    if (this.#idle.length < MOST_IDLE_SEARCHERS) this.#idle.push(searcher);
    else this.arena.free(searcher);
  }

  withSearcher<T>(work: (searcher: Native.Searcher) => T): T {
    const searcher = this.takeSearcher();
    try {
      return work(searcher);
    } finally {
      this.giveBack(searcher);
    }
  }

  /** Begins a lease, or makes it the last to be evicted. */
  hold(lease: Lease): void {
    this.release(lease);
    this.#room -= bytesFor(lease.size);
    this.#leases.add(lease);
    for (const oldest of this.#leases) {
      if (this.#room >= 0 || oldest === lease) break;
      oldest.evict();
    }
  }

  release(lease: Lease): void {
    if (this.#leases.delete(lease)) this.#room += bytesFor(lease.size);
  }

  /** Takes in that something which was evicted is still in use. */
  widen(size: Size): void {
    this.#room += bytesFor(size);
  }
}
