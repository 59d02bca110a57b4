//! The functions that the runtime leaves to its engine, written for WASI.

use crate::image::{ALIGN, MEMORY_END, STACK_LIMIT};
use crate::machine::{Action, Body, Builder, Instr, Val};
use crate::program::{PAGE_BYTES, Program};
use crate::sections::MEMORY;
use crate::trap::Trap;
use coroscope_ir::BinaryOp::{Add, And, LShr, Sub};
use coroscope_ir::{IntPredicate, Origin};
use wasm_encoder::MemArg;
use wasm_encoder::ValType::I32;

pub type Primitive = fn(&mut Program, &mut Builder);

pub fn find(name: &str) -> Option<Primitive> {
    match name {
        "__coroscope_write" => Some(write),
        "__coroscope_exit" => Some(exit),
        "__coroscope_throw" => Some(throw),
        "__coroscope_grow" => Some(grow),
        "__coroscope_deadlock" => Some(deadlock),
        _ => None,
    }
}

pub fn build(program: &mut Program, primitive: Primitive) -> Body {
    let mut b = Builder::new(Origin::default());
    primitive(program, &mut b);
    b.body
}

/// `void (i32 fd, ptr bytes, size_t length)`. WASI may take fewer bytes than it is offered, or ask to be tried again.
fn write(program: &mut Program, b: &mut Builder) {
    // Three words of the memory that no object uses: the start and the length to write, and the count written.
    const START: u64 = 1024;
    const LENGTH: u64 = START + 4;
    const WRITTEN: u64 = START + 8;
    const TRY_AGAIN: u64 = 6;
    const WORD: MemArg = MemArg { offset: 0, align: size_of::<u32>().ilog2(), memory_index: MEMORY };
    let (fd, bytes, length) =
        (b.param(I32, "fd"), b.param(program.pointer, "bytes"), b.param(program.pointer, "length"));
    let (bytes, length) = (b.convert(bytes, I32), b.convert(length, I32));
    let (next, left, again) = (b.register(I32), b.register(I32), b.new_node());
    let done = b.aside(|b| b.perform(Instr::Return, &[]));
    let moves = [(b.named(next, "next"), bytes), (b.named(left, "left"), length)];
    b.jump(again, &moves);

    b.node = again;
    let is_finished = b.is_zero(left);
    b.branch_off(is_finished, done);
    let is_null = b.compare(IntPredicate::Ult, next, Val::i32(STACK_LIMIT));
    b.trap_if(is_null, Trap::NullPointer);
    b.perform(Instr::I32Store(WORD), &[Val::i32(START), next]);
    b.perform(Instr::I32Store(WORD), &[Val::i32(LENGTH), left]);
    let args = [fd, Val::i32(START), Val::i32(1), Val::i32(WRITTEN)];
    let error = b.compute(Instr::Call(program.fd_write), &args, I32);
    let is_busy = b.compare(IntPredicate::Eq, error, Val::i32(TRY_AGAIN));
    b.branch_off(is_busy, again);
    b.branch_off(error, done);
    let written = b.compute(Instr::I32Load(WORD), &[Val::i32(WRITTEN)], I32);
    let moves = [(next, b.binary(Add, next, written)), (left, b.binary(Sub, left, written))];
    b.jump(again, &moves);
}

/// `void (i32 status)`.
fn exit(program: &mut Program, b: &mut Builder) {
    let status = b.param(I32, "status");
    // As on POSIX, only the low byte counts.
    let status = b.with(And, status, 0xff);
    b.perform(Instr::Call(program.proc_exit), &[status]);
    b.step(Action::Trap(Trap::Unreachable), &[], &[]);
}

/// `void ()`: the one thread waits, with no deadline.
fn deadlock(_: &mut Program, b: &mut Builder) {
    b.step(Action::Trap(Trap::Deadlock), &[], &[]);
}

/// `void (ptr exception)`.
fn throw(program: &mut Program, b: &mut Builder) {
    let exception = b.param(program.pointer, "exception");
    program.throw(b, exception);
}

/// `ptr (size_t bytes)`: fresh zeroed memory, or null.
fn grow(program: &mut Program, b: &mut Builder) {
    let pointer = program.pointer;
    let global = program.new_global("__heap_end", Val::i32(program.image.heap_start));
    let bytes = b.param(pointer, "bytes");
    let refuse = b.aside(|b| b.perform(Instr::Return, &[Val::new(pointer, 0)]));
    let start = b.compute(Instr::GlobalGet(global), &[], I32);
    let room = b.binary(Sub, Val::i32(MEMORY_END), start);
    let room = b.convert(room, pointer);
    let is_too_much = b.compare(IntPredicate::Ugt, bytes, room);
    b.branch_off(is_too_much, refuse);

    let bytes = b.convert(bytes, I32);
    let end = b.binary(Add, start, bytes);
    let end = b.with(And, end.plus(ALIGN - 1), ALIGN.wrapping_neg());
    let wanted = b.with(LShr, end.plus(PAGE_BYTES - 1), PAGE_BYTES.ilog2().into());
    let present = b.compute(Instr::MemorySize(MEMORY), &[], I32);
    let missing = b.binary(Sub, wanted, present);
    let outcome = b.compute(Instr::MemoryGrow(MEMORY), &[missing], I32);
    let has_failed = b.compare(IntPredicate::Slt, outcome, Val::i32(0));
    b.branch_off(has_failed, refuse);
    b.perform(Instr::GlobalSet(global), &[end]);
    let start = b.convert(start, pointer);
    b.perform(Instr::Return, &[start]);
}
