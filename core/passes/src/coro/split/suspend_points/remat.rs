//! Rematerialisation, at -O2: a value that is cheap to compute again after a suspend is not kept in the frame.
//!
//! Here the frame then holds the one byte of `%byte`, and not the four of `%wide`:
//!
//! ```llvm
//! ; widen.ll, as written
//!   %wide = zext i8 %byte to i32
//!   %how = call i8 @llvm.coro.suspend(…)
//! again:
//!   call void @print(i32 %wide)
//!
//! ; widen.ll, after step 1 at -O2
//!   %how = call i8 @llvm.coro.suspend(…)
//! again:
//!   %wide.again = zext i8 %byte to i32
//!   call void @print(i32 %wide.again)
//! ```
//!
//! This pays if the inputs of the computation cost nothing after the suspend: constants, addresses in the frame, and
//! values that are spilled anyway. It also pays if just one input must be spilled instead, and that input is smaller,
//! or is as large and serves other values too.

use crate::PassContext;
use crate::coro::split::crossing::{CrossingValue, crossing_values};
use crate::coro::split::shape::Shape;
use crate::coro::split::variables;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::debug_info::Variable;
use coroscope_ir::marks::{Loss, Mark, State, Tracer};
use coroscope_ir::transform::ssa::block_of_use;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most instructions that are repeated for one value.
const LONGEST_RECIPE: usize = 6;

/// How to compute a value again.
struct Recipe {
    /// The instructions to repeat, operands first.
    insts: Vec<Inst>,
    /// The values that would have to be spilled for that, and are not spilled yet.
    inputs: Vec<Value>,
    /// How many more instructions the recipe may take in.
    budget: usize,
}

/// For each variable that is computed again, the values that it is computed from.
pub type Recomputed = FxHashMap<Variable, Vec<Value>>;

/// Returns `None` if it has not changed the function.
pub fn rematerialise(
    context: &mut PassContext,
    symbol: Symbol,
    function: &mut Function,
    shape: &Shape,
) -> Option<Recomputed> {
    let mut values = crossing_values(function, shape);
    // Operands come before their users, so that each choice knows what is spilled already.
    values.sort_by_cached_key(|crossing| {
        let point = shape.cfg.point(crossing.value.as_inst()?);
        Some((shape.cfg.dominators().position(point.block), point.index))
    });
    let crossing = values.iter().map(|crossing| crossing.value).collect();
    let mut costs = CostModel { module: context.module, function, shape, crossing, spilled: FxHashSet::default() };
    let mut chosen = Vec::new();
    for crossing in &values {
        if let Some(recipe) = costs.choose(crossing.value) {
            chosen.push((crossing, recipe));
        }
    }
    if chosen.is_empty() {
        return None;
    }

    let (recomputed, holders) = find_variables(context.module, function, shape, &chosen);
    let (mut patch, mut versions) = (Patch::default(), FxHashMap::default());
    for (crossing, recipe) in chosen {
        let made = recompute_at_uses(function, shape, &mut patch, crossing, &recipe);
        versions.extend(made.into_iter().map(|(block, version)| ((crossing.value, block), version)));
        let name = function.value_name(crossing.value).into();
        context.remark(symbol, function.value_origin(crossing.value), RemarkKind::Recomputed { name });
    }
    for (block, mark) in holders.into_iter().rev() {
        function.marks.prepend(function.first_movable(block), vec![mark]);
    }
    for (anchor, mark) in function.marks.iter_mut().filter(|&(anchor, _)| shape.cfg.is_placed(anchor)) {
        *mark = mark.translated(|it| Some(versions.get(&(it, shape.cfg.block_of(anchor))).copied().unwrap_or(it)));
    }
    patch.apply(function);
    tidy::dead_code(function);
    // A value that was used only after suspends is now computed nowhere else.
    let mut moved: FxHashSet<Value> = versions.into_keys().map(|(value, _)| value).collect();
    moved = moved.difference(&function.placed().map(|(_, inst)| inst.into()).collect()).copied().collect();
    for (_, mark) in function.marks.iter_mut() {
        if mark.state.operand().is_some_and(|value| value.as_inst().is_some() && moved.contains(&value)) {
            mark.state = State::Lost(Loss::ComputedAgain);
        }
    }
    Some(recomputed)
}

