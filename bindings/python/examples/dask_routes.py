"""Spreads a large batch of routes over a Dask cluster.

Run it as it is for a cluster on this machine, or give it a scheduler's address.
"""

import copy
import sys

import numpy as np
from distributed import Client
from numpy.typing import NDArray

from gridtrail import Maze


def prepared(maze: Maze) -> Maze:
    maze = copy.copy(maze)
    maze.prepare()
    return maze


def costs_of(maze: Maze, queries: NDArray[np.int64]) -> NDArray[np.float64]:
    # Dask already runs a task on each core.
    routes = maze.routes(queries[:, 0], queries[:, 1], jobs=1)
    # Dask sends an array as it is, and would look at each item of a list.
    return np.array([np.inf if route is None else route.cost for route in routes])


def spread(
    client: Client, maze: Maze, queries: NDArray[np.int64], chunk: int
) -> NDArray[np.float64]:
    """The cost of each of `queries`, which is an ``(n, 2, 2)`` array of starts and ends."""
    # The client needs no tables. One worker builds them, and any other does as the maze arrives.
    shared = client.submit(prepared, client.scatter(maze))
    chunks = [queries[first : first + chunk] for first in range(0, len(queries), chunk)]
    parts = [client.submit(costs_of, shared, part, pure=False) for part in chunks]
    return np.concatenate(client.gather(parts))


def connect(address: str | None = None) -> Client:
    # Searches release the interpreter lock, so give a machine one worker with a thread for each
    # core. Its threads share the tables, where each process would build its own.
    if address:
        return Client(address)
    return Client(processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None)


def main() -> None:
    maze = Maze.generate(511, 511, style="rooms", seed=1)
    queries = np.random.default_rng(0).choice(np.argwhere(~maze.walls), (200_000, 2))
    with connect(*sys.argv[1:]) as client:
        costs = spread(client, maze, queries, chunk=10_000)
    print(f"{len(costs)} routes, with a mean cost of {np.mean(costs):.1f}")


if __name__ == "__main__":
    main()
