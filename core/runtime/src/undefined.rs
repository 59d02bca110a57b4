//! What the program declares and nobody defines.
//!
//! Hand-written IR calls functions such as `print` without defining them, so such a function prints its call and
//! returns zero. To do that for a part of the C or C++ library, or for anything that a compiler's output calls, would
//! give wrong results. Those are errors, as they are for any linker.

use super::adapter::{convert, passing};
use super::linker::{Linker, VERBATIM};
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::*;
use coroscope_llvm as llvm;
use std::rc::Rc;

const NO_FILES: &str = "programs have no input and no files; put the data in the program";
const THREAD_PREFIXES: [&str; 5] = ["pthread_", "thrd_", "mtx_", "cnd_", "sem_"];
const INPUT_AND_FILES: &str = "cin stdin scanf fscanf __isoc99_scanf __isoc23_scanf getc fgetc getchar fgets fopen fopen64 \
    fclose fread fseek fseeko ftell ftello basic_ifstream basic_ofstream basic_fstream basic_filebuf";

impl Linker {
    /// Defines a declared function or variable.
    pub(super) fn stand_in(&mut self, symbol: Symbol) {
        self.undefined.insert(symbol, None);
        let mut global = self.module.global(symbol).expect("it is declared").clone();
        match &mut global {
            Global::Function(function) => {
                let (name, function) = (function.name().clone(), Rc::make_mut(function));
                // Promises such as `nonnull` do not hold for what is returned now.
                let params = (0..function.params.len()).map(|index| function.attrs.param(index).passing()).collect();
                function.attrs = Attributes::new(AttributeSet::default(), function.attrs.result().passing(), params);
                self.print_own_call(function, &name);
            }
            Global::Variable(variable) => {
                // It may serve as the type of an exception, of which the runtime reads two pointers.
                let variable = Rc::make_mut(variable);
                let Layout { size, align } = self.module.types.layout(variable.ty);
                variable.header.align = variable.header.align.max(Some(align.max(8)));
                variable.ty = self.module.types.array(Type::I8, size.max(16));
                variable.initializer = Some(Value::Zero(variable.ty));
            }
            Global::Alias(_) => {}
        }
        self.module.set(symbol, Some(global));
    }

    /// Gives a function the body that prints a line such as `f(1, 2.5, null)`.
    pub(super) fn print_own_call(&mut self, function: &mut Function, name: &str) {
        let entry = function.append_block("entry", Origin::default());
        let readable = readable(name);
        let mut text = format!("{}(", readable.split_once('(').map_or(&readable[..], |(name, _)| name));
        for index in 0..function.params.len() {
            text += if index == 0 { "" } else { ", " };
            let ty = function.params[index].ty;
            let (kind, wide) = match self.module.types[ty] {
                TypeData::Int(1) => ("bool", Type::I32),
                TypeData::Int(..=64) => ("integer", Type::I64),
                TypeData::Float | TypeData::Double => ("float", Type::DOUBLE),
                TypeData::Pointer { space: 0 } => ("pointer", Type::PTR),
                _ => {
                    text += &llvm::type_name(&self.module, ty);
                    continue;
                }
            };
            self.show_text(function, &std::mem::take(&mut text));
            let (show, param) = (self.runtime(&format!("__coroscope_show_{kind}")), Value::Param(index as u32));
            let signed = ty != Type::I1 && !passing(function, param).has(AttrKind::ZeroExt);
            let mut b = Builder::new(&mut self.module, function, Origin::default());
            let value = if ty == Type::FLOAT {
                b.cast("", CastOp::FpExt, param, wide)
            } else {
                convert(&mut b, param, wide, signed)
            };
            b.call("", Type::VOID, show, &[value]);
            b.append_to(entry);
        }
        self.show_text(function, &(text + ")\n"));
        let result = (function.result != Type::VOID).then(|| self.module.zero(function.result));
        function.append(entry, InstData::new(Op::Ret, Type::VOID, result, Origin::default()));
    }

    fn show_text(&mut self, function: &mut Function, text: &str) {
        let (show, text, entry) = (self.runtime("__coroscope_show_text"), self.text(text), function.entry());
        let mut b = Builder::new(&mut self.module, function, Origin::default());
        b.call("", Type::VOID, show, &[text]);
        b.append_to(entry);
    }

