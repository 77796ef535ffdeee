"""Routes against pyastar2d, in four directions. Both must find the same costs.

    pip install ./bindings/python pyastar2d
    python bindings/python/benches/routes.py [MAP...]

A map is a Moving AI ``.map``, or a text of digits that are costs. Its queries come from the
scenario file beside it. With no map, it runs on generated ones, and then times one call at each
size from 32 by 32 up.
"""

import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any, TypeAlias

import numpy as np
import pyastar2d
from numpy.typing import NDArray

import gridtrail
from gridtrail import Maze

QUERIES = 100
ROUNDS = 3
SIDES = [32, 64, 128, 256, 512, 1024, 2048]
Cell: TypeAlias = tuple[int, ...]
Queries: TypeAlias = list[tuple[Cell, Cell]]
Ways: TypeAlias = dict[str, Callable[[Cell, Cell], Any]]
Tables: TypeAlias = dict[bool, list[tuple[str, dict[str, float]]]]
Weights: TypeAlias = NDArray[np.float32]


def mazes(paths: list[str]) -> Iterator[tuple[str, Maze, NDArray[np.int64]]]:
    for path in map(Path, paths):
        is_text = path.suffix == ".txt"
        scenarios = gridtrail.read_scenarios(path.with_suffix(".scen" if is_text else ".map.scen"))
        pairs = np.stack([scenarios.starts, scenarios.ends], axis=1)
        yield path.stem, Maze.read(path, costs=is_text), pairs
    for style in () if paths else ("perfect", "rooms", "blocks"):
        maze = Maze.generate(511, 511, style=style)
        yield style, maze, np.random.default_rng(0).choice(np.argwhere(~maze.walls), (QUERIES, 2))


def sized() -> Iterator[tuple[str, Maze, NDArray[np.int64]]]:
    for style in (None, "blocks", "rooms", "perfect"):
        for side in SIDES:
            maze = Maze(walls=np.zeros((side, side), bool))
            if style:
                # Rooms and corridors need an odd side.
                maze.update(walls=Maze.generate(side + 1, side + 1, style=style).walls[1:, 1:])
            count = min(QUERIES, 4 * SIDES[-1] // side)
            pairs = np.random.default_rng(0).choice(np.argwhere(~maze.walls), (count, 2))
            yield f"{style or 'open'} {side}\N{SUPERSCRIPT TWO}", maze, pairs


def weightings(maze: Maze) -> Iterator[tuple[bool, Weights]]:
    """The map as it is and, if it has no costs, with costs of 1 to 9 in blocks of 16 by 16."""
    costs = maze.costs.astype(np.float32)
    has_costs = bool((costs[~maze.walls] != 1).any())
    yield has_costs, costs
    if not has_costs:
        rows, cols = maze.shape
        blocks = np.random.default_rng(1).integers(1, 10, (rows // 16 + 1, cols // 16 + 1))
        yield True, costs * blocks.repeat(16, 0).repeat(16, 1)[:rows, :cols].astype(np.float32)


def one_call(weights: Weights, has_costs: bool) -> Ways:
    walls = np.isinf(weights)
    ways: Ways = {
        "pyastar2d": lambda start, end: pyastar2d.astar_path(weights, start, end),
        "one call, costs=": lambda start, end: gridtrail.route(start, end, costs=weights),
    }
    if not has_costs:
        ways["one call, walls="] = lambda start, end: gridtrail.route(start, end, walls=walls)
    return ways


def compare(ways: Ways, weights: Weights, queries: Queries) -> dict[str, float]:
    """Each way's mean CPU seconds a query, in the quickest of the rounds."""
    seconds = dict.fromkeys(ways, math.inf)
    for _ in range(ROUNDS):
        answers = []
        for name, way in ways.items():
            began = time.thread_time()
            routes = [way(start, end) for start, end in queries]
            seconds[name] = min(seconds[name], (time.thread_time() - began) / len(queries))
            paths = [getattr(route, "points", route) for route in routes]
            answers.append([weights[tuple(path[1:].T)].sum(dtype=float) for path in paths])
        assert all(costs == answers[0] for costs in answers), "the costs differ"
    return seconds


def measure(maps: Iterator[tuple[str, Maze, NDArray[np.int64]]], keeps: bool) -> Tables:
    tables: Tables = {False: [], True: []}
    for name, maze, pairs in maps:
        pairs = pairs[np.linspace(0, len(pairs) - 1, min(len(pairs), QUERIES)).astype(int)]
        queries = [(tuple(a), tuple(b)) for a, b in pairs.tolist() if maze.connected(a, b)]
        for has_costs, weights in weightings(maze):
            ways = one_call(weights, has_costs)
            if keeps:
                prepared = Maze(costs=weights)
                prepared.prepare()
                ways |= {"kept": Maze(costs=weights).route, "prepared": prepared.route}
            tables[has_costs].append((name, compare(ways, weights, queries)))
    return tables


def show(tables: Tables) -> None:
    for has_costs, table in tables.items():
        if not table:
            continue
        _, *ways = table[0][1]
        print(f"\n| {'With' if has_costs else 'No'} costs | pyastar2d |", " | ".join(ways), "|")
        print("|---|" + "--:|" * (len(ways) + 1))
        ratios = [[seconds["pyastar2d"] / seconds[way] for way in ways] for _, seconds in table]
        for (name, seconds), row in zip(table, ratios, strict=True):
            print(f"| {name} | {seconds['pyastar2d'] * 1e3:.3f} ms |", cells(row))
        print("| Geometric mean | |", cells(list(map(geometric_mean, zip(*ratios, strict=True)))))


def main() -> None:
    show(measure(mazes(sys.argv[1:]), keeps=True))
    if not sys.argv[1:]:
        show(measure(sized(), keeps=False))


def cells(ratios: list[float]) -> str:
    return " ".join(f"{ratio:.1f}\N{MULTIPLICATION SIGN} |" for ratio in ratios)


if __name__ == "__main__":
    main()
