//! Times the iterations that criterion asks for, and keeps them for the table.

use std::hint::black_box;
use std::time::{Duration, Instant};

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
    fn cases_weigh_the_same_however_often_each_ran() {
        let stopwatch = Stopwatch { laps: vec![vec![1.0, 90.0, 2.0], vec![4.0]], next: 0 };
        assert_eq!(stopwatch.finish(|_| ()), 3.0);
    }
}
