//! Text to the tree, in custom and generic forms, and in the spellings of MLIR 14 to 22.
//!
//! An item with an error is left out, and reading goes on at the next, so that one run reports on every function.
//! Locations, debug information, comdats and module flags are read and dropped.

mod attributes;
mod cursor;
mod custom;
mod form;
mod function;
mod scope;
mod structured;
mod types;
mod upgrade;

pub use upgrade::attributes as upgrade_attributes;

use super::attr::Attrs;
use super::tree::{Module, Op, Tables};
use super::{table, unsupported};
use coroscope_ir::diag::{Code, Diagnostic, limits};
use rustc_hash::FxHashMap;

type Result<T> = std::result::Result<T, Diagnostic>;

/// The module is whole if there are no diagnostics.
pub fn parse(text: &str) -> (Module, Vec<Diagnostic>) {
    let mut parser = Parser {
        text,
        at: 0,
        end: 0,
        depth: 0,
        deepest: 0,
        expanded: 0,
        aliases: FxHashMap::default(),
        scope: scope::Scope::default(),
        dialect: "",
        tables: Tables::default(),
        diagnostics: Vec::new(),
    };
    let (attrs, mut items) = parser.module();
    upgrade::variadic_calls(&mut items);
    upgrade::join_structors(&mut items);
    items.iter_mut().for_each(upgrade::field_indices);
    (Module { attrs, items, tables: parser.tables }, parser.diagnostics)
}

struct Parser<'t> {
    text: &'t str,
    /// Where the next thing begins, and where the last one ended.
    at: usize,
    end: usize,
    depth: usize,
    /// The greatest depth so far in the alias that is being defined.
    deepest: usize,
    /// The bytes that aliases have stood for.
    expanded: usize,
    aliases: FxHashMap<&'t str, attributes::Alias>,
    scope: scope::Scope<'t>,
    /// The dialect whose name the operations of this region may leave out.
    dialect: &'static str,
    tables: Tables,
    diagnostics: Vec<Diagnostic>,
}

/// How far the text is through its `module { … }`, which it need not have.
#[derive(Clone, Copy, PartialEq)]
enum Wrapper {
    Before,
    Inside { is_generic: bool },
    Behind,
}

impl Parser<'_> {
    fn module(&mut self) -> (Attrs, Vec<Op>) {
        let (mut attrs, mut items, mut wrapper) = (Attrs::default(), Vec::new(), Wrapper::Before);
        self.advance(0);
        while !self.rest().is_empty() && !self.is("{-#") && self.diagnostics.len() <= limits::DIAGNOSTICS {
            let start = self.at;
            if let Err(error) = self.top_level(&mut attrs, &mut items, &mut wrapper) {
                self.diagnostics.push(error);
                self.recover(start);
            }
        }
        if matches!(wrapper, Wrapper::Inside { .. }) && self.diagnostics.is_empty() {
            self.diagnostics.push(self.expected("the `}` that closes the module"));
        }
        (attrs, items)
    }

    fn top_level(&mut self, attrs: &mut Attrs, items: &mut Vec<Op>, wrapper: &mut Wrapper) -> Result<()> {
        (self.depth, self.dialect, self.scope) = (0, "", scope::Scope::default());
        let (span, is_generic) = (self.span(), self.is("\"builtin.module\""));
        if self.is("#") || self.is("!") {
            self.define_alias()
        } else if self.eat("module") || self.eat("builtin.module") || self.eat("\"builtin.module\"") {
            if std::mem::replace(wrapper, Wrapper::Inside { is_generic }) != Wrapper::Before || !items.is_empty() {
                let help = "If `// -----` lines part the file into tests, use `verify --split-input-file`.";
                return Err(unsupported(span, "more than one module in a file").with_help(help));
            }
            self.open_module(attrs, is_generic)
        } else if let Wrapper::Inside { is_generic } = *wrapper
            && self.eat("}")
        {
            *wrapper = Wrapper::Behind;
            if is_generic {
                self.expect(")")?;
                self.dictionary(attrs)?;
                self.expect(":")?;
                self.ty()?;
            }
            self.skip_clause("loc")
        } else if self.eat("llvm.module_flags")
            || self.eat("llvm.linker_options")
            || (self.eat("llvm.comdat") && self.symbol().is_ok())
        {
            self.skip_group()?;
            self.skip_clause("loc")
        } else {
            let (reported, mut ops) = (self.diagnostics.len(), Vec::new());
            self.operation(&mut ops)?;
            self.report_undefined_values();
            if let Some(op) = ops.last().filter(|op| !op.description.is_item()) {
                let message = format!("`{}` cannot stand outside a function", op.name());
                return Err(Diagnostic::error(Code::MalformedOperation, self.tables.span(op.origin), message));
            }
            items.extend(ops.pop().filter(|_| self.diagnostics.len() == reported));
            Ok(())
        }
    }

    fn open_module(&mut self, attrs: &mut Attrs, is_generic: bool) -> Result<()> {
        if is_generic {
            self.expect("(")?;
            self.expect(")")?;
            if self.is("<") {
                self.skip_group()?;
            }
            self.expect("(")?;
        } else if self.is("@") {
            self.symbol()?;
        }
        self.keyword_dictionary(attrs)?;
        self.expect("{")?;
        if self.is("^") {
            self.sigil_name('^', "a label")?;
            self.expect(":")?;
        }
        Ok(())
    }

    /// After an error in what began at `start`: goes on to the next line that begins an item.
    fn recover(&mut self, start: usize) {
        let line_start = self.text[..self.at].rfind('\n').unwrap_or(0);
        self.at = start.max(line_start);
        while !self.rest().is_empty() {
            self.advance(self.rest().find('\n').map_or(self.rest().len(), |end| end + 1));
            let name = self.rest().strip_prefix('"').unwrap_or(self.rest());
            let known = table::find_written(&name[..super::attr::word_length(name)], "");
            let is_alias = self.text[..self.at].ends_with('\n') && name.starts_with(['#', '!']);
            if is_alias || known.is_some_and(table::Description::is_item) {
                return;
            }
        }
    }
}
