"""Cost surfaces, routes and distances against scikit-image, and replanning against pyastar2d.

    pip install ./bindings/python matplotlib pyastar2d scikit-image
    python bindings/python/benches/rasters.py [surface] [large] [matrix] [replan]

The costs come from the slopes of the elevation model that matplotlib ships. Times are the CPU
seconds of the whole process, which uses one thread at a time. Every answer is checked.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

import numpy as np
import pyastar2d
from matplotlib.cbook import get_sample_data
from numpy.typing import NDArray
from scipy import ndimage
from skimage.graph import MCP_Geometric

from gridtrail import Maze

GIS: dict[str, Any] = {"diagonals": "always", "step_cost": "mean"}
ROUNDS = 3
TOLERANCE = 1e-6
Answer = TypeVar("Answer")


def slopes(side: int) -> NDArray[np.float32]:
    """1 on level ground, and 10 more for each metre of rise in a metre."""
    model: Any = get_sample_data("jacksboro_fault_dem.npz")
    costs = 1 + 10 * np.hypot(*np.gradient(model["elevation"].astype(float), 92, 74))
    zoom = np.divide(side, costs.shape)
    resampled: NDArray[np.float32] = ndimage.zoom(costs, zoom, np.float32, order=1, mode="nearest")
    return resampled


def timed(work: Callable[[], Answer], rounds: int = ROUNDS) -> tuple[float, Answer]:
    """The quickest round's seconds, and the answer."""
    seconds = []
    for _ in range(rounds):
        began = time.process_time()
        answer = work()
        seconds.append(time.process_time() - began)
    return min(seconds), answer


def row(work: str, peer: float, ours: float) -> None:
    print(f"| {work} | {peer:.4g} s | {ours:.4g} s | {peer / ours:.1f}\N{MULTIPLICATION SIGN} |")


def surface() -> None:
    costs, start, end = slopes(2048), (0, 0), (2047, 2047)
    peer, want = timed(lambda: MCP_Geometric(costs).find_costs([start])[0], 1)
    ours, got = timed(lambda: Maze(costs=costs).field(outward_from=start, **GIS).distances)
    np.testing.assert_allclose(got, want, TOLERANCE)
    row("A surface of 2048 by 2048", peer, ours)

    def trace() -> float:
        graph = MCP_Geometric(costs)
        distances = graph.find_costs([start], [end])[0]
        graph.traceback(end)
        return float(distances[end])

    peer, cost = timed(trace, 1)
    ours, route = timed(lambda: Maze(costs=costs).route(start, end, **GIS))
    assert route is not None
    np.testing.assert_allclose(route.cost, cost, TOLERANCE)
    row("A route from corner to corner", peer, ours)


def each_cell(side: int) -> tuple[float, float]:
    """A surface's seconds and peak bytes for each cell, the caller's float32 array included."""
    unit = 1 if sys.platform == "darwin" else 1024
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    costs = slopes(side)
    seconds, got = timed(lambda: Maze(costs=costs).field(outward_from=(0, 0), **GIS).distances, 1)
    peak = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * unit
    # scikit-image has no room for this. Each distance must be the least that a move offers.
    for top in range(0, side - 2, 256):
        near, ground = got[top : top + 258], costs[top : top + 258].astype(float)
        least = np.full_like(near[1:-1, 1:-1], np.inf)
        for dy, dx in set(np.ndindex(3, 3)) - {(1, 1)}:
            other = np.s_[dy : len(near) - 2 + dy, dx : side - 2 + dx]
            move = np.hypot(dy - 1, dx - 1) * (ground[other] + ground[1:-1, 1:-1]) / 2
            np.minimum(least, near[other] + move, out=least)
        assert np.allclose(near[1:-1, 1:-1], least, 1e-10)
    return seconds / costs.size, peak / costs.size


def large() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        (small, _), (seconds, peak) = fresh.map(each_cell, [2048, 10_000])
    times = f"{seconds * 1e9:.0f} ns a cell, {seconds / small:.2f} times that at 2048"
    print(f"| A surface of 10,000 by 10,000 | | {times} | {peak:.1f} bytes a cell |")


def matrix() -> None:
    costs, points = slopes(400), np.random.default_rng(0).integers(0, 400, (200, 2))

    def one_by_one() -> NDArray[np.float64]:
        graph = MCP_Geometric(costs)
        return np.array([graph.find_costs([at], points)[0][tuple(points.T)] for at in points])

    peer, want = timed(one_by_one, 1)
    ours, got = timed(lambda: Maze(costs=costs).distances(points, points, **GIS))
    np.testing.assert_allclose(got, want, TOLERANCE)
    row("Distances between 200 points on 400 by 400", peer, ours)


def costmaps(count: int) -> list[NDArray[np.float32]]:
    """Rooms with a cost near their walls, as in ROS, where each map has 2,000 cells changed."""
    walls, chance = (
        Maze.generate(1025, 1025, style="rooms", spacing=63).walls,
        np.random.default_rng(0),
    )
    near = np.round(1 + 20 * np.exp(-ndimage.distance_transform_edt(~walls) / 3))
    maps = [np.where(walls, np.inf, near).astype(np.float32)]
    for _ in range(count):
        maps.append(maps[-1].copy())
        cells = chance.choice(np.flatnonzero(~walls), 2000, replace=False)
        maps[-1].flat[cells] = (maps[-1].flat[cells] + chance.integers(0, 99, 2000)) % 100 + 1
    return maps


def replan() -> None:
    first, *maps = costmaps(40)
    ends = np.random.default_rng(1).choice(np.argwhere(np.isfinite(first)), (len(maps), 2))
    pairs = zip(maps, ends.tolist(), strict=True)
    ticks = [(costs, tuple(start), tuple(end)) for costs, (start, end) in pairs]
    peer, paths = timed(lambda: [pyastar2d.astar_path(*tick) for tick in ticks])
    want = [
        costs[tuple(path[1:].T)].sum(dtype=float) for costs, path in zip(maps, paths, strict=True)
    ]
    for is_prepared in (False, True):
        maze = Maze(costs=first)
        if is_prepared:
            maze.prepare()

        def update_and_route(maze: Maze = maze) -> list[float]:
            found = []
            for costs, start, end in ticks:
                maze.update(costs=costs)
                route = maze.route(start, end)
                found.append(route.cost if route else np.inf)
            return found

        ours, got = timed(update_and_route, 1)
        np.testing.assert_allclose(got, want, TOLERANCE)
        row(f"Replanning{', prepared' * is_prepared}", peer / len(ticks), ours / len(ticks))


if __name__ == "__main__":
    benches = {bench.__name__: bench for bench in (surface, large, matrix, replan)}
    print("| Work | Peer | Gridtrail | |\n|---|--:|--:|--:|")
    for name in sys.argv[1:] or benches:
        benches[name]()