/// The variables that have the `chosen` values, and a mark for each block that starts with one of them having it.
fn find_variables(
    module: &Module,
    function: &Function,
    shape: &Shape,
    chosen: &[(&CrossingValue, Vec<Inst>)],
) -> (Recomputed, Vec<(Block, Mark)>) {
    let (mut tracer, mut recomputed, mut marks) =
        (Tracer::new(function, &shape.cfg), Recomputed::default(), Vec::new());
    for (crossing, recipe) in chosen {
        for held in variables::having(module, function, shape, &mut tracer, crossing) {
            let operands = recipe.iter().flat_map(|&inst| &function[inst].args);
            let inputs = operands.filter(|it| it.as_inst().is_none_or(|inst| !recipe.contains(&inst)));
            recomputed.entry(held.variable).or_default().extend(inputs);
        }
        let blocks: NodeSet<Block> = crossing.uses.iter().map(|&it| block_of_use(function, &shape.cfg, it)).collect();
        for subject in tracer.candidates(module, crossing.value) {
            let mark = Mark::own(subject, State::is(crossing.value));
            marks.extend(blocks.iter().filter(|&&block| tracer.holds_before(mark, block)).map(|&block| (block, mark)));
        }
    }
    (recomputed, marks)
}

struct CostModel<'a> {
    module: &'a Module,
    function: &'a Function,
    shape: &'a Shape,
    /// All values that cross a suspend.
    crossing: FxHashSet<Value>,
    /// The values that the choices so far have put in the frame.
    spilled: FxHashSet<Value>,
}

impl CostModel<'_> {
    /// Returns the instructions to repeat, operands first, or `None` if the value is better spilled.
    fn choose(&mut self, value: Value) -> Option<Vec<Inst>> {
        let mut recipe = Recipe { insts: Vec::new(), inputs: Vec::new(), budget: LONGEST_RECIPE };
        self.add_to_recipe(value, &mut recipe);
        let pays = match recipe.inputs[..] {
            [] => true,
            [input] if input != value => {
                let (input_size, size) = (self.size(input), self.size(value));
                input_size < size || (input_size == size && self.serves_several(input))
            }
            _ => false,
        };
        if pays {
            self.spilled.extend(recipe.inputs);
            Some(recipe.insts)
        } else {
            self.spilled.insert(value);
            None
        }
    }

    fn add_to_recipe(&self, value: Value, recipe: &mut Recipe) {
        if self.is_free(value) || recipe.inputs.contains(&value) {
            return;
        }
        match value.as_inst() {
            Some(inst) if recipe.insts.contains(&inst) => {}
            Some(inst) if self.is_cheap(inst) && recipe.budget > 0 => {
                recipe.budget -= 1;
                for &operand in &self.function[inst].args {
                    self.add_to_recipe(operand, recipe);
                }
                recipe.insts.push(inst);
            }
            _ => recipe.inputs.push(value),
        }
    }

    /// Whether a clone can have this value without one more slot in the frame.
    fn is_free(&self, value: Value) -> bool {
        let is_address = |inst| inst == self.shape.begin || self.shape.is_static_alloca(self.function, inst);
        value.is_constant() || value.as_inst().is_some_and(is_address) || self.spilled.contains(&value)
    }

    fn is_cheap(&self, inst: Inst) -> bool {
        use BinaryOp::*;
        let data = &self.function[inst];
        data.is_pure() && !matches!(data.op, Op::Binary(UDiv | SDiv | URem | SRem | FDiv | FRem))
    }

    /// Whether cheap instructions whose results cross a suspend use `input` at least twice.
    fn serves_several(&self, input: Value) -> bool {
        let users = self.shape.uses.of(input).iter().map(|used| used.inst);
        let mut served = users.filter(|&user| self.is_cheap(user) && self.crossing.contains(&user.into()));
        served.nth(1).is_some()
    }

    fn size(&self, value: Value) -> u64 {
        self.module.types.layout(self.module.type_of(self.function, value)).size
    }
}

/// Computes the value anew at the top of each block that uses it after a suspend. Gives each such block's version.
fn recompute_at_uses(
    function: &mut Function,
    shape: &Shape,
    patch: &mut Patch,
    crossing: &CrossingValue,
    recipe: &[Inst],
) -> FxHashMap<Block, Value> {
    let mut recomputed = FxHashMap::<Block, Value>::default();
    for &used in &crossing.uses {
        let block = block_of_use(function, &shape.cfg, used);
        let value = *recomputed.entry(block).or_insert_with(|| {
            let copies = copy_recipe(function, recipe);
            let result = copies.last().map_or(crossing.value, |&copy| copy.into());
            patch.insert_before(function.first_movable(block), copies);
            result
        });
        function[used.inst].set_operand(used.operand, value);
    }
    recomputed
}

/// Copies the instructions, and makes the copies use each other.
fn copy_recipe(function: &mut Function, recipe: &[Inst]) -> Vec<Inst> {
    let mut copies: Vec<Inst> = Vec::new();
    for &inst in recipe {
        let mut copy = function[inst].repeated();
        copy.name = Some(derived_name(function.value_name(inst.into()), "again"));
        for operand in &mut copy.args {
            if let Some(index) = recipe.iter().position(|&original| *operand == original.into()) {
                *operand = copies[index].into();
            }
        }
        copies.push(function.insts.push(copy));
    }
    copies
}
