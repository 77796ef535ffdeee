//! The reachable cell nearest an end, after a search has reached all that it can.

use grid_geometry::Point;

use super::{Finish, General};
use crate::cells::Spot;
use crate::scratch::Scratch;

impl General {
    /// Ends the route at the reached cell nearest any of `ends`; of equals, the cheapest.
    pub(crate) fn finish_closest(&mut self, scratch: &mut Scratch, ends: &[Point]) {
        self.sorted_ends.clear();
        self.sorted_ends.extend(ends.iter().copied().map(Spot::of));
        self.sorted_ends.sort_unstable();
        let (mut least_gap, mut best) = (u64::MAX, None::<Finish>);
        // Cells reached late tend to be near, and a small gap early spares most of the measuring.
        for &state in self.marks.touched().iter().rev() {
            let spot = self.numbering.spot(state >> self.heading_bits);
            let (gap, cost) = (squared_gap(&self.sorted_ends, spot, least_gap), self.cost(state));
            if best.is_none_or(|best| (gap, cost) <= (least_gap, best.cost)) {
                (least_gap, best) = (gap, Some(Finish { state, last_move: None, cost }));
            }
        }
        (self.finishes[0], self.is_last_leg) = (best, true);
        self.hand_over(scratch);
    }
}

/// The squared distance from `spot` to the nearest of `ends`, or anything higher than `limit` if it is.
fn squared_gap(ends: &[Spot], spot: Spot, limit: u64) -> u64 {
    let square = |from: i32, to: i32| u64::from(from.abs_diff(to)).pow(2);
    let (mut least, mut rest) = (u64::MAX, ends);
    rest = &rest[rest.partition_point(|end| end.x < spot.x && square(end.x, spot.x) > limit)..];
    // A column at a time, in which only the ends just above and below can be nearest.
    while let Some(first) =
        rest.first().filter(|end| end.x <= spot.x || square(end.x, spot.x) <= limit)
    {
        let column;
        (column, rest) = rest.split_at(rest.partition_point(|end| end.x == first.x));
        let below = column.partition_point(|end| end.y < spot.y);
        for end in column[below.saturating_sub(1)..].iter().take(2) {
            least = least.min(square(end.x, spot.x) + square(end.y, spot.y));
        }
    }
    least
}
