//! What a reader assumed, and which options it had no use for.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};

use crate::choices::Setting;

/// A file can call for the same kind of note over and over.
const MOST_NOTES: usize = 32;

/// A guess that shaped the map, or a warning that an option did nothing. It prints as one line.
///
/// ```
/// use grid_formats::{ReadOptions, Setting};
///
/// let reading = ReadOptions::new().inspect(b"Level one\nS.E")?;
/// let note = &reading.notes()[0];
/// assert_eq!(note.to_string(), "line 1 is skipped as a heading");
/// assert_eq!((note.setting(), note.value()), (Some(Setting::NoHeader), Some("true")));
/// # Ok::<(), grid_formats::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    setting: Option<Setting>,
    value: Option<String>,
    is_warning: bool,
}

impl Note {
    /// The option that changes the guess, if one does, or that the warning is about.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// The value of that option which gives the other reading, where there is one to suggest.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// Whether it tells of an option that had no effect, and not of a guess.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// The same note, of another file than the map's own.
    pub(crate) fn about(self, file: &str) -> Self {
        Self { text: format!("{file}, {}", self.text), ..self }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Gathers the notes of one reading.
#[derive(Debug, Default)]
pub(crate) struct Log {
    notes: RefCell<Vec<Note>>,
    /// A bit for each setting that the reader has taken into account.
    honoured: Cell<u32>,
}

impl Log {
    pub(crate) fn guess(&self, text: impl Display, setting: Setting) {
        self.add(Note {
            text: text.to_string(),
            setting: Some(setting),
            value: None,
            is_warning: false,
        });
    }

    /// Tells of something that no option changes.
    pub(crate) fn remark(&self, text: impl Display) {
        self.add(Note { text: text.to_string(), setting: None, value: None, is_warning: false });
    }

    /// A guess that `value` would reverse.
    pub(crate) fn offer(&self, text: impl Display, setting: Setting, value: impl Display) {
        let (text, value) = (text.to_string(), Some(value.to_string()));
        self.add(Note { text, setting: Some(setting), value, is_warning: false });
    }

    /// Tells of the lines from `first` to `last`, which are not read as cells.
    pub(crate) fn skipped(&self, first: usize, last: usize) {
        let lines = match first == last {
            true => format!("line {first} is"),
            false => format!("lines {first} to {last} are"),
        };
        self.offer(format_args!("{lines} skipped as a heading"), Setting::NoHeader, true);
    }

    pub(crate) fn warn(&self, text: impl Display, setting: Setting) {
        self.add(Note {
            text: text.to_string(),
            setting: Some(setting),
            value: None,
            is_warning: true,
        });
    }

    fn add(&self, note: Note) {
        let mut notes = self.notes.borrow_mut();
        if notes.len() < MOST_NOTES && !notes.contains(&note) {
            notes.push(note);
        }
    }

    #[inline]
    pub(crate) fn honour(&self, setting: Setting) {
        self.honoured.set(self.honoured.get() | 1 << setting as u32);
    }

    /// The notes, with a warning for each of the `given` settings that nothing honoured.
    pub(crate) fn finish(self, given: impl Iterator<Item = Setting>) -> Vec<Note> {
        for setting in given.filter(|&setting| self.honoured.get() >> setting as u32 & 1 == 0) {
            self.warn("it has no effect here", setting);
        }
        self.notes.into_inner()
    }
}
