//! Writes the JavaScript side of a WebAssembly module, and the module packed: `bindgen MODULE FOLDER`.

use std::fs::File;
use std::path::Path;

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { anyhow::bail!("usage: bindgen MODULE FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true).remove_name_section(true);
    bindgen.generate(folder)?;

    // Browsers unpack only gzip by themselves, and that is nearly half as large again.
    let folder = Path::new(folder);
    let mut packed = XzWriter::new(File::create(folder.join("engine.bin"))?, XzOptions::with_preset(6))?;
    std::io::copy(&mut File::open(folder.join("gridwit_wasm_bg.wasm"))?, &mut packed)?;
    packed.finish()?;
    Ok(())
}
