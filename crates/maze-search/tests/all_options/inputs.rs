//! Maps, queries and edits, drawn so that a failing case shrinks to a plain one.

use maze_search::{
    CellSize, Direction8, EdgeCost, Generator, HexLayout, Map, Maze, Offset, Point, Portal, Size,
    Style, Wrap, Zero,
};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const COSTS: &[f64] = &[1.0, 2.0, 3.0, 9.0, 1.0, 2.0, 1.7, 400.0, 0.3, 1e15, 1e-9, 0.0];
const HEIGHTS: &[f64] = &[0.0, 0.1, 0.25, 1.0, -0.5, 3.0, f64::NAN];
pub(crate) const AREAS: [u8; 4] = [0, 1, 2, 255];

/// Takes its coordinates modulo the size of whichever map it is put on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place(pub(crate) u8, pub(crate) u8);

impl Place {
    pub(crate) fn on(self, size: Size) -> Point {
        size.wrap(Point::new(self.0.into(), self.1.into()))
    }
}

pub(crate) fn place() -> impl Strategy<Value = Place> {
    any::<(u8, u8)>().prop_map(|(x, y)| Place(x, y))
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    /// A line of so many cells.
    Wall(Place, Direction8, u8, bool),
    Cost(Place, f64),
    Area(Place, u8),
    Height(Place, f64),
    /// With no cost, it takes one away.
    Edge {
        at: Place,
        side: Direction8,
        cost: Option<[f64; 2]>,
        is_one_way: bool,
    },
    ThinWall {
        at: Place,
        side: Direction8,
        is_wall: bool,
        is_one_way: bool,
    },
    Portal {
        ends: [Place; 2],
        cost: f64,
        is_one_way: bool,
    },
    /// Straight up, if there is a floor above.
    Stairs(Place, f64),
    RemovePortals,
}

impl Edit {
    /// An edit that the maze refuses, such as a thin wall across a diagonal, is no edit.
    pub(crate) fn apply(self, maze: &mut Maze) {
        let size = maze.size();
        let _ = match self {
            Self::Wall(at, direction, length, is_wall) => {
                (0..length.into()).try_for_each(|along| {
                    maze.set_wall(at.on(size) + direction.offset() * along, is_wall)
                })
            }
            Self::Cost(at, cost) => maze.set_cost(at.on(size), cost),
            Self::Area(at, area) => maze.set_area(at.on(size), area),
            Self::Height(at, height) => maze.set_height(at.on(size), height),
            Self::Edge { at, side, cost, is_one_way } => {
                let listed =
                    maze.map().edges().nth(usize::from(at.0) % 4).filter(|_| cost.is_none());
                let (from, to) = listed
                    .map_or((at.on(size), size.wrap(at.on(size) + side)), |(from, to, _)| {
                        (from, to)
                    });
                match (
                    cost.map(|[scale, extra]| EdgeCost::new().with_scale(scale).with_extra(extra)),
                    is_one_way,
                ) {
                    (Some(cost), true) => maze.set_one_way_edge_cost(from, to, cost),
                    (Some(cost), false) => maze.set_edge_cost(from, to, cost),
                    (None, true) => maze.remove_one_way_edge_cost(from, to),
                    (None, false) => maze.remove_edge_cost(from, to),
                }
            }
            Self::ThinWall { at, side, is_wall, is_one_way } => {
                let set = if is_one_way { Maze::set_one_way_wall } else { Maze::set_thin_wall };
                let listed =
                    maze.map().thin_walls().nth(usize::from(at.0) % 4).filter(|_| !is_wall);
                let (from, to) = listed.unwrap_or((at.on(size), size.wrap(at.on(size) + side)));
                set(maze, from, to, is_wall)
            }
            Self::Portal { ends: [from, to], cost, is_one_way } => {
                let portal = if is_one_way { Portal::one_way } else { Portal::two_way };
                maze.add_portal(portal(from.on(size), to.on(size)).with_cost(cost))
            }
            Self::Stairs(at, cost) => {
                let (foot, up) =
                    (at.on(size), Offset::new(maze.map().floor_size().width().into(), 0));
                maze.add_portal(Portal::two_way(foot, foot + up).with_cost(cost))
            }
            Self::RemovePortals => (maze.map().portals().to_vec().iter()).try_for_each(|portal| {
                maze.remove_portal(portal.entrance(), portal.exit()).map(drop)
            }),
        };
    }
}

