use alloc::vec::Vec;

use grid_core::{Map, Role, Scene};
use grid_geometry::{Point, Size};

use super::clock::timed;
use crate::{ClassicError, ClassicResult, Heuristic, Maze, Outcome, Place, Query, Searcher};

/// A maze, its two ends and a heuristic, as the npm package `snake` takes them.
///
/// With the `serde` feature it reads and writes that package's `{maze, start, end, heuristic}`.
///
/// ```
/// use maze_search::{ClassicRequest, Heuristic};
///
/// let maze = [
///     [0, 0, 0],
///     [0, 1, 0],
/// ];
/// let request = ClassicRequest::new(&maze, [0, 0], [2, 0], Heuristic::BreadthFirst)?;
/// let result = request.solve();
/// assert_eq!(result.route(), [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]);
/// assert_eq!(result.cost(), Some(5));
/// print!("{}", result.paint(&request).colored());
/// # Ok::<(), maze_search::ClassicError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ClassicRequest {
    map: Map,
    start: Point,
    end: Point,
    heuristic: Heuristic,
}

impl ClassicRequest {
    /// `maze` lists its rows from the top, with 0 for open and 1 for blocked. `start` and `end` are
    /// `[x, y]`, with `[0, 0]` at the **bottom left**.
    ///
    /// # Errors
    ///
    /// If the maze is empty or too large, its rows differ in length, a cell is neither 0 nor 1, or
    /// the start or the end is blocked or outside.
    pub fn new(
        maze: &[impl AsRef<[u8]>],
        start: [i64; 2],
        end: [i64; 2],
        heuristic: Heuristic,
    ) -> Result<Self, ClassicError> {
        let size = measure(maze)?;
        let map = Map::from_fn(size, |cell| maze[cell.y as usize].as_ref()[cell.x as usize] == 1);
        let (start, end) = (locate(&map, Place::Start, start)?, locate(&map, Place::End, end)?);
        Ok(Self { map, start, end, heuristic })
    }

    /// The walls, for the native interface, whose points count from the top left.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The start, as `[x, y]` from the bottom left.
    pub fn start(&self) -> [i64; 2] {
        self.start.to_bottom_left(self.map.size())
    }

    /// The end, as `[x, y]` from the bottom left.
    pub fn end(&self) -> [i64; 2] {
        self.end.to_bottom_left(self.map.size())
    }

    /// How the maze is searched.
    pub fn heuristic(&self) -> Heuristic {
        self.heuristic
    }

    /// Searches the maze. Finding no route is a result like any other.
    pub fn solve(&self) -> ClassicResult {
        let maze = Maze::new(self.map.clone());
        let query = Query::new(self.start, self.end).algorithm(self.heuristic.into());
        let mut searcher = Searcher::new();
        let (outcome, elapsed) = timed(|| searcher.search(&maze, &query));
        debug_assert!(outcome.is_ok(), "both ends were checked, and a walk has no options");
        let route = match outcome {
            Ok(Outcome::Found) => {
                searcher.route().points().map(|cell| cell.to_bottom_left(maze.size())).collect()
            }
            _ => Vec::new(),
        };
        ClassicResult::new(route, searcher.visited(), elapsed)
    }

    /// Draws the walls, the start and the end.
    pub fn draw(&self, scene: &mut Scene) {
        self.map.draw(scene);
        scene.draw_cell(self.start, Role::Start);
        scene.draw_cell(self.end, Role::End);
    }
}

/// The size of `maze`, if it is a rectangle of zeros and ones.
fn measure(maze: &[impl AsRef<[u8]>]) -> Result<Size, ClassicError> {
    let expected = maze.first().map_or(0, |cells| cells.as_ref().len());
    for (row, cells) in (1..).zip(maze.iter().map(AsRef::as_ref)) {
        if cells.len() != expected {
            return Err(ClassicError::RaggedRow { row, length: cells.len(), expected });
        }
        if let Some((column, &value)) = (1..).zip(cells).find(|&(_, &value)| value > 1) {
            return Err(ClassicError::UnknownCell { row, column, value });
        }
    }
    Ok(Size::from_u64(expected as u64, maze.len() as u64)?)
}

fn locate(map: &Map, place: Place, [x, y]: [i64; 2]) -> Result<Point, ClassicError> {
    let size = map.size();
    match Point::from_bottom_left(x, y, size) {
        point if map.is_open(point) => Ok(point),
        point if map.is_wall(point) => Err(ClassicError::Blocked { place, x, y }),
        _ => Err(ClassicError::Outside { place, x, y, size }),
    }
}
