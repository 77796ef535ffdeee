//! `cargo xtask bench`.

use std::fs;

use xshell::{Shell, cmd};

use crate::Result;

/// Runs the benchmarks that match `filter`, a regular expression, and prints their tables together.
pub(crate) fn run(shell: &Shell, filter: Option<&str>, maps: Option<&str>) -> Result {
    let picture = shell.var("GRIDTRAIL_PICTURE").ok();
    for (name, path) in [("GRIDTRAIL_MAPS", maps), ("GRIDTRAIL_PICTURE", picture.as_deref())] {
        if let Some(path) = path {
            // The benchmarks run in a folder of their own.
            shell
                .set_var(name, fs::canonicalize(path).map_err(|error| format!("{path}: {error}"))?);
        }
    }
    let scratch = shell.create_temp_dir()?;
    let gathered = scratch.path().join("tables.md");
    shell.write_file(&gathered, "")?;
    shell.set_var("GRIDTRAIL_TABLES", &gathered);

    let outcome = cmd!(shell, "cargo bench --package gridtrail-benches -- {filter...}").run();
    let tables = shell.read_file(&gathered)?;
    print!("\n{tables}");
    outcome?;
    if tables.is_empty() {
        return Err(format!("no benchmark matches `{}`", filter.unwrap_or_default()).into());
    }
    Ok(())
}
