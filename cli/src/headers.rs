//! Reads the user's own headers, whose code is then explained like the main file's.
//!
//! They are those that Clang found outside its system folders, less any large library that `-I` leads to. Nobody wants
//! to step through Asio, or to be shown a fault deep inside it in place of their own call.

use crate::input::read_file;
use coroscope_ir::diag::{Source, normal_path};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A file, or a folder, of which the program includes more bytes than this is taken for a library.
const LIBRARY_BYTES: u64 = 512 << 10;

struct Header<'a> {
    /// As Clang spells it.
    name: &'a str,
    /// From the root, and without links.
    path: PathBuf,
    bytes: u64,
}

/// What the program includes of one file or folder.
#[derive(Default)]
struct Share {
    bytes: u64,
    /// The most that one entry of the folder has of those bytes.
    largest: u64,
    /// Whether it is a header, or has one as an entry.
    has_header: bool,
}

/// `included` are the paths of the headers that are not the system's, in Clang's order.
pub fn add(source: Source, included: &[String]) -> Source {
    let mut seen = HashSet::from([normal_path(source.name())]);
    let new = included.iter().filter(|name| seen.insert(normal_path(name)));
    let mut headers: Vec<Header> = new.filter_map(|name| Header::at(name)).collect();

    let home = Path::new(source.name()).canonicalize().or_else(|_| Path::new(".").canonicalize()).unwrap_or_default();
    let (libraries, quoted) = (libraries(&headers, &home), quoted_includes(source.text()));
    headers.retain(|header| {
        // The user's own project may be large too.
        let is_named = || quoted.iter().any(|name| Path::new(header.name).ends_with(name));
        !header.path.ancestors().any(|it| libraries.contains(it)) || header.bytes <= LIBRARY_BYTES && is_named()
    });

    // A file that cannot be read any more is left without places, as the library's are.
    headers.iter().fold(source, |source, header| match read_file(&header.path, LIBRARY_BYTES as usize) {
        Ok(bytes) => source.with_header_bytes(header.name, &bytes),
        Err(_) => source,
    })
}

impl Header<'_> {
    /// A pipe or a device cannot be read a second time.
    fn at(name: &str) -> Option<Header<'_>> {
        let path = Path::new(name).canonicalize().ok()?;
        let bytes = path.metadata().ok().filter(|data| data.is_file())?.len();
        Some(Header { name, path, bytes })
    }
}

/// The large files and folders. A folder is none if it holds the main file, or is only the way to a library: it has no
/// header itself, or nearly all of it is one entry, as `include/asio` may be of `include`.
fn libraries(headers: &[Header], main: &Path) -> HashSet<PathBuf> {
    let mut shares = HashMap::<&Path, Share>::new();
    for header in headers {
        let mut below = 0;
        for (height, path) in header.path.ancestors().enumerate() {
            let share = shares.entry(path).or_default();
            share.bytes += header.bytes;
            share.largest = share.largest.max(below);
            share.has_header |= height <= 1;
            below = share.bytes;
        }
    }
    let is_library = |path: &Path, share: &Share| {
        share.bytes > LIBRARY_BYTES
            && share.has_header
            && share.largest < share.bytes / 10 * 9
            && !main.starts_with(path)
    };
    shares.into_iter().filter(|(path, share)| is_library(path, share)).map(|(path, _)| path.into()).collect()
}

/// The path of each `#include "…"`.
fn quoted_includes(text: &str) -> Vec<&str> {
    let directives = text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let operands =
        directives.filter_map(|rest| rest.trim_start().strip_prefix("include")?.trim_start().strip_prefix('"'));
    operands.filter_map(|rest| Some(rest.split_once('"')?.0.trim_start_matches("./"))).collect()
}
