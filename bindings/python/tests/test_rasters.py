"""Rasters, held against scikit-image's surfaces and against what GDAL reads and writes."""

import json
import math
import pickle
import warnings

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine, rowcol, xy
from skimage.graph import MCP_Geometric

import gridtrail
from gridtrail import Georeference, Maze

GIS = {"diagonals": "always", "step_cost": "mean"}
SHAPE = (37, 53)
NORTH_UP = Affine(30, 0, 500_000, 0, -20, 4_100_000)
DEGREES = Affine(1 / 1200, 0, -84.4, 0, -1 / 1200, 36.7)
TURNED = Affine(24, 12, 500_000, 18, -16, 4_100_000)
ALBERS = "+proj=aea +lat_1=29 +lat_2=45 +lon_0=-91 +datum=WGS84"
TILED = {"tiled": True, "blockxsize": 16, "blockysize": 16}


def land(seed, free=0.0):
    """Costs with inf for a wall, and some of the open cells."""
    chance = np.random.default_rng(seed)
    costs = chance.choice([0.5, 1, 2, 5, 40], SHAPE) * chance.uniform(1, 1.2, SHAPE)
    costs[chance.random(SHAPE) < free] = 0
    costs[chance.random(SHAPE) < 0.15] = np.inf
    return costs, chance.choice(np.argwhere(np.isfinite(costs)), 6, replace=False)


def surface(costs, sources, sampling=(1, 1), diagonals=True):
    graph = MCP_Geometric(costs, sampling=sampling, fully_connected=diagonals)
    return graph.find_costs(sources)[0]


def cost_of(path, costs, sampling):
    grounds, steps = costs[tuple(path.T)], np.diff(path, axis=0)
    assert (np.abs(steps).max(axis=1) == 1).all()
    return (np.hypot(*(steps * sampling).T) * (grounds[1:] + grounds[:-1]) / 2).sum()


def write(path, cells, after=None, **profile):
    profile = {"crs": "EPSG:32616", "transform": NORTH_UP, "dtype": cells.dtype} | profile
    with rasterio.open(path, "w", height=SHAPE[0], width=SHAPE[1], count=1, **profile) as file:
        file.write(cells, 1)
        if after:
            after(file)
    return path