fn wall(longest: u8) -> impl Strategy<Value = Edit> {
    (place(), select(&Direction8::ALL[..]), 1..=longest, any::<bool>())
        .prop_map(|(at, direction, length, is_wall)| Edit::Wall(at, direction, length, is_wall))
}

fn cost() -> impl Strategy<Value = Edit> {
    (place(), select(COSTS)).prop_map(|(at, cost)| Edit::Cost(at, cost))
}

fn area() -> impl Strategy<Value = Edit> {
    (place(), select(&AREAS[..])).prop_map(|(at, area)| Edit::Area(at, area))
}

fn height() -> impl Strategy<Value = Edit> {
    (place(), select(HEIGHTS)).prop_map(|(at, height)| Edit::Height(at, height))
}

fn edge() -> impl Strategy<Value = Edit> {
    let cost = [select(&[1.0, 1.0, 0.5, 3.0, 0.013][..]), select(&[0.0, 2.0, 2.0, 0.37, 50.0][..])];
    (place(), select(&Direction8::ALL[..]), option::weighted(0.85, cost), weighted(0.3))
        .prop_map(|(at, side, cost, is_one_way)| Edit::Edge { at, side, cost, is_one_way })
}

fn thin_wall() -> impl Strategy<Value = Edit> {
    (place(), select(&Direction8::ALL[..]), weighted(0.7), weighted(0.2)).prop_map(
        |(at, side, is_wall, is_one_way)| Edit::ThinWall { at, side, is_wall, is_one_way },
    )
}

fn portal() -> impl Strategy<Value = Edit> {
    ([place(), place()], select(COSTS), any::<bool>())
        .prop_map(|(ends, cost, is_one_way)| Edit::Portal { ends, cost, is_one_way })
}

fn stairs() -> impl Strategy<Value = Edit> {
    (place(), select(COSTS)).prop_map(|(at, cost)| Edit::Stairs(at, cost))
}

/// Mostly none.
fn some(
    share: f64,
    edit: impl Strategy<Value = Edit>,
    most: usize,
) -> impl Strategy<Value = Vec<Edit>> {
    option::weighted(share, vec(edit, 1..=most)).prop_map(Option::unwrap_or_default)
}

#[derive(Clone, Copy, Debug)]
enum Walls {
    /// So many in a hundred.
    Noise(u32),
    Generated(Style, u32),
}

/// What every cell has beside its cost.
#[derive(Clone, Copy, Debug)]
struct Relief {
    has_areas: bool,
    has_heights: bool,
    zero: Zero,
    cell_size: Option<CellSize>,
}

#[derive(Clone, Debug)]
pub(crate) struct World {
    size: Size,
    walls: Walls,
    /// Every cell has one of the first so many of [`COSTS`].
    costs: usize,
    /// For the scatter of the walls and the costs.
    seed: u8,
    hex: Option<HexLayout>,
    wrap: Wrap,
    floors: u32,
    relief: Relief,
    edits: Vec<Edit>,
}

impl World {
    pub(crate) fn map(&self) -> Map {
        let mut chance = Pcg32::new(self.seed.into(), 1);
        let size = Size::new(self.size.width().div_ceil(self.floors), self.size.height()).unwrap();
        let mut map =
            Map::from_floors((0..self.floors).map(|_| self.floor(size, &mut chance))).unwrap();
        let _ = map.set_wrap(self.wrap);
        let mut maze = Maze::new(map);
        self.edits.iter().for_each(|edit| edit.apply(&mut maze));
        maze.into_map()
    }

    /// Hexagons of which half are free, so that many labels differ by rounding alone.
    pub(crate) fn free_hexagons() -> Self {
        Self {
            size: Size::new(74, 45).unwrap(),
            walls: Walls::Noise(10),
            costs: 2,
            seed: 9,
            hex: Some(HexLayout::OddR),
            wrap: Wrap::None,
            floors: 1,
            relief: Relief {
                has_areas: false,
                has_heights: false,
                zero: Zero::Free,
                cell_size: None,
            },
            edits: Vec::new(),
        }
    }

