//! What the front end said of the source program: its files, scopes, locations, variables and types.
//!
//! The table is made once, when a module is read, and all stages share it. An instruction leads into it by its origin:
//!
//! ```text
//!   Origin --> Location --> Scope --> parent Scope --> …        Record --> Variable --> Type
//!                 |           '--> File                           '--> the Origin of its value
//!                 '--> the Location of the call that was inlined --> …
//! ```
//!
//! It holds only what an instruction, a function or a record leads to. Anything may be missing, since metadata is
//! often cut out of a pasted file. The chains of parents and of inlined calls always end.

mod accesses;
mod code;
mod constructs;
mod ir_types;
mod objects;
mod spelling;
mod tidy;
mod types;
mod variables;

pub use accesses::{Access, AccessKind};
pub use code::{End, Implicit, SourceExpression};
pub use constructs::{Construct, ConstructKind};
pub use objects::Field;
pub use tidy::tidied;
pub use types::{
    Encoding, Enumerator, Member, MemberKind, Qualifier, StructKeyword, TemplateArgument, TemplateValue, Type,
    TypeData, TypeKind,
};
pub use variables::{
    Expression, Operand, Record, RecordKind, Role, Suspend, SuspendData, SuspendKind, Variable, VariableData,
};

use crate::diag::{FileLine, Span};
use crate::{Name, Origin};
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use std::iter::successors;
use std::ops::Range;

#[derive(Debug)]
pub struct DebugInfo {
    pub files: PrimaryMap<File, FileData>,
    /// For C++ text, the names of the source's files.
    pub source_names: Vec<String>,
    /// For C++ text, where the lines of each file are in the source. The library's files have no stretches.
    pub stretches: SecondaryMap<File, Vec<Stretch>>,
    pub scopes: PrimaryMap<Scope, ScopeData>,
    pub locations: PrimaryMap<Location, LocationData>,
    pub variables: PrimaryMap<Variable, VariableData>,
    pub types: PrimaryMap<Type, TypeData>,
    pub suspends: PrimaryMap<Suspend, SuspendData>,
    pub constructs: Vec<Construct>,
    /// In the order of the text.
    pub records: Vec<Record>,
    /// The subprogram of each function that has one, by its name in the IR.
    pub subprograms: FxHashMap<Name, Scope>,
    /// The scopes, such as `net::`, that a coroutine's short name needs to tell it from another's.
    pub qualifiers: FxHashMap<Scope, String>,
    /// What instructions compute, where the C++ text leaves no doubt.
    pub expressions: FxHashMap<Origin, SourceExpression>,
    /// The instructions that C++ adds to what the programmer wrote.
    pub implicit: FxHashMap<Origin, Implicit>,
    /// Whether the module is C++ whose debug information lists its variables, as it does with `-g`.
    pub describes_cpp: bool,
    /// In the order of the IR.
    pub accesses: Vec<Access>,
    /// For a variable of Coro, the text in which it is in scope.
    pub extents: SecondaryMap<Variable, Option<Span>>,
    /// Whether the source is IR without debug information, whose variables are the values that the user has named.
    pub are_values_variables: bool,
}

/// A table that has only [`Type::UNKNOWN`] and [`Type::VOID`].
impl Default for DebugInfo {
    fn default() -> DebugInfo {
        let built_in = |kind| TypeData { kind, name: None, scope: None, size: None };
        let types = [TypeKind::Unknown, TypeKind::Void].into_iter().map(built_in).collect();
        DebugInfo {
            types,
            files: Default::default(),
            source_names: Default::default(),
            stretches: Default::default(),
            scopes: Default::default(),
            locations: Default::default(),
            variables: Default::default(),
            suspends: Default::default(),
            constructs: Default::default(),
            records: Default::default(),
            subprograms: Default::default(),
            qualifiers: Default::default(),
            expressions: Default::default(),
            implicit: Default::default(),
            describes_cpp: Default::default(),
            accesses: Default::default(),
            extents: Default::default(),
            are_values_variables: false,
        }
    }
}

impl DebugInfo {
    /// A scope and those around it, innermost first.
    pub fn scopes_around(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        successors(Some(scope), |&inner| self.scopes[inner].parent)
    }

    /// A location, then that of the call from which it was inlined, and so on outwards.
    pub fn inlining_chain(&self, location: Location) -> impl Iterator<Item = Location> {
        successors(Some(location), |&inner| self.locations[inner].inlined_at)
    }

    /// The key of a file's line, if that is the user's own. Without the C++ text, only the main file is known to be.
    pub fn own_line(&self, file: File, line: u32) -> Option<u32> {
        if self.source_names.is_empty() {
            return self.files[file].is_main.then_some(line);
        }
        let stretch = self.stretches[file].iter().rfind(|stretch| stretch.lines.contains(&line))?;
        Some(stretch.first_key + (line - stretch.lines.start))
    }

    /// The line of a variable, as a key if it is the user's own.
    pub fn line_of(&self, variable: Variable) -> Option<u32> {
        let VariableData { file, line, .. } = self.variables[variable];
        file.and_then(|file| self.own_line(file, line?)).or(line)
    }

    /// "line 12", or in a header "line 12 of task.h".
    pub fn line_words(&self, key: u32) -> String {
        FileLine::of(key).words(&self.source_names)
    }

    /// The key of a location's line, and its column, if it has a line in the user's own files.
    pub fn own_place(&self, location: Location) -> Option<(u32, u32)> {
        let LocationData { line, column, scope, .. } = self.locations[location];
        Some((self.own_line(self.scopes[scope?].file?, line?)?, column))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct File(u32);
entity_impl!(File, "file");

#[derive(Debug)]
pub struct FileData {
    pub name: Name,
    /// The folder that `name` starts from, if it is relative.
    pub directory: Name,
    /// Whether this is the file that was compiled. Clang may list that twice, such as `./a.cpp` and `a.cpp`.
    pub is_main: bool,
}

/// Lines of a file as Clang numbers them, which follow each other in the source. A `#line` begins a new stretch.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub lines: Range<u32>,
    pub first_key: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(u32);
entity_impl!(Scope, "scope");

#[derive(Debug)]
pub struct ScopeData {
    pub kind: ScopeKind,
    /// A scope at the top level of a file has none.
    pub parent: Option<Scope>,
    pub file: Option<File>,
    pub line: Option<u32>,
}

#[derive(Debug)]
pub enum ScopeKind {
    /// A function. Its linkage name is the mangled one, which `main` and functions of C lack.
    Subprogram {
        name: Option<Name>,
        linkage_name: Option<Name>,
        ty: Type,
    },
    LexicalBlock {
        column: u32,
    },
    /// No scope of the source: a part of its parent that lies in another file.
    OtherFile,
    Namespace {
        name: Option<Name>,
        is_inline: bool,
    },
    /// A class, as the scope of its member functions and nested types.
    Type(Type),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location(u32);
entity_impl!(Location, "location");

#[derive(Debug)]
pub struct LocationData {
    /// From 1. Code that belongs to no one line has none.
    pub line: Option<u32>,
    /// In bytes from 1, or 0 if it is not known.
    pub column: u32,
    pub scope: Option<Scope>,
    /// The call that this code replaced before the module was read. Our own inliner does not add to the chain.
    pub inlined_at: Option<Location>,
}
