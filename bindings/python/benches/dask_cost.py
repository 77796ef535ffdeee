"""The CPU time of the Dask example, against the same work with no Dask.

    pip install ./bindings/python distributed
    PYTHONPATH=bindings/python/examples python bindings/python/benches/dask_cost.py

Each side prepares the maze and finds the same costs. Dask's side starts and stops its cluster too,
which runs in this process.
"""

import time

import numpy as np
from dask_routes import connect, costs_of, spread

from gridtrail import Maze

QUERIES = 200_000
CHUNK = 10_000


def main() -> None:
    alone, shared = (Maze.generate(511, 511, style="rooms", seed=1) for _ in range(2))
    queries = np.random.default_rng(0).choice(np.argwhere(~alone.walls), (QUERIES, 2))
    began = time.process_time()
    alone.prepare()
    expected = np.concatenate(
        [costs_of(alone, part) for part in np.split(queries, QUERIES // CHUNK)]
    )
    between = time.process_time()
    with connect() as client:
        costs = spread(client, shared, queries, CHUNK)
    plain, dask = between - began, time.process_time() - between
    assert np.array_equal(costs, expected), "the costs differ"
    print(f"no Dask {plain:.2f} s, Dask {dask:.2f} s: {dask / plain:.2f} times the CPU")


if __name__ == "__main__":
    main()
