//! Mazes whose walls are lines between the cells, counted in cells and not in characters.

mod drawing;
mod posts;
mod underscores;

use grid_core::Map;
use grid_geometry::{Direction, Point};

use self::drawing::{Drawing, Lattice};
use self::posts::{Posts, is_across, is_post, is_upright};
use self::underscores::Underscores;
use crate::choices::Setting;
use crate::components::Blob;
use crate::enclosure::{lacks_an_end, take_gaps};
use crate::encoding::{MOST_HEADING_LINES, Passage};
use crate::error::FormatError;
use crate::heading::skip_while;
use crate::legend::{Legend, Meaning, Place};
use crate::rows::Rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// `o---o`
    Micromouse,
    /// `+--+` or box drawing, which can also be read a character to a cell.
    Lattice,
    /// `|_  |`
    Underscore,
}

/// The style that `line` is the top wall of, if it is one. It may have a marker in a gap.
fn style_of_top(line: &str) -> Option<Style> {
    let line = line.trim();
    let is_all = |is_drawn: fn(char) -> bool| {
        line.chars().filter(|&symbol| symbol != ' ' && !is_drawn(symbol)).nth(2).is_none()
    };
    if line.starts_with(is_post)
        && line.ends_with(is_post)
        && line.contains(is_across)
        && is_all(|symbol| is_post(symbol) || is_across(symbol))
    {
        return Some(if line.starts_with('o') { Style::Micromouse } else { Style::Lattice });
    }
    (line.contains('_') && !line.contains('|') && is_all(|symbol| matches!(symbol, '_' | '.')))
        .then_some(Style::Underscore)
}

/// The style of the maze in `passage`, if its first lines look like thin walls.
pub(crate) fn style(passage: Passage<'_>) -> Option<Style> {
    let mut lines = passage.filled_lines().take(MOST_HEADING_LINES).map(|(_, line)| line);
    let style = lines.find_map(style_of_top)?;
    let below: Vec<&str> = lines.take(3).collect();
    let has_posts = |line: &&str| line.trim_start().starts_with(is_post);
    let fits = match style {
        Style::Underscore => below.first().is_some_and(|row| row.contains('|')),
        _ => below.iter().any(|row| row.contains(is_upright)) && below.iter().any(has_posts),
    };
    fits.then_some(style)
}

pub(crate) fn read(passage: Passage<'_>, legend: &Legend<'_>) -> Result<Map, FormatError> {
    let top =
        passage.filled_lines().take(MOST_HEADING_LINES).find_map(|(_, top)| style_of_top(top));
    let body = skip_while(passage, legend, |line, _| top.is_some() && style_of_top(line).is_none());
    let (first, _) = body.filled_lines().next().ok_or(FormatError::Empty)?;
    let drawing = Drawing::new(body.after(first - 1))?;
    let mut map = match top {
        Some(Style::Underscore) => build(&drawing, &Underscores::new(&drawing)?, legend),
        _ => build(&drawing, &Posts::new(&drawing)?, legend),
    }?;
    if top == Some(Style::Micromouse) {
        follow_contest_rules(&mut map, legend)?;
    }
    Ok(map)
}

fn build(
    drawing: &Drawing<'_>,
    lattice: &dyn Lattice,
    legend: &Legend<'_>,
) -> Result<Map, FormatError> {
    let size = lattice.size();
    let mut contents = std::collections::BTreeMap::new();
    for (x, y) in drawing.find(|symbol| symbol != ' ').filter(|&(x, y)| !lattice.is_line(x, y)) {
        let (place, cell) =
            (Place { line: drawing.first_line + y, column: x + 1 }, lattice.cell_at(x, y));
        let meaning = legend.symbol(drawing.at(x, y), place)?;
        if meaning != Meaning::Open {
            contents.insert((cell.x as usize, cell.y as usize), meaning);
        }
    }
    let content = |x, y, _| Ok(contents.get(&(x, y)).copied().unwrap_or(Meaning::Open));
    let mut map = Rows::fill(size, legend, content)?;
    let mut gaps = Vec::new();
    for (cell, side) in size.points().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
        match (size.contains(cell + side), lattice.has_wall(cell, side)) {
            (true, true) => map.set_one_way_wall(cell, cell + side, true)?,
            (false, false) if gaps.len() < 4 => gaps.push(Blob::beside(cell)),
            _ => {}
        }
    }
    legend.options().mark(&mut map)?;
    if lacks_an_end(&map) && !legend.options().ignores_gaps {
        take_gaps(&mut map, &gaps, legend.log())?;
    }
    Ok(map)
}

/// A mouse starts at the bottom left, and the goal of a classic 16 × 16 maze is its centre.
fn follow_contest_rules(map: &mut Map, legend: &Legend<'_>) -> Result<(), FormatError> {
    let (size, log) = (map.size(), legend.log());
    if map.start().is_none() && legend.options().start_mark.is_none() {
        map.set_start(Point::from_bottom_left(0, 0, size))?;
        log.guess("the start is the bottom left cell, as in a contest", Setting::Start);
    }
    let has_no_goal = map.ends().is_empty() && legend.options().end_mark.is_none();
    if has_no_goal && (size.width(), size.height()) == (16, 16) {
        for (x, y) in [(7, 7), (8, 7), (7, 8), (8, 8)] {
            map.add_end(Point::new(x, y))?;
        }
        log.guess("the ends are the four centre cells, as in a contest", Setting::End);
    }
    Ok(())
}
