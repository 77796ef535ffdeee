//! The fenced blocks of code in a page of Markdown.

/// A block's lines, without its fences.
pub(super) struct Block<'a> {
    /// The line of the opening fence, from 1.
    pub(super) fence: usize,
    pub(super) language: &'a str,
    pub(super) lines: Vec<&'a str>,
}

pub(super) fn blocks(page: &str) -> impl Iterator<Item = Block<'_>> {
    let mut lines = page.lines().zip(1..);
    std::iter::from_fn(move || {
        let (language, fence) =
            lines.find_map(|(line, number)| Some((line.strip_prefix("```")?, number)))?;
        let code = lines.by_ref().map(|(line, _)| line).take_while(|&line| line != "```");
        Some(Block { fence, language, lines: code.collect() })
    })
}
