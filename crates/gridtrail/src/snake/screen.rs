//! The full-screen terminal: its keys, its clock, and putting it back as it was.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{iter, thread};

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use signal_hook::consts::TERM_SIGNALS;

use super::view::View;
use crate::failure::Failure;
use crate::terminal::has_color;

/// The longest wait for a key, and so for noticing a signal.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Something to show, which a clock and the keys drive.
pub(super) trait Show {
    fn view(&self) -> View<'_>;
    /// Letters come in lower case.
    fn press(&mut self, key: KeyCode);
    fn tick(&mut self);
    /// The board cannot be seen for now.
    fn pause(&mut self);
}

/// Runs `show` until the user quits or the process is told to end.
pub(super) fn run(show: &mut impl Show) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        let failure = Failure::new("this needs a terminal, and standard output is not one");
        return Err(
            failure.hint("`gridtrail snake run` and `gridtrail snake auto` work without one")
        );
    }
    drive(show).map_err(|error| Failure::new(format_args!("cannot use the terminal: {error}")))
}

/// The whole terminal, which is put back as it was when this is dropped.
#[derive(Default)]
struct Screen {
    size: [usize; 2],
    shown: Vec<String>,
}

impl Screen {
    fn open() -> io::Result<Self> {
        let screen = Self::default();
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    /// Sends only the lines that have changed, in one write, so that nothing flickers.
    fn draw(&mut self, show: &mut impl Show, has_color: bool) -> io::Result<()> {
        let (size, mut bytes) = (<[u16; 2]>::from(terminal::size()?).map(usize::from), Vec::new());
        if size != self.size {
            self.shown.clear();
            queue!(bytes, Clear(ClearType::All))?;
        }
        let lines = frame(show, size, has_color);
        for (number, line) in (0..=u16::MAX).zip(&lines) {
            if self.shown.get(usize::from(number)) != Some(line) {
                queue!(bytes, cursor::MoveTo(0, number), Clear(ClearType::CurrentLine))?;
                bytes.extend(line.as_bytes());
            }
        }
        (self.size, self.shown) = (size, lines);
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The terminal may have gone, and then there is nothing to restore.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}

fn drive(show: &mut impl Show) -> io::Result<()> {
    let is_told_to_end = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_told_to_end))?;
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_told_to_end))?;
    }
    let (mut screen, has_color) = (Screen::open()?, has_color());
    let (keys, mut last_tick) = (key_presses(), Instant::now());
    while !is_told_to_end.load(Ordering::Relaxed) {
        screen.draw(show, has_color)?;
        let tick = show.view().speed.tick();
        let wait = tick.saturating_sub(last_tick.elapsed()).min(LONGEST_WAIT);
        let pressed = keys.recv_timeout(wait).into_iter().chain(keys.try_iter());
        let drawn = Instant::now();
        // A paste brings thousands of keys, and a frame for each would hold up those behind them.
        for key in pressed {
            if !handle(key?, show) {
                return Ok(());
            } else if drawn.elapsed() > LONGEST_WAIT {
                break;
            }
        }
        if last_tick.elapsed() >= tick {
            // After a stall, the game goes on from now and does not race to catch up.
            last_tick =
                if last_tick.elapsed() < 2 * tick { last_tick + tick } else { Instant::now() };
            show.tick();
        }
    }
    Ok(())
}

/// Keys are read on a thread of their own, since reading from a terminal that has been closed never
/// returns, and the game must still be saved.
fn key_presses() -> Receiver<io::Result<KeyEvent>> {
    let (sender, receiver) = mpsc::channel();
    let mut keys = iter::repeat_with(event::read)
        .filter_map(|event| event.map(|event| event.as_key_event()).transpose());
    thread::spawn(move || keys.try_for_each(|key| sender.send(key)));
    receiver
}

/// The lines that `show` gives in a terminal of this size. It is paused if it does not fit.
fn frame(show: &mut impl Show, size: [usize; 2], has_color: bool) -> Vec<String> {
    if !show.view().fits(size) {
        show.pause();
    }
    show.view().lines(size, has_color)
}

/// Passes `key` on, and says whether to go on.
pub(super) fn handle(key: KeyEvent, show: &mut impl Show) -> bool {
    // Caps Lock capitalises letters, and on Windows even those pressed with Ctrl.
    let code =
        key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
    match code {
        _ if key.kind == KeyEventKind::Release => {}
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => return false,
        KeyCode::Char('q') | KeyCode::Esc => return false,
        code => show.press(code),
    }
    true
}

/// The screen that `show` gives in a terminal of this size, as text.
#[cfg(test)]
pub(super) fn screenshot(show: &mut impl Show, columns: usize, lines: usize) -> String {
    let frame = frame(show, [columns, lines], false);
    assert!(frame.len() <= lines && frame.iter().all(|line| line.chars().count() <= columns));
    frame.join("\n") + "\n"
}
