//! The stable name of each kind of problem, and the page that teaches its rule.
//!
//! The pages are the sections of `explanations.md`. Tests hold that each code has one, that its wrong example
//! draws that code and that its right example draws nothing.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    // Reading.
    Syntax,
    NotLlvmText,
    DemangledName,
    Limit,
    Unsupported,
    UndefinedName,
    DuplicateName,
    FilteredOut,
    AlreadySplit,
    Clang,
    // Structure.
    TypeMismatch,
    MissingTerminator,
    BranchToEntry,
    PhiPlacement,
    PhiPredecessors,
    Dominance,
    DuplicateCase,
    IntrinsicSignature,
    Linkage,
    Musttail,
    InstructionFlag,
    Atomic,
    InlineAsm,
    Metadata,
    // Attributes.
    AttributePlacement,
    AttributeType,
    AttributeValue,
    AttributeConflict,
    // Exceptions.
    MissingPersonality,
    LandingpadPlacement,
    LandingpadClauses,
    ExceptionType,
    ResumeWithoutLandingpad,
    // Coroutines.
    MissingPresplit,
    OutsideCoroutine,
    CoroId,
    CoroBegin,
    CoroEnd,
    CoroSave,
    WrongAbi,
    FinalSuspend,
    Promise,
    AwaitSuspend,
    RetconPrototype,
    RetconAllocator,
    RetconYield,
    OnceResults,
    OnceSuspendsTwice,
    AsyncContext,
    AsyncCall,
    DynamicAlloca,
    EarlyEscape,
    // Coro.
    SourceSyntax,
    UnknownName,
    NameTaken,
    WrongType,
    MissingReturn,
    Misplaced,
    LeavesDefer,
    Inexpressible,
    // MLIR.
    UnknownOperation,
    MalformedOperation,
    AsyncType,
    // Linking and running.
    MissingMain,
    UndefinedFunction,
    MissingDefinition,
    MissingLibrary,
    Trap,
    Deadlock,
    // Undefined behaviour, and leaks.
    UseAfterFree,
    DanglingPointer,
    InvalidAccess,
    InvalidFree,
    InvalidResume,
    UndefinedValue,
    BrokenAttribute,
    UndefinedOperation,
    LeakedFrame,
    NeverResumed,
    // The stage check.
    NotChecked,
    DependsOnElision,
    BehavesDifferently,
    // Our own faults.
    Internal,
    ReplayedBug,
}

/// The page of one code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    pub rule: String,
    pub why: String,
    /// A program that draws the diagnostic, and the same one mended. Only our own faults have none.
    pub examples: Option<(String, String)>,
}

impl Code {
    pub fn all() -> &'static [Code] {
        Code::VARIANTS
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn explanation(self) -> Explanation {
        let page = include_str!("explanations.md")
            .split("\n## ")
            .find_map(|section| section.strip_prefix(self.name())?.strip_prefix("\n\n"))
            .expect("each code has a section");
        let mut parts = page.split("```");
        let prose = parts.next().unwrap_or_default().trim();
        let (rule, why) = prose.split_once("\n\n").unwrap_or((prose, ""));
        let mut listings = parts.step_by(2).filter_map(|part| Some(part.split_once('\n')?.1.to_owned()));
        Explanation {
            rule: rule.replace('\n', " "),
            why: why.replace('\n', " "),
            examples: listings.next().zip(listings.next()),
        }
    }
}
