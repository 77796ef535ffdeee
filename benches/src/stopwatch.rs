//! Times a row's cases for the table: as criterion asks for them, or the two sides by turns.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The fewest seconds that a side's turn lasts.
const TURN: f64 = 0.01;
/// The most seconds that a row spends on turns.
const ALL_TURNS: f64 = 1.0;
/// With fewer, a median would not outvote a busy moment.
const FEWEST_ROUNDS: u32 = 5;

/// Goes round a list of cases, one to an iteration.
pub(crate) struct Stopwatch {
    /// For each case, the seconds that it took each time.
    laps: Vec<Vec<f64>>,
    next: usize,
}

impl Stopwatch {
    pub(crate) fn new(cases: usize) -> Self {
        Self { laps: vec![Vec::new(); cases], next: 0 }
    }

    pub(crate) fn run<T>(&mut self, iterations: u64, mut work: impl FnMut(usize) -> T) -> Duration {
        // A lone case is timed in bulk, since it may be quicker than reading the clock.
        let (laps, repeats) = if self.laps.len() == 1 { (1, iterations) } else { (iterations, 1) };
        let mut total = Duration::ZERO;
        for _ in 0..laps {
            let began = Instant::now();
            for _ in 0..repeats {
                black_box(work(black_box(self.next)));
            }
            let took = began.elapsed();
            self.laps[self.next].push(took.as_secs_f64() / repeats as f64);
            self.next = (self.next + 1) % self.laps.len();
            total += took;
        }
        total
    }

    /// The mean over all cases of each one's median seconds. Runs any case not yet reached.
    pub(crate) fn finish<T>(mut self, work: impl FnMut(usize) -> T) -> f64 {
        let unreached = self.laps.iter().filter(|laps| laps.is_empty()).count();
        if unreached > 0 {
            self.run(unreached as u64, work);
        }
        let cases = self.laps.len() as f64;
        self.laps.into_iter().map(median).sum::<f64>() / cases
    }
}

/// Times two sides again, by turns, so that a busy second does not fall on one alone. `seconds` is
/// about what a case of each takes. It is `None` if they are too slow for that.
pub(crate) fn by_turns<State, Ours, Peer>(
    cases: usize,
    seconds: [f64; 2],
    state: &mut State,
    mut ours: impl FnMut(&mut State, usize) -> Ours,
    mut peer: impl FnMut(&mut State, usize) -> Peer,
) -> Option<[f64; 2]> {
    let passes = seconds.map(|case| case * cases as f64);
    let rounds = (ALL_TURNS / passes.iter().map(|pass| pass.max(TURN)).sum::<f64>()) as u32;
    if rounds < FEWEST_ROUNDS {
        return None;
    }
    let iterations = passes.map(|pass| (TURN / pass).ceil() as u64 * cases as u64);
    let [mut of_ours, mut of_peer] = [cases; 2].map(Stopwatch::new);
    for _ in 0..rounds {
        of_ours.run(iterations[0], |case| ours(state, case));
        of_peer.run(iterations[1], |case| peer(state, case));
    }
    Some([of_ours.finish(|case| ours(state, case)), of_peer.finish(|case| peer(state, case))])
}

/// Of two middle values the lower, since noise only ever adds time.
fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_is_run_however_few_iterations_are_asked_for() {
        let mut seen = Vec::new();
        let mut stopwatch = Stopwatch::new(5);
        stopwatch.run(2, |case| seen.push(case));
        stopwatch.finish(|case| seen.push(case));
        assert_eq!(seen, [0, 1, 2, 3, 4]);
    }

    #[test]
    fn quick_sides_take_turns_at_whole_passes() {
        let run = |seconds| {
            let mut seen = Vec::new();
            let side = |side| move |seen: &mut Vec<_>, case| seen.push((side, case));
            by_turns(2, [seconds; 2], &mut seen, side('a'), side('b')).map(|_| seen)
        };
        assert_eq!(run(0.045), Some([('a', 0), ('a', 1), ('b', 0), ('b', 1)].repeat(5)));
        assert_eq!(run(0.1), None);
    }

    #[test]
    fn cases_weigh_the_same_however_often_each_ran() {
        let stopwatch = Stopwatch { laps: vec![vec![1.0, 90.0, 2.0], vec![4.0]], next: 0 };
        assert_eq!(stopwatch.finish(|_| ()), 3.0);
    }
}
