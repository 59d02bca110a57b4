//! Renders Coro's reference, so that the page shows it without carrying a Markdown parser.

use pulldown_cmark::{Options, Parser, html};
use std::path::Path;
use std::{env, fs};

const REFERENCE: &str = "../docs/coro.md";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={REFERENCE}");
    let mut page = String::new();
    html::push_html(&mut page, Parser::new_ext(&fs::read_to_string(REFERENCE)?, Options::ENABLE_TABLES));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("coro.html"), page)?)
}
