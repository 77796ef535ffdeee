//! The release's programs that an upgrade step in `CHANGELOG.md` names as broken on purpose.

use std::collections::BTreeSet;

use xshell::Shell;

use super::page::blocks;
use super::tree::Tree;
use crate::Result;

pub(super) const ADVICE: &str = "If a program is broken on purpose, end its upgrade step in \
    CHANGELOG.md with `<!-- breaks: PAGE:LINE -->`, as docs/contributing.md describes.";

/// Takes each named program out of `tree`. A name that fits no program is an error.
pub(super) fn remove(shell: &Shell, tree: &Tree) -> Result {
    let changelog = shell.read_file("CHANGELOG.md")?;
    for name in named(&changelog) {
        let unknown = || format!("CHANGELOG.md names {name}, which is no program of the release");
        if let Some((page, line)) = name.split_once(':') {
            let path = tree.pages.iter().find(|path| **path == tree.root.join(page));
            let (path, line) = path.zip(line.parse().ok()).ok_or_else(unknown)?;
            shell.write_file(path, without(&shell.read_file(path)?, line).ok_or_else(unknown)?)?;
        } else if name.contains("/examples/") && tree.root.join(name).is_file() {
            shell.remove_path(tree.root.join(name))?;
        } else {
            return Err(unknown().into());
        }
        eprintln!("Skipping {name}, whose break the changelog names.");
    }
    Ok(())
}

/// The names in the `<!-- breaks: ... -->` comments among the unreleased upgrade steps, each once.
fn named(changelog: &str) -> BTreeSet<&str> {
    let steps = section(section(changelog, "##", "Unreleased"), "###", "Upgrading");
    let comments = steps.split("<!-- breaks:").skip(1).filter_map(|rest| rest.split_once("-->"));
    comments.flat_map(|(names, _)| names.split_whitespace()).collect()
}

fn section<'a>(text: &'a str, level: &str, title: &str) -> &'a str {
    let heading = format!("\n{level} ");
    text.split(&heading).find_map(|section| section.strip_prefix(title)).unwrap_or_default()
}

/// `page` without the block that opens on `line`, or without that one line of a block of commands.
/// The other lines keep their numbers.
fn without(page: &str, line: usize) -> Option<String> {
    let removed = blocks(page).find_map(|block| {
        let last = block.fence + block.lines.len();
        if line == block.fence {
            return Some(line..=last + 1);
        }
        (block.language == "sh" && (block.fence..=last).contains(&line)).then_some(line..=line)
    })?;
    let kept = |(text, number)| if removed.contains(&number) { "\n" } else { text };
    Some(page.split_inclusive('\n').zip(1..).map(kept).collect())
}

#[cfg(test)]
mod tests {
    use super::{named, without};

    #[test]
    fn only_an_unreleased_upgrade_step_names_a_break() {
        let changelog = "# Changelog\n## Unreleased\n### Upgrading\n\
            - Rename a.md:9. <!-- breaks: a.md:3\n  b/examples/c.rs -->\n- Too. <!-- breaks: a.md:3 -->\n\
            ### Fixed\n- It. <!-- breaks: d.md:1 -->\n\
            ## 0.1.0\n### Upgrading\n- Old. <!-- breaks: e.md:1 -->\n";
        assert_eq!(Vec::from_iter(named(changelog)), ["a.md:3", "b/examples/c.rs"]);
    }

    #[test]
    fn a_break_takes_one_block_or_one_command() {
        let page = "Text\n```js\na\n```\n```sh\nb\nc\n```\n";
        assert_eq!(without(page, 2).unwrap(), "Text\n\n\n\n```sh\nb\nc\n```\n");
        assert_eq!(without(page, 7).unwrap(), "Text\n```js\na\n```\n```sh\nb\n\n```\n");
        for no_program in [0, 1, 3, 4, 8, 9] {
            assert_eq!(without(page, no_program), None);
        }
    }
}
