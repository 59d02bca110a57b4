//! Copies the result of each `callbr` on each of its edges.
//!
//! A `callbr` ends its block, so no store could follow it if its result had to be spilled. A store can follow the copy.
//!
//! ```text
//! %x = callbr i32 asm … to label %a [label %b]          %x = callbr i32 asm … to label %asm.out [label %asm.out.1]
//!                                                 =>  asm.out:
//!                                                       %x.1 = freeze i32 %x
//!                                                       br label %a
//! ```
//!
//! A phi would do as the copy, but LLVM 22 miscompiles one that stands alone on such an edge.

use coroscope_ir::analysis::{Cfg, Uses};
use coroscope_ir::transform::ssa::Versions;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use rustc_hash::FxHashMap;

pub fn copy_results(module: &mut Module, function: &mut Function) {
    let has_result = |data: &InstData| data.as_opaque().is_some() && data.ty != Type::VOID;
    let mut blocks = function.order.clone();
    blocks.retain(|&block| has_result(&function[function.terminator(block)]));
    if blocks.is_empty() {
        return;
    }
    let first_new = Inst::from_u32(function.insts.len() as u32);
    let added: Vec<_> = blocks.iter().flat_map(|&block| split_edges(function, block)).collect();
    function.place_after(added);

    let (cfg, uses, mut patch) = (Cfg::new(function), Uses::new(function), Patch::default());
    for block in blocks {
        let call = function.terminator(block);
        let InstData { ty, origin, targets, .. } = function[call].clone();
        let name = function.value_name(call.into()).to_owned();
        let mut builder = Builder::new(module, function, origin);
        let mut copies = FxHashMap::default();
        for edge in targets {
            let copy = builder.inst(&name, Op::Freeze, ty, [call.into()]);
            patch.insert_before(builder.function.terminator(edge), builder.take());
            copies.insert(edge, Value::from(copy));
        }
        let old_uses = uses.of(call).iter().copied();
        Versions::of(call.into(), &cfg)
            .rewrite(&mut builder, &mut patch, old_uses, |_, _, at| copies.get(&at).copied());
    }
    patch.apply(function);
    // No phi may be left where a clone starts.
    tidy::trivial_phis(function, |phi| phi >= first_new);
}

/// Puts a new block on each edge out of `from`, and pairs it with `from`.
fn split_edges(function: &mut Function, from: Block) -> Vec<(Block, Block)> {
    let call = function.terminator(from);
    let (origin, mut targets) = (function[call].origin, function[call].targets.clone());
    for target in &mut targets {
        let edge = function.new_block("asm.out", origin);
        function.append(edge, InstData::jump(*target, origin));
        for phi in function.phis(*target).collect::<Vec<_>>() {
            function[phi]
                .targets
                .iter_mut()
                .filter(|source| **source == from)
                .take(1)
                .for_each(|source| *source = edge);
        }
        *target = edge;
    }
    function[call].targets = targets;
    function[call].targets.iter().map(|&edge| (from, edge)).collect()
}