    pub(super) fn report_undefined(&mut self) {
        let is_compiled = is_compiled(&self.module);
        let mut for_files = Vec::new();
        for (&symbol, &first_use) in &self.undefined {
            let (Some(global), Some(first_use)) = (self.module.global(symbol), first_use) else { continue };
            let header = global.header();
            let span = self.module.span(if first_use == Origin::default() { header.origin } else { first_use });
            let name = llvm::full_name(&self.module, &header.name).unwrap_or_else(|| readable(&header.name));
            let symbol = header.name.trim_start_matches(VERBATIM);
            let help = advice(symbol, self.archive.is_some());
            let list = if help == NO_FILES { &mut for_files } else { &mut self.diagnostics };
            list.push(if is_library(symbol) {
                let message = format!("`{name}` is a part of the C or C++ library that coroscope does not have");
                Diagnostic::error(Code::MissingLibrary, span, message).with_help(help)
            } else if is_compiled {
                let message =
                    format!("`{name}` is declared, but neither the program nor coroscope's library defines it");
                Diagnostic::error(Code::MissingDefinition, span, message).with_help(help)
            } else {
                let effect = match global {
                    Global::Function(_) => "it prints its arguments and returns zero",
                    _ => "it starts as zero",
                };
                Diagnostic::warning(Code::UndefinedFunction, span, format!("nothing defines `{name}`, so {effect}"))
            });
        }
        // One `std::ifstream` needs half a dozen functions, and the one that opens it says most.
        let (errors, warnings): (Vec<_>, Vec<_>) = for_files.into_iter().partition(Diagnostic::is_error);
        let first =
            errors.into_iter().min_by_key(|it| (!it.message.contains("open"), it.span.start, it.message.clone()));
        self.diagnostics.extend(warnings.into_iter().chain(first));
    }
}

/// Whether a compiler made the module. One names the file that it read, whereas LLVM's tools name the IR itself.
/// Compiler Explorer hides that line, but not the marks that Clang puts on `main`.
fn is_compiled(module: &Module) -> bool {
    let is_ir = |file: &str| {
        [".ll", ".bc", ".mlir"].iter().any(|ending| file.ends_with(ending))
            || ["", "<stdin>", "<string>", "llvm-link", "LLVMDialectModule"].contains(&file)
    };
    let mains = ["main", "__main_argc_argv"].into_iter().filter_map(|name| module.function(module.find(name)?));
    let is_marked = |main: &Rc<Function>| {
        main.header.qualifiers.iter().any(|word| matches!(*word, "dso_local" | "hidden"))
            && main.attrs.result().has(AttrKind::NoUndef)
    };
    module.source_filename.as_ref().map_or_else(|| mains.into_iter().any(is_marked), |file| !is_ir(file))
}

fn readable(name: &str) -> String {
    let name = name.trim_start_matches(VERBATIM);
    llvm::demangle(name).unwrap_or_else(|| name.to_owned())
}

pub(super) fn is_library(symbol: &str) -> bool {
    let Some(mangled) = symbol.strip_prefix("_Z") else {
        let listed = |name| include_str!("c_library.txt").split_whitespace().any(|known| known == name);
        return ["__", "_Unwind_"].iter().chain(&THREAD_PREFIXES).any(|prefix| symbol.starts_with(prefix))
            || listed(symbol);
    };
    // Past the marks of a table, a thunk, a nested name and its qualifiers comes the outermost namespace.
    let outermost = mangled.trim_start_matches(['T', 'V', 'I', 'C', 'N', 'K', 'R', 'O']);
    let is_table_of_built_in_type = mangled.starts_with("TI") && !outermost.contains(|c: char| c.is_ascii_digit());
    is_table_of_built_in_type || ["S", "9__gnu_cxx", "10__cxxabiv1"].iter().any(|name| outermost.starts_with(name))
}

/// What to do about a symbol that nobody defines.
fn advice(symbol: &str, has_sysroot: bool) -> &'static str {
    let name = readable(symbol);
    let is_among = |words: &str| name.split([':', '<', '(', ' ']).any(|part| words.split(' ').any(|word| word == part));
    let is_cpp_library = symbol.starts_with("_Z") && is_library(symbol);
    if is_among(INPUT_AND_FILES) || (has_sysroot && is_among("filesystem")) {
        NO_FILES
    } else if THREAD_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        "use std::thread, std::mutex and the other classes of C++, or run the program with `coroscope run --native`"
    } else if !is_cpp_library || has_sysroot {
        "define it in the program, or do without it"
    } else if is_among("__1 __2") {
        "libc++ has this in its compiled library, which you get by compiling and running with `--sysroot`"
    } else {
        "libstdc++ has this in its compiled library: `coroscope run --native` links that, and `--sysroot` gives libc++"
    }
}

#[cfg(test)]
mod tests {
    use super::advice;

    #[test]
    fn advice_fits_the_name_and_the_library() {
        let cases = [
            ("_ZNSt3pmr20get_default_resourceEv", false, "libstdc++ has this"),
            ("_ZNSt3__13pmr20get_default_resourceEv", false, "libc++ has this"),
            ("_ZNSt3__14__fs10filesystem8__statusERKNS1_4pathEPNS_10error_codeE", true, "no files"),
            ("_ZSt3cin", false, "no input"),
            ("pthread_cancel", true, "std::thread"),
            ("_Z9getcookiev", false, "define it"),
            ("_Z12future_valuev", false, "define it"),
        ];
        for (symbol, has_sysroot, words) in cases {
            assert!(advice(symbol, has_sysroot).contains(words), "{symbol}");
        }
    }
}
