//! A compiler's command line as flags, each with the value that follows it.

use std::ffi::{OsStr, OsString};

/// The flags of Clang and GCC whose value may be the next word.
const TAKE_A_VALUE: &str = "-I -D -U -L -l -B -F -T -u -z -x -o -MF -MT -MQ -MJ -isystem -iquote -idirafter -isysroot \
    -iframework -iprefix -iwithprefix -include -include-pch -imacros -ivfsoverlay -cxx-isystem --sysroot -target -arch \
    -framework -rpath --param --config -mllvm -Xclang -Xpreprocessor -Xassembler -Xlinker --serialize-diagnostics";

/// One word, or two that belong together. A file's name counts as a flag too.
#[derive(Clone)]
pub struct Flag {
    pub word: OsString,
    pub value: Option<OsString>,
}

pub fn flags(words: impl IntoIterator<Item = OsString>) -> Vec<Flag> {
    let (mut words, mut flags) = (words.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        let value = TAKE_A_VALUE.split_whitespace().any(|name| word == name).then(|| words.next()).flatten();
        flags.push(Flag { word, value });
    }
    flags
}

impl Flag {
    pub fn words(&self) -> impl Iterator<Item = &OsStr> {
        [Some(&*self.word), self.value.as_deref()].into_iter().flatten()
    }

    pub fn text(&self) -> &str {
        self.word.to_str().unwrap_or_default()
    }

    pub fn starts_with_any(&self, prefixes: &str) -> bool {
        prefixes.split_whitespace().any(|prefix| self.word.as_encoded_bytes().starts_with(prefix.as_bytes()))
    }

    pub fn is_any(&self, names: &str) -> bool {
        names.split_whitespace().any(|name| self.word == name)
    }
}
