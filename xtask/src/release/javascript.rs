//! The JavaScript in the release's pages, which must print what its comments say.

use xshell::{Shell, cmd};

use super::page::blocks;
use super::tree::Tree;
use crate::{Result, js};

pub(super) fn run(shell: &Shell, tree: &Tree, is_built: bool) -> Result {
    if !is_built {
        js::build(shell)?;
    }
    let package = shell.current_dir().join("target/js/package");
    if !package.exists() {
        return Err("there is no npm package: run `cargo xtask js` first".into());
    }
    shell.change_dir(&tree.root);
    shell.write_file("package.json", "{}")?;
    cmd!(shell, "npm install --silent --offline --no-audit {package}").run()?;
    shell.set_var("FORCE_COLOR", "0");
    for page in &tree.pages {
        for block in blocks(&shell.read_file(page)?).filter(|block| block.language == "js") {
            let name = format!("{}:{}", page.strip_prefix(&tree.root)?.display(), block.fence);
            eprintln!("$ node {name}");
            let is_module = block.lines.iter().any(|line| line.starts_with("import "));
            let file = if is_module { "example.mjs" } else { "example.cjs" };
            shell.write_file(file, block.lines.join("\n"))?;
            let output = cmd!(shell, "node {file}").quiet().read()?;
            // A painted maze starts with a colour, and no comment shows it.
            let printed = Vec::from_iter(output.split('\x1b').next().unwrap_or_default().lines());
            let promised = Vec::from_iter(block.lines.into_iter().filter_map(promised_output));
            if printed != promised {
                return Err(format!("{name} printed {printed:#?}, and not {promised:#?}").into());
            }
        }
    }
    Ok(())
}

/// The comment of a line such as `console.log(route.cost); // 8`.
fn promised_output(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix("console.log(")?.rsplit_once("; // ")?.1)
}
