//! The descriptor of an unranked memref. Its size depends on the rank, so the memref is a pointer to it, and it lies on
//! the stack of the function that made it. Wherever the memref may outlive that place, the descriptor is copied.

use super::Rewriter;
use super::casts::CAST;
use crate::attr::Attr;
use crate::tree::{Op, Value};
use crate::types::{I64, PTR, Type};

/// Gives a descriptor on the heap to each unranked memref that is stored, and to each that a block of a coroutine
/// takes: a coroutine outlives its caller, and each `alloca` has only one slot in its frame.
pub(super) fn keep_escaping(r: &mut Rewriter, item: &mut Op) {
    // Before this pass, only a store into an async value needs a cast of a memref.
    r.rewrite(item, |_| true, &mut |r, mut op| {
        if (op.is("memref.store") || op.is(CAST)) && r.tables.ty(op.operands[0]).is_unranked() {
            op.operands[0] = lasting(r, op.operands[0]);
        }
        r.keep(op);
    });
    if !item.passes_through("presplitcoroutine") {
        return;
    }
    for block in std::mem::take(&mut item.regions[0]) {
        r.turn_to(item);
        r.origin = block.origin;
        let old = block.args.clone();
        let mut twin = |&arg: &Value| {
            if r.tables.ty(arg).is_unranked() { r.tables.values.push(r.tables.values[arg].clone()) } else { arg }
        };
        let new: Vec<_> = old.iter().map(&mut twin).collect();
        item.regions[0].extend(r.prepend(block, new.clone(), &mut |r| {
            for (&old, &new) in old.iter().zip(&new).filter(|(old, new)| old != new) {
                let kept = lasting(r, new);
                r.replace(old, kept);
            }
        }));
    }
}

fn lasting(r: &mut Rewriter, memref: Value) -> Value {
    r.remark(format!(
        "`%{}` may outlive the stack that its descriptor is on, so that is copied to the heap, for good.",
        r.name(memref)
    ));
    let lowered = r.lowered(memref);
    let copy = to_heap(r, lowered);
    r.cast(copy, r.ty(memref))
}

/// The same lowered memref, with a copy of its descriptor on the heap.
pub(super) fn to_heap(r: &mut Rewriter, memref: Value) -> Value {
    moved(r, memref, &|r, bytes| r.call_for("copy", "malloc", &[bytes], PTR))
}

/// Undoes [`to_heap`].
pub(super) fn to_stack(r: &mut Rewriter, memref: Value) -> Value {
    let copy = moved(r, memref, &|r, bytes| {
        let copy = r.alloca("copy", Type::Int(8), bytes);
        r.set("alignment", Attr::Int(8, I64));
        copy
    });
    let old = r.extract("descriptor", memref, &[1]);
    r.call("free", &[old], None);
    copy
}

fn moved(r: &mut Rewriter, memref: Value, allocate: &dyn Fn(&mut Rewriter, Value) -> Value) -> Value {
    let (rank, old, one) = (r.extract("rank", memref, &[0]), r.extract("descriptor", memref, &[1]), r.int(1, I64));
    let (head, lists) = (r.bytes(Type::tuple(vec![PTR, PTR, I64]), one), r.bytes(Type::Int(128), rank));
    let bytes = r.binary("bytes", "llvm.add", head, lists);
    let new = allocate(r, bytes);
    r.copy(new, old, bytes);
    r.pack("part", r.ty(memref), &[(vec![0], rank), (vec![1], new)])
}
