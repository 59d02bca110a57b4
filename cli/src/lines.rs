//! Lines as the user gives and gets them: a number within a file. Inside, they are [keys](FileLine).

use crate::status::{Result, Status};
use crate::terminal::{self, harmless};
use coroscope_ir::diag::{FileLine, Source, normal_path};
use serde_json::{Value, json};
use std::num::{NonZeroU32, ParseIntError};
use std::str::FromStr;

/// `12`, or `task.h:12`.
#[derive(Clone)]
pub struct LineArgument {
    path: Option<String>,
    number: NonZeroU32,
}

impl FromStr for LineArgument {
    type Err = ParseIntError;

    fn from_str(text: &str) -> std::result::Result<LineArgument, ParseIntError> {
        let (path, number) = text.rsplit_once(':').map_or((None, text), |(path, number)| (Some(path), number));
        Ok(LineArgument { path: path.map(normal_path), number: number.parse()? })
    }
}

impl LineArgument {
    pub fn key(&self, source: &Source) -> Result<u32> {
        let file = self.path.as_ref().map_or(Ok(0), |path| file_ending_in(source, path))?;
        Ok(FileLine { file, number: self.number.get() }.key())
    }
}

fn file_ending_in(source: &Source, path: &str) -> Result<usize> {
    let (all, tail) = (0..source.file_count(), format!("/{path}"));
    let found: Vec<usize> = all.clone().filter(|&file| source.file_name(file).ends_with(&tail)).collect();
    let names = |files: &[usize]| files.iter().map(|&file| source.file_name(file)).collect::<Vec<_>>().join(", ");
    let why = match (source.file_named(path), &found[..]) {
        (Some(file), _) | (None, &[file]) => return Ok(file),
        (None, []) => format!("none of the program's own files is `{path}`; they are {}", names(&Vec::from_iter(all))),
        (None, several) => format!("`{path}` could be any of {}", names(several)),
    };
    Err(Status::FAILED.because(harmless(&why)))
}

/// Prints JSON whose `line`s and `lines` are keys. Those in a header become its numbers, beside a `file` or `files`.
pub fn show_json(source: &Source, mut value: Value) -> Result<()> {
    if source.file_count() > 1 {
        name_headers(source, &mut value);
    }
    terminal::show_json(&value)
}

fn name_headers(source: &Source, value: &mut Value) {
    let place = |key: &Value| {
        let FileLine { file, number } = FileLine::of(key.as_u64()? as u32);
        Some((number, (file > 0).then(|| source.file_name(file))))
    };
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| name_headers(source, item)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| name_headers(source, field));
            if let Some((line, Some(file))) = fields.get("line").and_then(place) {
                fields.extend([("line".into(), json!(line)), ("file".into(), json!(file))]);
            }
            let keys = fields.get("lines").and_then(Value::as_array).into_iter().flatten();
            let (lines, files): (Vec<_>, Vec<_>) = keys.filter_map(place).unzip();
            if files.iter().any(Option::is_some) {
                fields.extend([("lines".into(), json!(lines)), ("files".into(), json!(files))]);
            }
        }
        _ => {}
    }
}