    fn floor(&self, size: Size, chance: &mut Pcg32) -> Map {
        let mut map = match (self.walls, Generator::new(size)) {
            (Walls::Noise(share), _) => Map::from_fn(size, |_| chance.next_u32() % 100 < share),
            (Walls::Generated(style, spacing), Ok(generator)) => {
                generator.style(style).spacing(spacing).seed(self.seed.into()).generate()
            }
            _ => Map::new(size),
        };
        map.clear_marks();
        map.set_zero(self.relief.zero);
        let mut below = |count: usize| chance.next_u32() as usize % count;
        for point in size.points() {
            // Where cells may be free, many are, so that they form regions.
            let is_free = self.relief.zero == Zero::Free && below(2) == 0;
            map.set_cost(point, if is_free { 0.0 } else { COSTS[below(self.costs)] }).unwrap();
            if self.relief.has_areas {
                map.set_area(point, AREAS[below(8).saturating_sub(4)]).unwrap();
            }
            if self.relief.has_heights {
                map.set_height(point, HEIGHTS[below(6).min(below(6))]).unwrap();
            }
        }
        map.set_hex(self.hex).unwrap();
        let _ = map.set_cell_size(self.relief.cell_size);
        map
    }
}

/// One side is often near a multiple of the cells that a scan, a word or a tile holds.
fn size() -> impl Strategy<Value = Size> {
    let long = (select(&[54, 62, 110, 126][..]), 0..5_u32).prop_map(|(near, more)| near + more);
    let sides = prop_oneof![12 => (1..16_u32, 1..12_u32), 3 => (long, 1..7_u32), 1 => (15..52_u32, 15..36_u32)];
    (sides, any::<bool>()).prop_map(|((width, height), is_tall)| {
        if is_tall { Size::new(height, width) } else { Size::new(width, height) }.unwrap()
    })
}

pub(crate) fn world() -> impl Strategy<Value = World> {
    let styles = select(&[Style::Perfect, Style::Braided, Style::Rooms][..]);
    let walls = prop_oneof![
        3 => select(&[0, 2, 10, 20, 30, 42][..]).prop_map(Walls::Noise),
        2 => (styles, select(&[1, 1, 2, 5][..])).prop_map(|(style, spacing)| Walls::Generated(style, spacing)),
    ];
    let costs = prop_oneof![2 => Just(1), 1 => 2..COSTS.len()];
    let wrap = option::weighted(0.15, select(&[Wrap::X, Wrap::Y, Wrap::Both][..]));
    let floors = prop_oneof![12 => Just(1), 1 => 2..4_u32];
    let shape = (option::weighted(0.12, select(&HexLayout::ALL[..])), wrap, floors);
    let edits = [
        some(0.4, wall(30).boxed(), 8),
        some(0.3, cost().boxed(), 8),
        some(0.12, thin_wall().boxed(), 40),
        some(0.15, portal().boxed(), 5),
        some(0.7, stairs().boxed(), 40),
        some(0.1, edge().boxed(), 80),
    ];
    (size(), walls, costs, any::<u8>(), shape, relief(), edits).prop_map(
        |(size, walls, costs, seed, (hex, wrap, floors), relief, edits)| World {
            size,
            walls,
            costs,
            seed,
            hex,
            wrap: wrap.unwrap_or(Wrap::None),
            floors,
            relief,
            edits: edits.concat(),
        },
    )
}

fn relief() -> impl Strategy<Value = Relief> {
    let cell_size = select(&[[2.0, 2.0], [0.9, 3.0], [74.0, 30.5]][..]);
    ([0.25, 0.15, 0.05].map(weighted), option::weighted(0.06, cell_size)).prop_map(
        |([has_areas, has_heights, is_free], cell_size)| Relief {
            has_areas,
            has_heights,
            zero: if is_free { Zero::Free } else { Zero::Wall },
            cell_size: cell_size.map(|[width, height]| CellSize { width, height }),
        },
    )
}

/// A map of several tiles each way, whose costs leave the work to those. A few have more portals in a
/// tile than a table holds.
pub(crate) fn terrain() -> impl Strategy<Value = World> {
    let costs = prop_oneof![2 => 2..=6_usize, 1 => 2..COSTS.len()];
    let portals = prop_oneof![10 => some(0.3, portal(), 12), 1 => some(0.9, portal(), 120)];
    (world(), 30..80_u32, 17..64_u32, costs, portals).prop_map(
        |(world, width, height, costs, portals)| {
            let (size, edits) =
                (Size::new(width, height).unwrap(), [world.edits, portals].concat());
            World { size, costs, edits, ..world }
        },
    )
}

/// Edits that each change many routes.
pub(crate) fn earthworks() -> impl Strategy<Value = Vec<Edit>> {
    vec(
        prop_oneof![20 => wall(20), 20 => cost(), 5 => thin_wall(), 5 => area(), 2 => edge(), 1 => height(), 1 => portal()],
        1..12,
    )
}

