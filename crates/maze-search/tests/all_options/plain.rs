//! The rules of movement, written as plainly as they can be, and Dijkstra's search over them.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maze_search::{Diagonals, Direction8, HexLayout, Map, Offset, Overlay, Point, Rule, Size};

use crate::agents::{Agent, Climbing};
use crate::inputs::{Stop, square};

/// A cell's states are one for each heading, and this one for none.
const NO_HEADING: usize = 8;

/// A move that the map's shape and the corners allow, which may end on a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) to: usize,
    /// The change of coordinates and the heading, unless it is through a portal.
    pub(crate) step: Option<(Direction8, Direction8)>,
    pub(crate) cost: f64,
    /// Whether it is one of those by which the agent gets clear of walls.
    pub(crate) is_escape: bool,
}

/// A map as one agent meets it.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) map: Map,
    pub(crate) size: Size,
    pub(crate) agent: Agent,
    pub(crate) overlay: Overlay,
    pub(crate) fits: Vec<bool>,
    pub(crate) moves: Vec<Vec<Move>>,
    pub(crate) headings: usize,
}

impl Rules {
    pub(crate) fn new(map: &Map, agent: Agent) -> Self {
        let (size, headings) = (map.size(), if agent.turn_cost > 0.0 { 9 } else { 1 });
        let (overlay, fits, moves) = (agent.overlay_on(size), Vec::new(), Vec::new());
        let mut rules = Self { map: map.clone(), size, agent, overlay, fits, moves, headings };
        let is_clear = |point: Point| {
            let near =
                square(point + Offset::new(-2, -2), if agent.clearance > 0.0 { 5 } else { 0 });
            let is_near = |wall| {
                rules.share_a_floor(point, wall)
                    && rules.squared_gap(point, wall) <= agent.clearance * agent.clearance
            };
            !rules.is_wall(point)
                && !near
                    .map(|wall| rules.wrapped(wall))
                    .any(|wall| rules.is_wall(wall) && is_near(wall))
        };
        let clear: Vec<bool> = size.points().map(is_clear).collect();
        let is_clear = |part| size.index_of(rules.wrapped(part)).is_some_and(|cell| clear[cell]);
        rules.fits = size
            .points()
            .map(|point| square(point, agent.size).all(is_clear) && !rules.straddles(point))
            .collect();
        rules.moves = size.points().map(|point| rules.moves_from(point)).collect();
        rules
    }

    pub(crate) fn wrapped(&self, point: Point) -> Point {
        self.map.wrap().apply(self.size, point)
    }

    fn is_wall(&self, point: Point) -> bool {
        let is_barred =
            |area| self.agent.area_cost(area).max(self.overlay.get(point)).is_infinite();
        self.map.is_wall(point) || self.map.area(point).is_some_and(is_barred)
    }

    pub(crate) fn share_a_floor(&self, one: Point, other: Point) -> bool {
        self.map.floor_bounds(one) == self.map.floor_bounds(other)
    }

    /// The same, for an agent that may leave `start` though it is within the clearance of a wall.
    pub(crate) fn leaving(&self, start: Point) -> Self {
        let mut rules = self.clone();
        if self.fits(start) || self.agent.clearance < 1.0 {
            return rules;
        }
        let open = Self::new(&self.map, Agent { clearance: 0.0, ..self.agent });
        let walls = Vec::from_iter(self.size.points().filter(|&point| self.is_wall(point)));
        let measure_room = |cell| {
            let walls = walls.iter().filter(|&&wall| self.share_a_floor(wall, self.point(cell)));
            let body = square(self.point(cell), self.agent.size);
            least(
                walls.flat_map(|&wall| body.clone().map(move |part| self.gap_on_floor(part, wall))),
            )
        };
        let rooms = vec![OnceCell::new(); self.fits.len()];
        let room = |cell: usize| *rooms[cell].get_or_init(|| measure_room(cell));
        let onward = |cell: usize| {
            let (moves, own) = (open.moves[cell].iter().copied(), room(cell));
            let moves = moves.filter(|step| step.step.is_some() && open.fits[step.to]);
            Vec::from_iter(moves.filter(|step| self.fits[step.to] || room(step.to) >= own))
        };
        let mut rings = vec![vec![self.cell(start)]];
        while let Some(ring) = rings
            .last()
            .filter(|ring| !ring.is_empty() && ring.iter().all(|&cell| !self.fits[cell]))
        {
            let mut next =
                Vec::from_iter(ring.iter().flat_map(|&cell| onward(cell)).map(|step| step.to));
            next.sort_unstable();
            next.dedup();
            next.retain(|cell| rings.iter().all(|ring| !ring.contains(cell)));
            rings.push(next);
        }
        let mut useful = rings.pop().unwrap();
        useful.retain(|&cell| self.fits[cell]);
        for mut ring in rings.into_iter().rev() {
            ring.retain(|&cell| {
                let mut ways = onward(cell);
                ways.retain(|step| useful.contains(&step.to));
                rules.moves[cell].retain(|step| !self.fits[step.to]);
                rules.moves[cell].extend(ways.iter().map(|&step| Move { is_escape: true, ..step }));
                !ways.is_empty()
            });
            useful = ring;
        }
        rules
    }

