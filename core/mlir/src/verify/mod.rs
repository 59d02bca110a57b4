//! The rules of MLIR: what the table says of each operation, the rules of regions, and each operation's own.
//!
//! The passes and the printer may assume all that is checked here. What LLVM IR demands beyond it, such as a
//! coroutine's shape, is left to the verifier of the translation.

mod attributes;
mod ignored;
mod items;
mod memrefs;
mod operations;

pub use ignored::ignored;

use super::attr::Attr;
use super::tree::{Block, Module, Op, Tables, Value, positions};
use super::types::{PTR, Type, listed};
use super::{duplicate, table};
use coroscope_ir as ir;
use coroscope_ir::analysis::graph::Dominators;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::{Code, Diagnostic, count, limits};
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

type Result = std::result::Result<(), Diagnostic>;

/// Unless the module `is_whole`, a symbol that it lacks may be one that the parser had to leave out.
pub fn module(module: &Module, is_whole: bool, bug: Option<Bug>) -> Vec<Diagnostic> {
    let mut verifier = Verifier {
        tables: &module.tables,
        symbols: FxHashMap::default(),
        is_whole,
        bug,
        open: Vec::new(),
        regions: 0,
        places: SecondaryMap::new(),
        diagnostics: Vec::new(),
    };
    for item in &module.items {
        if let Some(first) = verifier.symbols.insert(item.symbol(), item) {
            let [again, first] = [item, first].map(|op| module.tables.span(op.origin));
            verifier.diagnostics.push(duplicate(&format!("@{}", item.symbol()), again, first));
        }
    }
    module.items.iter().for_each(|item| verifier.operation(item));
    verifier.diagnostics
}

struct Verifier<'m> {
    tables: &'m Tables,
    symbols: FxHashMap<&'m str, &'m Op>,
    is_whole: bool,
    bug: Option<Bug>,
    /// The regions around the operation in hand, outermost first.
    open: Vec<(Place, Dominators<ir::Block>)>,
    /// How many regions have been entered.
    regions: usize,
    /// Of the values whose definitions have been passed.
    places: SecondaryMap<Value, Option<Place>>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    region: usize,
    block: ir::Block,
}

/// What an operation demands of one of its regions.
struct Contract {
    args: Vec<Type>,
    exit: &'static str,
    yields: Vec<Type>,
    is_one_block: bool,
}

impl<'m> Verifier<'m> {
    fn error(&self, code: Code, op: &Op, message: String) -> Diagnostic {
        Diagnostic::error(code, self.tables.span(op.origin), message)
    }

    /// Unless the rule `holds`, an error that names the operation and goes on with `complaint`.
    fn require(&self, holds: bool, code: Code, op: &Op, complaint: &str) -> Result {
        if holds { Ok(()) } else { Err(self.error(code, op, format!("`{}` {complaint}", op.name()))) }
    }

    /// The `what` of an operation must have the types that `whose` says.
    fn agree(&self, op: &Op, what: &str, found: &[Type], whose: &str, wanted: &[Type]) -> Result {
        if found == wanted {
            return Ok(());
        }
        let code = if op.name().starts_with("async.") { Code::AsyncType } else { Code::TypeMismatch };
        let (name, found, wanted) = (op.name(), listed(found), listed(wanted));
        Err(self.error(
            code,
            op,
            format!("the {what} types of this `{name}` are `({found})`, and do not match {whose} `({wanted})`"),
        ))
    }

    fn report(&mut self, outcome: Result) -> bool {
        outcome.map_err(|error| self.diagnostics.push(error)).is_ok()
    }

    fn operation(&mut self, op: &'m Op) {
        if self.diagnostics.len() > limits::DIAGNOSTICS {
            return;
        }
        if let Some(value) = op.uses().find(|&value| !self.is_available(value)) {
            let data = &self.tables.values[value];
            let error = self.error(
                Code::Dominance,
                op,
                format!("the definition of `%{}` does not dominate this use", data.name),
            );
            let help = "Control can get here without passing the definition. Define it earlier, or pass it as a block argument.";
            self.diagnostics.push(error.with_label(self.tables.span(data.origin), "defined here").with_help(help));
        }
        let is_nested_item = op.description.is_item() && !self.open.is_empty();
        let placed = self.require(!is_nested_item, Code::MalformedOperation, op, "must stand directly in the module");
        let outcome = placed.and_then(|()| self.described(op)).and_then(|()| self.own_rules(op));
        if self.report(outcome) {
            self.attributes(op);
            if op.description.is_item() {
                self.item(op);
            }
            op.regions.iter().enumerate().for_each(|(index, region)| self.region(op, index, region));
        }
        self.define(&op.results);
    }

