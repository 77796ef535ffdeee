//! Accepts snapshots that stand in the source as `@"..."`.
//!
//! insta rewrites snapshot files itself, but leaves these to `cargo insta`, a further tool to install.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;
use xshell::Shell;

use crate::Result;

/// Applies `.NAME.rs.pending-snap`, a JSON object to a line, to `NAME.rs`, and removes it.
pub(super) fn accept(shell: &Shell, pending: &Path) -> Result {
    let mut changes = BTreeMap::new();
    for entry in shell.read_file(pending)?.lines() {
        let entry: Value = serde_json::from_str(entry)?;
        if let (Some(line), Some(text)) =
            (entry["line"].as_u64(), entry["new"]["snapshot"].as_str())
        {
            changes.insert(line as usize, text.to_owned());
        }
    }
    let name = pending.file_stem().unwrap_or_default().to_string_lossy();
    let path = pending.with_file_name(name.trim_start_matches('.'));
    let mut source = shell.read_file(&path)?;
    // From the bottom up, so that the lines still to come keep their numbers.
    for (&line, text) in changes.iter().rev() {
        replace_snapshot(&mut source, line, text)
            .ok_or_else(|| format!("{}:{line}: found no inline snapshot", path.display()))?;
        eprintln!("updated snapshot {}:{line}", path.display());
    }
    if !changes.is_empty() {
        shell.write_file(&path, source)?;
    }
    Ok(shell.remove_path(pending)?)
}

/// Makes `text` the snapshot of the assertion that starts on `line`.
fn replace_snapshot(source: &mut String, line: usize, text: &str) -> Option<()> {
    let start: usize = source.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let mut old = next_string(source, start)?;
    while !source[..old.start].ends_with('@') {
        old = next_string(source, old.end)?;
    }
    let own_line = source[..old.start].lines().next_back()?;
    let indent = &own_line[..own_line.len() - own_line.trim_start().len()];
    source.replace_range(old, &literal(text, indent));
    Some(())
}

/// Where the first string literal at or after `from` lies, raw or not.
fn next_string(source: &str, from: usize) -> Option<Range<usize>> {
    let quote = from + source[from..].find('"')?;
    if source[..quote].ends_with('\'') {
        return next_string(source, quote + 1);
    }
    let (before, inside) = (source[..quote].trim_end_matches('#'), &source[quote + 1..]);
    if before.ends_with('r') {
        let closing = format!("\"{}", &source[before.len()..quote]);
        return Some(before.len() - 1..quote + 1 + inside.find(&closing)? + closing.len());
    }
    let mut is_escaped = false;
    let length = inside.find(|symbol| {
        let closes = symbol == '"' && !is_escaped;
        is_escaped = symbol == '\\' && !is_escaped;
        closes
    })?;
    Some(quote..quote + length + 2)
}

/// `text` as Rust source, laid out as insta reads it back.
fn literal(text: &str, indent: &str) -> String {
    if text.contains(|symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t')) {
        return format!("{text:?}");
    }
    let mut hashes = String::new();
    while text.contains(&format!("\"{hashes}")) {
        hashes.push('#');
    }
    let raw = if text.contains(['"', '\\']) { "r" } else { "" };
    let mut body = text.to_owned();
    if text.contains('\n') {
        let indented =
            |line: &str| format!("\n{}{line}", if line.is_empty() { "" } else { indent });
        body = text.lines().map(indented).collect::<String>() + "\n" + indent;
    }
    format!("{raw}{hashes}\"{body}\"{hashes}")
}

#[cfg(test)]
mod tests {
    use super::replace_snapshot;

    fn replaced(source: &str, line: usize, text: &str) -> String {
        let mut source = source.to_owned();
        replace_snapshot(&mut source, line, text).unwrap();
        source
    }

    #[test]
    fn only_the_literal_after_the_at_sign_of_that_assertion_changes() {
        let source = concat!("a!(x, @\"one\");\n", r##"a!(f("\"@", '"'), @r#"t"wo"#); "end""##);
        let expected = concat!("a!(x, @\"one\");\n", r#"a!(f("\"@", '"'), @"new"); "end""#);
        assert_eq!(replaced(source, 2, "new"), expected);
    }

    #[test]
    fn lines_are_indented_and_quotes_are_fenced() {
        let expected = "  a!(x, @r##\"\n  \"#\n\n  b\n  \"##);";
        assert_eq!(replaced("  a!(x, @\"\");", 1, "\"#\n\nb"), expected);
    }
}
