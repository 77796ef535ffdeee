//! Which open cells can reach one another, so that an unreachable end is known at once.

use alloc::vec::Vec;

use grid_core::BitGrid;
use grid_geometry::Point;

use crate::cells::Spot;

/// A stretch of open cells in one row.
#[derive(Clone, Copy, Debug)]
struct Run {
    /// One past its last column.
    end: u32,
    /// While building, an earlier run of its region or itself. Afterward, the region's first run.
    region: u32,
}

/// Empty if all open cells are one region.
#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    rows: Vec<u32>,
}

impl Regions {
    pub(super) fn new(walls: &BitGrid) -> Self {
        let width = i64::from(walls.size().width());
        let mut regions = Self { runs: Vec::new(), rows: Vec::from([0]) };
        let (mut above, mut here) = (Vec::new(), Vec::new());
        for y in 0..i64::from(walls.size().height()) {
            let next = |from: i64, is_wall: bool| {
                let mut words =
                    (from..width).step_by(64).map(|x| (x, walls.word(Point::new(x, y))));
                let flip = if is_wall { 0 } else { u64::MAX };
                let found = words.find(|&(_, bits)| bits != flip);
                found.map_or(width, |(x, bits)| {
                    (x + i64::from((bits ^ flip).trailing_zeros())).min(width)
                })
            };
            let (mut start, mut touching) = (next(0, false), 0);
            while start < width {
                let (end, run) = (next(start, true), regions.runs.len() as u32);
                regions.runs.push(Run { end: end as u32, region: run });
                here.push((start..end, run));
                touching += above[touching..]
                    .iter()
                    .take_while(|(cells, _): &&(core::ops::Range<i64>, u32)| cells.end <= start)
                    .count();
                for (_, other) in
                    above[touching..].iter().take_while(|(cells, _)| cells.start < end)
                {
                    regions.join(run, *other);
                }
                start = next(end, false);
            }
            regions.rows.push(regions.runs.len() as u32);
            core::mem::swap(&mut above, &mut here);
            here.clear();
        }
        for run in 0..regions.runs.len() {
            regions.runs[run].region = regions.runs[regions.runs[run].region as usize].region;
        }
        if regions.runs.iter().all(|run| run.region == 0) { Self::default() } else { regions }
    }

    fn join(&mut self, one: u32, other: u32) {
        let [one, other] = [one, other].map(|mut run| {
            while self.runs[run as usize].region != run {
                let shortcut = self.runs[self.runs[run as usize].region as usize].region;
                self.runs[run as usize].region = shortcut;
                run = shortcut;
            }
            run
        });
        self.runs[one.max(other) as usize].region = one.min(other);
    }

    /// Whether there is a route between two open cells.
    #[inline]
    pub(super) fn are_joined(&self, [one, other]: [Spot; 2]) -> bool {
        let region = |Spot { x, y }| {
            let row =
                &self.runs[self.rows[y as usize] as usize..self.rows[y as usize + 1] as usize];
            row[row.partition_point(|run| run.end <= x as u32)].region
        };
        self.runs.is_empty() || region(one) == region(other)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.rows[..])
    }
}
