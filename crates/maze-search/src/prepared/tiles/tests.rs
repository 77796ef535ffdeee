//! Holds the tiles against plain Dijkstra, on graphs with one-way moves and all kinds of cost.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::f64::consts::SQRT_2;

use grid_core::BitGrid;
use grid_geometry::{Bounds, Direction8, Point, Size};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::landmarks::leads_to;
use super::layout::{SIDE, SLOTS, ones};
use super::{Graph, State, TileSearch, Tiles};

struct World {
    size: Size,
    blocked: BitGrid,
    costs: Vec<f64>,
    /// The moves that each cell has if nothing is in the way.
    allowed: Vec<u8>,
    moves: Vec<u8>,
    diagonal_cost: f64,
}

impl World {
    fn open(width: u32, height: u32, allowed: u8, diagonal_cost: f64) -> Self {
        let size = Size::new(width, height).unwrap();
        let (costs, allowed) = (vec![1.0; size.area()], vec![allowed; size.area()]);
        let blocked = BitGrid::new(size);
        let mut world = Self { size, blocked, costs, allowed, moves: Vec::new(), diagonal_cost };
        world.find_moves();
        world
    }

    fn find_moves(&mut self) {
        let is_open = |point| self.size.contains(point) && !self.blocked.get(point);
        let moves = |(from, allowed): (Point, &u8)| {
            let open = (0..8).filter(|&way| is_open(from + Direction8::ALL[way].offset()));
            open.map(|way| 1 << way).sum::<u8>() & allowed
        };
        self.moves = self.size.points().zip(&self.allowed).map(moves).collect();
    }

    fn graph(&self) -> Graph<'_> {
        let Self { size, blocked, costs, moves, diagonal_cost, .. } = self;
        let (size, diagonal_cost) = (*size, *diagonal_cost);
        let cheapest = costs.iter().copied().fold(f64::MAX, f64::min);
        Graph { size, moves, blocked, costs: Some(costs), cheapest, diagonal_cost }
    }

    fn tiles(&self) -> Tiles {
        self.tiles_within(usize::MAX)
    }

    fn tiles_within(&self, budget: usize) -> Tiles {
        let mut tiles = Tiles::new(self.size, budget);
        tiles.complete(self.graph());
        tiles
    }

    fn point(&self, cell: u32) -> Point {
        Point::new((cell % self.size.width()).into(), (cell / self.size.width()).into())
    }

    fn edges(&self, from: u32) -> impl Iterator<Item = (u32, f64)> {
        (0..8).filter(move |way| self.moves[from as usize] >> way & 1 == 1).map(move |way| {
            let to = self.point(from) + Direction8::ALL[way].offset();
            let to = to.y as u32 * self.size.width() + to.x as u32;
            (to, self.costs[to as usize] * if way < 4 { 1.0 } else { self.diagonal_cost })
        })
    }

    fn dijkstra(&self, start: u32) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.size.area()];
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((bits, cell))) = queue.pop() {
            let distance = f64::from_bits(bits);
            if distances[cell as usize].is_infinite() {
                distances[cell as usize] = distance;
                let edges = self.edges(cell);
                queue.extend(edges.map(|(to, cost)| Reverse(((distance + cost).to_bits(), to))));
            }
        }
        distances
    }

    /// Asserts that the tiles give a legal and cheapest route if there is any, and returns its cells.
    fn check(
        &self,
        tiles: &Tiles,
        start: u32,
        goals: &[(u32, f64)],
        scratch: &mut TileSearch,
    ) -> Vec<u32> {
        let (distances, mut cells) = (self.dijkstra(start), vec![start]);
        let totals = goals.iter().map(|&(cell, extra)| distances[cell as usize] + extra);
        let least = totals.fold(f64::INFINITY, f64::min);
        let found = tiles.route(self.graph(), start, goals.iter().copied(), scratch, &mut cells);
        assert_eq!(found.is_some(), least.is_finite(), "from {start} to {goals:?}");
        let (goal, cost) = found.unwrap_or_default();
        let price = |pair: &[u32]| self.edges(pair[0]).find(|edge| edge.0 == pair[1]).unwrap().1;
        assert_eq!(cost, cells.windows(2).map(price).sum::<f64>());
        if found.is_some() {
            assert_eq!(cells.last(), Some(&goals[goal].0));
            assert!(cost + goals[goal].1 <= least * (1.0 + 1e-6), "{cost} against {least}");
        }
        cells
    }
}

