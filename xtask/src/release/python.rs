//! The release's Python: the sessions in its pages, and its Dask example.

use xshell::{Shell, cmd};

use super::tree::Tree;
use crate::{Result, python};

const PACKAGE: &str = "bindings/python";

pub(super) fn run(shell: &Shell, tree: &Tree, is_built: bool) -> Result {
    let build = python::Build::new(shell, true)?;
    if !is_built {
        build.install_wheel(shell)?;
    }
    let python::Build { python, site, .. } = build;
    if !site.exists() {
        return Err("there is no wheel: run `cargo xtask python --debug` first".into());
    }
    shell.set_var("PYTHONPATH", site);
    shell.change_dir(&tree.root);
    let pages = &tree.pages;
    cmd!(shell, "{python} -m doctest {pages...}").quiet().run()?;

    // The example's own batch takes minutes unoptimised, so the release's test gives it a small one.
    shell.change_dir(PACKAGE);
    if shell.path_exists("examples/dask_routes.py") {
        let test = "tests/test_sharing.py::test_the_dask_example";
        cmd!(shell, "{python} -m pytest --quiet {test}").run()?;
    }
    Ok(())
}
