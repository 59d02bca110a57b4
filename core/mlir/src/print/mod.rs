//! The tree to MLIR 22 text: each operation in its first form in the table, or in the generic one if it has none.

mod custom;

use super::attr::{Attr, Named, dictionary};
use super::table::{self, Bindings, QUALIFIERS};
use super::tree::{Block, Edge, Label, Op, Tables, Value};
use super::types::{Type, listed};
use coroscope_ir::{Origin, derived_name};
use rustc_hash::{FxHashMap, FxHashSet};

/// The attributes that the `<parts>` of forms spell out.
const SPELLED: &str = "function_type sym_visibility value callee var_callee_type case_values cases \
                       position rawConstantIndices cleanup ordering unsignedCmp stringLiteral punctuation global_type \
                       sym_name type initial_value fastmath static_offsets static_sizes static_strides mask";

/// The lines of one function or global, each with its origin, unless they need more bytes than there is `room` for.
pub fn item(tables: &Tables, item: &Op, room: &mut usize) -> Option<Vec<(String, Origin)>> {
    let (mut values, mut labels) = (item.inner_values(), Vec::new());
    item.walk(&mut |op| labels.extend(op.regions.iter().flatten().map(|block| block.label)));
    // The older of two equal names keeps it, so that a line reads the same from stage to stage.
    values.sort_unstable();
    labels.sort_unstable();
    let value_names = unique('%', values.iter().map(|&value| &*tables.values[value].name).collect());
    let label_names = unique('^', labels.iter().map(|&label| &*tables.labels[label]).collect());
    let mut printer = Printer {
        tables,
        values: values.into_iter().zip(value_names).collect(),
        labels: labels.into_iter().zip(label_names).collect(),
        lines: Vec::new(),
        indent: 0,
        room: Some(*room),
    };
    printer.operation(item);
    *room = printer.room?;
    Some(printer.lines)
}

/// Whether a call has the attributes of its arguments and results in its type. Other dialects list them in `{…}`.
fn describes_call_type(op: &Op) -> bool {
    op.description.has_part("<call-type>") && op.name().starts_with("llvm.")
}

fn unique(sigil: char, names: Vec<&str>) -> Vec<String> {
    let (taken, mut next): (FxHashSet<_>, FxHashMap<&str, usize>) =
        (names.iter().copied().collect(), FxHashMap::default());
    let mut made = FxHashSet::default();
    let own = |name| {
        let number = next.entry(name).or_insert(0);
        let mut own = name.to_owned();
        while *number > 0 && (taken.contains(&*own) || !made.insert(own.clone())) {
            own = derived_name(name, &number.to_string()).replace('.', "_");
            *number += 1;
        }
        *number = (*number).max(1);
        format!("{sigil}{own}")
    };
    names.into_iter().map(own).collect()
}

struct Printer<'m> {
    tables: &'m Tables,
    values: FxHashMap<Value, String>,
    labels: FxHashMap<Label, String>,
    lines: Vec<(String, Origin)>,
    indent: usize,
    room: Option<usize>,
}

/// An operation while it is printed, with the operands and edges that are still to come.
struct Progress<'o> {
    op: &'o Op,
    operands: &'o [Value],
    edges: &'o [Edge],
    bindings: Bindings,
}

