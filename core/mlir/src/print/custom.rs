//! The parts of custom forms that the table only names.

use super::{Printer, Progress, describes_call_type};
use crate::attr::{Attr, dictionary, numbers};
use crate::table::QUALIFIERS;
use crate::tree::{DYNAMIC_INDEX, Op, Value};
use crate::types;
use crate::types::Type;
use crate::window::{DYNAMIC_EXTENT, WINDOW};

impl Printer<'_> {
    pub(super) fn custom(&mut self, part: &str, progress: &mut Progress) {
        let (op, attrs) = (progress.op, &progress.op.attrs);
        let shown = |name, before: &str, after: &str| {
            attrs.get(name).map(|it| format!("{before}{it}{after}")).unwrap_or_default()
        };
        let flags = |among: &[&str], between| {
            op.flags.words().filter(|it| among.contains(it)).collect::<Vec<_>>().join(between)
        };
        let text = match part {
            "<type>" => self.operation_type(&op.operands, &op.results),
            "<overflow>" => Some(flags(&["nsw", "nuw"], ", "))
                .filter(|it| !it.is_empty())
                .map(|it| format!("overflow<{it}>"))
                .unwrap_or_default(),
            "<wrap>" => flags(&["inbounds", "nusw", "nuw"], "|"),
            "<fastmath>" => shown("fastmath", "", "").trim_start_matches("#arith.").to_owned(),
            "<atomic>" if attrs.has("ordering") => format!("atomic {}", attrs.text("ordering")),
            "<constant>" => shown("value", "", ""),
            "<cases>" => self.cases(op),
            "<printed>" if attrs.has("stringLiteral") => shown("stringLiteral", "str ", ""),
            "<printed>" if attrs.has("punctuation") => format!("punctuation <{}>", attrs.text("punctuation")),
            "<printed>" if op.operands.is_empty() => "punctuation <newline>".into(),
            "<indices>" => return self.glue(&self.indices("rawConstantIndices", DYNAMIC_INDEX, progress)),
            "<window>" => match WINDOW.map(|list| self.indices(list, DYNAMIC_EXTENT, progress)) {
                lists if op.is("memref.subview") => return self.glue(&lists.join(" ")),
                [offset, sizes, strides] => format!("offset: {offset}, sizes: {sizes}, strides: {strides}"),
            },
            "<new-size>" if progress.operands.is_empty() => return,
            "<new-size>" => return self.glue(&format!("({})", self.names(progress.operands))),
            "<reduce>" => {
                if !op.operands.is_empty() {
                    self.glue(&format!("({})", self.typed_names(&op.operands)));
                }
                for (index, region) in op.regions.iter().enumerate() {
                    self.glue(if index == 0 { "" } else { "," });
                    self.region(op, region, true);
                }
                return;
            }
            "<position>" => return self.glue(&format!("[{}]", numbers(attrs.ints("position")))),
            "<lane>" => return self.glue(&format!("[{}]", self.typed_names(&op.operands[op.operands.len() - 1..]))),
            "<mask>" => format!("[{}]", numbers(attrs.ints("mask"))),
            "<scope>" | "<dereferenceable>" | "<bundles>" => return,
            "<inserted>" => {
                let ([container, value], _) = op.split_operands();
                self.names(&[value, container])
            }
            "<copied>" => {
                let ([destination, source], _) = op.split_operands();
                format!("{} to {}", self.name(source), self.name(destination))
            }
            "<clauses>" => {
                self.word(if attrs.has("cleanup") { "cleanup" } else { "" });
                for &clause in &op.operands {
                    let kind = if matches!(self.tables.ty(clause), Type::Array(..)) { "filter" } else { "catch" };
                    self.word(&format!("({kind} {})", self.typed_names(&[clause])));
                }
                return;
            }
            "<visibility>" => attrs.text("sym_visibility").to_owned(),
            "<qualifiers>" => {
                let words = QUALIFIERS.into_iter().filter_map(|name| Some(attrs.get(name)?.as_text().unwrap_or(name)));
                words.collect::<Vec<_>>().join(" ")
            }
            "<callee>" => {
                self.part(if attrs.has("callee") { "@callee" } else { "%" }, progress);
                return self.glue(&format!("({})", self.names(progress.operands)));
            }
            "<vararg>" => shown("var_callee_type", "vararg(", ")"),
            "<call-type>" if !describes_call_type(op) => self.operation_type(&op.operands, &op.results),
            "<call-type>" => {
                let (callee, args) = op.operands.split_at(usize::from(op.is_indirect_call()));
                self.word(&callee.iter().map(|&callee| format!("{},", self.tables.ty(callee))).collect::<String>());
                let params = self.tables.types(args).iter().map(Type::to_string).collect();
                format!("({}) -> {}", described(op, "arg_attrs", params), results(op, &self.tables.types(&op.results)))
            }
            "<indirect-type>" => self.types(&op.operands[..1]),
            "<memref-global>" => {
                self.word(&shown("sym_visibility", "", ""));
                self.word(if attrs.has("constant") { "constant" } else { "" });
                ["@sym_name", ":", "=type"].iter().for_each(|word| self.part(word, progress));
                match attrs.get("initial_value") {
                    Some(Attr::Unit) => "= uninitialized".into(),
                    value => value.map(|value| format!("= {}", value.literal())).unwrap_or_default(),
                }
            }
            "<results>" if op.results.is_empty() => return,
            "<results>" if op.is("scf.index_switch") => format!("-> {}", self.types(&op.results)),
            "<results>" => format!("-> ({})", self.types(&op.results)),
            _ => return self.part_with_regions(part, op),
        };
        self.word(&text);
    }

    fn indices(&self, attribute: &str, dynamic: i64, progress: &mut Progress) -> String {
        let index = |&index: &i64| match index == dynamic {
            true => self.names(progress.operands.split_off(..1).unwrap_or_default()),
            false => index.to_string(),
        };
        format!("[{}]", progress.op.attrs.ints(attribute).iter().map(index).collect::<Vec<_>>().join(", "))
    }

    fn cases(&self, op: &Op) -> String {
        let cases = op.attrs.array("case_values").iter().zip(&op.edges[1..]);
        let cases = cases.map(|(value, edge)| format!("{}: {}", value.as_int().unwrap_or(0), self.edge(edge)));
        let default = self.edge(&op.edges[0]);
        match op.name() {
            "cf.switch" => format!("[default: {}]", [default].into_iter().chain(cases).collect::<Vec<_>>().join(", ")),
            _ => format!("{default} [{}]", cases.collect::<Vec<_>>().join(", ")),
        }
    }

    fn part_with_regions(&mut self, part: &str, op: &Op) {
        let args = op.body().first().map_or(&[][..], |entry| &entry.args);
        match part {
            "<function>" => self.function(op, args),
            "<global>" => {
                self.glue(&format!("({})", op.attrs.get("value").map(Attr::to_string).unwrap_or_default()));
                self.attributes(op, "");
                self.word(&format!(": {}", op.attrs.ty("global_type").unwrap_or(&Type::Void)));
            }
            "<for>" => {
                let (&counter, carried) = args.split_first().expect("a loop has a counter");
                let (bounds, initial) = op.split_operands();
                let [from, to, step] = bounds.map(|it| self.name(it));
                let unsigned = if op.attrs.has("unsignedCmp") { "unsigned " } else { "" };
                self.word(&format!("{unsigned}{} = {from} to {to} step {step}", self.name(counter)));
                if !op.results.is_empty() {
                    self.word(&format!(
                        "iter_args{} -> ({})",
                        self.assignments(carried, initial),
                        self.types(&op.results)
                    ));
                }
                if *self.tables.ty(counter) != Type::Index {
                    self.word(&format!(": {}", self.types(&[counter])));
                }
            }
            "<parallel>" => {
                let (bounds, initial) = op.parallel_operands(args.len());
                let [from, to, step] = bounds.map(|list| self.names(list));
                self.word(&format!("({}) = ({from}) to ({to}) step ({step})", self.names(args)));
                if !op.results.is_empty() {
                    let initial = self.names(initial);
                    self.word(&format!("init ({initial}) -> ({})", self.types(&op.results)));
                }
            }
            "<while>" => {
                self.word(&format!(
                    "{} : {}",
                    self.assignments(args, &op.operands),
                    self.operation_type(&op.operands, &op.results)
                ));
                self.region(op, op.body(), false);
                self.word("do");
                self.region(op, &op.regions[1], true);
                return self.attributes(op, "attributes");
            }
            "<index-cases>" => {
                for (case, region) in op.attrs.ints("cases").iter().zip(&op.regions[1..]) {
                    self.word(&format!("case {case}"));
                    self.region(op, region, false);
                }
                self.word("default");
            }
            "<execute>" => self.execute(op, args),
            _ => {}
        }
        if !op.body().is_empty() {
            self.region(op, op.body(), false);
        }
        if part == "<if>" && !op.regions[1].is_empty() {
            self.word("else");
            self.region(op, &op.regions[1], false);
        }
    }

    fn assignments(&self, args: &[Value], operands: &[Value]) -> String {
        let pairs =
            args.iter().zip(operands).map(|(&arg, &operand)| format!("{} = {}", self.name(arg), self.name(operand)));
        format!("({})", pairs.collect::<Vec<_>>().join(", "))
    }

    fn function(&mut self, op: &Op, args: &[Value]) {
        let signature = op.signature();
        let param = |(index, ty): (usize, &Type)| match args.get(index) {
            Some(&arg) => format!("{}: {ty}", self.name(arg)),
            None => ty.to_string(),
        };
        let params = signature.params.iter().enumerate().map(param).chain(signature.variadic.then(|| "...".into()));
        self.glue(&format!("({})", described(op, "arg_attrs", params.collect())));
        if !signature.results.is_empty() {
            self.word(&format!("-> {}", results(op, &signature.results)));
        }
        self.attributes(op, "attributes");
    }

    fn execute(&mut self, op: &Op, args: &[Value]) {
        let (tokens, values) = op.operands.split_at(op.operands.len() - args.len());
        if !tokens.is_empty() {
            self.word(&format!("[{}]", self.names(tokens)));
        }
        if !values.is_empty() {
            let pair =
                |(&value, &arg)| format!("{} as {}: {}", self.name(value), self.name(arg), self.tables.ty(value));
            self.word(&format!("({})", values.iter().zip(args).map(pair).collect::<Vec<_>>().join(", ")));
        }
        if op.results.len() > 1 {
            self.word(&format!("-> {}", types::results(&self.tables.types(&op.results[1..]))));
        }
        self.attributes(op, "attributes");
    }
}

/// Arguments or results, each with its attributes from `list`.
fn described(op: &Op, list: &str, mut texts: Vec<String>) -> String {
    for (index, text) in texts.iter_mut().enumerate() {
        if let attrs @ [_, ..] = op.attrs.of_value(list, index) {
            *text = format!("{text} {}", dictionary(attrs));
        }
    }
    texts.join(", ")
}

fn results(op: &Op, results: &[Type]) -> String {
    match op.attrs.has("res_attrs") {
        true => format!("({})", described(op, "res_attrs", results.iter().map(Type::to_string).collect())),
        false => types::results(results),
    }
}
