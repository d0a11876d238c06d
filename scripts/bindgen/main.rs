//! Writes a module's bindings: `bindgen <web|no-modules> <module.wasm> <folder>`.
use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [target, module, folder] = &arguments[..] else {
        return Err("Give a target, a module and a folder.".into());
    };
    let is_web = target == "web";
    Bindgen::new()
        .web(is_web)?
        .no_modules(!is_web)?
        .typescript(is_web)
        .omit_default_module_path(false)
        // A profile needs the functions' names, which would only lengthen the download.
        .remove_name_section(std::env::var_os("KEEP_NAMES").is_none())
        .remove_producers_section(true)
        .input_path(module)
        .out_name("core")
        .generate(folder)?;
    Ok(())
}
