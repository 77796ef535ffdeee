//! `glue FOLDER MODULE.wasm...` writes the package's generated code into a folder: for each module,
//! JavaScript that holds it, and the types of the options that the libraries declare.

mod module;
mod options;
mod streams;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().ok_or("usage: glue FOLDER MODULE.wasm...")?;
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("options.ts"), options::types())?;
    arguments.try_for_each(|path| module::wrap(&path, &folder))
}