impl Printer<'_> {
    fn new_line(&mut self, origin: Origin) {
        self.lines.push(("  ".repeat(self.indent), origin));
    }

    /// Adds text with no space before it.
    fn glue(&mut self, text: &str) {
        self.room = self.room.and_then(|room| room.checked_sub(text.len()));
        self.lines.last_mut().expect("a line is begun").0.push_str(text);
    }

    /// Adds text, with a space before it unless it stands just inside a bracket.
    fn word(&mut self, text: &str) {
        let is_tight = self.lines.last().is_some_and(|(line, _)| line.is_empty() || line.ends_with([' ', '(', '[']));
        if !is_tight && !text.is_empty() {
            self.glue(" ");
        }
        self.glue(text);
    }

    fn name(&self, value: Value) -> &str {
        self.values.get(&value).map_or("%undefined", String::as_str)
    }

    fn names(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.name(value)).collect::<Vec<_>>().join(", ")
    }

    /// `%a, %b : i32, f32`, or nothing.
    fn typed_names(&self, values: &[Value]) -> String {
        if values.is_empty() { String::new() } else { format!("{} : {}", self.names(values), self.types(values)) }
    }

    fn types(&self, values: &[Value]) -> String {
        listed(&self.tables.types(values))
    }

    fn operation_type(&self, operands: &[Value], results: &[Value]) -> String {
        Type::function(self.tables.types(operands), self.tables.types(results)).to_string()
    }

    fn edge(&self, edge: &Edge) -> String {
        let label = self.labels.get(&edge.to).map_or("^undefined", String::as_str);
        if edge.args.is_empty() { label.to_owned() } else { format!("{label}({})", self.typed_names(&edge.args)) }
    }

    fn operation(&mut self, op: &Op) {
        if self.room.is_none() {
            return;
        }
        self.new_line(op.origin);
        if !op.results.is_empty() {
            self.glue(&format!("{} = ", self.names(&op.results)));
        }
        let Some(form) = op.description.forms.first() else {
            self.glue(&format!("\"{}\"({})", op.name(), self.names(&op.operands)));
            self.attributes(op, "");
            return self.word(&format!(": {}", self.operation_type(&op.operands, &op.results)));
        };
        self.glue(op.name());
        let mut progress =
            Progress { op, operands: &op.operands, edges: &op.edges, bindings: op.bindings(self.tables) };
        form.split(' ').for_each(|word| self.part(word, &mut progress));
    }

    fn part(&mut self, word: &str, progress: &mut Progress) {
        let ((sigil, name), op) = (word.split_at(1), progress.op);
        let text = match sigil {
            "%" if name.is_empty() => self.names(progress.operands.split_off(..1).unwrap_or_default()),
            "%" if name == "*" => self.names(std::mem::take(&mut progress.operands)),
            "%" => self.typed_names(std::mem::take(&mut progress.operands)),
            "^" => progress.edges.split_off_first().map(|edge| self.edge(edge)).unwrap_or_default(),
            "@" => Attr::Symbol(op.attrs.text(name).into()).to_string(),
            "=" if name.is_empty() => word.to_owned(),
            "=" | "$" | "\"" => op.attrs.get(name.trim_start_matches('~')).map(Attr::to_string).unwrap_or_default(),
            "~" => op.attrs.text(name).to_owned(),
            "?" => op.flags.words().filter(|flag| *flag == name).collect(),
            "<" => return self.custom(word, progress),
            "_" => name.to_owned(),
            "," | "(" | ")" | "[" | "]" => return self.glue(word),
            _ if word == "attrs" => return self.attributes(op, ""),
            _ if table::is_type(word) => progress.bindings.resolve(word).map(|ty| ty.to_string()).unwrap_or_default(),
            _ => word.to_owned(),
        };
        self.word(&text);
    }

    /// The attributes that the form spells nowhere else, if there are any, behind `keyword`.
    fn attributes(&mut self, op: &Op, keyword: &str) {
        let form = op.description.forms.first().copied().unwrap_or_default();
        let in_form = form
            .split(' ')
            .filter_map(|word| Some(word.strip_prefix(['@', '"', '=', '$', '~'])?.trim_start_matches('~')));
        let spelled = |entry: &&Named| match &*entry.name {
            "arg_attrs" | "res_attrs" => op.description.has_part("<function>") || describes_call_type(op),
            name if QUALIFIERS.contains(&name) => op.description.has_part("<qualifiers>") || op.is("memref.global"),
            name => in_form.clone().chain(SPELLED.split(' ')).any(|known| known == name),
        };
        let rest: Vec<_> = op.attrs.0.iter().filter(|entry| !spelled(entry)).cloned().collect();
        if !rest.is_empty() {
            self.word(keyword);
            self.word(&dictionary(&rest));
        }
    }

    /// `{ … }`. The entry's arguments are left to the operation, unless it asks for them with `shows_entry`.
    fn region(&mut self, op: &Op, region: &[Block], shows_entry: bool) {
        self.word("{");
        for (index, block) in region.iter().enumerate() {
            if index > 0 || (shows_entry && !block.args.is_empty()) {
                let args: Vec<_> =
                    block.args.iter().map(|&arg| format!("{}: {}", self.name(arg), self.tables.ty(arg))).collect();
                let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
                self.new_line(block.origin);
                self.glue(&format!("{}{args}:", self.labels[&block.label]));
            }
            self.indent += 1;
            let is_implied = |inner: &Op| {
                inner.is("scf.yield") && inner.operands.is_empty() && (op.is("scf.for") || op.is("scf.if"))
            };
            block.ops.iter().filter(|inner| !is_implied(inner)).for_each(|inner| self.operation(inner));
            self.indent -= 1;
        }
        self.new_line(op.origin);
        self.glue("}");
    }
}