    pub(crate) fn cell(&self, point: Point) -> usize {
        self.size.index_of(point).unwrap()
    }

    pub(crate) fn point(&self, cell: usize) -> Point {
        self.size.point_at(cell).unwrap()
    }

    pub(crate) fn fits(&self, point: Point) -> bool {
        self.size.index_of(self.wrapped(point)).is_some_and(|cell| self.fits[cell])
    }

    pub(crate) fn place(&self, (place, stays): Stop) -> Point {
        let first = self.cell(place.on(self.size));
        let mut cells = (first..self.fits.len()).chain(0..first);
        self.point(cells.find(|&cell| stays || self.fits[cell]).unwrap_or(first))
    }

    fn has_thin_wall(&self, from: Point, to: Point) -> bool {
        self.map.has_thin_wall(self.wrapped(from), self.wrapped(to))
    }

    fn straddles(&self, corner: Point) -> bool {
        let is_fence = |a, b| self.has_thin_wall(a, b) && self.has_thin_wall(b, a);
        let has_fence = |a: Point| {
            let next = [a + Direction8::Right, a + Direction8::Down];
            let is_in_body = |b: Point| corner.chebyshev_distance(b) < self.agent.size.into();
            next.into_iter().any(|b| is_in_body(b) && is_fence(a, b))
        };
        self.map.has_thin_walls() && square(corner, self.agent.size).any(has_fence)
    }

    fn is_fenced(&self, from: Point, offset: Offset) -> bool {
        self.map.has_thin_walls()
            && (self.straddles(from + offset)
                || square(from, self.agent.size)
                    .any(|part| self.has_thin_wall(part, part + offset)))
    }

    fn passes_corners(&self, from: Point, Offset { dx, dy }: Offset) -> bool {
        let (across, down) = (Offset::new(dx, 0), Offset::new(0, dy));
        let (mut open, mut fenced) = (0, 0);
        for (first, then) in [(across, down), (down, across)] {
            if self.is_fenced(from, first) || self.is_fenced(from + first, then) {
                fenced += 1;
            } else if self.fits(from + first) {
                open += 1;
            }
        }
        match self.agent.diagonals {
            Diagonals::Never => false,
            Diagonals::NoCorners => open == 2,
            Diagonals::OneCorner => open >= 1,
            _ => open >= 1 || fenced == 0,
        }
    }

    fn moves_from(&self, from: Point) -> Vec<Move> {
        let mut moves = Vec::new();
        for direction in Direction8::ALL {
            let (next, offset) = (from + direction, direction.offset());
            let heading = match self.map.hex() {
                _ if self.wrapped(next) == from || !self.size.contains(self.wrapped(next)) => {
                    continue;
                }
                Some(hex) if !hex.neighbors(from).contains(&next) => continue,
                None if direction.is_diagonal() && !self.passes_corners(from, offset) => continue,
                None if direction.is_diagonal() => direction,
                _ if self.is_fenced(from, offset) => continue,
                Some(hex) => hex_heading(hex, from, next),
                None => direction,
            };
            let Some(cost) = self.move_cost(from, offset) else { continue };
            moves.push(Move {
                to: self.cell(self.wrapped(next)),
                step: Some((direction, heading)),
                cost,
                is_escape: false,
            });
        }
        for portal in self.map.portals() {
            for to in [portal.entrance(), portal.exit()] {
                if portal.leads(from, to) && self.fits(from) && self.fits(to) {
                    moves.push(Move {
                        to: self.cell(to),
                        step: None,
                        cost: portal.cost(),
                        is_escape: false,
                    });
                }
            }
        }
        moves
    }

    /// The costliest cell that the agent covers. What makes a wall leaves the cost under it.
    fn cell_cost(&self, corner: Point) -> f64 {
        let finite = |cost: f64, otherwise| if cost.is_finite() { cost } else { otherwise };
        let costs =
            square(corner, self.agent.size).map(|part| self.wrapped(part)).filter_map(|part| {
                let area = finite(self.agent.area_cost(self.map.area(part)?), 1.0);
                Some(self.map.cost(part)? * area + finite(self.overlay.get(part), 0.0))
            });
        costs.fold(0.0, f64::max)
    }

