//! Writes several functions as one text, after all that they need.
//!
//! The functions are written first. That notes each type and global that they use, and each of those may use others.

use super::line::{Line, plain_text};
use super::{header, own_signature, records};
use crate::spell::Speller;
use crate::types::{LAST_REGISTER, Need, Signature, Ty, Types};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Global, Symbol, Type, TypeData};
use rustc_hash::{FxHashMap, FxHashSet};

/// Clang's name for the calling convention of async functions, in which `return f();` is always a tail call.
pub const ASYNC: &str = "[[clang::swiftasynccall]]";

/// Coro throws only `int`s. A `catch` keeps a copy, so that the code at its label can catch it or throw it on.
const EXCEPTIONS: &str = "\
struct exception_info { void* object; int type; };
inline void* begin_catch(void* object) {
  static int caught;
  caught = *(int*)object;
  delete (int*)object;
  return &caught;
}
inline void end_catch() {}
[[noreturn]] inline void rethrow(exception_info exception) {
  throw *(int*)begin_catch(exception.object);
}
";

/// The parts of the text before the functions, in their order.
#[derive(Default)]
struct Prelude {
    includes: String,
    externals: String,
    /// Each with its rank. A struct must come after those that it holds.
    types: Vec<(u64, String)>,
    prototypes: String,
    variables: String,
}

pub fn program(types: &Types, functions: &[Symbol], laid_out: &[Symbol]) -> String {
    let printer = types.printer;
    laid_out.iter().filter(|&&it| printer.catalog.has_frame(it)).for_each(|&it| types.need(Need::Frame(Some(it))));
    let bodies = functions.iter().filter_map(|&symbol| printer.module.function(symbol));
    let texts: Vec<String> = bodies.map(|function| plain_text(&super::function(types, function))).collect();
    let is_whole = printer.catalog.is_coro
        && functions.iter().any(|&it| &**printer.module.symbol_name(it) == "main")
        && functions.len() == printer.module.definitions().count();
    let mut prelude = Prelude::gather(types, functions, is_whole);
    sort_by_rank(&mut prelude.types, |&(rank, _)| rank);
    let Prelude { includes, externals, types: declared, prototypes, variables } = prelude;
    let declared = declared
        .chunk_by(|a, b| a.1.lines().count() + b.1.lines().count() == 2)
        .map(|it| it.iter().map(|(_, text)| &**text).collect());
    let parts = [includes, externals].into_iter().chain(declared).chain([prototypes, variables]).chain(texts);
    parts.filter(|part: &String| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

impl Prelude {
    /// Only a whole program declares its functions, and those of the C library.
    fn gather(types: &Types, functions: &[Symbol], is_whole: bool) -> Prelude {
        let (printer, mut prelude) = (types.printer, Prelude::default());
        let ranks: FxHashMap<Symbol, u64> =
            printer.catalog.frames.iter().map(|it| it.coroutine.symbol).zip(1 << 33..).collect();
        let defined: FxHashSet<Symbol> = functions.iter().copied().collect();
        if is_whole {
            prelude.includes =
                "// Compile with: clang++ -std=c++20 -fwrapv -fno-strict-aliasing\n#include <stdint.h>\n".into();
        }
        for index in 0.. {
            let Some(&need) = types.needs.borrow().get(index) else { break };
            match need {
                Need::Frame(Some(coroutine)) => {
                    prelude.types.push((ranks[&coroutine], plain_text(&records::frame(types, coroutine))));
                    // A frame may point to one that comes later.
                    if is_whole && ranks.len() > 1 {
                        prelude.types.push((0, format!("struct {};\n", types.name(&Ty::Frame(Some(coroutine))))));
                    }
                }
                Need::Frame(None) if !types.info.describes_cpp => {
                    prelude.types.push((1, records::plain_struct(types, &Ty::Frame(None))))
                }
                Need::Struct(ty) if !types.info.describes_cpp && !is_from_cpp(types, ty) => {
                    prelude
                        .types
                        .push((1 + types.ir().depth(ty) as u64, records::plain_struct(types, &Ty::Struct(ty))));
                }
                Need::Alias(signature, is_async) => {
                    let name = types.name(&Ty::Function { signature, is_async });
                    let attribute = if is_async { format!(" {ASYNC}") } else { String::new() };
                    prelude.types.push((
                        1 << 32,
                        format!("using {name} = {}{attribute};\n", types.declare_function(signature, "")),
                    ));
                }
                Need::Global(symbol) => match printer.global_at(symbol) {
                    Some(Global::Variable(variable)) if variable.initializer.is_none() || types.info.describes_cpp => {}
                    Some(it @ Global::Variable(_)) => prelude.variables += &plain_text(&global(types, it)),
                    Some(it) if is_whole && defined.contains(&symbol) => {
                        prelude.prototypes += &prototype(types, it, "static ")
                    }
                    Some(it) if is_whole => prelude.externals += &prototype(types, it, "extern \"C\" "),
                    _ => {}
                },
                Need::Arguments(symbol) => prelude.types.push((1 << 61, arguments(types, symbol))),
                Need::Exceptions if is_whole => prelude.types.push((1 << 62, EXCEPTIONS.into())),
                Need::Prelude(line) if is_whole && line.starts_with('#') => prelude.includes.extend([line, "\n"]),
                Need::Prelude(line) if is_whole => prelude.externals.extend([line, "\n"]),
                _ => {}
            }
        }
        prelude
    }
}

fn is_from_cpp(types: &Types, ty: Type) -> bool {
    matches!(&types.ir()[ty], TypeData::Struct(body) if body.name.as_ref().is_some_and(|name| name.contains("std::")))
}

/// See [`LAST_REGISTER`].
fn arguments(types: &Types, function: Symbol) -> String {
    let Some(Global::Function(function)) = types.printer.global_at(function) else { return String::new() };
    let Signature { name, parameters, .. } = own_signature(types, function);
    let members = parameters.iter().enumerate().skip(LAST_REGISTER);
    let members: String =
        members.map(|(index, it)| types.declare(&it.ty, &format!("argument{index}")) + "; ").collect();
    format!("static struct {name}_arguments {{ {members}}} {name}_more_arguments;\n")
}

fn prototype(types: &Types, function: &Global, linkage: &str) -> String {
    let text = plain_text(&global(types, function));
    // An attribute must stand first, and `main` cannot be static.
    let (attribute, rest) = text.split_at(if text.starts_with(ASYNC) { ASYNC.len() + 1 } else { 0 });
    format!("{attribute}{}{rest}", if &*function.header().name == "main" { "" } else { linkage })
}

pub fn global(types: &Types, global: &Global) -> Vec<Line> {
    let (speller, own) = (Speller::of_globals(types), global.header());
    let name = types.printer.module.symbol_named(&own.name).map(|it| speller.global_name(it)).unwrap_or_default();
    let text = match global {
        Global::Function(function) => header(types, function, &own_signature(types, function), &[]),
        Global::Variable(variable) => {
            let declaration = types.declare(&types.of_ir(variable.ty), &name);
            match variable.initializer {
                Some(value) => format!("{declaration} = {}", speller.constant(value).text),
                None => format!("extern {declaration}"),
            }
        }
        Global::Alias(alias) => format!("auto& {name} = *{}", speller.constant(alias.target).text),
    };
    let mut line = Line::new(0, &(text + ";"), own.origin);
    line.finish();
    vec![line]
}
