//! The runtime's IR as text, from which one global at a time is parsed: a program needs few of them.
//!
//! `core/runtime/generate` puts each global on one line, or from `define` to a line that holds only `}`. A global
//! that depends on the size of a pointer has a version for each, which starts with `32 ` or `64 `.

use coroscope_ir::Module;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub(super) struct Library {
    /// The data layout.
    prelude: String,
    globals: FxHashMap<&'static str, &'static str>,
    parsed: RefCell<FxHashMap<&'static str, Rc<Module>>>,
}

impl Library {
    /// Kept from one link to the next, since the stage check links each stage.
    pub fn shared(pointer_size: u64) -> Rc<Library> {
        thread_local!(static LIBRARIES: [OnceCell<Rc<Library>>; 2] = Default::default());
        LIBRARIES.with(|libraries| {
            Rc::clone(libraries[usize::from(pointer_size == 4)].get_or_init(|| Rc::new(Library::new(pointer_size))))
        })
    }

    fn new(pointer_size: u64) -> Library {
        let bits = if pointer_size == 4 { "32" } else { "64" };
        let (_heading, mut rest) = include_str!("../runtime.txt").split_once('\n').expect("each line ends");
        let mut globals = FxHashMap::default();
        while !rest.is_empty() {
            let (only_for, text) = match rest.split_once(' ') {
                Some((mark @ ("32" | "64"), text)) => (Some(mark), text),
                _ => (None, rest),
            };
            let end = if text.starts_with("define") { text.find("\n}\n") } else { None };
            let end = end.map(|at| at + 2).or_else(|| text.find('\n')).expect("each line ends");
            let (global, after) = text.split_at(end + 1);
            if only_for.is_none_or(|mark| mark == bits) {
                globals.insert(names_in(global).next().expect("a global has a name"), global);
            }
            rest = after;
        }
        let prelude = format!("target datalayout = \"p:{bits}:{bits}-i64:64\"\n");
        Library { prelude, globals, parsed: RefCell::default() }
    }

    /// The same name, if a program may refer to it.
    pub fn export(&self, name: &str) -> Option<&'static str> {
        let (&name, _) = self.globals.get_key_value(name)?;
        (!self.has_word(name, "internal") && !self.has_word(name, "private")).then_some(name)
    }

    /// The name of the global that a declaration of this name stands for, which may be an intrinsic's.
    pub fn export_for(&self, declared: &str) -> Option<&'static str> {
        match declared.strip_prefix("llvm.") {
            Some(intrinsic) => self.export(&format!("__coroscope.{intrinsic}")),
            None => self.export(declared),
        }
    }

    /// Whether the runtime itself should use the program's definition of this name. A constant such as a
    /// `type_info` is told by its address, so there must be only one.
    pub fn is_replaceable(&self, name: &str) -> bool {
        self.has_word(name, "weak") || self.has_word(name, "constant")
    }

    /// Whether `word` stands where the linkage does.
    fn has_word(&self, name: &str, word: &str) -> bool {
        let mut words = self.globals[name].split(' ');
        words.nth(if self.globals[name].starts_with('@') { 2 } else { 1 }) == Some(word)
    }

    /// A module with this global, in which all that it refers to is a declared variable.
    pub fn parse(&self, name: &str) -> Rc<Module> {
        let (&name, &global) = self.globals.get_key_value(name).expect("the runtime has it");
        Rc::clone(self.parsed.borrow_mut().entry(name).or_insert_with(|| Rc::new(self.parse_anew(name, global))))
    }

    fn parse_anew(&self, name: &str, global: &'static str) -> Module {
        let mut others: Vec<_> =
            names_in(global).filter(|other| *other != name && self.globals.contains_key(other)).collect();
        others.sort_unstable();
        others.dedup();
        let declarations: String = others.iter().map(|other| format!("@{other} = external global i8\n")).collect();
        coroscope_llvm::parse(&[self.prelude.as_str(), &declarations, global].concat()).module
    }

    #[cfg(test)]
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.globals.keys().copied()
    }
}

fn names_in(text: &'static str) -> impl Iterator<Item = &'static str> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.');
    text.split('@').skip(1).filter_map(move |rest| rest.split(|c| !is_name(c)).next())
}
