//! A release's files, taken from git, and the crates among them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use xshell::{Shell, cmd};

use crate::Result;

/// The files of a commit, in a folder below the build directory.
pub(super) struct Tree {
    pub(super) root: PathBuf,
    /// Today's build directory.
    pub(super) target: PathBuf,
    /// Every page of Markdown.
    pub(super) pages: Vec<PathBuf>,
    /// Those that were published.
    pub(super) packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
pub(super) struct Package {
    pub(super) name: String,
    pub(super) features: BTreeMap<String, IgnoredAny>,
    targets: Vec<Target>,
    /// The registries that it is kept to, which are none for a package that is not published.
    publish: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    src_path: PathBuf,
}

impl Tree {
    pub(super) fn of(shell: &Shell, revision: &str) -> Result<Self> {
        let target = metadata(shell)?.target_directory;
        let root = target.join("release-tree");
        shell.remove_path(&root)?;
        shell.create_dir(&root)?;
        let archive = root.join("tree.tar");
        cmd!(shell, "git archive --output {archive} {revision}").quiet().run().map_err(|_| {
            format!("git has no commit {revision}; a shallow clone needs `git fetch --unshallow`")
        })?;
        let listed = cmd!(shell, "git ls-tree -r --name-only {revision}").read()?;
        let pages = listed.lines().filter(|path| path.ends_with(".md"));
        let pages = pages.map(|path| root.join(path)).collect();
        let _folder = shell.push_dir(&root);
        cmd!(shell, "tar -x -f {archive}").quiet().run()?;
        let mut packages = metadata(shell)?.packages;
        packages.retain(|package| package.publish.is_none());
        Ok(Self { root, target, pages, packages })
    }

    pub(super) fn libraries(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.sources("lib").next().is_some())
    }
}

impl Package {
    /// The first file of each of its targets of one kind, such as `example`.
    pub(super) fn sources(&self, kind: &str) -> impl Iterator<Item = &Path> {
        let targets = self.targets.iter().filter(move |target| target.kind == [kind]);
        targets.map(|target| target.src_path.as_path())
    }
}

fn metadata(shell: &Shell) -> Result<Metadata> {
    Ok(serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?)
}