/// Small edits, of which most make a way cheaper, each with the ends of a route.
pub(crate) fn trickle() -> impl Strategy<Value = Vec<(Edit, [Place; 2])>> {
    let paving = place().prop_map(|at| Edit::Cost(at, 1.0));
    let edit = prop_oneof![20 => wall(1), 20 => paving, 4 => area(), 2 => thin_wall(), 1 => edge()];
    vec((edit, [place(), place()]), 1..150)
}

/// A place, and whether to stay there if it is blocked and not move on to an open cell.
pub(crate) type Stop = (Place, bool);

fn stop() -> impl Strategy<Value = Stop> {
    (place(), weighted(0.15))
}

#[derive(Clone, Debug)]
pub(crate) struct RouteAsk {
    pub(crate) start: Stop,
    pub(crate) via: Vec<Stop>,
    pub(crate) ends: Vec<Stop>,
    pub(crate) closest: bool,
    pub(crate) leaves: bool,
    pub(crate) enters: bool,
    pub(crate) stops_beside: bool,
    pub(crate) straight: bool,
    pub(crate) all_best: bool,
    pub(crate) allows_no_goal: bool,
    pub(crate) within: Option<u32>,
    pub(crate) max_cost: Option<u32>,
}

fn route() -> impl Strategy<Value = RouteAsk> {
    let via = prop_oneof![4 => Just(Vec::new()), 1 => vec(stop(), 1..4)];
    let ends = prop_oneof![20 => vec(stop(), 1), 6 => vec(stop(), 2..4), 1 => vec(stop(), 4..30)];
    let flags = [0.3, 0.3, 0.12, 0.12, 0.07, 0.1, 0.3].map(weighted);
    let within = option::weighted(0.1, prop_oneof![3 => 0..4_u32, 2 => 4..40_u32]);
    (stop(), via, ends, flags, within, option::weighted(0.1, 0..40_u32)).prop_map(
        |(
            start,
            via,
            ends,
            [closest, leaves, enters, stops_beside, straight, all_best, allows_no_goal],
            within,
            max_cost,
        )| {
            RouteAsk {
                start,
                via,
                ends,
                closest,
                leaves,
                enters,
                stops_beside,
                straight,
                all_best,
                allows_no_goal,
                within,
                max_cost,
            }
        },
    )
}

#[derive(Clone, Debug)]
pub(crate) struct FieldAsk {
    pub(crate) sources: Vec<(Stop, f64)>,
    pub(crate) is_toward: bool,
    pub(crate) blocked_sources: bool,
    pub(crate) allows_no_goal: bool,
    pub(crate) range: Option<f64>,
}

fn field() -> impl Strategy<Value = FieldAsk> {
    let sources = vec((stop(), select(&[0.0, 0.0, 0.0, 2.0, -3.5][..])), 1..4);
    let range = option::weighted(0.3, select(&[0.0001, 6.0005, 30.0005][..]));
    (sources, any::<bool>(), [0.3, 0.3].map(weighted), range).prop_map(
        |(sources, is_toward, [blocked_sources, allows_no_goal], range)| FieldAsk {
            sources,
            is_toward,
            blocked_sources,
            allows_no_goal,
            range,
        },
    )
}

/// The edits are made one by one while the route is searched for again, a budget at a time.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub(crate) is_second_agent: bool,
    pub(crate) route: RouteAsk,
    pub(crate) field: Option<FieldAsk>,
    pub(crate) budget: u64,
    pub(crate) tolerates_edits: bool,
    pub(crate) edits: Vec<Edit>,
}

pub(crate) fn round() -> impl Strategy<Value = Round> {
    let edit = prop_oneof![60 => wall(2), 10 => cost(), 5 => area(), 4 => thin_wall(), 2 => edge(), 1 => height(), 1 => portal(), 1 => Just(Edit::RemovePortals)];
    (
        weighted(0.25),
        route(),
        option::weighted(0.2, field()),
        (1..40_u64, weighted(0.2)),
        vec(edit, 0..6),
    )
        .prop_map(|(is_second_agent, route, field, (budget, tolerates_edits), edits)| Round {
            is_second_agent,
            route,
            field,
            budget,
            tolerates_edits,
            edits,
        })
}

/// The cells of a square with this top-left corner.
pub(crate) fn square(corner: Point, side: u32) -> impl Iterator<Item = Point> + Clone {
    let side = i64::from(side);
    (0..side * side).map(move |at| corner + Offset::new(at % side, at / side))
}
