//! `cargo xtask python`.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use crate::Result;

const PACKAGE: &str = "bindings/python";
const TOOLS: [&str; 10] = [
    "distributed",
    "gymnasium",
    "maturin",
    "mypy",
    "pip",
    "pytest",
    "rasterio",
    "ruff",
    "scipy",
    "skimage",
];
const LIST_MISSING: &str = "import sys, importlib.util as modules
missing = [name for name in sys.argv[1:] if not modules.find_spec(name)]
print(*missing if sys.version_info >= (3, 11) else ['Python 3.11'], sep=', ')";
const SOLVE: &str = "import gridtrail
assert gridtrail.route((0, 0), (0, 2), walls=[[0, 1, 0], [0, 0, 0]]).cost == 4";

/// The interpreter and the folders of one build of the wheel.
pub(crate) struct Build {
    pub(crate) python: String,
    /// Where the wheel is installed, to be put on `PYTHONPATH`.
    pub(crate) site: PathBuf,
    wheels: PathBuf,
    profile: &'static str,
}

impl Build {
    /// Moves `shell` into the package, and takes the Python that `PYTHON` names or else `python3`.
    pub(crate) fn new(shell: &Shell, debug: bool) -> Result<Self> {
        let python = shell.var("PYTHON").unwrap_or_else(|_| "python3".into());
        check_tools(shell, &python)?;
        let python =
            cmd!(shell, "{python} -c 'import sys; print(sys.executable)'").quiet().read()?;
        let target = shell.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into());
        let target = shell.current_dir().join(target).join("python");
        let (profile, folder) = if debug { ("dev", "debug") } else { ("release", "release") };
        let [wheels, site] = ["wheels", "site"].map(|name| target.join(folder).join(name));
        shell.set_var("CARGO_TARGET_DIR", target);
        shell.set_var("MATURIN_PEP517_ARGS", format!("--profile {profile}"));
        // The stable ABI needs no interpreter, and pyo3 would be compiled again for each one it met.
        shell.set_var("PYO3_NO_PYTHON", "1");
        shell.set_var("PYO3_BUILD_EXTENSION_MODULE", "1");
        shell.change_dir(PACKAGE);
        Ok(Self { python, site, wheels, profile })
    }

    /// Builds the wheel, whose path it returns, and installs it into `site`.
    pub(crate) fn install_wheel(&self, shell: &Shell) -> Result<PathBuf> {
        let Self { python, site, wheels, profile } = self;
        shell.remove_path(wheels)?;
        shell.remove_path(site)?;
        cmd!(shell, "{python} -m maturin build --profile {profile} --out {wheels}").run()?;
        let wheel = built(shell, wheels, "whl")?;
        // The tests meet what was packaged, and the caller's environment stays as it is.
        cmd!(shell, "{python} -m pip install --quiet --no-deps --target {site} {wheel}").run()?;
        Ok(wheel)
    }
}

/// Builds the wheel and checks it.
pub(crate) fn run(shell: &Shell, debug: bool, installs: bool) -> Result {
    let root = shell.current_dir();
    let build = Build::new(shell, debug)?;
    let Build { python, site, wheels, .. } = &build;

    cmd!(shell, "cargo fmt --package gridtrail-python --package gym-peer --check").run()?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m ruff check").run()?;
    cmd!(shell, "{python} -m mypy").run()?;
    cmd!(shell, "cargo clippy --workspace -- --deny warnings").run()?;

    let wheel = build.install_wheel(shell)?;
    cmd!(shell, "{python} -m mypy.stubtest gridtrail._native").env("PYTHONPATH", site).run()?;
    cmd!(shell, "{python} -m pytest --quiet").env("PYTHONPATH", site).run()?;

    if installs {
        cmd!(shell, "{python} -m maturin sdist --out {wheels}").run()?;
        let archives = [&wheel, &built(shell, wheels, "gz")?].map(|at| at.display().to_string());
        let commit = format!("git+file://{}#subdirectory={PACKAGE}", root.display());
        for source in archives.iter().chain([&commit]) {
            check_install(shell, python, source)?;
        }
    }
    eprintln!("All checks passed. The wheel is {}", wheel.display());
    Ok(())
}

fn check_tools(shell: &Shell, python: &str) -> Result {
    let missing = cmd!(shell, "{python} -c {LIST_MISSING} {TOOLS...}").quiet().read();
    let missing = missing.unwrap_or_else(|_| "Python 3.11".into());
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!(
        "this needs {missing}. With Python 3.11 or later, run:\n  \
         python3 -m venv target/venv && . target/venv/bin/activate\n  \
         pip install -r {PACKAGE}/requirements-dev.txt"
    )
    .into())
}

fn built(shell: &Shell, folder: &Path, extension: &str) -> Result<PathBuf> {
    let mut files = shell.read_dir(folder)?.into_iter();
    let file = files.find(|file| file.extension().is_some_and(|found| found == extension));
    Ok(file.ok_or_else(|| format!("maturin left no .{extension} in {}", folder.display()))?)
}

/// Installs `source` into a new environment outside the checkout, and solves a maze there.
fn check_install(shell: &Shell, python: &str, source: &str) -> Result {
    let home = shell.create_temp_dir()?;
    let _outside = shell.push_dir(home.path());
    let fresh = home.path().join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    cmd!(shell, "{python} -m venv --without-pip .").run()?;
    cmd!(shell, "{python} -m pip --python {fresh} install --quiet --no-compile {source}").run()?;
    Ok(cmd!(shell, "{fresh} -I -c {SOLVE}").quiet().run()?)
}
