//! Turns a [`Compilation`](coroscope_driver::Compilation) into plain data for people: names, views and reasons.
//!
//! The page, the command, the JavaScript package and the course only lay this data out. So each thing that coroscope
//! says about a program is worked out once, here, and all four say the same.
//!
//! | To get | Ask |
//! |---|---|
//! | The problems and the functions of a program | [`Explainer::summary`] |
//! | One function at one stage: its listing or diagram, its frame, and what the pass did | [`Explainer::view`] |
//! | A stage as C++ | [`Explainer::code`] |
//! | One coroutine under two sets of options | [`Explainer::compare`] |
//! | The stage check, as marks and words | [`Explainer::check`] |
//! | A run, whole or step by step | [`run::Interpreter`], [`debug::Debugger`] |
//! | Why a run stopped | [`diagnosis`] |
//! | Every frame, or every stage's remarks and changes | [`report`] |
//! | Why a value has a slot | [`reasons`] |
//! | Whether a call of a coroutine allocates, why, and what would [`cure`] that | [`calls`] |
//! | What the user's Clang makes of the same frames and calls | [`second_opinion`] |
//! | What an [`attribute`] promises, and which passes relied on it | [`Explainer::attribute`] |
//! | A function's name as a person would write it | [`names`] |
//!
//! # The contract
//!
//! - **Nothing here changes a program**, and nothing does I/O.
//! - **Facts come from the passes' decisions**, and from the stages themselves. A remark is shown, but no fact is
//!   taken from it. No list of passes is assumed: a new pass gets its place in every view from its row in the table.
//! - **The data is plain.** It holds no IR, and its methods call nothing of the compiler, so a program that only
//!   shows the data links none of it. What an [`Explainer`], an interpreter or a debugger gives can be sent between
//!   threads by any serde format, as no field of it is skipped or untagged.
//! - **Lines** count from 1, and are lines of the user's source. **In prose**, backticks mark code.
//!
//! Each module declares its data beside the code that fills it in. A new kind of answer is a module and a method of
//! [`Explainer`]. A new way to show a function is a [`Tab`], which `view::listing_for` turns into a [`Listing`].

mod advice;
pub mod attribute;
pub mod calls;
mod check;
mod code;
mod compare;
pub mod cure;
pub mod debug;
pub mod diagnosis;
pub mod diagram;
mod explainer;
pub mod frame;
mod functions;
mod glossary;
pub mod names;
pub mod reasons;
pub mod report;
pub mod run;
pub mod second_opinion;
mod source;
mod view;

pub use advice::Advice;
pub use check::{CheckMark, CheckReport, Culprit};
pub use code::NoCode;
pub use compare::{Comparison, Variant};
pub use explainer::{Explainer, Summary};
pub use functions::{FunctionEntry, FunctionKind};
pub use glossary::Terms;
pub use source::{Chapter, Note, Point, Problem};
pub use view::code_row::{Aside, CodeRow, Heading, Mention};
pub use view::description::Description;
pub use view::listing::{Listing, Row, RowChange, Value};
pub use view::rail::{Outcome, RailEntry};
pub use view::{Selection, Tab, View};
