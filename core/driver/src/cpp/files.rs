//! Finds the files of Clang's debug information among those of the source.
//!
//! Debug information has each place as the preprocessor presumes it. Behind `#line 40 "parser.y"` that is another line
//! and another file than the text is in, so each such directive is followed back.

use coroscope_ir::debug_info::{DebugInfo, FileData, Stretch};
use coroscope_ir::diag::{FileLine, Source, normal_path};
use rustc_hash::FxHashMap;

pub fn locate(source: &Source, info: &mut DebugInfo) {
    let mut by_path = FxHashMap::<String, Vec<Stretch>>::default();
    for file in (0..source.file_count()).filter(|&file| !source.file_text(file).is_empty()) {
        for (path, stretch) in stretches(source, file) {
            by_path.entry(normal_path(path)).or_default().push(stretch);
        }
    }
    let main = normal_path(source.name());
    for (file, data) in info.files.iter() {
        let found = data.is_main.then(|| main.clone()).into_iter().chain(paths(data)).find_map(|it| by_path.get(&it));
        info.stretches[file] = found.cloned().unwrap_or_default();
    }
    info.source_names = source.file_names().to_vec();
}

/// What a source may call a file: its whole path, or that from the folder in which Clang ran.
fn paths(FileData { name, directory, .. }: &FileData) -> [String; 2] {
    let whole = normal_path(&if name.starts_with('/') { name.to_string() } else { format!("{directory}/{name}") });
    let relative = name.strip_prefix(directory.trim_end_matches('/')).and_then(|rest| rest.strip_prefix('/'));
    [whole, normal_path(relative.unwrap_or(name))]
}

/// Each stretch of a file, with the path that it is presumed to have. The first reaches to the end of the file, in case
/// a directive is one that the preprocessor skips.
fn stretches(source: &Source, file: usize) -> Vec<(&str, Stretch)> {
    let text = source.file_text(file);
    let end = text.split('\n').count() as u32 + 1;
    let mut path = source.file_name(file);
    let mut found = vec![(path, Stretch { lines: 1..end, first_key: FileLine { file, number: 1 }.key() })];
    for (next, (presumed, renamed)) in (2..).zip(text.lines()).filter_map(|(next, it)| Some((next, directive(it)?))) {
        let first_key = FileLine { file, number: next }.key();
        if let [_, .., (_, last)] = &mut found[..] {
            last.lines.end = last.lines.start.saturating_add(first_key - last.first_key - 1);
        }
        path = renamed.unwrap_or(path);
        found.push((path, Stretch { lines: presumed..presumed.saturating_add(end - next), first_key }));
    }
    found
}

/// Reads `#line 40 "parser.y"`, whose path is optional, and the preprocessor's own `# 40 "parser.y"`.
fn directive(line: &str) -> Option<(u32, Option<&str>)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start();
    let rest = rest.strip_prefix("line").unwrap_or(rest);
    Some((rest.split_whitespace().next()?.parse().ok()?, rest.split('"').nth(1)))
}
