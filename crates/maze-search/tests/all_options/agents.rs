//! Kinds of agent, and the overlays on their queries.

use std::f64::consts::SQRT_2;

use maze_search::{Diagonals, Direction8, Map, Movement, Overlay, Size, Slope, StepCost};
use proptest::bool::weighted;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::inputs::AREAS;

const NEVER: f64 = f64::INFINITY;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    pub(crate) diagonals: Diagonals,
    pub(crate) diagonal_cost: f64,
    pub(crate) turn_cost: f64,
    pub(crate) facing: Option<Direction8>,
    pub(crate) size: u32,
    pub(crate) clearance: f64,
    /// For each of [`AREAS`].
    pub(crate) area_costs: Option<[f64; 4]>,
    pub(crate) pays_mean: bool,
    pub(crate) climbing: Climbing,
    /// The seed of its overlay's scatter, and the cells in a hundred that it adds to.
    pub(crate) overlay: Option<(u8, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Climbing {
    pub(crate) is_tobler: bool,
    pub(crate) cost: f64,
    pub(crate) max_climb: f64,
    pub(crate) max_drop: f64,
}

impl Climbing {
    pub(crate) const FREE: Self =
        Self { is_tobler: false, cost: 0.0, max_climb: NEVER, max_drop: NEVER };
}

impl Agent {
    pub(crate) fn suited_to(mut self, map: &Map) -> Self {
        if map.cell_size().is_some() {
            self.diagonal_cost = SQRT_2;
        }
        if map.hex().is_some() {
            (self.diagonals, self.size) = (Diagonals::Never, 1);
            self.facing = self.facing.filter(|facing| facing.is_diagonal());
        }
        self
    }

    pub(crate) fn movement(self) -> Movement {
        let Climbing { is_tobler, cost, max_climb, max_drop } = self.climbing;
        let movement = Movement::from(self.diagonals)
            .diagonal_cost(self.diagonal_cost)
            .turn_cost(self.turn_cost)
            .agent_size(self.size)
            .clearance(self.clearance)
            .step_cost(if self.pays_mean { StepCost::Mean } else { StepCost::Entered })
            .slope(if is_tobler { Slope::Tobler } else { Slope::None })
            .climb_cost(cost)
            .max_climb(max_climb)
            .max_drop(max_drop);
        let areas = AREAS.into_iter().zip(self.area_costs.into_iter().flatten());
        let movement =
            areas.fold(movement, |movement, (area, cost)| movement.area_cost(area, cost));
        self.facing.map_or(movement, |facing| movement.facing(facing))
    }

    pub(crate) fn area_cost(self, area: u8) -> f64 {
        let at = AREAS.iter().position(|&known| known == area).unwrap();
        self.area_costs.map_or(1.0, |costs| costs[at])
    }

    pub(crate) fn overlay_on(self, size: Size) -> Overlay {
        let mut overlay = Overlay::new();
        let Some((seed, share)) = self.overlay else { return overlay };
        let mut chance = Pcg32::new(seed.into(), 2);
        for _ in 0..1 + size.area() as u32 * share / 100 {
            let point = size.point_at(chance.next_u32() as usize % size.area()).unwrap();
            overlay.set(point, [NEVER, 5.0, 1.0, 0.3][chance.next_u32() as usize % 4]).unwrap();
        }
        overlay
    }
}

fn rarely(usual: f64, others: &'static [f64]) -> impl Strategy<Value = f64> {
    option::weighted(0.22, select(others)).prop_map(move |other| other.unwrap_or(usual))
}

fn climbing() -> impl Strategy<Value = Climbing> {
    let limit = || select(&[NEVER, NEVER, 0.3, 1.0][..]);
    let climbing = (any::<bool>(), select(&[0.0, 2.0][..]), limit(), limit());
    option::weighted(0.3, climbing).prop_map(|climbing| {
        climbing.map_or(Climbing::FREE, |(is_tobler, cost, max_climb, max_drop)| Climbing {
            is_tobler,
            cost,
            max_climb,
            max_drop,
        })
    })
}

pub(crate) fn agent() -> impl Strategy<Value = Agent> {
    let costs = (rarely(SQRT_2, &[1.0, 1.0, 1.5, 2.0, 0.4, 2.5]), rarely(0.0, &[0.5, 0.001, 7.0]));
    let body = (rarely(1.0, &[2.0, 2.0, 3.0]), rarely(0.0, &[0.5, 0.9, 1.0, 1.5, 2.0]));
    let tables = [[1.0, 3.0, 0.5, NEVER], [1.0, 1.0, 1.0, NEVER], [2.0, 0.37, 9.0, 1.0]];
    let overlay = option::weighted(0.15, (any::<u8>(), select(&[0, 1, 15][..])));
    let ground =
        (option::weighted(0.2, select(tables.to_vec())), weighted(0.15), climbing(), overlay);
    (select(Diagonals::ALL), costs, option::of(select(&Direction8::ALL[..])), body, ground)
        .prop_map(
            |(
                diagonals,
                (diagonal_cost, turn_cost),
                facing,
                (size, clearance),
                (area_costs, pays_mean, climbing, overlay),
            )| Agent {
                diagonals,
                diagonal_cost,
                turn_cost,
                facing,
                size: size as u32,
                clearance,
                area_costs,
                pays_mean,
                climbing,
                overlay,
            },
        )
}