fn is_narrow(tiles: &Tiles) -> bool {
    matches!(tiles.state, State::Narrow(_))
}

const PALETTES: [&[f64]; 8] = [
    &[1.0],
    &[1.0, 2.0, 3.0, 5.0, 9.0],
    &[0.1, 0.25, 1.5, 0.7_f32 as f64],
    &[3e-9, 6e-9, 9e-9],
    &[1.0, 1.0, 1.0, 1e15],
    &[0.371_829_3, 1.0, 2.918_273_6, 1.000_003],
    &[1e-300, 1e-20, 1.0, 1e15],
    &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 700.0],
];

#[test]
fn routes_are_cheapest_under_edits() {
    let (mut scratch, mut kinds) = (TileSearch::default(), [0; 2]);
    for seed in 0..120 {
        let mut random = Pcg32::new(seed, 0);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let [width, height] = [(); 2].map(|()| [1, 2, 16, 17, 31, 38, 46, 70][below(8)]);
        let diagonal_cost =
            [SQRT_2, SQRT_2, 1.0, 1.5, 2.0, 0.3, 1.234_567_89, 1e15, 1e-300][below(9)];
        let (allowed, mut palette) = ([0xF, 0xFF, 0xFF][below(3)], PALETTES[below(8)]);
        let (walls, one_ways) = ([0, 10, 35][below(3)], [0, 0, 20][below(3)]);
        let (mut world, mut tiles) =
            (World::open(width, height, allowed, diagonal_cost), None::<Tiles>);
        let area = world.size.area();
        for round in 0..6 {
            for edit in 0..if round == 0 { area } else { [1, 3, 40][below(3)] } {
                let cell = if round == 0 { edit } else { below(area) };
                let point = world.point(cell as u32);
                world.blocked.set(point, below(100) < walls);
                world.costs[cell] = palette[below(palette.len())];
                world.allowed[cell] =
                    if below(100) < one_ways { allowed & below(256) as u8 } else { allowed };
                tiles.iter_mut().for_each(|tiles| tiles.invalidate(Bounds::new(point, point)));
            }
            world.find_moves();
            let tiles = tiles.get_or_insert_with(|| world.tiles());
            tiles.repair(world.graph());
            // Tables that had to start afresh take a few repairs, and landmarks may take more.
            let is_ready = |tiles: &Tiles, scratch: &mut _| {
                tiles.route(world.graph(), 0, [(0, 0.0)].into_iter(), scratch, &mut Vec::new())
            };
            while is_ready(tiles, &mut scratch).is_none() && tiles.has_work_left() {
                tiles.repair(world.graph());
            }
            kinds[usize::from(is_narrow(tiles))] += 1;
            for goals in [1, 1, 1, 8, 60] {
                let goal = |_| {
                    let (cell, has_extra) = (below(area), goals > 1 && below(2) == 0);
                    let is_open = !world.blocked.get(world.point(cell as u32));
                    (cell as u32, if has_extra && is_open { world.costs[cell] } else { 0.0 })
                };
                let goals: Vec<_> = (0..goals).map(goal).collect();
                world.check(tiles, below(area) as u32, &goals, &mut scratch);
            }
            if below(8) == 0 {
                palette = PALETTES[below(8)];
            }
        }
    }
    assert!(kinds.iter().all(|&rounds| rounds > 100), "wide and narrow rounds: {kinds:?}");
}

#[test]
fn numbers_stay_narrow_until_a_cost_does_not_fit() {
    let (mut world, mut scratch) = (World::open(50, 20, 0xFF, SQRT_2), TileSearch::default());
    let (mut tiles, edited) = (world.tiles(), world.point(20));
    for (cost, fits) in [(0.5, true), (1.1, true), (1.0 / 3.0, true), (1e15, false)] {
        world.costs[20] = cost;
        tiles.invalidate(Bounds::new(edited, edited));
        tiles.complete(world.graph());
        assert_eq!(is_narrow(&tiles), fits, "{cost}");
        world.check(&tiles, 0, &[(49, 0.0)], &mut scratch);
    }
}

