//! `cargo xtask pictures`.

use xshell::{Shell, cmd};

use crate::{Result, chart};

/// Each picture's name, and the command that draws it.
const PICTURES: [(&str, &[&str]); 3] = [
    ("maze.gif", &["maze", "solve", "samples/maze.txt", "--algorithm", "a-star"]),
    ("snake.gif", &["snake", "run", "samples/snake.json"]),
    ("rope.gif", &["rope", "run", "samples/rope.txt"]),
];

/// Draws the README's pictures from the samples, and the chart of speeds from its tables.
pub(crate) fn run(shell: &Shell) -> Result {
    shell.create_dir("docs/pictures")?;
    for (name, command) in PICTURES {
        cmd!(shell, "cargo run --quiet -- {command...} --picture docs/pictures/{name}")
            .ignore_stdout()
            .run()?;
    }
    let chart = chart::draw(&shell.read_file("docs/performance.md")?)?;
    Ok(shell.write_file("docs/pictures/speed.svg", chart)?)
}
