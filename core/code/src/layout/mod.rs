//! Step 5: lays a tree out as lines.
//!
//! `statements` and `compound` write the lines, with the help of `declarations` and `suspends`. `awaits` and `folds` then
//! mark those that a reader can do without at first. `records` writes the structs, and `program` all that stands around the functions.

pub mod line;
pub mod program;
pub mod records;

mod awaits;
mod compound;
mod declarations;
mod folds;
mod statements;
mod suspends;

use crate::spell::{Named, Speller};
use crate::tree::{Tree, Var};
use crate::types::{Form, LAST_REGISTER, Need, Passing, Signature, Ty, Types};
use coroscope_ir::{Convention, Function, Inst};
use cranelift_entity::{EntityRef, SecondaryMap};
use line::{Fold, Heading, Line};
use statements::Writer;

/// A line of declarations is about this long.
const WIDTH: usize = 72;

pub fn function(types: &Types, function: &Function) -> Vec<Line> {
    let (printer, origin) = (types.printer, function.header.origin);
    let (tree, signature) = (printer.tree(function), own_signature(types, function));
    let result = signature.parameters.iter().position(|it| it.passing == Passing::Result).map(Var::new);
    let declarations = declarations::plan(&tree, result, printer.catalog.is_coro);
    let speller = Speller::new(types, function, &signature, &tree, &declarations.scopes);
    let mut writer = Writer::new(&speller, function, &tree, declarations);
    let names = &speller.parameters;
    writer.lines.push(Line::new(0, &(header(types, function, &signature, names) + " {"), origin));
    let unpack = |_| Line::new(1, &format!("auto [{}] = more_arguments;", names[LAST_REGISTER..].join(", ")), origin);
    writer.lines.extend(signature.packs.map(unpack));
    writer.lines.extend(writer.suspends.resumed_after().map(|comment| Line::new(1, &comment, Default::default())));
    declare_at_top(&mut writer, &speller, function, &tree, result);
    tree.sections.iter().for_each(|(path, statements)| writer.section(*path, statements));
    let mut lines = writer.lines;
    // The closing brace stands for a last `return`.
    let is_after_label = lines.iter().rev().nth(1).is_some_and(|line| line.text.ends_with(':'));
    let last = lines.pop_if(|last| last.text == "  return;" && !is_after_label).unwrap_or_default();
    if lines.iter().any(|line| line.fold == Some(Fold::FLAGS)) {
        lines.push(Line {
            heading: Some(Heading::Title(Fold::FLAGS)),
            ..Line::new(1, "clean-up flags", Default::default())
        });
    }
    lines.push(Line { insts: last.insts, ..Line::new(0, "}", last.origin) });
    lines.iter_mut().for_each(Line::finish);
    place_silent_instructions(function, &mut lines);
    lines
}

fn own_signature(types: &Types, function: &Function) -> Signature {
    let symbol = types.printer.module.symbol_named(function.name());
    types.signature(symbol, function.signature, &function.attrs)
}

/// `Task Foo::run(int n)`. `names` has those of the parameters in the IR, and is empty for a declaration.
fn header(types: &Types, function: &Function, signature: &Signature, names: &[String]) -> String {
    let (mut names, mut passed) = (names.iter(), function.params.iter());
    let mut parameters = Vec::new();
    for parameter in &signature.parameters {
        let is_passed = parameter.passing != Passing::Omitted;
        let (name, ir) = if is_passed { (names.next().map_or("", String::as_str), passed.next()) } else { ("", None) };
        match (parameter.passing, ir) {
            (Passing::Result | Passing::SecondHalf, _) => {}
            (Passing::This, _) if parameter.ty != Ty::Void => {}
            (_, Some(ir)) if parameter.ty == Ty::Void => parameters.push(types.declare(&types.of_ir(ir.ty), name)),
            (Passing::Reference, _) => parameters.push(format!("{}& {name}", types.name(&parameter.ty))),
            (Passing::RvalueReference, _) => parameters.push(format!("{}&& {name}", types.name(&parameter.ty))),
            _ => parameters.push(types.declare(&parameter.ty, name)),
        }
    }
    if let Some(symbol) = signature.packs {
        types.need(Need::Arguments(symbol));
        parameters.truncate(LAST_REGISTER);
        parameters.push(format!("const {}_arguments& more_arguments", signature.name));
    }
    parameters.extend(types.ir().signature(function.signature).variadic.then(|| "...".into()));
    let name = format!("{}{}({})", signature.qualifier, signature.name, parameters.join(", "));
    let is_special = signature.form == Form::Constructor || signature.name.starts_with('~');
    let text = if is_special { name } else { types.declare(&signature.result, &name) };
    if function.convention == Convention::SwiftTailCc { format!("{} {text}", program::ASYNC) } else { text }
}

fn declare_at_top(writer: &mut Writer, speller: &Speller, function: &Function, tree: &Tree, result: Option<Var>) {
    let origin = function.header.origin;
    writer.result = result.map(|var| speller.variables[var].code().text);
    if let Some(result) = result.filter(|&var| writer.declarations.scopes[var].is_none()) {
        writer.lines.push(Line::new(1, &(writer.declaration(result) + ";"), origin));
    }
    // The last line, if more variables of this type may join it, and how long it is without marks.
    let mut open: Option<(&Ty, usize)> = None;
    for var in std::mem::take(&mut writer.declarations.at_top) {
        let (named @ Named { ty, name, .. }, fold) =
            (&speller.variables[var], writer.is_flag(var).then_some(Fold::FLAGS));
        // In the text of C++, "if it throws" assigns the exception.
        if var == tree.exception && !speller.types.printer.catalog.is_coro {
            continue;
        }
        let joins = open.as_mut().filter(|(last, length)| *last == ty && *length < WIDTH && fold.is_none());
        match (joins, writer.lines.last_mut()) {
            (Some((_, length)), Some(line)) => {
                line.text.insert_str(line.text.len() - 1, &format!(", {}", named.code().text));
                *length += name.len() + 2;
            }
            _ => {
                let text = writer.declaration(var);
                let is_plain = matches!(speller.types.shape(ty), Ty::Bool | Ty::Int { .. } | Ty::Double)
                    && !tree.variables[var].is_object;
                open = (is_plain && fold.is_none()).then_some((ty, name.len()));
                writer.lines.push(Line { fold, ..Line::new(1, &(text + ";"), origin) });
            }
        }
    }
}

/// An instruction that needs no text, such as a jump or the address of a slot, belongs to the line that runs next.
fn place_silent_instructions(function: &Function, lines: &mut [Line]) {
    let mut rows = SecondaryMap::<Inst, Option<usize>>::new();
    for (row, line) in lines.iter().enumerate().rev().filter(|(_, line)| line.heading.is_none()) {
        line.insts.iter().for_each(|&inst| rows[inst] = Some(row));
    }
    // A block comes here before those that jump to it, but for the header of a loop.
    let mut first_rows = SecondaryMap::<_, Option<usize>>::new();
    let order = coroscope_ir::analysis::block_order(function);
    order.iter().for_each(|&block| {
        first_rows[block] =
            function[block].insts.iter().filter(|&&it| !function[it].is_phi()).find_map(|&inst| rows[inst])
    });
    for &block in order.iter().rev() {
        let mut next =
            function.successors(block).iter().find_map(|&successor| first_rows[successor]).unwrap_or(lines.len() - 1);
        for &inst in function[block].insts.iter().rev() {
            match rows[inst] {
                Some(_) if function[inst].is_phi() => {}
                Some(row) => next = row,
                None => lines[next].insts.push(inst),
            }
        }
        first_rows[block] = Some(next);
    }
}
