//! The files of one program. The first is the *source*, which is compiled. Only C++ has others, and those count only
//! where the source includes them.
//!
//! Every render compares files. An `ArcStr` knows its clone by address, where an `Rc<str>` would read both to the end.

mod choice;
mod zip;

pub use choice::is_source;

use arcstr::ArcStr;
use coroscope_driver::Language;
use coroscope_ir::diag::Source;
use std::ops::Deref;
use std::rc::Rc;

/// `js/folders.ts` has the same limit.
const MOST_FILES: usize = 500;
const LONGEST_PATH: usize = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative, with `/` between its parts.
    pub path: ArcStr,
    pub text: ArcStr,
}

/// There is at least one, and no two have the same path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Files(Rc<Vec<SourceFile>>);

/// A path and a text for each file, as workers, links and saved work hold them.
pub type Pairs = Vec<(String, String)>;

impl Deref for Files {
    type Target = [SourceFile];

    fn deref(&self) -> &[SourceFile] {
        &self.0
    }
}

impl Files {
    pub fn one(language: Language, text: impl Into<ArcStr>) -> Files {
        Files(Rc::new(vec![SourceFile { path: usual_path(language).into(), text: text.into() }]))
    }

    /// Leaves out each file that cannot have its path, and gives a sentence about it. The source is then the first that
    /// is left.
    pub fn gather(pairs: &[(String, String)]) -> (Option<Files>, Vec<String>) {
        let (mut files, mut objections) = (Vec::new(), Vec::new());
        for (path, text) in pairs {
            match objection(&files, path) {
                Some(objection) => objections.push(objection),
                None => files.push(SourceFile { path: path.into(), text: with_editor_line_ends(text) }),
            }
        }
        ((!files.is_empty()).then(|| Files(Rc::new(files))), objections)
    }

    /// Takes what [`Files::parts`] gave. An error is a sentence about the first path that cannot be.
    pub fn from_parts(
        language: Language,
        path: Option<String>,
        text: String,
        mut others: Pairs,
    ) -> Result<Files, String> {
        if language != Language::Cpp && !others.is_empty() {
            return Err(format!("A program in {} has only one file.", language.title()));
        }
        others.insert(0, (path.unwrap_or_else(|| usual_path(language)), text));
        match Files::gather(&others) {
            (Some(files), objections) if objections.is_empty() => Ok(files),
            (_, mut objections) => Err(objections.swap_remove(0)),
        }
    }

    /// The source's path unless that is the usual one, the source's text, and the other files.
    pub fn parts(&self, language: Language) -> (Option<String>, String, Pairs) {
        let mut others = self.pairs();
        let (path, text) = others.remove(0);
        (Some(path).filter(|path| *path != usual_path(language)), text, others)
    }

    pub fn pairs(&self) -> Pairs {
        self.iter().map(|file| (file.path.to_string(), file.text.to_string())).collect()
    }

    /// The files that gave these pairs. If that is `self`, the two share all, and so are quick to compare.
    pub fn recover(&self, pairs: &[(String, String)]) -> Files {
        let is_same = self.iter().map(|file| (&*file.path, &*file.text)).eq(pairs.iter().map(|(a, b)| (&**a, &**b)));
        let file = |(path, text): &(String, String)| SourceFile { path: path.into(), text: text.into() };
        if is_same { self.clone() } else { Files(Rc::new(pairs.iter().map(file).collect())) }
    }

    pub fn source(&self) -> &SourceFile {
        &self[0]
    }

    pub fn index_of(&self, path: &str) -> Option<usize> {
        self.iter().position(|file| file.path == path)
    }

    /// Adds the file if there is none with this path.
    pub fn with_text(&self, path: &str, text: ArcStr) -> Files {
        self.changed(|files| match self.index_of(path) {
            Some(index) => files[index].text = text,
            None => files.push(SourceFile { path: path.into(), text }),
        })
    }

    /// An error is a sentence that says why no further file can have this path.
    pub fn with_new(&self, path: &str, text: ArcStr) -> Result<Files, String> {
        objection(self, path).map_or_else(|| Ok(self.with_text(path, text)), Err)
    }

    pub fn renamed(&self, index: usize, path: &str) -> Result<Files, String> {
        let others = [&self[..index], &self[index + 1..]].concat();
        objection(&others, path).map_or_else(|| Ok(self.changed(|files| files[index].path = path.into())), Err)
    }

    /// The only file stays. If the source goes, the likeliest of the rest takes its place.
    pub fn without(&self, index: usize) -> Files {
        let rest = self.changed(|files| _ = (files.len() > 1).then(|| files.remove(index)));
        if index == 0 { rest.with_likeliest_source() } else { rest }
    }

    pub fn with_source(&self, index: usize) -> Files {
        self.changed(|files| files[..=index].rotate_right(1))
    }

    /// The name and the bytes of a download: the file itself if there is one, and else a ZIP archive.
    pub fn packed(&self, language: Language) -> (String, Vec<u8>) {
        match &self[..] {
            [only] => (format!("program.{}", language.extensions()[0]), only.text.as_bytes().into()),
            files => ("program.zip".into(), zip::archive(files)),
        }
    }

    fn changed(&self, change: impl FnOnce(&mut Vec<SourceFile>)) -> Files {
        let mut files = self.to_vec();
        change(&mut files);
        Files(Rc::new(files))
    }
}

impl SourceFile {
    /// The last part of its path.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

/// The files as the compiler takes them.
pub fn source_of(files: &[(String, String)]) -> Source {
    let ((path, text), headers) = files.split_first().expect("a program has a source");
    headers.iter().fold(Source::new(path, text), |source, (path, text)| source.with_header(path, text))
}

/// A text with the line ends that the editor would give it.
pub fn with_editor_line_ends(text: &str) -> ArcStr {
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}

fn usual_path(language: Language) -> String {
    format!("main.{}", language.extensions()[0])
}

/// Why no file with this path can join these.
fn objection(files: &[SourceFile], path: &str) -> Option<String> {
    let is_within = |path: &str, folder: &str| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
    let reason = if path.len() > LONGEST_PATH {
        "is too long a name".into()
    } else if path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        "is no relative path, such as task.h or include/lib/task.h".into()
    } else if let Some(sign) = path.chars().find(|&sign| sign.is_ascii_control() || "\\:\"<>|*?`".contains(sign)) {
        format!("has a “{sign}”, which a file's name cannot have")
    } else if path.starts_with('.') || path.split('/').next() == Some("usr") {
        "begins with a dot or with “usr”, which are for Clang's own files".into()
    } else if files.iter().any(|file| file.path == path || is_within(&file.path, path) || is_within(path, &file.path)) {
        "clashes with another file's name".into()
    } else if files.len() >= MOST_FILES {
        format!("is one more than the {MOST_FILES} files that a document can have")
    } else {
        return None;
    };
    Some(format!("“{}” {reason}.", &path[..path.floor_char_boundary(LONGEST_PATH)]))
}
