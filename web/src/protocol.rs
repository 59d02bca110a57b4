//! What the page asks of the compiler, and what it gets back.
//!
//! The answers are the plain data of `coroscope-explain`. The page takes those types from here, and never names what
//! makes them, so that its module links none of the compiler.

pub use coroscope_driver::cpp::Translation;
pub use coroscope_driver::{StageId, Stop};
pub use coroscope_explain::calls::{CAVEAT, Call};
pub use coroscope_explain::cure::Cure;
pub use coroscope_explain::frame::{Frame, LeftOut, Member, Saving, Slot};
pub use coroscope_explain::run::{Chunk, Exit, Fault, Finish, Progress, WasmRun};
pub use coroscope_explain::second_opinion::Opinion;
pub use coroscope_explain::{
    Advice, Aside, Chapter, CheckMark, CheckReport, CodeRow, Comparison, Culprit, FunctionKind, Heading, Listing,
    Mention, Note, Outcome, Point, Problem, RailEntry, Row, RowChange, Selection, Summary, Tab, Terms, Value, Variant,
    View,
};
pub use coroscope_ir::diag::{Code, Explanation, FileLine, Fix, Severity};

pub mod attribute {
    pub use coroscope_explain::attribute::{Card, Event, EventKind, History, Pick};
}

pub mod debug {
    pub use coroscope_explain::debug::{
        Anchor, Arrow, Awaits, Bar, BoxKind, Event, EventWindow, Field, Granularity, Lane, MemoryBox, MemoryList,
        MemoryObject, Move, Picture, ProgramState, Query, Snapshot, Target, Waiter,
    };
}

use crate::files::Pairs;
use coroscope_driver::{Language, Options};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Replaces what the other requests are about.
    Compile {
        /// The source first.
        files: Pairs,
        language: Language,
        options: Options,
        /// What Clang made of the files, if they are C++.
        clang: Option<Translation>,
    },
    View(Selection),
    /// The frame of this coroutine, and what it would be under other options.
    Compare {
        function: String,
        rival: Options,
    },
    /// The stage check, with what the WebAssembly did if it has been run to its end.
    Check(Option<WasmRun>),
    /// This compiles the program again, several times.
    Cures,
    /// Matches with the compilation what Clang gave when it ran its own passes, at the same level.
    Opinion(Translation),
    Explain(Code),
    Attribute(attribute::Pick),
    /// This runs the passes again.
    AttributeHistory(attribute::Pick),
    /// The text of the whole module once this stage is done, to download it.
    Ir(StageId),
    /// The lowered program as C++, to download it.
    Cpp,
    /// The WebAssembly module, to download it.
    Wasm,
    /// The WebAssembly module, to run it.
    Program,
    /// Where the last program that was handed out trapped, from the offsets of its stack trace, innermost first.
    Trap(Vec<usize>),
    /// Starts the program in the interpreter, with this limit on its output.
    Interpret {
        mebibytes: u32,
    },
    InterpretMore,
    Debug(debug::Query),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Response {
    Compiled(Summary),
    /// There is none if the source has an error, or no function.
    View(Option<Box<View>>),
    /// There is none if no coroutine is split.
    Compared(Option<Box<Comparison>>),
    /// There is none if the source has an error.
    Checked(Option<CheckReport>),
    Cures(Cures),
    Opinion(Option<Opinion>),
    Explained(Code, Explanation),
    /// There is none if no attribute stands there.
    Attribute(Option<attribute::Card>),
    AttributeHistory(attribute::History),
    Ir(Option<String>),
    Cpp(Option<String>),
    Wasm(Option<Vec<u8>>),
    Program(Option<Vec<u8>>),
    /// In place of either of those: the program starts threads, so it has no module.
    NeedsInterpreter,
    Trap(Option<Problem>),
    /// There is none if the program cannot run.
    Interpreted(Option<Progress>),
    /// Or why there is nothing to debug.
    Debugged(Result<Box<debug::Snapshot>, String>),
}

/// Those of the whole program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cures {
    pub calls: Vec<Call>,
    pub savings: Vec<Saving>,
}
