//! `cargo xtask playground`.

use xshell::{Shell, cmd};

use crate::{Result, js};

/// Builds the page, and serves it on loopback until it is interrupted.
pub(crate) fn serve(shell: &Shell, is_built: bool) -> Result {
    build(shell, is_built)?;
    let _folder = shell.push_dir("playground");
    Ok(cmd!(shell, "npm run --silent serve").run()?)
}

/// Builds the page, checks its source, and drives it in Chromium.
pub(crate) fn test(shell: &Shell, is_built: bool) -> Result {
    let chromium = shell.var_os("CHROMIUM").unwrap_or_else(|| "chromium".into());
    if cmd!(shell, "{chromium} --version").ignore_stderr().read().is_err() {
        let advice = "install it (`apt install chromium`), or set CHROMIUM to the browser's path";
        return Err(format!("the tests need Chromium: {advice}").into());
    }
    build(shell, is_built)?;
    let _folder = shell.push_dir("playground");
    cmd!(shell, "npm run --silent lint").run()?;
    Ok(cmd!(shell, "npm test --silent").run()?)
}

/// Leaves the page in `playground/dist`.
fn build(shell: &Shell, is_built: bool) -> Result {
    if !is_built {
        js::build(shell)?;
    }
    let _folder = shell.push_dir("playground");
    cmd!(shell, "npm ci --ignore-scripts --no-audit --no-fund").run()?;
    Ok(cmd!(shell, "npm run --silent build").run()?)
}
