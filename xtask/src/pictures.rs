//! `cargo xtask pictures`: draws the generated pictures in `docs/pictures`.

use xshell::{Shell, cmd};

use crate::{Result, chart};

/// Each picture's name, and the command that draws it.
const PICTURES: [(&str, &str); 4] = [
    ("maze.gif", "maze solve samples/maze.txt --algorithm a-star"),
    ("snake.gif", "snake run samples/snake.json"),
    ("rope.gif", "rope run samples/rope.txt"),
    (
        "hills.png",
        "maze solve samples/hills.tif --heights samples/hills.tif --slope tobler --diagonals always \
         --start 500315m,4099085m --end 504215m,4098785m",
    ),
];

/// Draws [`PICTURES`] from the samples, and the chart of speeds from `docs/performance.md`.
pub(crate) fn run(shell: &Shell) -> Result {
    shell.create_dir("docs/pictures")?;
    for (name, command) in PICTURES {
        let arguments = command.split(' ');
        cmd!(shell, "cargo run --quiet -- {arguments...} --picture docs/pictures/{name}")
            .ignore_stdout()
            .run()?;
    }
    let chart = chart::draw(&shell.read_file("docs/performance.md")?)?;
    Ok(shell.write_file("docs/pictures/speed.svg", chart)?)
}
