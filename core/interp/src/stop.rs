//! Why a run cannot go on. Whoever finds the reason need not know the place: the machine adds that.

use super::Ending;
use super::cell::Cell;
use super::post_mortem::{BadAddress, Use};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{AttrKind, Attribute, Module, OpaqueOp, Origin};

/// Boxed, since it is the error of every step.
#[derive(Debug)]
pub(super) struct Stop(Box<Reason>);

#[derive(Debug)]
enum Reason {
    Exit(u8),
    Fault(Fault),
}

#[derive(Debug)]
struct Fault {
    ending: fn(Diagnostic) -> Ending,
    code: Code,
    message: String,
    labels: Vec<(Origin, String)>,
    /// The attribute that makes this a fault, and the function or call that has it.
    promise: (Span, Origin),
    help: Option<String>,
    cause: Cause,
}

/// Where a post-mortem starts.
#[derive(Clone, Debug, Default)]
pub(super) enum Cause {
    Pointer {
        pointer: Cell,
        attempt: Use,
        bytes: u64,
        align: u64,
    },
    /// The coroutine with this frame cannot be entered.
    Handle(Cell),
    /// This memory cannot be a frame.
    FrameMemory(Cell),
    FullStack,
    Deadlock,
    NoReturn,
    Unset(String),
    Unreachable,
    /// This attribute is false.
    Broken(AttrKind),
    BadAddress(BadAddress),
    #[default]
    Other,
}

impl Stop {
    pub fn exit(status: u8) -> Stop {
        Stop(Box::new(Reason::Exit(status)))
    }

    pub fn undefined(code: Code, message: impl Into<String>) -> Stop {
        Stop::fault(Ending::Undefined, code, message.into())
    }

    /// For a run that breaks a promise. The message names the attribute in backticks, as LLVM prints it.
    pub fn broken(attribute: &Attribute, message: String) -> Stop {
        Stop::undefined(Code::BrokenAttribute, message).because(Cause::Broken(attribute.kind)).forbidden_by(attribute)
    }

    pub fn trap(message: &str) -> Stop {
        Stop::fault(Ending::Trapped, Code::Trap, message.into())
    }

    pub fn deadlock(message: String) -> Stop {
        Stop::fault(Ending::Trapped, Code::Deadlock, message).because(Cause::Deadlock)
    }

    pub fn unsupported(message: impl Into<String>) -> Stop {
        Stop::fault(Ending::Exhausted, Code::Unsupported, message.into()).help(OpaqueOp::HELP)
    }

    pub fn full_stack() -> Stop {
        Stop::fault(Ending::Exhausted, Code::Trap, "the stack is full".into())
            .help("look for recursion that never ends, or for very large locals")
            .because(Cause::FullStack)
    }

    pub fn unset(what: &str) -> Stop {
        Stop::undefined(Code::UndefinedValue, format!("{what} is uninitialised or poison")).help(
            "it comes from memory that was never written, from `undef` or `poison`, or from an operation such as an \
             `add nsw` that overflowed",
        ).because(Cause::Unset(what.into()))
    }

    #[cold]
    fn fault(ending: fn(Diagnostic) -> Ending, code: Code, message: String) -> Stop {
        Stop(Box::new(Reason::Fault(Fault {
            ending,
            code,
            message,
            labels: Vec::new(),
            promise: Default::default(),
            help: None,
            cause: Cause::Other,
        })))
    }

    /// A place that the source lacks is left out.
    pub fn label(mut self, origin: Origin, message: impl Into<String>) -> Stop {
        if let Reason::Fault(fault) = &mut *self.0 {
            fault.labels.extend((origin != Origin::default()).then(|| (origin, message.into())));
        }
        self
    }

    pub fn help(mut self, help: &'static str) -> Stop {
        if let Reason::Fault(fault) = &mut *self.0 {
            fault.help = Some(help.into());
        }
        self
    }

    /// Points at the attribute without which this would be no fault, and says what it allows a compiler.
    pub fn forbidden_by(mut self, attribute: &Attribute) -> Stop {
        if let Reason::Fault(fault) = &mut *self.0 {
            fault.promise.0 = attribute.span;
            fault.help = match (fault.help.take(), attribute.kind.licence()) {
                (Some(help), Some(licence)) => Some(format!("{help}. {licence}")),
                (help, licence) => help.or(licence.map(String::from)),
            };
        }
        self
    }

    /// Names the function or the call that has the attribute. In C++, its place stands for the attribute's.
    pub fn declared_by(mut self, party: Origin) -> Stop {
        if let Reason::Fault(fault) = &mut *self.0 {
            fault.promise.1 = party;
        }
        self
    }

    pub fn because(mut self, cause: Cause) -> Stop {
        if let Reason::Fault(fault) = &mut *self.0 {
            fault.cause = cause;
        }
        self
    }

    /// Blames a pointer, unless the fault is that it has no value.
    pub fn through(self, pointer: Cell, attempt: Use, bytes: u64, align: u64) -> Stop {
        if pointer.unset == 0 { self.because(Cause::Pointer { pointer, attempt, bytes, align }) } else { self }
    }

    pub fn cause(&self) -> Cause {
        match &*self.0 {
            Reason::Fault(fault) => fault.cause.clone(),
            Reason::Exit(_) => Cause::Other,
        }
    }

    pub fn at(self, module: &Module, span: Span) -> Ending {
        let fault = match *self.0 {
            Reason::Exit(status) => return Ending::Exited(status),
            Reason::Fault(fault) => fault,
        };
        let mut diagnostic = Diagnostic::error(fault.code, span, fault.message);
        // The attributes of a C++ program stand in Clang's text, and those of a pass or a library in none.
        let promised = match fault.promise {
            (attribute, _) if module.cpp_functions.is_empty() => attribute,
            (_, party) if module.is_own(party) && module.span(party) != span => module.span(party),
            _ => Span::default(),
        };
        if promised != Span::default() {
            diagnostic = diagnostic.with_label(promised, "promised here");
        }
        for (origin, message) in fault.labels {
            diagnostic = diagnostic.with_label(module.span(origin), message);
        }
        (fault.ending)(fault.help.into_iter().fold(diagnostic, Diagnostic::with_help))
    }
}
