//! Gives each outcome of a suspend a block of its own.
//!
//! In such a block the result of a switch suspend is a known constant. So the block can jump straight to where the
//! program's own branch would have gone, which is *jump threading*. That matters because the analyses trust the graph:
//! if the outcomes shared a block and branched later, a destroyed coroutine would seem able to run its resume path.
//!
//! A suspend of the other ABIs has one outcome, which is to be resumed. Its result passes through a phi, to which the
//! clone will later give its own arguments:
//!
//! ```llvm
//! ; retcon.ll, as written
//!   %stop = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 %n)
//!
//! ; retcon.ll, after step 1
//!   %resumed.with = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 %n)
//!   br label %resume.0
//! resume.0:
//!   %stop = phi i1 [ %resumed.with, %entry ]
//! ```

use crate::opt::evaluate;
use coroscope_ir::analysis::{Cfg, Uses};
use coroscope_ir::transform::ssa::Versions;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// What `coro.suspend` returns.
#[derive(Clone, Copy)]
pub enum Outcome {
    Suspend = -1,
    Resume = 0,
    Destroy = 1,
}

impl Outcome {
    const ALL: &[Outcome] = &[Outcome::Suspend, Outcome::Resume, Outcome::Destroy];

    pub fn possible_at(suspend: &InstData) -> &'static [Outcome] {
        if suspend.is_final_suspend() { &[Outcome::Suspend, Outcome::Destroy] } else { Outcome::ALL }
    }

    pub fn value(self) -> Value {
        Value::Int(Type::I8, self as i64)
    }

    pub fn name(self) -> &'static str {
        match self {
            Outcome::Suspend => "suspend",
            Outcome::Resume => "resume",
            Outcome::Destroy => "destroy",
        }
    }

    /// The block that [`add_outcome_blocks`] made for this outcome of the suspend in `suspend_block`.
    pub fn block(self, function: &Function, suspend_block: Block) -> Block {
        view::Switch::of(&function[function.terminator(suspend_block)]).target_for(self.value())
    }
}

pub fn isolate_suspends(module: &mut Module, function: &mut Function) {
    let first_new = Inst::from_u32(function.insts.len() as u32);
    // Later steps put code behind these invokes, and it must not run when another edge leads to the same block.
    tidy::own_normal_blocks(function, |invoke| invoke.ty != Type::VOID || invoke.is(Intrinsic::CoroAwaitSuspendHandle));
    let switch_suspends: Vec<_> = function.calls_of(Intrinsic::CoroSuspend).collect();
    add_outcome_blocks(module, function, &switch_suspends, |name, number| format!("{name}.{number}"));
    tidy::trivial_phis(function, |phi| phi >= first_new);
    add_resume_blocks(module, function);
}

/// Ends the block behind each retcon or async suspend.
fn add_resume_blocks(module: &mut Module, function: &mut Function) {
    let is_suspend = |data: &InstData| data.is(Intrinsic::CoroSuspendRetcon) || data.is(Intrinsic::CoroSuspendAsync);
    let suspends: Vec<_> = function.instructions().filter(|(_, data)| is_suspend(data)).map(|(inst, _)| inst).collect();
    let numbers: FxHashMap<Inst, usize> = suspends.iter().copied().zip(0..).collect();
    let resume_blocks = function.split_after(|_, inst| Some(format!("resume.{}", numbers.get(&inst)?).into()));

    let has_result = |&(_, inst): &(Block, Inst)| is_suspend(&function[inst]) && function[inst].ty != Type::VOID;
    let with_results: Vec<_> = function.placed().filter(has_result).collect();
    let mut patch = Patch::default();
    let mut phis = Vec::new();
    for &(_, suspend) in &with_results {
        let (ty, origin) = (function[suspend].ty, function[suspend].origin);
        let phi = Builder::new(module, function, origin).phi("", ty, []);
        function[phi].name = function[suspend].name.replace("resumed.with".into());
        patch.insert_phis(resume_blocks[&suspend], [phi]);
        patch.replace_uses(suspend.into(), phi.into());
        phis.push(phi);
    }
    patch.apply(function);
    // The phis get their operands last, or the patch would have replaced those too.
    for ((block, suspend), phi) in with_results.into_iter().zip(phis) {
        function[phi].add_incoming(block, suspend.into());
    }
}