    /// All that the table says.
    fn described(&self, op: &Op) -> Result {
        let (description, bindings) = (op.description, op.bindings(self.tables));
        let cannot_have = |number, what| {
            self.error(Code::MalformedOperation, op, format!("`{}` cannot have {}", op.name(), count(number, what)))
        };
        for (what, patterns, values) in
            [("operand", &description.operands, &op.operands), ("result", &description.results, &op.results)]
        {
            let patterns = table::spread(patterns, values.len()).ok_or_else(|| cannot_have(values.len(), what))?;
            for (pattern, &value) in patterns.into_iter().zip(values) {
                bindings.check(op.name(), what, pattern, self.tables.ty(value), self.tables.span(op.origin))?;
            }
        }
        for (trait_, what, number) in
            [("edges=", "successor", op.edges.len()), ("regions=", "region", op.regions.len())]
        {
            description.allows(trait_, number).then_some(()).ok_or_else(|| cannot_have(number, what))?;
        }
        let mut types = op.uses().chain(op.results.iter().copied()).map(|value| self.tables.ty(value));
        if let Some(ty) = types.find(|ty| !is_value_type(ty) || (op.name().starts_with("llvm.") && !ty.is_llvm())) {
            let what = if is_value_type(ty) { "an LLVM type" } else { "the type of a value" };
            return self.require(
                false,
                Code::TypeMismatch,
                op,
                &format!("cannot work with `{ty}`, which is not {what}"),
            );
        }
        self.described_attributes(op)
    }

    fn described_attributes(&self, op: &Op) -> Result {
        for word in op.description.forms.first().into_iter().flat_map(|form| form.split(' ')) {
            let name = word[1..].trim_start_matches('~');
            let (is_there, kind) = match &word[..1] {
                "@" | "~" => (!op.attrs.text(name).is_empty(), "a name"),
                "\"" => (matches!(op.attrs.get(name), Some(Attr::Str(_))), "a string"),
                "=" if !name.is_empty() => (op.attrs.ty(name).is_some(), "a type"),
                "$" => (op.attrs.has(name), "a constant"),
                _ => continue,
            };
            self.require(is_there, Code::MalformedOperation, op, &format!("needs {kind} as its attribute `{name}`"))?;
        }
        for entry in &op.attrs.0 {
            let choices = table::choices(op.name(), &entry.name);
            if !choices.is_empty()
                && !table::is_choice(op.name(), &entry.name, entry.value.as_text().unwrap_or_default())
            {
                return self.require(
                    false,
                    Code::MalformedOperation,
                    op,
                    &format!("takes one of `{choices}` as its `{}`", entry.name),
                );
            }
        }
        let is_alignment =
            |attr: &Attr| attr.as_int().is_some_and(|bytes| (0..=1 << 32).contains(&bytes) && bytes.count_ones() <= 1);
        self.require(
            op.attrs.get("alignment").is_none_or(is_alignment),
            Code::AttributeValue,
            op,
            "needs a power of two as its alignment",
        )
    }

    fn region(&mut self, op: &'m Op, index: usize, region: &'m [Block]) {
        let Some(entry) = region.first() else { return };
        let contract = self.contract(op, index);
        self.report(self.agree(op, "block argument", &self.tables.types(&entry.args), "the expected", &contract.args));
        let has_room = region.len() == 1 || !contract.is_one_block;
        self.report(self.require(
            has_room,
            Code::MalformedOperation,
            op,
            "holds one block; use `scf.execute_region` for more",
        ));

        let positions = positions(region);
        let successors =
            |block: ir::Block| region[block.index()].edges().iter().map(|edge| ir::Block::new(positions[&edge.to]));
        let dominators = Dominators::new(ir::Block::new(0), successors);
        let unreachable: Vec<_> =
            (0..region.len()).map(ir::Block::new).filter(|&block| !dominators.is_reachable(block)).collect();
        let order = [dominators.order(), &unreachable].concat();
        self.regions += 1;
        self.open.push((Place { depth: self.open.len(), region: self.regions, block: order[0] }, dominators));
        for block in order {
            // Where control cannot get, a use may come before its definition.
            for &other in unreachable.iter().filter(|_| unreachable[0] == block) {
                self.enter(other, &region[other.index()]);
                region[other.index()].ops.iter().for_each(|inner| self.define(&inner.results));
            }
            let data = &region[block.index()];
            self.enter(block, data);
            data.ops.iter().for_each(|inner| self.operation(inner));
            self.report(self.block_end(op, data, &contract));
            for edge in data.edges() {
                let (from, to) = (&data.ops[data.ops.len() - 1], &region[positions[&edge.to]]);
                let [passed, taken] = [&edge.args, &to.args].map(|values| self.tables.types(values));
                let whose = format!("the arguments of `^{}`,", self.tables.labels[to.label]);
                self.report(self.agree(from, "successor operand", &passed, &whose, &taken));
                self.report(self.require(
                    to.label != entry.label,
                    Code::BranchToEntry,
                    from,
                    "cannot lead to the entry block",
                ));
            }
        }
        self.open.pop();
    }

