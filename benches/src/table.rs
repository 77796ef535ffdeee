//! Runs each row's two sides under criterion, and quick ones again by turns.

use std::cell::{LazyCell, RefCell};
use std::env;
use std::fs::File;
use std::io::Write;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};

use crate::report::{Notes, Report, Row, Target};
use crate::stopwatch::{Stopwatch, by_turns};

const SELF_TIMED_RUNS: usize = 3;

/// One benchmark program.
#[expect(missing_debug_implementations, reason = "criterion has none")]
pub struct Bench {
    criterion: Criterion,
    /// False when criterion only lists the benchmarks, or runs each once as a test.
    is_timing: bool,
}

impl Bench {
    /// Takes criterion's filter and flags. Its defaults are cut short, to keep a full run to minutes.
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(600))
            .nresamples(2000)
            .without_plots()
            .configure_from_args();
        let has = |flag| env::args().any(|argument| argument == flag);
        Self { criterion, is_timing: has("--bench") && !has("--test") }
    }

    /// Starts a table of ratios to `peer`. It is printed when it is dropped.
    pub fn table(&mut self, name: &str, peer: &str) -> Table<'_> {
        let report = Report { name: name.to_owned(), peer: peer.to_owned(), ..Report::default() };
        Table { bench: self, cases: 1, report }
    }
}

/// Rows that share a peer and a target.
#[expect(missing_debug_implementations, reason = "criterion has none")]
pub struct Table<'a> {
    bench: &'a mut Bench,
    cases: usize,
    report: Report,
}

impl Table<'_> {
    /// Gives each row `cases` inputs, one to an iteration. The table shows the mean over all of them.
    #[must_use]
    pub fn cases(mut self, cases: usize) -> Self {
        self.cases = cases.max(1);
        self
    }

    /// Says whether the geometric mean meets `target` or, if there is no mean, whether each row does.
    #[must_use]
    pub fn target(mut self, target: Target) -> Self {
        self.report.target = Some(target);
        self
    }

    /// Ends the table with the geometric mean of its ratios.
    #[must_use]
    pub fn geometric_mean(mut self) -> Self {
        self.report.has_mean = true;
        self
    }

    /// Times `ours` and `peer` on what `set_up` makes, which is made only if the filter wants either.
    ///
    /// Each is also given the number of the case to run.
    pub fn compare<State, Ours, Peer>(
        &mut self,
        name: &str,
        set_up: impl FnOnce(&mut Notes) -> State,
        mut ours: impl FnMut(&mut State, usize) -> Ours,
        mut peer: impl FnMut(&mut State, usize) -> Peer,
    ) {
        let mut notes = Notes::default();
        let state = LazyCell::new(|| RefCell::new(set_up(&mut notes)));
        let apart = [
            self.time(name, "gridtrail", &state, &mut ours),
            self.time(name, "peer", &state, &mut peer),
        ];
        let together = apart[0].zip(apart[1]).and_then(|seconds| {
            by_turns(self.cases, seconds.into(), &mut *state.borrow_mut(), ours, peer)
        });
        let [ours, peer] = together.map_or(apart, |seconds| seconds.map(Some));
        drop(state);
        self.report.add(Row { name: name.to_owned(), ours, peer, notes });
    }

    /// As [`Table::compare`], where our side keeps its own time: `ours` gives the mean for a case.
    ///
    /// It runs if the filter wants the peer, and the median of a few runs counts.
    pub fn compare_self_timed<State, Peer>(
        &mut self,
        name: &str,
        set_up: impl FnOnce(&mut Notes) -> State,
        mut ours: impl FnMut(&mut State, &mut Notes) -> Duration,
        mut peer: impl FnMut(&mut State, usize) -> Peer,
    ) {
        let (mut notes, mut runs) = (Notes::default(), Vec::new());
        let state = LazyCell::new(|| RefCell::new(set_up(&mut notes)));
        let peer = self.time(name, "peer", &state, &mut peer);
        for _ in 0..if peer.is_some() { SELF_TIMED_RUNS } else { 0 } {
            let mut notes = Notes::default();
            runs.push((ours(&mut state.borrow_mut(), &mut notes), notes));
        }
        drop(state);
        runs.sort_by_key(|(time, _)| *time);
        if let Some((time, mut own_notes)) = runs.into_iter().nth(SELF_TIMED_RUNS / 2) {
            own_notes.append(notes);
            self.report.add(Row {
                name: name.to_owned(),
                ours: Some(time.as_secs_f64()),
                peer,
                notes: own_notes,
            });
        }
    }

    /// A row whose two sides `measure` times by itself, ours first. It runs once, if the filter wants it.
    pub fn record(&mut self, name: &str, measure: impl FnOnce(&mut Notes) -> [Duration; 2]) {
        let mut notes = Notes::default();
        let times = LazyCell::new(|| measure(&mut notes));
        let mut is_wanted = false;
        let mut group = self.bench.criterion.benchmark_group(&self.report.name);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            is_wanted = true;
            bencher.iter_custom(|iterations| times[0].mul_f64(iterations as f64));
        });
        group.finish();
        let times =
            (is_wanted && self.bench.is_timing).then(|| times.map(|time| time.as_secs_f64()));
        let [ours, peer] = [0, 1].map(|side| times.map(|times| times[side]));
        self.report.add(Row { name: name.to_owned(), ours, peer, notes });
    }

    /// As [`Table::compare`], for work that no peer can do.
    pub fn measure<State, Ours>(
        &mut self,
        name: &str,
        set_up: impl FnOnce(&mut Notes) -> State,
        mut ours: impl FnMut(&mut State, usize) -> Ours,
    ) {
        let mut notes = Notes::default();
        let state = LazyCell::new(|| RefCell::new(set_up(&mut notes)));
        let ours = self.time(name, "gridtrail", &state, &mut ours);
        drop(state);
        self.report.add(Row { name: name.to_owned(), ours, peer: None, notes });
    }

    /// The seconds that a case takes, unless the filter leaves this side out.
    fn time<State, T>(
        &mut self,
        row: &str,
        side: &str,
        state: &LazyCell<RefCell<State>, impl FnOnce() -> RefCell<State>>,
        work: &mut impl FnMut(&mut State, usize) -> T,
    ) -> Option<f64> {
        let mut stopwatch = None;
        let mut group = self.bench.criterion.benchmark_group(&self.report.name);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(BenchmarkId::new(row, side), |bencher| {
            let state = &mut *state.borrow_mut();
            let stopwatch = stopwatch.get_or_insert_with(|| Stopwatch::new(self.cases));
            bencher.iter_custom(|iterations| stopwatch.run(iterations, |case| work(state, case)));
        });
        group.finish();
        let stopwatch = stopwatch.filter(|_| self.bench.is_timing)?;
        let state = &mut *state.borrow_mut();
        Some(stopwatch.finish(|case| work(state, case)))
    }
}

impl Drop for Table<'_> {
    /// `cargo xtask bench` names a file that gathers the tables, so as to end with them all.
    fn drop(&mut self) {
        let report = self.report.to_string();
        let gathered = env::var_os("GRIDTRAIL_TABLES").is_some_and(|path| {
            let file = File::options().append(true).open(path);
            file.and_then(|mut file| file.write_all(report.as_bytes())).is_ok()
        });
        if !gathered {
            print!("{report}");
        }
    }
}