/// Where one outcome of a suspend leads.
pub struct Route {
    pub target: Block,
    /// The result of the suspend, and of each instruction between it and the branch.
    constants: FxHashMap<Value, Value>,
}

/// Evaluates the `rest` of a suspend's block for one outcome. Returns `None` unless all of it folds to constants.
pub fn follow_outcome(
    module: &Module,
    function: &Function,
    suspend: Inst,
    rest: &[Inst],
    outcome: Outcome,
) -> Option<Route> {
    let known = |constants: &FxHashMap<Value, Value>, value: Value| match value.as_int() {
        Some(_) => Some(value),
        None => constants.get(&value).copied(),
    };
    let mut constants = FxHashMap::from_iter([(suspend.into(), outcome.value())]);
    let (&terminator, between) = rest.split_last()?;
    for &inst in between {
        let result = evaluate::result(module, &function[inst], |value| known(&constants, value))?;
        constants.insert(inst.into(), result);
    }
    let target = evaluate::target(&function[terminator], |value| known(&constants, value))?;
    Some(Route { target, constants })
}

/// Ends the block of each of these switch suspends with a `switch` to one new block for each outcome. `numbered` makes
/// a name from a word such as `resume` and the suspend's index in `suspends`.
pub fn add_outcome_blocks(
    module: &mut Module,
    function: &mut Function,
    suspends: &[Inst],
    numbered: impl Fn(&str, usize) -> String,
) {
    split_off_shared_code(module, function, suspends);
    let cfg = Cfg::new(function);
    let mut threading = Threading::default();
    for (number, &suspend) in suspends.iter().enumerate() {
        let origin = function[suspend].origin;
        let mut builder = Builder::new(module, function, origin);
        threading.thread(&mut builder, &cfg, suspend, |name| numbered(name, number));
    }
    threading.update_phis(function);
    threading.place_blocks(function);
    threading.update_uses(module, function);
}

/// If the code behind a suspend does not fold, all outcomes must run it. It moves to a block of its own, which leaves
/// a plain jump behind the suspend, and that can be followed.
fn split_off_shared_code(module: &Module, function: &mut Function, suspends: &[Inst]) {
    let cfg = Cfg::new(function);
    let mut unfoldable = FxHashSet::default();
    for &suspend in suspends {
        let point = cfg.point(suspend);
        let rest = &function[point.block].insts[point.index as usize + 1..];
        if Outcome::ALL.iter().any(|&outcome| follow_outcome(module, function, suspend, rest, outcome).is_none()) {
            unfoldable.insert(suspend);
        }
    }
    function.split_after(|_, inst| unfoldable.contains(&inst).then(|| "after.suspend".into()));
}

/// The new blocks of all suspends. They are gathered so that SSA form can be repaired once, at the end.
#[derive(Default)]
struct Threading {
    /// For the block of each suspend, its new successors.
    outcome_blocks: FxHashMap<Block, Vec<Block>>,
    /// For each value that was folded: the jump of each outcome block, and the value's constant there.
    constants: BTreeMap<Value, Vec<(Inst, Value)>>,
    /// The new terminators, which will be the only users of the suspends' results.
    switches: FxHashSet<Inst>,
}

