//! Turns a WebAssembly module into JavaScript that holds it, with types.
//!
//! The module's bytes go inside the JavaScript, so that it loads at once, in the same way, under
//! any bundler or none. wasm-bindgen's glue goes inside a function, so that it can serve several
//! instances.

use std::fs;
use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Result, streams};

const TYPES: &str = "
export import Native = wasm_bindgen;
/** The module in Base64, sorted into streams and compressed with LZMA. */
export const packed: string;
/** The bytes of the module, uncompressed. */
export const length: number;
/** Where each stream begins among those bytes. */
export const starts: number[];
/** `host` has the functions that the module calls. */
export function instantiate(module: WebAssembly.Module, host: object): {
    native: typeof wasm_bindgen;
    memory: WebAssembly.Memory;
};
";

pub fn wrap(module: &Path, folder: &Path) -> Result {
    let mut output = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let mut glue = without_fetching(output.js()).ok_or("wasm-bindgen's loader has changed")?;
    // An import's name ends in a hash, which does not compress, and a page has each name twice.
    for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let short = format!("i{number}");
        glue = glue.replace(&format!("{}:", import.name), &format!("{short}:"));
        import.name = short;
    }
    let wasm = output.wasm_mut().emit_wasm();
    let length = wasm.len();
    let streams = streams::split(&wasm);
    let start = |stream: usize| streams[..stream].iter().map(Vec::len).sum::<usize>();
    let starts = Vec::from_iter((0..streams.len()).map(start));
    let packed = BASE64_STANDARD.encode(compress(&streams.concat())?);
    let types = output.ts().ok_or("wasm-bindgen wrote no types")?;
    let script = format!(
        "export const packed = \"{packed}\";
export const length = {length};
export const starts = {starts:?};
export function instantiate(module, host) {{
{glue}
return {{ native: wasm_bindgen, memory: wasm_bindgen.initSync({{ module }}).memory }};
}}
"
    );
    let path = folder.join(module.file_name().ok_or("a module has no name")?);
    fs::write(path.with_extension("js"), script)?;
    Ok(fs::write(path.with_extension("d.ts"), format!("{types}{TYPES}"))?)
}

/// Leaves out the loader that fetches a module. Nothing calls it, but no bundler can tell.
fn without_fetching(glue: &str) -> Option<String> {
    let (before, rest) = glue.split_once("async function __wbg_load(")?;
    let synchronous =
        &rest[rest.find("function initSync(")?..rest.find("let __wbg_init_promise")?];
    let (_, after) = rest.split_once("return Object.assign(__wbg_init,")?;
    Some(format!("{before}{synchronous}return Object.assign({after}"))
}

/// A raw stream, with the properties that `src/lzma.ts` takes for granted.
fn compress(wasm: &[u8]) -> Result<Vec<u8>> {
    let options = LzmaOptions {
        dict_size: u32::try_from(wasm.len())?,
        lc: 1,
        lp: 0,
        // Instructions are not aligned, so a byte's position says nothing of it.
        pb: 0,
        nice_len: LzmaOptions::NICE_LEN_MAX,
        ..LzmaOptions::with_preset(9)
    };
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
    writer.write_all(wasm)?;
    Ok(writer.finish()?)
}