#[test]
fn routes_that_outgrow_narrow_numbers_get_wide_ones() {
    let mut world = World::open(3000, 1, 0xFF, SQRT_2);
    let mut tiles = world.tiles();
    assert!(is_narrow(&tiles));
    world.costs[1..].fill(1000.0);
    tiles.invalidate(world.size.bounds());
    tiles.complete(world.graph());
    assert!(!is_narrow(&tiles));
    world.check(&tiles, 0, &[(2999, 0.0)], &mut TileSearch::default());
}

#[test]
fn a_shortcut_is_taken_before_the_landmarks_have_caught_up() {
    let (mut world, mut scratch) = (World::open(200, 130, 0xFF, SQRT_2), TileSearch::default());
    (1..130).for_each(|y| world.blocked.set(Point::new(100, y), true));
    world.find_moves();
    let (mut tiles, door) = (world.tiles(), Point::new(100, 125));
    world.blocked.set(door, false);
    world.find_moves();
    tiles.invalidate(Bounds::new(door, door));
    let mut repairs = 0;
    while tiles.has_work_left() {
        tiles.repair(world.graph());
        repairs += 1;
        let route = world.check(&tiles, 120 * 200 + 30, &[(110 * 200 + 170, 0.0)], &mut scratch);
        assert!(route.contains(&(125 * 200 + 100)));
    }
    assert!((2..40).contains(&repairs), "{repairs} repairs");
}

#[test]
fn landmarks_in_use_stay_feasible_while_waves_are_under_way() {
    let (mut world, mut random) = (World::open(240, 200, 0xF, 2.0), Pcg32::new(1, 0));
    world.costs.fill(9.0);
    let mut tiles = world.tiles();
    for _ in 0..60 {
        for _ in 0..4 {
            let [x, y, length] = [240 - 30, 200 / 15, 30].map(|bound| random.next_u32() % bound);
            let (first, cost) = (y * 15 * 240 + x, [1.0, 9.0, 50.0][length as usize % 3]);
            world.costs[first as usize..=(first + length) as usize].fill(cost);
            tiles.invalidate(Bounds::new(world.point(first), world.point(first + length)));
        }
        tiles.repair(world.graph());
        let State::Narrow(tables) = &tiles.state else { panic!("the costs are small") };
        for landmark in tables.landmarks.usable() {
            for tile in tiles.layout.tiles() {
                let (clique, sides) = (&tables.overlay.cliques[tile], tiles.layout.sides(tile));
                let labels: [u32; SLOTS] = core::array::from_fn(|slot| {
                    tables.landmarks.sides[sides[slot / SIDE]][landmark].get(slot).get()
                });
                for to in ones(clique.open) {
                    for from in ones(clique.open) {
                        let [near, far] = if leads_to(landmark) { [to, from] } else { [from, to] };
                        let way = clique.row(to)[from / SIDE].get(from).get();
                        assert!(labels[far] <= labels[near] + way, "table {landmark}, tile {tile}");
                    }
                }
            }
        }
    }
}

#[test]
fn diagonals_that_cost_the_same_are_taken_only_where_needed() {
    for odd_cost in [1.0, 1e15] {
        let mut world = World::open(80, 50, 0xFF, 1.0);
        world.costs[0] = odd_cost;
        let (tiles, mut scratch) = (world.tiles(), TileSearch::default());
        for rise in [0, 7] {
            let route =
                world.check(&tiles, 20 * 80 + 2, &[((20 + rise) * 80 + 77, 0.0)], &mut scratch);
            assert_eq!(
                route.windows(2).filter(|pair| pair[1] != pair[0] + 1).count(),
                rise as usize
            );
        }
    }
}

#[test]
fn tables_keep_to_their_budget() {
    let mut world = World::open(64, 40, 0xFF, SQRT_2);
    let needed = world.tiles_within(0).memory().unwrap_err();
    let mut tiles = world.tiles_within(needed as usize);
    assert_eq!(tiles.memory(), Ok(needed));
    world.costs[0] = 1e15;
    tiles.invalidate(world.size.bounds());
    tiles.repair(world.graph());
    assert!(tiles.memory().unwrap_err() > needed);
}
