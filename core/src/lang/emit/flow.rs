//! Blocks, and variables that become SSA values.
//!
//! Reading a variable that the block has not written makes an empty phi. Once every edge is known these are filled
//! from a work list, after Braun et al., "Simple and Efficient Construction of SSA Form" (2013), and the needless
//! ones are removed.

use super::Emitter;
use crate::analysis::Cfg;
use crate::ir::{Block, Inst, InstData, Name, Op, Origin, Type, Value};
use crate::opt::tidy;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Variable(usize);

pub(super) struct Flow {
    current: Block,
    variables: Vec<(Name, Type, Origin)>,
    latest: FxHashMap<(Block, Variable), Value>,
    phis: Vec<(Block, Variable, Inst)>,
    /// Blocks that matter even if they hold only a jump.
    kept: FxHashSet<Block>,
}

impl Flow {
    pub fn starting_at(entry: Block) -> Flow {
        let kept = FxHashSet::from_iter([entry]);
        Flow { current: entry, variables: Vec::new(), latest: FxHashMap::default(), phis: Vec::new(), kept }
    }
}

impl Emitter<'_> {
    pub(super) fn new_block(&mut self, name: &str) -> Block {
        self.build.function.new_block(name, self.build.origin)
    }

    /// Goes on in `block`. The current one must have its terminator.
    pub(super) fn start(&mut self, block: Block) {
        self.build.append_to(self.flow.current);
        self.build.function.order.push(block);
        self.flow.current = block;
    }

    /// Falls through into `block`.
    pub(super) fn enter(&mut self, block: Block) {
        self.build.jump(block);
        self.start(block);
    }

    /// A place for the statements behind a jump.
    pub(super) fn start_unreachable(&mut self) {
        let block = self.new_block("unreachable");
        self.start(block);
    }

    /// Goes on in a new block if `condition` holds, and else leaves for `otherwise`.
    pub(super) fn only_if(&mut self, condition: Value, name: &str, otherwise: Block) {
        let block = self.new_block(name);
        self.build.branch(condition, block, otherwise);
        self.start(block);
    }

    /// Leaves for `otherwise` if `condition` holds, and else goes on in a new block.
    pub(super) fn unless(&mut self, condition: Value, name: &str, otherwise: Block) {
        let block = self.new_block(name);
        self.build.branch(condition, otherwise, block);
        self.start(block);
    }

    pub(super) fn keep_block(&mut self) {
        self.flow.kept.insert(self.flow.current);
    }

    pub(super) fn variable(&mut self, name: &str, ty: Type) -> Variable {
        self.flow.variables.push((name.into(), ty, self.build.origin));
        Variable(self.flow.variables.len() - 1)
    }

    pub(super) fn write(&mut self, variable: Variable, value: Value) {
        self.keep_block();
        self.flow.latest.insert((self.flow.current, variable), value);
    }

    pub(super) fn read(&mut self, variable: Variable) -> Value {
        self.keep_block();
        self.latest_in(self.flow.current, variable)
    }

    fn latest_in(&mut self, block: Block, variable: Variable) -> Value {
        *self.flow.latest.entry((block, variable)).or_insert_with(|| {
            let (name, ty, origin) = self.flow.variables[variable.0].clone();
            let phi = InstData { name: Some(name), ..InstData::new(Op::Phi, ty, [], origin) };
            let phi = self.build.function.insts.push(phi);
            self.flow.phis.push((block, variable, phi));
            phi.into()
        })
    }

    pub(super) fn finish_flow(&mut self) {
        self.build.append_to(self.flow.current);
        self.skip_empty_blocks();
        tidy::unreachable_blocks(self.build.function);
        self.fill_phis();
        tidy::trivial_phis(self.build.function, |_| true);
        tidy::dead_code(self.build.function);
        tidy::join_blocks(self.build.function, |_| true);
    }

    fn skip_empty_blocks(&mut self) {
        let function = &mut *self.build.function;
        let mut onward = FxHashMap::<Block, Block>::default();
        let resolve = |onward: &FxHashMap<Block, Block>, block| {
            std::iter::successors(Some(block), |block| onward.get(block).copied()).last().unwrap_or(block)
        };
        for &block in function.order.iter().rev().filter(|block| !self.flow.kept.contains(block)) {
            let first = &function[function[block].insts[0]];
            if first.op == Op::Br && first.args.is_empty() && resolve(&onward, first.targets[0]) != block {
                onward.insert(block, resolve(&onward, first.targets[0]));
            }
        }
        for target in function.insts.values_mut().flat_map(|data| &mut data.targets) {
            *target = resolve(&onward, *target);
        }
    }

    fn fill_phis(&mut self) {
        let cfg = Cfg::new(self.build.function);
        let mut filled = FxHashMap::<Block, Vec<(Variable, Inst)>>::default();
        while let Some((block, variable, phi)) = self.flow.phis.pop() {
            for &from in cfg.predecessors(block) {
                let value = self.latest_in(from, variable);
                self.build.function[phi].args.push(value);
                self.build.function[phi].targets.push(from);
            }
            filled.entry(block).or_default().push((variable, phi));
        }
        for (block, mut phis) in filled {
            phis.sort_unstable();
            self.build.function[block].insts.splice(0..0, phis.into_iter().map(|(_, phi)| phi));
        }
    }
}
