//! `cargo xtask godot`.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use crate::Result;

const PACKAGE: &str = "bindings/godot";
/// The add-on runs in 4.3, but its tests catch errors with `Logger`.
const OLDEST_FOR_TESTS: [u32; 2] = [4, 5];

/// Builds the add-on. Then it runs the tests, or the benchmark on `maps`, in a new project.
pub(crate) fn run(shell: &Shell, lint: bool, maps: Option<&Path>) -> Result {
    let godot = find_godot(shell)?;
    let maps = maps.map(std::path::absolute).transpose()?;
    let target = shell.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into());
    let target = shell.current_dir().join(target).join("godot");
    shell.set_var("CARGO_TARGET_DIR", &target);
    shell.change_dir(PACKAGE);
    if lint {
        check_source(shell)?;
    }
    let (add_on, demo) = (build(shell, &target, lint)?, target.join("demo"));

    // The tests meet the add-on as a user would: copied into a project outside the checkout.
    let home = shell.create_temp_dir()?;
    let project = home.path();
    for folder in [&demo, project] {
        copy_folder(shell, Path::new("demo"), folder)?;
        copy_folder(shell, &add_on, &folder.join("addons/gridtrail"))?;
    }
    let (folder, script) = if maps.is_some() { ("bench", "terrain") } else { ("tests", "run") };
    copy_folder(shell, Path::new(folder), &project.join(folder))?;
    shell.copy_file("../../docs/godot.md", project)?;
    // Godot crashes as it exits from a headless import that discovers an extension.
    let list = project.join(".godot/extension_list.cfg");
    shell.write_file(list, "res://addons/gridtrail/gridtrail.gdextension\n")?;
    let headless = || cmd!(shell, "{godot} --headless --path {project}");
    run_quietly(headless().arg("--import"))?;
    // A script that fails before it can quit would otherwise leave the engine running.
    let script = format!("{folder}/{script}.gd");
    let output =
        run_quietly(headless().args(["--quit-after", "9", "--script", &script, "--"]).args(&maps))?;
    eprint!("{output}");
    if maps.is_none() && !output.contains(" passed, 0 failed") {
        return Err("the tests did not finish".into());
    }
    eprintln!("The add-on is {}, and the demo project is {}", add_on.display(), demo.display());
    Ok(())
}

fn find_godot(shell: &Shell) -> Result<String> {
    let names = shell
        .var("GODOT")
        .map_or_else(|_| vec!["godot".into(), "godot4".into()], |name| vec![name]);
    let is_recent = |name: &&String| {
        let version = cmd!(shell, "{name} --headless --version").quiet().ignore_stderr().read();
        let numbers = |text: String| {
            Vec::from_iter(text.split('.').map_while(|part| part.parse::<u32>().ok()))
        };
        version.map(numbers).is_ok_and(|numbers| numbers[..] >= OLDEST_FOR_TESTS[..])
    };
    let [major, minor] = OLDEST_FOR_TESTS;
    let name = names.iter().find(is_recent).ok_or_else(|| {
        format!(
            "this needs Godot {major}.{minor} or later, and did not find it as {}. Get it from \
             https://godotengine.org/download, and put it on the path as `godot` or name it in GODOT. \
             On Debian, `.ci/get-godot DIR` unpacks it as DIR/godot.",
            names.join(" or ")
        )
    })?;
    // The shell is about to leave the folder that a relative path starts from.
    let path = shell.current_dir().join(name);
    Ok(if path.is_file() { path.display().to_string() } else { name.clone() })
}

fn check_source(shell: &Shell) -> Result {
    if cmd!(shell, "gdlint --version").quiet().read().is_err() {
        return Err(format!(
            "--lint needs gdtoolkit: pip install -r {PACKAGE}/requirements-dev.txt"
        )
        .into());
    }
    cmd!(shell, "cargo fmt --check").run()?;
    cmd!(shell, "gdformat --check bench demo tests").run()?;
    Ok(cmd!(shell, "gdlint bench demo tests").run()?)
}

/// Returns the add-on's folder.
fn build(shell: &Shell, target: &Path, lint: bool) -> Result<PathBuf> {
    // Clippy lints as it compiles. `cargo clippy` would first go through every dependency again.
    let clippy = lint.then_some(("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"));
    let deny = lint.then_some("--deny=warnings");
    cmd!(shell, "cargo rustc --release -- {deny...}").envs(clippy).run()?;
    let (add_on, library) =
        (target.join("addons/gridtrail"), format!("{DLL_PREFIX}gridtrail{DLL_SUFFIX}"));
    let platform = shell.create_dir(add_on.join(format!("{OS}-{ARCH}")))?;
    shell.copy_file(target.join("release").join(library), platform)?;
    for file in ["gridtrail.gdextension", "README.md", "../../LICENSE-APACHE", "../../LICENSE-MIT"]
    {
        shell.copy_file(file, &add_on)?;
    }
    Ok(add_on)
}

fn copy_folder(shell: &Shell, from: &Path, to: &Path) -> Result {
    shell.create_dir(to)?;
    for path in shell.read_dir(from)? {
        let copy = to.join(path.file_name().ok_or("a file has no name")?);
        if path.is_dir() {
            copy_folder(shell, &path, &copy)?
        } else {
            shell.copy_file(&path, copy)?
        }
    }
    Ok(())
}

/// Returns what the engine printed. Its log is shown only after a failure, since the tests cause errors on purpose.
fn run_quietly(command: xshell::Cmd<'_>) -> Result<String> {
    let shown = command.to_string();
    let output = command.ignore_status().output()?;
    let [printed, log] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if !output.status.success() {
        return Err(format!("{log}{printed}`{shown}` failed with {}", output.status).into());
    }
    Ok(printed.into_owned())
}
