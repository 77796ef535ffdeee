import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Maze } from "gridtrail";
import {
  cellAt,
  centerOf,
  readMap,
  routeToGeoJson,
  writeMap,
  writeRaster,
} from "gridtrail/formats";

import { at, bytesOf, chance } from "./helpers.js";

const GIS = { diagonals: "always", stepCost: "mean" };
const near = (got, wanted) =>
  assert.ok(got === wanted || Math.abs(got - wanted) <= 1e-6 * wanted, `${got}, ${wanted}`);

test("heights, a cell size, no data and free cells survive a copy and an update", () => {
  const given = new Maze({
    costs: [[0, 2, 255, NaN, 1]],
    heights: [[0, 6, 0, 0, NaN]],
    cellSize: { width: 30, height: 10 },
    nodata: 255,
    zero: "free",
  });
  for (const maze of [given, new Maze(given), new Maze(JSON.parse(JSON.stringify(given)))]) {
    assert.deepEqual([...maze.toMap().walls], [0, 0, 1, 1, 1]);
    near(maze.route(at(0, 0), at(1, 0), { ...GIS, climbCost: 2 }).cost, 42);
    assert.equal(maze.route(at(0, 0), at(1, 0), { maxClimb: 5 }), null);
    maze.setHeight(at(1, 0), 5);
    near(maze.route(at(0, 0), at(1, 0), { maxClimb: 5 }).cost, 60);
    maze.setHeight(at(1, 0), 6);
  }
  given.update({ costs: [[255, 0, 3, NaN, 1]] });
  assert.deepEqual([...given.toMap().walls], [1, 0, 0, 1, 1]);
});

test("a field's paths and nearest sources, and a matrix, agree with routes", () => {
  const below = chance(5);
  const costs = Array.from({ length: 40 * 25 }, () => below(9));
  const maze = new Maze({ costs, width: 40 });
  const points = Array.from({ length: 30 }, () => at(below(40), below(25)));
  const cost = (from, to) =>
    maze.isWall(from) || maze.isWall(to) ? Infinity : (maze.route(from, to, GIS)?.cost ?? Infinity);
  const matrix = maze.distances(points, points.slice(1), GIS);
  points.forEach((from, row) =>
    matrix[row].forEach((got, to) => near(got, cost(from, points[to + 1]))),
  );

  const sources = points.slice(0, 4);
  for (const way of ["toward", "outwardFrom"]) {
    const field = maze.field({ [way]: sources, ...GIS });
    [...field.reached].forEach((cell, row) => {
      const source = sources[field.nearestSources[row]];
      const path = field.path(cell);
      assert.equal(field.nearest(cell), field.nearestSources[row]);
      assert.deepEqual([path[0], path.at(-1)], way === "toward" ? [cell, source] : [source, cell]);
      if (row % 50 === 0) near(field.distances[row], cost(source, cell));
    });
    const wall = at(costs.indexOf(0) % 40, Math.floor(costs.indexOf(0) / 40));
    assert.deepEqual([field.path(wall), field.nearest(wall)], [null, null]);
  }
});

test("sources come from a mask or from starting values", () => {
  const maze = new Maze({ width: 4, height: 1 });
  assert.deepEqual(
    [...maze.field({ toward: { mask: [1, 0, 0, 1] } }).nearestSources],
    [0, 0, 1, 1],
  );
  const field = maze.field({ outwardFrom: { values: [[-2, NaN, Infinity, 0.5]] } });
  assert.deepEqual([...field.distances], [-2, -1, 0, 0.5]);
  assert.throws(() => maze.field({ toward: { mask: [[1, 0]] } }), /2 × 1, but the map is 4 × 1/);
});

test("a raster is read, placed, and written back in the same place", () => {
  const file = bytesOf("samples/hills.tif");
  const { map, placement, kind } = structuredClone(readMap(file, { heights: file }));
  assert.deepEqual([kind, placement.crs, map.cellSize.width], ["geotiff", "EPSG:32616", 30]);
  assert.deepEqual(cellAt(placement, 500070, 4099990), at(2, 0));
  assert.deepEqual(centerOf(placement, at(2, 0)), [500075, 4099985]);
  assert.deepEqual([placement.resolution, placement.origin], [30, [500000, 4097000, 0]]);
  const [maze, crowd] = [new Maze(map), Crowd.restore(structuredClone(new Crowd(map).save()))];
  for (const holder of [maze, JSON.parse(JSON.stringify(maze)), crowd]) {
    assert.deepEqual(readMap(writeMap(holder)).placement, placement);
  }
  const route = maze.route(at(0, 0), at(149, 99), { ...GIS, slope: "tobler" });
  const [line] = JSON.parse(routeToGeoJson(placement, route)).features;
  assert.deepEqual(
    [line.properties.cost, line.geometry.coordinates[0]],
    [route.cost, [500015, 4099985]],
  );

  const field = maze.field({ outwardFrom: at(0, 0), ...GIS, slope: "tobler" });
  for (const name of ["surface.tif", "surface.asc"]) {
    const written = writeRaster(name, field.toGrid(), map.width, placement);
    const again = readMap(file, {
      heights: written,
      costs: true,
      cellSize: { width: 2, height: 1 },
    });
    assert.deepEqual([again.map.walls, again.map.cellSize], [map.walls, { width: 2, height: 1 }]);
    near(again.map.heights.at(-1), route.cost);
  }
  assert.throws(() => readMap("1,2", { costs: true, heights: file }), /do not line up/);
});
