//! One leg of a route over the tiles: mending the tables, a search in narrow labels and, if that cannot
//! prove its answer, a search in wide ones.

use alloc::boxed::Box;

use super::lanes::Number;
use super::scale::Scale;
use super::search::{Context, Search};
use super::state::Tiles;
use super::upkeep::{Tables, Work};
use crate::SearchError;
use crate::cells::{Rect, Spot};
use crate::kernel::Progress;
use crate::record::{Record, Verdict};
use crate::space::{Flow, Goal, MazeGraph, inside};
use crate::sync::Lock;

/// How many cells' costs choose the units of a search with no tables.
const SAMPLES: usize = 16;
/// The most tiles that a searcher takes memory for ahead of time.
const MOST_WARMED: usize = 1 << 11;

/// The tiles tell apart routes that differ by this part of their cost.
const RESOLUTION: f64 = 1e-9;

/// What a leg asks.
pub(crate) struct TileLeg<'a> {
    pub(crate) start: Spot,
    /// In order of cell.
    pub(crate) goals: &'a [Goal],
    /// The most that it may cost.
    pub(crate) cap: f64,
    /// Whether a route that can be walked will do, if the maze is edited during the search.
    pub(crate) tolerates_edits: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    /// No search has begun, so the tables may still be mended.
    Waiting,
    Narrow,
    Wide,
}

/// A searcher's memory for routes over tiles.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileSearch {
    stage: Stage,
    /// Whether the maze has been edited since the search in progress began.
    is_edited: bool,
    narrow: Option<Box<Search<u32>>>,
    wide: Option<Box<Search<f64>>>,
}

impl TileSearch {
    #[inline]
    pub(crate) fn begin(&mut self) {
        self.stage = Stage::Waiting;
    }

    pub(crate) fn warm_up(&mut self, graph: &MazeGraph<'_>, tiles: Option<&Lock<Tiles>>) {
        let tiles = tiles.map(Lock::read);
        let (count, has_tables) = (graph.space.tiling.len().min(MOST_WARMED), tiles.is_some());
        match narrow_scale(graph, tiles.as_deref()) {
            Some(_) => self.narrow.get_or_insert_default().warm_up(count, has_tables),
            None => self.wide.get_or_insert_default().warm_up(count, has_tables),
        }
    }

    /// Takes in that the maze was edited while the leg was paused. Labels that are now too low can
    /// stay, since they are still lower bounds.
    pub(crate) fn note_edits(&mut self) {
        self.is_edited = true;
    }

    /// Takes in that the moves of these `cells` may have become cheaper.
    pub(crate) fn note_eased(&mut self, graph: &MazeGraph<'_>, cells: Rect) {
        let (space, mut last) = (graph.space, None);
        for spot in cells.spots().filter_map(|spot| inside(graph.map, spot)) {
            // A link into a cell that has opened is followed from the tile at its far end.
            let links = space.links_at(space.numbering.cell(spot), Flow::Forward).iter();
            let spots = links.map(|link| space.numbering.spot(link.far)).chain([spot]);
            for (tile, _) in spots.flat_map(|spot| space.tiling.covering(spot)) {
                match self.stage {
                    _ if last.replace(tile) == Some(tile) => {}
                    Stage::Waiting => {}
                    Stage::Narrow => self.narrow.get_or_insert_default().note_eased(tile),
                    Stage::Wide => self.wide.get_or_insert_default().note_eased(tile),
                }
            }
        }
    }

    /// Spends the credit of earlier searches on repairs, if the leg's search has yet to begin.
    pub(crate) fn mend(
        &self,
        graph: &MazeGraph<'_>,
        shared: &Lock<Tiles>,
        budget: &mut u64,
    ) -> Progress {
        let has_work = self.stage == Stage::Waiting && shared.read().has_work(graph.space);
        // Repairs can wait, so they are skipped while another thread is searching.
        let tiles = has_work.then(|| shared.try_write()).flatten();
        let bare = MazeGraph { patch: None, ..*graph };
        tiles.map_or(Progress::Done, |mut tiles| tiles.mend(&bare, budget))
    }

    /// Goes on with the leg, and adds it to the route when it arrives.
    pub(crate) fn run(
        &mut self,
        graph: &MazeGraph<'_>,
        shared: Option<&Lock<Tiles>>,
        leg: &TileLeg<'_>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let mut tiles = shared.map(Lock::read);
        let verdict = self.search(graph, tiles.as_deref(), leg, record)?;
        if verdict == Verdict::Paused {
            return Ok(verdict);
        }
        let needed_wide = self.stage == Stage::Wide
            && verdict == Verdict::Arrived
            && tiles.as_deref().and_then(Tiles::narrow).is_some();
        let would_earn =
            tiles.take().is_some_and(|tiles| tiles.would_earn(self.work(), needed_wide));
        if let Some(mut tiles) = shared.filter(|_| would_earn).and_then(Lock::try_write) {
            tiles.earn(&MazeGraph { patch: None, ..*graph }, self.work(), needed_wide);
        }
        Ok(verdict)
    }