    fn block_end(&self, parent: &Op, block: &Block, contract: &Contract) -> Result {
        if let Some(ty) = self.tables.types(&block.args).iter().find(|ty| !is_value_type(ty)) {
            return self.require(
                false,
                Code::TypeMismatch,
                parent,
                &format!("cannot have a block argument of type `{ty}`"),
            );
        }
        match block.ops.iter().position(|op| op.description.is_terminator()).map(|index| &block.ops[index..]) {
            None | Some([]) => {
                let span = self.tables.span(block.ops.last().map_or(block.origin, |last| last.origin));
                let error = Diagnostic::error(Code::MissingTerminator, span, "this block does not end in a terminator");
                Err(error.with_help(format!("End it with `{}` or a branch.", contract.exit)))
            }
            Some([early, _, ..]) => self.require(
                false,
                Code::MissingTerminator,
                early,
                "is a terminator, so it must be the last operation of its block",
            ),
            Some([last]) if !last.description.is_exit() && !contract.is_one_block => Ok(()),
            Some([last]) => {
                let complaint =
                    format!("cannot end this region of `{}`, which expects `{}`", parent.name(), contract.exit);
                self.require(last.is(contract.exit), Code::MalformedOperation, last, &complaint)?;
                let whose = format!("what its `{}` must return as its results,", parent.name());
                let agreed = self.agree(last, "operand", &self.tables.types(&last.operands), &whose, &contract.yields);
                agreed.map_err(|error| error.with_label(self.tables.span(parent.origin), "declared here"))
            }
        }
    }

    fn contract(&self, op: &Op, index: usize) -> Contract {
        let [operands, results] = [&op.operands, &op.results].map(|values| self.tables.types(values));
        let payloads = |types: &[Type]| types.iter().filter_map(Type::element).cloned().collect();
        let signature = op.signature();
        let (args, exit, yields) = match (op.name(), index) {
            ("func.func", _) => (signature.params.clone(), "func.return", signature.results.clone()),
            ("llvm.func", _) => (signature.params.clone(), "llvm.return", signature.results.clone()),
            ("async.func", _) => (signature.params.clone(), "async.return", payloads(&signature.results)),
            ("llvm.mlir.global", _) => {
                (Vec::new(), "llvm.return", op.attrs.ty("global_type").into_iter().cloned().collect())
            }
            ("llvm.mlir.alias", _) => (Vec::new(), "llvm.return", vec![PTR]),
            ("async.execute", _) => (payloads(&operands), "async.yield", payloads(&results)),
            ("scf.for", _) => (operands[2..].to_vec(), "scf.yield", results),
            ("scf.parallel", _) => (vec![Type::Index; (operands.len() - results.len()) / 3], "scf.reduce", results),
            ("scf.reduce", _) => (vec![operands[index].clone(); 2], "scf.reduce.return", vec![operands[index].clone()]),
            ("scf.while", 0) => (operands, "scf.condition", [vec![Type::Int(1)], results].concat()),
            ("scf.while", _) => (results, "scf.yield", operands),
            _ => (Vec::new(), "scf.yield", results),
        };
        Contract { args, exit, yields, is_one_block: !op.name().ends_with(".func") && !op.is("scf.execute_region") }
    }

    fn enter(&mut self, block: ir::Block, data: &Block) {
        self.open.last_mut().expect("a block is in a region").0.block = block;
        self.define(&data.args);
    }

    fn define(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.places[value] = self.open.last().map(|&(place, _)| place));
    }

    fn is_available(&self, value: Value) -> bool {
        self.places[value].is_some_and(|defined| {
            let around = self.open.get(defined.depth).filter(|(here, _)| here.region == defined.region);
            around.is_some_and(|(here, dominators)| dominators.dominates(defined.block, here.block))
        })
    }
}

fn is_value_type(ty: &Type) -> bool {
    match ty {
        Type::Function(signature) => signature.params.iter().chain(&signature.results).all(is_value_type),
        _ => !matches!(ty, Type::Void | Type::LlvmFunction(_) | Type::Tensor(_)),
    }
}