@pytest.mark.parametrize("seed", range(8))
def test_surfaces_routes_and_paths_are_scikit_images(seed):
    (costs, points), sampling = land(seed, free=seed % 2 / 4), [(1, 1), (92, 74)][seed // 2 % 2]
    movement = GIS if seed < 6 else {"step_cost": "mean"}
    maze = Maze(costs=costs, cell_size=sampling, zero="free")
    each = np.array([surface(costs, [point], sampling, seed < 6) for point in points])
    for way, end in [("outward_from", 0), ("toward", -1)]:
        field = maze.field(**{way: points}, **movement)
        np.testing.assert_allclose(field.distances, each.min(axis=0), rtol=1e-9)
        reached = np.isfinite(field.distances)
        assert np.array_equal(field.nearest >= 0, reached)
        by_nearest = np.take_along_axis(each, field.nearest[None], axis=0)[0]
        np.testing.assert_allclose(by_nearest[reached], field.distances[reached], rtol=1e-9)
        for cell in map(tuple, np.argwhere(reached)[::97]):
            path = field.path(cell)
            assert (*path[end], *path[-1 - end]) == (*points[field.nearest[cell]], *cell)
            assert cost_of(path, costs, sampling) == pytest.approx(field.distances[cell])
    matrix = each[:, points[:, 0], points[:, 1]]
    np.testing.assert_allclose(maze.distances(points, points, **movement), matrix, rtol=1e-6)
    for _ in range(2):
        routes = maze.routes([points[0]] * len(points), points, **movement)
        assert [route.cost if route else math.inf for route in routes] == pytest.approx(matrix[0])
        maze.prepare(**movement)


def test_sources_may_be_a_mask_a_dict_or_starting_values():
    costs, points = land(0)
    maze, mask, values = Maze(costs=costs), np.zeros(SHAPE, bool), np.full(SHAPE, np.nan)
    mask[tuple(points.T)], values[tuple(points.T)] = True, np.arange(6) * 7 - 10
    in_rows = np.argwhere(mask)
    assert np.array_equal(maze.field(mask).nearest, maze.field(in_rows).nearest)
    want = np.min([surface(costs, [at]) + values[tuple(at)] for at in points], axis=0)
    by_dict = {tuple(at): values[tuple(at)] for at in in_rows}
    for sources in (values, np.ma.masked_invalid(values), by_dict):
        np.testing.assert_allclose(maze.field(sources, **GIS).distances, want, atol=1e-9)
    with pytest.raises(ValueError, match=r"shape \(53, 37\)"):
        maze.field(mask.T)


def test_distances_go_from_rows_to_columns_and_walls_are_infinite():
    maze = Maze(costs=[[1, 2, 4, 0, 1]])
    got = maze.distances([(0, 0), (0, 2), (0, 3)], [(0, 2), (0, 0), (0, 3), (0, 4)])
    assert got.tolist() == [[6, 0, math.inf, math.inf], [0, 3, math.inf, math.inf], [math.inf] * 4]
    assert maze.distances([], [(0, 0)]).shape == (0, 1)
    with pytest.raises(IndexError, match=r"\(1, 0\)"):
        maze.distances([(0, 0)], [(1, 0)])


def test_every_kind_of_no_data_is_a_wall():
    row = np.array([[1, 255, 3]], np.uint8)
    for maze in [
        Maze(costs=row, nodata=255),
        Maze(costs=np.ma.masked_equal(row, 255)),
        Maze(costs=[[1, np.nan, 3]]),
        Maze(costs=np.float32([[1, 0.1, 3]]), nodata=0.1),
        Maze(costs=row, heights=[[255, -9999, 0]], nodata=-9999),
        Maze(heights=row, nodata=255),
        Maze(heights=np.ma.masked_equal(row, 255)),
    ]:
        assert maze.walls.tolist() == [[False, True, False]]
    maze = pickle.loads(pickle.dumps(Maze(costs=row, heights=[[255, 0, np.nan]], nodata=255)))
    maze.update(costs=[[255, 2, 3]])
    assert maze.walls.tolist() == [[True, False, True]]


def test_heights_slow_a_walker_and_stop_one_at_a_cliff():
    terrain = {"heights": [[0, 6, 26]], "cell_size": (10, 30)}
    maze, tobler = Maze(**terrain), lambda slope: 30 * math.exp(3.5 * (abs(slope + 0.05) - 0.05))
    assert (maze.cell_size, maze.heights.tolist()) == ((10, 30), [[0, 6, 26]])
    assert maze.route((0, 0), (0, 1), slope="tobler").cost == pytest.approx(tobler(0.2))
    assert maze.route((0, 1), (0, 0), slope="tobler").cost == pytest.approx(tobler(-0.2))
    assert gridtrail.route((0, 0), (0, 2), **terrain, climb_cost=2).cost == pytest.approx(112)
    assert maze.route((0, 0), (0, 2), max_climb=19) is None
    assert maze.route((0, 2), (0, 0), max_climb=0, max_drop=20).cost == pytest.approx(60)


def test_long_work_reports_progress_and_stops_when_told():
    maze, shares = Maze(costs=np.random.default_rng(0).uniform(1, 9, (300, 300))), []
    maze.field((0, 0), progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        maze.distances(np.argwhere(maze.costs > 8), [(0, 0)] * 999, progress=lambda _: 1 / 0)


def test_a_large_field_gives_its_distances_away_and_still_answers():
    maze = Maze(costs=np.full((1025, 1024), 2))
    field = maze.field((0, 0))
    distances = field.distances
    distances[0, 1] = -1
    assert (field.path((0, 2)).tolist(), field.nearest.max()) == ([[0, 2], [0, 1], [0, 0]], 0)
    assert (field.toward[0, 5].tolist(), field.away[1024, 5].tolist()) == ([0, -1], [0, 1])
    maze.set_wall((0, 1))
    field.repair()
    assert (distances[0, 2], field.distances[0, 2]) == (4, 8)


@pytest.mark.parametrize("compress", ["none", "lzw", "deflate", "packbits", "zstd"])
@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"])
def test_a_geotiff_reads_as_gdal_reads_it(tmp_path, dtype, compress):
    chance = np.random.default_rng(list((dtype + compress).encode()))
    cells = chance.integers(0, 102, SHAPE).astype(dtype)
    cells[:16, :16] = 101
    layout = TILED | {"sparse_ok": True} if chance.random() < 0.5 else {"blockysize": 5}
    layout |= {
        "bigtiff": chance.choice(["yes", "no"]),
        "endianness": chance.choice(["big", "little"]),
    }
    if compress in ("lzw", "zstd"):
        layout["predictor"] = 3 if dtype[0] == "f" else 2
    path = write(tmp_path / "a.tif", cells, nodata=101, compress=compress, **layout)
    maze = Maze.read(path, costs=True)
    assert np.array_equal(maze.costs, np.where(cells == 101, np.inf, cells))
    assert (maze.cell_size, maze.placement.crs) == ((20, 30), "EPSG:32616")
    maze.save(tmp_path / "a.json")
    assert Maze.read(tmp_path / "a.json").placement == maze.placement


def test_lzw_tiles_may_reach_past_the_edge(tmp_path):
    for seed in range(40):
        cells = np.random.default_rng(seed).integers(1, 3 + seed**2, SHAPE).astype("u2")
        path = write(tmp_path / "a.tif", cells, compress="lzw", predictor=1 + seed % 2, **TILED)
        assert np.array_equal(Maze.read(path, costs=True).costs, cells)


@pytest.mark.parametrize("is_inside", [True, False])
def test_a_mask_and_a_world_file_count(tmp_path, is_inside):
    kept = np.isfinite(land(0)[0])
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_inside):
        plain = {} if is_inside else {"profile": "baseline", "tfw": "yes"}
        path = write(tmp_path / "a.tif", np.ones(SHAPE), lambda it: it.write_mask(kept), **plain)
    maze = Maze.read(path, costs=True)
    assert np.array_equal(maze.walls, ~kept)
    assert maze.placement.transform == NORTH_UP.to_gdal()


@pytest.mark.parametrize(
    ("read", "written", "crs", "transform"),
    [
        ("tif", "tif", "EPSG:32616", TURNED),
        ("tif", "tif", "EPSG:2274", NORTH_UP),
        ("tif", "tif", ALBERS, NORTH_UP),
        ("tif", "tif", "EPSG:4326", DEGREES),
        ("tif", "asc", "EPSG:32733", NORTH_UP),
        ("tif", "asc", None, NORTH_UP),
        ("asc", "asc", "EPSG:4269", DEGREES),
        ("asc", "tif", "EPSG:32616", NORTH_UP),
        ("asc", "tif", ALBERS, NORTH_UP),
    ],
)
def test_rasterio_finds_a_field_in_the_same_place(tmp_path, read, written, crs, transform):
    costs, points = land(1)
    cells = np.where(np.isinf(costs), -1, costs)
    source = write(tmp_path / f"in.{read}", cells, nodata=-1, crs=crs, transform=transform)
    maze = pickle.loads(pickle.dumps(Maze.read(source, costs=True)))
    # An .asc holds its cell size to twelve places.
    with rasterio.open(source) as file:
        transform = file.transform
    centers = np.transpose(xy(transform, *points.T))
    np.testing.assert_allclose(maze.placement.center_of(points), centers, rtol=1e-14)
    xs, ys = (centers + np.array([0.3 * transform.a, 0.3 * transform.d])).T
    assert np.array_equal(maze.placement.cell_at(xs, ys).T, rowcol(transform, xs, ys))
    field = maze.field(points, **GIS)
    field.save(tmp_path / f"out.{written}")
    with rasterio.open(source) as before, rasterio.open(tmp_path / f"out.{written}") as after:
        assert after.crs == before.crs
        assert after.transform.almost_equals(before.transform, 1e-9)
        np.testing.assert_allclose(after.read(1, masked=True).filled(np.inf), field.distances, 1e-6)


def test_an_array_is_placed_by_hand_and_written(tmp_path):
    costs, _ = land(2)
    wkt = rasterio.CRS.from_epsg(2274).to_wkt()
    place = Georeference(SHAPE, NORTH_UP, wkt)
    assert (place.crs, place.unit, place.cell_size) == ("EPSG:2274", "ft", (20, 30))
    gridtrail.write_raster(tmp_path / "a.npy", np.ma.masked_invalid(costs.T).T, place)
    assert np.array_equal(np.load(tmp_path / "a.npy"), costs)
    with pytest.raises(ValueError, match="raster's size"):
        gridtrail.write_raster(tmp_path / "a.npy", costs.T, place)
    assert np.array_equal(np.load(tmp_path / "a.npy"), costs)
    by_code = Georeference(SHAPE, NORTH_UP, "EPSG:2274", unit="ft")
    with pytest.warns(UserWarning, match=r"a \.tif keeps it"):
        gridtrail.write_raster(tmp_path / "a.asc", costs, by_code)
    line = json.loads(place.geojson([(0, 0), (0, 1)], 5))
    assert line["features"][0]["properties"] == {"cost": 5, "length_m": pytest.approx(9.144)}
    assert rasterio.CRS.from_user_input(line["crs"]["properties"]["name"]).to_epsg() == 2274


def test_heights_come_from_the_same_file_another_or_an_array(tmp_path):
    cells = np.arange(math.prod(SHAPE), dtype="i2").reshape(SHAPE) + 1
    path = write(tmp_path / "a.tif", cells)
    with warnings.catch_warnings(action="error"):
        alone = Maze.read(path, heights=path)
        assert (alone.costs.max(), alone.heights.max()) == (1, cells.max())
        assert np.array_equal(Maze.read(heights=path).heights, cells)
        for heights in (write(tmp_path / "b.asc", -cells), -cells):
            maze = Maze.read(path, costs=True, heights=heights, cell_size=(2, 3))
            assert np.array_equal(maze.heights, -maze.costs)
            assert maze.cell_size == (2, 3)
    with pytest.raises(TypeError, match="give a file"):
        Maze.read(heights=cells)
    with pytest.raises(ValueError, match="EPSG:32617"):
        Maze.read(path, costs=True, heights=write(tmp_path / "c.tif", cells, crs="EPSG:32617"))


def test_a_ros_map_takes_many_positions_at_once():
    place, cells = Maze.read("samples/office.yaml").placement, np.array([[0, 1], [2, 3], [1, 1]])
    centers = place.center_of(cells)
    assert list(map(tuple, centers)) == [place.center_of(cell) for cell in cells]
    assert np.array_equal(place.cell_at(*centers.T), cells)
