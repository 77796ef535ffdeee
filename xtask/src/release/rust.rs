//! The release's Rust: its examples, and the blocks in its pages.

use std::fmt::Write;

use xshell::{Shell, cmd};

use super::tree::Tree;
use crate::Result;

/// A user's package: it stands outside the workspace, and builds its dependencies in the same way.
const MANIFEST: &str = r#"[package]
name = "old-programs"
edition = "2024"

[workspace]

[profile.dev]
debug = false
incremental = false
package."*" = { debug-assertions = false, overflow-checks = false }

[dependencies]
# The one other crate that an example uses.
rand_pcg = { version = "0.10", default-features = false }
"#;

pub(super) fn run(shell: &Shell, tree: &Tree) -> Result {
    let (today, package) = (shell.current_dir(), tree.root.join("old-programs"));
    let mut manifest = MANIFEST.to_owned();
    for library in tree.libraries() {
        let (name, features) = (&library.name, Vec::from_iter(library.features.keys()));
        let path = today.join("crates").join(name);
        writeln!(manifest, "{name} = {{ path = {path:?}, features = {features:?} }}")?;
    }
    let mut examples = Vec::new();
    let sources = tree.packages.iter().flat_map(|package| package.sources("example"));
    for path in sources.filter(|path| path.exists()) {
        let name = path.file_stem().unwrap_or_default().display();
        // The prefix keeps today's example of the same name from being overwritten.
        let name = format!("old-{name}");
        writeln!(manifest, "[[example]]\nname = {name:?}\npath = {path:?}")?;
        examples.push(name);
    }
    let mut doctests = String::new();
    for (number, page) in tree.pages.iter().enumerate() {
        writeln!(doctests, "#[doc = include_str!({page:?})]\npub mod page_{number} {{}}")?;
    }
    shell.write_file(package.join("Cargo.toml"), manifest)?;
    shell.write_file(package.join("src/lib.rs"), doctests)?;
    shell.copy_file("Cargo.lock", &package)?;

    shell.change_dir(&package);
    shell.set_var("CARGO_TARGET_DIR", &tree.target);
    cmd!(shell, "cargo test --quiet --doc").run()?;
    for example in examples {
        cmd!(shell, "cargo run --quiet --example {example}").ignore_stdout().run()?;
    }
    Ok(())
}