    /// The scale and the extra of the move from one cell.
    fn edge(&self, from: Point, offset: Offset) -> [f64; 2] {
        let own = |from: Point, offset| {
            let plane = self.map.edge_costs(Direction8::from_offset(offset).unwrap())?;
            *plane.get(self.wrapped(from))?
        };
        let extra = |from, offset| own(from, offset).map_or(0.0, |edge| edge.extra());
        let (across, down) = (Offset::new(offset.dx, 0), Offset::new(0, offset.dy));
        let round = |first, then| extra(from, first) + extra(from + first, then);
        match own(from, offset) {
            Some(edge) => [edge.scale(), edge.extra()],
            None if self.map.hex().is_some() || offset == across || offset == down => [1.0, 0.0],
            None => [1.0, round(across, down).min(round(down, across))],
        }
    }

    /// `None` if it is too steep.
    fn move_cost(&self, from: Point, offset: Offset) -> Option<f64> {
        let Climbing { is_tobler, cost: climb_cost, max_climb, max_drop } = self.agent.climbing;
        let length = match self.map.cell_size() {
            Some(cell) => (cell.width * offset.dx as f64).hypot(cell.height * offset.dy as f64),
            None if self.map.hex().is_some() || offset.dx * offset.dy == 0 => 1.0,
            None => self.agent.diagonal_cost,
        };
        let [left, entered] = [from, from + offset].map(|corner| self.cell_cost(corner));
        let ground = if self.agent.pays_mean { (left + entered) / 2.0 } else { entered };
        let mut most = 0.0_f64;
        for part in square(from, self.agent.size) {
            let height = |point| self.map.height_at(self.wrapped(point));
            let Some((before, after)) = height(part).zip(height(part + offset)) else { continue };
            let rise = Some(after - before).filter(|rise| !rise.is_nan()).unwrap_or(0.0);
            (rise <= max_climb && -rise <= max_drop).then_some(())?;
            let slope =
                if is_tobler { (3.5 * ((rise / length + 0.05).abs() - 0.05)).exp() } else { 1.0 };
            let [scale, extra] = self.edge(part, offset);
            most = most.max(length * ground * slope * scale + extra + climb_cost * rise.max(0.0));
        }
        Some(most)
    }

    /// Every place that `point` stands for: just one, unless the map wraps.
    pub(crate) fn images(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let (width, height) = (i64::from(self.size.width()), i64::from(self.size.height()));
        let wrap = self.map.wrap();
        let shifts = square(Point::new(-1, -1), 3)
            .filter(move |shift| (wrap.x() || shift.x == 0) && (wrap.y() || shift.y == 0));
        shifts.map(move |shift| point + Offset::new(shift.x * width, shift.y * height))
    }

    /// The square of the straight line between two cells' centres, where floors are far apart.
    pub(crate) fn squared_gap(&self, from: Point, to: Point) -> f64 {
        let [width, height] =
            [Size::width, Size::height].map(|side| i64::from(side(self.map.floor_size())));
        let gap = (width + height + width.min(height) + 1) / 2 * 2;
        let [from, to] = [from, to].map(|point| point + Offset::new(point.x / width * gap, 0));
        self.gap_on_floor(from, to)
    }

