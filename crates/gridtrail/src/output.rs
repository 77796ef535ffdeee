//! Results, on standard output.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, ErrorKind, Write};

use clap::ValueEnum;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::Failure;
use crate::terminal::drives_terminal;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object, for programs
    Json,
}

/// Runs `write` on standard output. A reader that has left is not an error.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        value.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
        writeln!(out)
    })
}

/// Compact JSON that is safe to show in a terminal. JSON itself escapes only up to U+001F.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, symbol) in text.char_indices().filter(|&(_, symbol)| drives_terminal(symbol)) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(symbol))?;
            written = at + symbol.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// So many of a thing: "1 move", "2 moves".
pub(crate) struct Count(pub(crate) u64, pub(crate) &'static str);

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// A cost for people to read: to three decimals, unless that would make it 0.
pub(crate) struct Number(pub(crate) f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 > 0.0 && self.0 < 0.001 {
            return write!(f, "{:.1e}", self.0);
        }
        f.write_str(format!("{:.3}", self.0).trim_end_matches('0').trim_end_matches('.'))
    }
}
