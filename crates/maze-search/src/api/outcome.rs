/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// [`Searcher::route`](crate::Searcher::route) is a route to an end.
    Found,
    /// No end can be reached, and [`Searcher::route`](crate::Searcher::route) goes as near as it can.
    Closest,
    /// No end can be reached.
    Unreachable,
    /// The budget is spent. [`Searcher::resume`](crate::Searcher::resume) goes on.
    Paused,
    /// An edit made while the search was paused may have changed its answer, so it must be asked
    /// again.
    Stale,
}