    fn gap_on_floor(&self, from: Point, to: Point) -> f64 {
        let gap = |to: Point| match self.map.hex() {
            None => from.squared_distance(to) as f64,
            Some(hex) => {
                let ([x, y], [u, v]) = (centre(hex, from), centre(hex, to));
                let (wide, tall) = if hex.shoves_rows() { (1.0, 0.75) } else { (0.75, 1.0) };
                (x - u) * (x - u) * wide + (y - v) * (y - v) * tall
            }
        };
        self.images(to).map(gap).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn state(&self, cell: usize, heading: Option<Direction8>) -> usize {
        cell * self.headings
            + heading.map_or(NO_HEADING, |heading| heading as usize) % self.headings
    }

    pub(crate) fn states(&self, cell: usize) -> std::ops::Range<usize> {
        cell * self.headings..(cell + 1) * self.headings
    }

    /// The state that a move leads to, and what it costs with any turn.
    pub(crate) fn follow(&self, state: usize, step: Move) -> (usize, f64) {
        let had = state % self.headings;
        let has = step.step.map_or(had, |(_, heading)| heading as usize % self.headings);
        let turn = if had == has || had == NO_HEADING { 0.0 } else { self.agent.turn_cost };
        (step.to * self.headings + has, step.cost + turn)
    }

    /// Each move of `state` to a cell where the agent fits, or to one of `also`.
    pub(crate) fn successors(
        &self,
        state: usize,
        also: &[usize],
    ) -> impl Iterator<Item = (usize, f64)> {
        let moves = self.moves[state / self.headings].iter();
        moves
            .filter(move |step| self.fits[step.to] || step.is_escape || also.contains(&step.to))
            .map(move |&step| self.follow(state, step))
    }

    pub(crate) fn unreached(&self) -> Vec<f64> {
        vec![f64::INFINITY; self.fits.len() * self.headings]
    }

    /// Each state's least cost, from the costs that some have to begin with.
    pub(crate) fn forward(&self, costs: Vec<f64>) -> Vec<f64> {
        dijkstra(costs, |state| self.successors(state, &[]))
    }

    /// The same toward them. A route may end on one of `ends`, and begin on one of `starts`, though
    /// they are blocked.
    pub(crate) fn backward(&self, costs: Vec<f64>, starts: &[usize], ends: &[usize]) -> Vec<f64> {
        let mut into = vec![Vec::new(); costs.len()];
        for state in (0..costs.len()).filter(|state| {
            let cell = state / self.headings;
            self.fits[cell]
                || starts.contains(&cell)
                || self.moves[cell].iter().any(|step| step.is_escape)
        }) {
            self.successors(state, ends).for_each(|(next, cost)| into[next].push((state, cost)));
        }
        dijkstra(costs, |state| into[state].iter().copied())
    }

    /// The map as a caller's closure, if one can say the same.
    pub(crate) fn as_rule(&self) -> Option<Rule<impl Fn(Point, Point) -> Option<f64>>> {
        let (map, agent) = (&self.map, self.agent);
        let is_flat = map.hex().is_none()
            && !map.wraps()
            && map.portals().is_empty()
            && map.floor_count() == 1
            && !map.has_edge_costs()
            && map.cell_size().is_none()
            && agent.clearance == 0.0
            && (agent.area_costs, agent.overlay, agent.climbing) == (None, None, Climbing::FREE)
            && !agent.pays_mean;
        let least =
            map.costs().map_or(1.0, |costs| costs.as_slice().iter().copied().fold(1.0, f64::min));
        let cost = |from, to| {
            map.cost(to)
                .filter(|_| map.is_open(from) && map.is_open(to) && !map.has_thin_wall(from, to))
        };
        (is_flat && least > 0.0 && !(map.has_thin_walls() && agent.diagonals == Diagonals::Always))
            .then(|| Rule::new(self.size, least, cost).unwrap())
    }
}

fn centre(hex: HexLayout, point: Point) -> [f64; 2] {
    let shove = if hex.is_shoved(point) { 0.5 } else { 0.0 };
    let (x, y) = (point.x as f64, point.y as f64);
    if hex.shoves_rows() { [x + shove, y] } else { [x, y + shove] }
}

fn hex_heading(hex: HexLayout, from: Point, to: Point) -> Direction8 {
    let ([x, y], [u, v]) = (centre(hex, from), centre(hex, to));
    let sign = |gap: f64| ((2.0 * gap) as i64).signum();
    Direction8::from_offset(Offset::new(sign(u - x), sign(v - y))).unwrap()
}

/// No cost is negative, so their bits sort as they do.
fn dijkstra<I: Iterator<Item = (usize, f64)>>(
    mut costs: Vec<f64>,
    edges: impl Fn(usize) -> I,
) -> Vec<f64> {
    let seeds = costs.iter().enumerate().filter(|(_, cost)| cost.is_finite());
    let mut queue: BinaryHeap<_> =
        seeds.map(|(state, cost)| Reverse((cost.to_bits(), state))).collect();
    while let Some(Reverse((bits, state))) = queue.pop() {
        if bits == costs[state].to_bits() {
            for (next, cost) in edges(state) {
                if costs[state] + cost < costs[next] {
                    costs[next] = costs[state] + cost;
                    queue.push(Reverse((costs[next].to_bits(), next)));
                }
            }
        }
    }
    costs
}

pub(crate) fn least(costs: impl IntoIterator<Item = f64>) -> f64 {
    costs.into_iter().fold(f64::INFINITY, f64::min)
}

/// "Shortest" means within one part in a million.
#[track_caller]
pub(crate) fn assert_near(got: f64, expected: f64, share: f64) {
    assert!(
        got == expected || (got - expected).abs() <= expected.abs() * share && expected.is_finite(),
        "got {got}, expected {expected}"
    );
}
