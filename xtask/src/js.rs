//! `cargo xtask js`.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use crate::Result;

const WASM: &str = "wasm32-unknown-unknown";
/// Each is a package in `bindings/js/native`, and a WebAssembly module.
const MODULES: [&str; 6] = ["classic", "crowd", "formats", "game", "maze", "rope"];
/// What ESLint and Vite need. The package itself runs on any Node.js 20.
const OLDEST_NODE: [u32; 2] = [20, 19];

/// Builds the package, checks its source, and tests it as packed, in a new project.
pub(crate) fn run(shell: &Shell) -> Result {
    let packed = build(shell)?;
    let target = output(shell).join("build");
    let _folder = shell.push_dir("bindings/js");
    let _target = shell.push_env("CARGO_TARGET_DIR", target);
    let modules = MODULES.map(|module| format!("--package=gridtrail-{module}"));
    cmd!(shell, "cargo fmt --check --package=glue --package=values {modules...}").run()?;
    // Each shares what it can with the build.
    cmd!(shell, "cargo clippy --package glue -- --deny warnings").run()?;
    cmd!(shell, "cargo clippy --release --target {WASM} -- --deny warnings").run()?;
    cmd!(shell, "npm run --silent lint").run()?;
    cmd!(shell, "npm test --silent").env("GRIDTRAIL_PACKED", &packed).run()?;
    eprintln!("All tests passed. The package is {}", packed.display());
    Ok(())
}

/// Builds the package, and runs its benchmark.
pub(crate) fn bench(shell: &Shell, maps: Option<&str>) -> Result {
    let maps = maps.map(std::path::absolute).transpose()?;
    build(shell)?;
    let _folder = shell.push_dir("bindings/js");
    Ok(cmd!(shell, "npm run --silent bench -- {maps...}").run()?)
}

/// Leaves the package in `target/js`, as a `.tgz` whose path it returns, and unpacked in `package`.
pub(crate) fn build(shell: &Shell) -> Result<PathBuf> {
    check_tools(shell)?;
    let output = output(shell);
    let _folder = shell.push_dir("bindings/js");
    cmd!(shell, "npm ci --ignore-scripts --no-audit --no-fund").run()?;
    compile(shell, &output.join("build"))?;
    bundle(shell)?;
    let name = cmd!(shell, "npm pack --silent --pack-destination {output}").read()?;
    let packed = output.join(name);
    shell.remove_path(output.join("package"))?;
    cmd!(shell, "tar -xzf {packed} -C {output}").run()?;
    Ok(packed)
}

fn output(shell: &Shell) -> PathBuf {
    shell.current_dir().join("target/js")
}

fn check_tools(shell: &Shell) -> Result {
    let version = cmd!(shell, "node --version").read().unwrap_or_default();
    let numbers = version.trim_start_matches('v').split('.').map_while(|it| it.parse::<u32>().ok());
    if numbers.lt(OLDEST_NODE) || cmd!(shell, "npm --version").read().is_err() {
        let ([major, minor], advice) = (OLDEST_NODE, "install it from https://nodejs.org");
        return Err(
            format!("this needs Node.js {major}.{minor} or later, with npm: {advice}").into()
        );
    }
    let library = cmd!(shell, "rustc --print target-libdir --target {WASM}").read()?;
    if !Path::new(&library).exists() {
        let advice = format!("install it with `rustup target add {WASM}`");
        return Err(format!("this needs Rust's WebAssembly target: {advice}").into());
    }
    Ok(())
}

/// Rust to `src/generated`.
fn compile(shell: &Shell, target: &Path) -> Result {
    let _target = shell.push_env("CARGO_TARGET_DIR", target);
    cmd!(shell, "cargo build --release --target {WASM}").run()?;
    let built = target.join(WASM).join("release");
    let modules = MODULES.map(|module| built.join(format!("gridtrail_{module}.wasm")));
    Ok(cmd!(shell, "cargo run --package glue -- src/generated {modules...}").run()?)
}

/// `src` to `dist`, for `import` and for `require`. The files stay apart, for a bundler to choose from.
fn bundle(shell: &Shell) -> Result {
    shell.remove_path("dist")?;
    cmd!(shell, "npx tsc --project tsconfig.types.json --outDir dist/esm").run()?;
    shell.write_file("dist/cjs/package.json", r#"{ "type": "commonjs" }"#)?;
    for folder in ["", "generated"] {
        let copies = shell.create_dir(Path::new("dist/cjs").join(folder))?;
        for types in shell.read_dir(Path::new("dist/esm").join(folder))? {
            if types.is_file() {
                shell.copy_file(types, &copies)?;
            }
        }
    }
    cmd!(shell, "npm run --silent bundle -- --format=esm --outdir=dist/esm").run()?;
    let for_node = ["--format=cjs", "--outdir=dist/cjs"];
    Ok(cmd!(shell, "npm run --silent bundle -- {for_node...}").run()?)
}
