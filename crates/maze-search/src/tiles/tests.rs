//! Holds the step cost's form for tiles against its form for one move.

use alloc::vec::Vec;

use grid_core::{CellSize, EdgeCost, Grid, Map};
use grid_geometry::{Direction8, HexLayout, Size, Wrap};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::lanes::Number;
use super::scale::Scale;
use super::sweep::Sweeper;
use crate::space::tiling::SIDE;
use crate::space::{ConfigSpace, Flow, MazeGraph, Patch, Profile};
use crate::{Diagonals, Movement, Overlay, Slope, StepCost};

struct Chance(Pcg32);

impl Chance {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn rarely(&mut self) -> bool {
        self.below(4) == 0
    }
}

fn draw(chance: &mut Chance) -> (Map, Movement, Overlay) {
    let size = Size::new(1 + chance.below(40) as u32, 1 + chance.below(34) as u32).unwrap();
    let costs = Grid::from_fn(size, |_| chance.pick(&[0.0, 1.0, 1.0, 2.0, 0.3, 7.77, 1e15, 1e-9]));
    let (mut map, mut overlay) = (Map::from_costs(costs).unwrap(), Overlay::new());
    map.set_hex(chance.rarely().then(|| chance.pick(&HexLayout::ALL))).unwrap();
    let _ = map.set_wrap(chance.pick(&Wrap::ALL));
    let _ = map.set_cell_size(chance.rarely().then_some(CellSize { width: 0.7, height: 3.0 }));
    map.set_areas(Grid::from_fn(size, |_| chance.below(3) as u8)).unwrap();
    map.set_heights(Grid::from_fn(size, |_| chance.pick(&[0.0, 0.2, 0.3, 1.0]))).unwrap();
    let [has_edges, has_overlay] = [(); 2].map(|()| chance.rarely());
    for _ in 0..size.area() / 2 {
        let from = size.point_at(chance.below(size.area())).unwrap();
        let to = size.wrap(from + chance.pick(&Direction8::ALL));
        let edge = EdgeCost::new()
            .with_scale(chance.pick(&[0.5, 1.0]))
            .with_extra(chance.pick(&[0.0, 4.0]));
        let _ = has_edges.then(|| map.set_one_way_edge_cost(from, to, edge));
        let _ =
            has_overlay.then(|| overlay.set(from, chance.pick(&[0.0, 0.0, 2.5, f64::INFINITY])));
    }
    let mut movement = Movement::new()
        .area_cost(1, chance.pick(&[1.0, 0.5]))
        .step_cost(chance.pick(StepCost::ALL))
        .slope(if chance.rarely() { Slope::Tobler } else { Slope::None })
        .climb_cost(if chance.rarely() { 2.0 } else { 0.0 });
    if map.hex().is_none() {
        movement =
            movement.diagonals(chance.pick(Diagonals::ALL)).agent_size(chance.pick(&[1, 1, 2]));
    }
    (map, movement, overlay)
}

fn check<N: Number>(graph: &MazeGraph<'_>, scale: Scale, slack: f64) {
    let mut sweeper = Sweeper::<N>::default();
    let tiles = Vec::from_iter(0..graph.space.tiling.len() as u32);
    for (&tile, flow) in
        tiles.iter().flat_map(|tile| [(tile, Flow::Forward), (tile, Flow::Backward)])
    {
        sweeper.load(graph, tile, flow, scale);
        let (window, weights) = (graph.space.tiling.window(tile), &sweeper.weights);
        for (own, &toward) in
            window.locals().flat_map(|own| Direction8::ALL.iter().map(move |way| (own, way)))
        {
            let x = (usize::from(own) % SIDE).wrapping_add_signed(toward.offset().dx as isize);
            let y = (usize::from(own) / SIDE).wrapping_add_signed(toward.offset().dy as isize);
            if !window.holds(x, y) {
                continue;
            }
            let [here, there] = [own, (y * SIDE + x) as u8].map(|local| window.cell(local));
            let (from, way, to) = if flow == Flow::Backward {
                (here, toward, there)
            } else {
                (there, toward.opposite(), here)
            };
            let plain: f64 = match graph.moves_of(from).has(way) {
                true => N::weight(graph.move_cost(from, way, to) * scale.units).into(),
                false => N::INFINITE.into(),
            };
            let in_use = weights.planes[..weights.directions].get(toward as usize);
            let ours: f64 = in_use.map_or(N::INFINITE, |plane| plane[own]).into();
            assert!(
                ours == plain || (ours - plain).abs() <= plain * 1e-14 + slack,
                "{ours} is not {plain}"
            );
        }
    }
}

#[test]
fn every_weight_is_what_its_move_costs() {
    let mut chance = Chance(Pcg32::new(1, 1));
    for _ in 0..300 {
        let (map, movement, overlay) = draw(&mut chance);
        let space = ConfigSpace::new(&map, Profile::of(movement.agent()).unwrap()).unwrap();
        let (mut graph, mut patch) =
            (MazeGraph::new(&map, &space, movement.agent().gait, 0), Patch::default());
        patch.lay(&map, &space, Some(&overlay)).unwrap();
        graph.patch = Some(&patch);
        check::<f64>(&graph, Scale::EXACT, 0.0);
        // The two forms multiply in another order, so they may round to either side of a whole number.
        check::<u32>(&graph, Scale { units: 985.0 * 64.0, bias: 1.0 }, 1.0);
    }
}
