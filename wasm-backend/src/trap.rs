//! The ways in which an engine can stop a program, in a learner's words.

use crate::machine::Instr;
use coroscope_ir::OpaqueOp;
use coroscope_ir::diag::{Code, Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trap {
    Unreachable,
    Requested,
    DivisionByZero,
    SignedDivision,
    OutOfBounds,
    NullPointer,
    ConstantWrite,
    IndirectCall,
    MismatchedCall,
    FullStack,
    /// Something that coroscope does not model, by the number of its message.
    Unsupported(u32),
    Deadlock,
}

impl Trap {
    /// Why this instruction would trap, if it can.
    pub(crate) fn of(instr: &Instr) -> Option<Trap> {
        use wasm_encoder::Instruction::*;
        match instr {
            I32DivS | I64DivS => Some(Trap::SignedDivision),
            I32DivU | I64DivU | I32RemS | I64RemS | I32RemU | I64RemU => Some(Trap::DivisionByZero),
            I32Load(_) | I32Load8U(_) | I32Load16U(_) | F32Load(_) | F64Load(_) => Some(Trap::OutOfBounds),
            I64Load(_) | I64Load8U(_) | I64Load16U(_) | I64Load32U(_) => Some(Trap::OutOfBounds),
            I32Store(_) | I32Store8(_) | I32Store16(_) | F32Store(_) | F64Store(_) => Some(Trap::OutOfBounds),
            I64Store(_) | I64Store8(_) | I64Store16(_) | I64Store32(_) => Some(Trap::OutOfBounds),
            MemoryCopy { .. } | MemoryFill(_) => Some(Trap::OutOfBounds),
            CallIndirect { .. } | ReturnCallIndirect { .. } => Some(Trap::IndirectCall),
            _ => None,
        }
    }

    pub(crate) fn at(self, span: Span, messages: &[String]) -> Diagnostic {
        let (message, help) = match self {
            Trap::Unsupported(number) => {
                return Diagnostic::error(Code::Unsupported, span, &messages[number as usize])
                    .with_help(OpaqueOp::HELP);
            }
            Trap::Unreachable => (
                "the program reached `unreachable`",
                "a correct program never gets here; the interpreter can tell what went wrong before",
            ),
            Trap::Requested => ("the program called `llvm.trap`", "compilers use it where a check has failed"),
            Trap::DivisionByZero => ("division by zero", "test the divisor first"),
            Trap::SignedDivision => {
                ("division by zero, or of the most negative integer by -1", "test the divisor first")
            }
            Trap::OutOfBounds => (
                "out-of-bounds memory access",
                "the address lies beyond all of the program's memory; look for a wild pointer or index",
            ),
            Trap::NullPointer => (
                "memory access through a null pointer",
                "no object lies at or near address 0; test the pointer first, or look for where it should have been set",
            ),
            Trap::ConstantWrite => (
                "write into a constant",
                "constants, such as string literals, cannot change; copy the value into a variable, and change that",
            ),
            Trap::IndirectCall => (
                "call through a pointer that is null, or not to a function of this type",
                "if this resumes or destroys a coroutine, that may have been destroyed already, or be at its end; \
                 the interpreter can tell what went wrong",
            ),
            Trap::MismatchedCall => (
                "the call's type does not match the function's",
                "pass the arguments, and expect the result, that the function is defined with",
            ),
            Trap::FullStack => ("the stack is full", "look for recursion that never ends, or for very large locals"),
            Trap::Deadlock => {
                ("the main thread waits here, and there is no other thread", "look for what should end this wait")
            }
        };
        let code = if self == Trap::Deadlock { Code::Deadlock } else { Code::Trap };
        Diagnostic::error(code, span, message).with_help(help)
    }
}
