//! A game as lines of text.

use std::iter;

use anstyle::Style;
use grid_core::Scene;
use snake_engine::{Ending, Game};

use super::speed::Speed;

/// The board's frame, the score above it, and the state and the keys below it.
const LINES_ROUND_BOARD: usize = 5;

pub(super) struct View<'a> {
    pub(super) game: &'a Game,
    pub(super) speed: Speed,
    /// Why the snake is not moving, if it is not.
    pub(super) state: Option<String>,
    pub(super) keys: &'static str,
}

/// How the game ended, as a sentence. A replay of a win has a full board but no ending of its own.
pub(super) fn ending(game: &Game) -> Option<String> {
    let ending = game.ended().or(game.board().is_full().then_some(Ending::Won))?;
    Some(format!("The snake {ending}."))
}

impl View<'_> {
    /// The columns and lines that it needs.
    fn needs(&self) -> [usize; 2] {
        let size = self.game.board().size();
        [2 * size.width() as usize + 2, size.height() as usize + LINES_ROUND_BOARD]
    }

    pub(super) fn fits(&self, [width, height]: [usize; 2]) -> bool {
        let [columns, lines] = self.needs();
        columns <= width && lines <= height
    }

    /// The lines of a terminal with so many columns and lines, from the top. None is too long for it.
    pub(super) fn lines(&self, [width, height]: [usize; 2], has_color: bool) -> Vec<String> {
        let margin = |columns: usize| " ".repeat(width.saturating_sub(columns) / 2);
        let centered = |text: &str, style: Style| {
            let (margin, style) =
                (margin(text.chars().count()), if has_color { style } else { Style::new() });
            format!("{margin}{style}{text:.width$}{style:#}")
        };
        let [columns, lines] = self.needs();
        if !self.fits([width, height]) {
            let advice = [
                "The terminal is too small.",
                &format!("It is {width} × {height}."),
                &format!("This needs {columns} × {lines}."),
                "Enlarge it, or press q.",
            ];
            return advice.iter().take(height).map(|line| centered(line, Style::new())).collect();
        }
        let (game, Speed(speed)) = (self.game, self.speed);
        let score = format!("Score {}   Moves {}   Speed {speed}", game.score(), game.completed());
        // A narrow terminal loses the first hints, and keeps the way out.
        let mut hints = iter::successors(Some(self.keys), |keys| Some(keys.split_once("  ")?.1));
        let keys = hints.find(|keys| keys.len() <= width).unwrap_or_default();
        iter::repeat_n(String::new(), (height - lines) / 2)
            .chain([centered(&score, Style::new())])
            .chain(framed_board(game, has_color).iter().map(|line| margin(columns) + line))
            .chain([centered(self.state.as_deref().unwrap_or_default(), Style::new().bold())])
            .chain([centered(keys, Style::new().dimmed())])
            .collect()
    }
}

fn framed_board(game: &Game, has_color: bool) -> Vec<String> {
    let size = game.board().size();
    let mut scene = Scene::new(size.bounds(), size);
    game.draw(&mut scene);
    let rows = if has_color { scene.colored().to_string() } else { scene.to_string() };
    let (across, down) =
        if game.board().rules().wraps() { ("╌╌", '╎') } else { ("──", '│') };
    let edge = across.repeat(size.width() as usize);
    iter::once(format!("╭{edge}╮"))
        .chain(rows.lines().map(|row| format!("{down}{row}{down}")))
        .chain([format!("╰{edge}╯")])
        .collect()
}