impl Threading {
    /// Replaces all that follows `suspend` in its block, and gives the suspend a `coro.save` if it has none.
    fn thread(&mut self, builder: &mut Builder, cfg: &Cfg, suspend: Inst, numbered: impl Fn(&str) -> String) {
        let point = cfg.point(suspend);
        let removed = builder.function[point.block].insts.split_off(point.index as usize);
        let rest = &removed[1..];
        if view::CoroSuspend::of(&builder.function[suspend]).save == Value::NONE {
            let save = builder.intrinsic(&numbered("save"), Intrinsic::CoroSave, Type::TOKEN, [Value::NULL]);
            builder.function[suspend].set_operand(view::CoroSuspend::SAVE, save.into());
            builder.function.marks.pass_on(suspend, save);
            builder.append_to(point.block);
        }
        builder.function[point.block].insts.push(suspend);

        let marks: Vec<_> = rest.iter().flat_map(|&inst| builder.function.marks.take(inst)).collect();
        let mut cases = Vec::new();
        for &outcome in Outcome::possible_at(&builder.function[suspend]) {
            let route = follow_outcome(builder.module, builder.function, suspend, rest, outcome)
                .expect("the code that does not fold was split off");
            let block = builder.function.new_block(numbered(outcome.name()), builder.origin);
            let jump = builder.function.append(block, InstData::jump(route.target, builder.origin));
            let folded = |value| Some(route.constants.get(&value).copied().unwrap_or(value));
            builder.function.marks.prepend(jump, marks.iter().map(|mark| mark.translated(folded)).collect());
            for (value, constant) in route.constants {
                self.constants.entry(value).or_default().push((jump, constant));
            }
            cases.push((outcome.value(), block));
        }
        // The first outcome, which is to suspend, is the default.
        let (_, default) = cases[0];
        builder.switch(suspend.into(), default, cases[1..].iter().copied());
        builder.append_to(point.block);
        self.switches.insert(builder.function.terminator(point.block));
        self.outcome_blocks.insert(point.block, cases.into_iter().map(|(_, block)| block).collect());
    }

    /// A phi that took a value from a suspend's block now takes it from the outcome blocks that lead to the phi.
    fn update_phis(&self, function: &mut Function) {
        let phis: Vec<_> = function.placed().filter(|&(_, inst)| function[inst].is_phi()).collect();
        for (phi_block, phi) in phis {
            let mut incoming = Vec::new();
            let mut replaced = FxHashSet::default();
            for (from, value) in function[phi].incoming() {
                let Some(outcome_blocks) = self.outcome_blocks.get(&from) else {
                    incoming.push((from, value));
                    continue;
                };
                // Several edges may have come from the suspend's block, and they are replaced all at once.
                if replaced.insert(from) {
                    let leading_here =
                        outcome_blocks.iter().filter(|&&block| function.successors(block) == [phi_block]);
                    incoming.extend(leading_here.map(|&block| (block, value)));
                }
            }
            function[phi].set_incoming(incoming);
        }
    }

    fn place_blocks(&self, function: &mut Function) {
        let mut pairs = Vec::new();
        for (&suspend_block, outcome_blocks) in &self.outcome_blocks {
            pairs.extend(outcome_blocks.iter().map(|&block| (suspend_block, block)));
        }
        function.place_after(pairs);
        tidy::unreachable_blocks(function);
    }

    /// Each use of a folded value gets the constant of the outcome that leads to it, or a phi if several outcomes do.
    fn update_uses(&self, module: &mut Module, function: &mut Function) {
        let cfg = Cfg::new(function);
        let uses = Uses::new(function);
        let mut patch = Patch::default();
        for (&value, constants) in &self.constants {
            let mut versions = Versions::of(value, &cfg);
            for &(jump, constant) in constants {
                if cfg.is_placed(jump) {
                    versions.define_after(jump, constant);
                }
            }
            let old_uses = uses.of(value).iter().copied().filter(|used| !self.switches.contains(&used.inst));
            let origin = function.value_origin(value);
            versions.rewrite(&mut Builder::new(module, function, origin), &mut patch, old_uses, |_, _, _| None);
        }
        patch.apply(function);
    }
}
