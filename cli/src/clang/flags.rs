//! The user's flags for Clang, sorted by what they are for.

use super::database;
use super::words::{Flag, flags};
use crate::status::{Result, Status};
use crate::terminal::harmless;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The file in a sysroot that has Clang's flags for it.
const CONFIGURATION: &str = "clang.cfg";

#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct Args {
    /// Look for headers in this folder too
    #[arg(short = 'I', value_name = "DIR", help_heading = "C++")]
    include: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]", help_heading = "C++")]
    define: Vec<OsString>,
    /// The standard, also written -std=c++20 [default: c++23]
    #[arg(long, value_name = "c++NN", overrides_with = "std", help_heading = "C++")]
    std: Option<String>,
    /// Take the file's flags from the compile_commands.json in this folder
    #[arg(short = 'p', value_name = "BUILD_DIR", help_heading = "C++")]
    build: Option<PathBuf>,
    /// The file whose entry in the database counts, if that is not the one that is compiled.
    #[arg(skip)]
    entry: Option<PathBuf>,
    /// Use the page's headers and C++ library, from the folder that `./dev sysroot` builds
    #[arg(long, value_name = "DIR", help_heading = "C++")]
    pub sysroot: Option<PathBuf>,
    /// More flags for Clang
    #[arg(last = true, value_name = "FLAGS", help_heading = "C++")]
    flags: Vec<OsString>,
}

/// In each list a later flag wins: the database's come first, and those behind `--` last.
#[derive(Clone, Default)]
pub struct Flags {
    /// Those that say what the C++ means.
    pub compile: Vec<OsString>,
    /// Those for making a program of IR.
    pub link: Vec<OsString>,
    /// The last `-O` behind `--`.
    pub level: Option<String>,
}

impl Args {
    /// Whether any flag is given that means nothing unless Clang runs.
    pub fn needs_clang(&self) -> bool {
        let lists = [self.include.len(), self.define.len(), self.flags.len()];
        lists != [0; 3] || self.std.is_some() || self.build.is_some()
    }

    /// Whether anything stands behind `--`.
    pub fn has_flags(&self) -> bool {
        !self.flags.is_empty()
    }

    pub fn database(&self) -> Option<PathBuf> {
        self.build.as_deref().map(database::path)
    }

    /// The same flags for a second file, which the database need not know.
    pub fn beside(&self, file: &Path) -> Args {
        Args { entry: Some(file.into()), ..self.clone() }
    }

    pub fn flags(&self, file: &Path) -> Result<Flags> {
        let mut sorted = Flags::default();
        sorted.compile.extend(self.target()?);
        sorted.compile.extend(is_header(file).then(|| "-Wno-pragma-once-outside-header".into()));
        if let Some(path) = &self.database() {
            let found = database::flags_of(self.entry.as_deref().unwrap_or(file), path)
                .map_err(|why| Status::FAILED.because(harmless(&why)))?;
            // GCC has warnings that Clang does not know.
            sorted.compile.push("-Wno-unknown-warning-option".into());
            for flag in found {
                // A sysroot brings its own target and library.
                let names_system = flag.starts_with_any("--target= -stdlib= --sysroot -isysroot --gcc- -m -nostdinc");
                if !(names_system && self.sysroot.is_some()) {
                    // The linker is looked for in a toolchain's folders, so the database does not get to name those.
                    sorted.add(&flag, true, !flag.starts_with_any("--sysroot -isysroot --gcc- --target="));
                }
            }
        }
        let joined = |name: &str, value: OsString| OsString::from_iter([name.into(), value]);
        let own = self.include.iter().flat_map(|folder| [joined("-I", folder.into())]);
        let own = own.chain(self.define.iter().flat_map(|definition| ["-D".into(), definition.clone()]));
        let own = own.chain(self.std.iter().map(|standard| joined("-std=", standard.into())));
        for flag in flags(own.chain(self.flags.iter().cloned())) {
            if flag.starts_with_any("-O") {
                sorted.level = Some(flag.text().into());
            } else if !chooses_output(&flag) {
                sorted.add(&flag, !is_for_linker(&flag), true);
            }
        }
        Ok(sorted)
    }

    fn target(&self) -> Result<Option<OsString>> {
        let Some(sysroot) = &self.sysroot else {
            let is_usual = cfg!(all(target_arch = "x86_64", target_os = "linux"));
            return Ok(is_usual.then(|| "--target=x86_64-pc-linux-gnu".into()));
        };
        match std::path::absolute(sysroot.join(CONFIGURATION)) {
            Ok(file) if file.is_file() => Ok(Some(OsString::from_iter(["--config=".into(), file.into_os_string()]))),
            _ => Err(Status::FAILED.because(format_args!(
                "{} is not a sysroot: it has no {CONFIGURATION}. `./dev sysroot` builds one. To give Clang a sysroot \
                 of your own, write `-- --sysroot=DIR`",
                sysroot.display()
            ))),
        }
    }
}

impl Flags {
    /// A triple from a file must not be a path, under which Clang would look for more flags and for its linker.
    pub fn set_target(&mut self, triple: &str) {
        if !triple.is_empty() && !triple.contains(['/', '\\']) {
            self.add(&Flag { word: format!("--target={triple}").into(), value: None }, true, true);
        }
    }

    fn add(&mut self, flag: &Flag, compiles: bool, links: bool) {
        self.compile.extend(flag.words().filter(|_| compiles).map(OsString::from));
        self.link.extend(flag.words().filter(|_| links).map(OsString::from));
    }
}

/// What Clang writes, and where, is for coroscope to say. So a whole command line can be pasted behind `--`.
fn chooses_output(flag: &Flag) -> bool {
    flag.is_any("-c -S -E -emit-llvm -fsyntax-only -fdiscard-value-names")
        || flag.starts_with_any("-o -x -g -M -flto -save-temps")
}

fn is_for_linker(flag: &Flag) -> bool {
    let extensions = ["o", "a", "so", "dylib", "c", "cc", "cpp", "cxx"];
    let is_input = |name: &str| name.contains(".so.") || extensions.iter().any(|it| name.ends_with(&format!(".{it}")));
    flag.starts_with_any("-l -L -Wl, -Xlinker -static -fuse-ld= -framework -rpath -rdynamic")
        || flag.is_any("-pie -no-pie -u -z -T")
        || !flag.starts_with_any("-") && is_input(flag.text())
}

/// The command line, with `-std=c++20` as Clang spells it turned into the option `--std`.
pub fn respelt(words: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut is_ours = true;
    words.map(move |word| {
        is_ours &= word != "--";
        match word.to_str().filter(|word| is_ours && word.starts_with("-std=")) {
            Some(flag) => format!("-{flag}").into(),
            None => word,
        }
    })
}

/// The first flag of Clang's before `--`. Read as options, `-Wall` would be `-W`, and `-pthread` would be `-p thread`.
pub fn misplaced(words: &[OsString]) -> Option<String> {
    let is_clangs = |flag: &Flag| {
        flag.starts_with_any("-W -f -i -m -l -L -U -g -M -X -stdlib -static -nostd -pedantic --target")
            || flag.is_any("-pthread -pipe -w -c")
    };
    let flag = flags(words.iter().take_while(|word| *word != "--").cloned()).into_iter().find(is_clangs)?;
    Some(flag.words().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}

pub fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|extension| ["h", "hh", "hpp", "hxx"].iter().any(|it| extension == *it))
}
