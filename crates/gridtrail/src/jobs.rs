//! The `--jobs` flag.

use std::str::FromStr;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::Failure;

const MOST_JOBS: usize = 1024;

/// A number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jobs(usize);

impl Jobs {
    pub(crate) const ONE: Self = Self(1);

    pub(crate) fn one_for_each_core() -> Self {
        Self(thread::available_parallelism().map_or(1, usize::from))
    }

    /// Threads for so many `tasks`, and no more than they can use.
    pub(crate) fn pool(self, tasks: u64) -> Result<ThreadPool, Failure> {
        let threads = tasks.clamp(1, self.0 as u64) as usize;
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| {
            Failure::new(format_args!("cannot start {threads} threads: {error}"))
                .hint("lower --jobs")
        })
    }
}

impl FromStr for Jobs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let jobs = text.parse().ok().filter(|jobs| (1..=MOST_JOBS).contains(jobs));
        jobs.map(Self).ok_or_else(|| format!("it must be a whole number from 1 to {MOST_JOBS}"))
    }
}
