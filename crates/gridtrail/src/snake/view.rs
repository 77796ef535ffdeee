//! A game on the screen.

use grid_core::{Role, Scene};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Widget, Wrap};
use snake_engine::{Ending, Game};

use super::speed::Speed;

/// The score above the board's frame, and the state and the keys below it.
const LINES_OF_TEXT: u16 = 3;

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
    fn needs(&self) -> [u64; 2] {
        let size = self.game.board().size();
        [2 * u64::from(size.width()) + 2, u64::from(size.height()) + 2 + u64::from(LINES_OF_TEXT)]
    }

    pub(super) fn fits(&self, area: Rect) -> bool {
        let [columns, lines] = self.needs();
        columns <= area.width.into() && lines <= area.height.into()
    }

    pub(super) fn render(&self, area: Rect, buffer: &mut Buffer, has_color: bool) {
        let [columns, lines] = self.needs();
        if !self.fits(area) {
            let (width, height) = (area.width, area.height);
            let text = format!(
                "The terminal is too small: it is {width} × {height}, and this board needs {columns} × {lines}. Enlarge it, or press q to quit."
            );
            return Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
        }
        let heights = [1, lines as u16 - LINES_OF_TEXT, 1, 1].map(Constraint::Length);
        let [score, board, state, keys] = Layout::vertical(heights)
            .areas(area.centered_vertically(Constraint::Length(lines as u16)));
        let (game, speed) = (self.game, self.speed.0);
        Line::from(format!("Score {}   Moves {}   Speed {speed}", game.score(), game.completed()))
            .centered()
            .render(score, buffer);
        Line::from(self.state.clone().unwrap_or_default()).bold().centered().render(state, buffer);
        Line::from(self.keys).dim().centered().render(keys, buffer);

        let board = board.centered_horizontally(Constraint::Length(columns as u16));
        let edge = if game.board().rules().wraps() {
            BorderType::LightDoubleDashed
        } else {
            BorderType::Rounded
        };
        let frame = Block::bordered().border_type(edge);
        render_board(game, frame.inner(board), buffer, has_color);
        frame.render(board, buffer);
    }
}

fn render_board(game: &Game, area: Rect, buffer: &mut Buffer, has_color: bool) {
    let size = game.board().size();
    let mut scene = Scene::new(size.bounds(), size);
    game.draw(&mut scene);
    for (y, row) in (area.y..).zip(scene.cells().rows()) {
        for (x, cell) in (area.x..).step_by(2).zip(row) {
            let color = Color::Indexed(cell.color().to_ansi_256());
            let (glyph, style) = match cell.role() {
                _ if !has_color => (cell.glyph(), Style::new()),
                Role::Head => (cell.glyph(), Style::new().bg(color).fg(Color::Indexed(16))),
                Role::Food => (cell.glyph(), Style::new().bg(color).fg(Color::Indexed(231))),
                _ => ("  ", Style::new().bg(color)),
            };
            buffer.set_string(x, y, glyph, style);
        }
    }
}