    fn work(&mut self) -> &Work {
        match self.stage {
            Stage::Wide => &self.wide.get_or_insert_default().work,
            _ => &self.narrow.get_or_insert_default().work,
        }
    }

    fn search(
        &mut self,
        graph: &MazeGraph<'_>,
        tiles: Option<&Tiles>,
        leg: &TileLeg<'_>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let (narrow_tables, wide_tables) =
            (tiles.and_then(Tiles::narrow), tiles.and_then(Tiles::wide));
        if self.stage == Stage::Waiting
            && let Some(scale) = narrow_scale(graph, tiles)
        {
            (self.stage, self.is_edited) = (Stage::Narrow, false);
            let context = Context { graph, tables: narrow_tables };
            self.narrow.get_or_insert_default().begin(context, scale, leg)?;
        }
        if self.stage == Stage::Narrow {
            let search = self.narrow.get_or_insert_default();
            let verdict = match search.scale.suits(graph) {
                true => advance(search, (graph, narrow_tables), (leg, self.is_edited), record)?,
                false => Verdict::GaveUp,
            };
            if verdict != Verdict::GaveUp {
                return Ok(verdict);
            }
        }
        let search = self.wide.get_or_insert_default();
        if self.stage != Stage::Wide {
            (self.stage, self.is_edited) = (Stage::Wide, false);
            search.begin(Context { graph, tables: wide_tables }, Scale::wide(graph), leg)?;
        }
        advance(search, (graph, wide_tables), (leg, self.is_edited), record)
    }
}

/// The units for narrow labels, unless wide ones will be needed. Tables have their own.
fn narrow_scale(graph: &MazeGraph<'_>, tiles: Option<&Tiles>) -> Option<Scale> {
    match tiles.filter(|tiles| tiles.is_made()) {
        Some(tiles) => tiles.narrow().map(|tables| tables.scale).filter(|scale| scale.suits(graph)),
        None => Scale::narrow::<SAMPLES>(graph),
    }
}

/// Runs a search to its end, and checks its answer. It gives up if it cannot prove that.
fn advance<N: Number>(
    search: &mut Search<N>,
    (graph, tables): (&MazeGraph<'_>, Option<&Tables<N>>),
    (leg, is_edited): (&TileLeg<'_>, bool),
    record: &mut Record,
) -> Result<Verdict, SearchError> {
    // While the search was paused, the maze may have been prepared again in other units.
    let context = Context { graph, tables: tables.filter(|tables| tables.scale == search.scale) };
    if search.run(context, record)? == Progress::Paused {
        return Ok(Verdict::Paused);
    }
    let lower_bound = search.scale.lower_bound(graph, search.best);
    if !search.has_arrived {
        // A narrow label cannot tell a route that is too costly for it from no route.
        return Ok(if lower_bound >= leg.cap { Verdict::NoRoute } else { Verdict::GaveUp });
    }
    let (cells, route) = (record.route.cells.len(), &mut record.route);
    let is_good = |&cost: &f64| match is_edited && leg.tolerates_edits {
        true => cost <= leg.cap,
        false => {
            Scale::proves_cheapest(cost, lower_bound) && (cost <= leg.cap || lower_bound > leg.cap)
        }
    };
    if let Some(cost) = search.trace(context, (leg, is_edited), route).filter(is_good)
        && !may_wander(graph, &route.cells[cells..], cost)
    {
        route.cost += cost;
        return Ok(Verdict::Arrived);
    }
    route.truncate(cells, route.cost);
    Ok(if is_edited { Verdict::Stale } else { Verdict::GaveUp })
}

/// Whether most moves of a leg are lost in the rounding of its `cost`, as beside one huge cost. The leg
/// is then cheap enough however it winds, so it is left to plain A*, which rounds less.
fn may_wander(graph: &MazeGraph<'_>, cells: &[u32], cost: f64) -> bool {
    let lost = cost * RESOLUTION;
    let is_lost = |&&cell: &&u32| {
        (f64::MIN_POSITIVE..lost).contains(&(graph.cell_cost(cell) * graph.formula.lengths[0]))
    };
    graph.least.of_any_move() < lost && cells.iter().filter(is_lost).count() > cells.len() / 2
}
