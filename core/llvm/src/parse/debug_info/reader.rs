//! Builds the table of debug information from the metadata nodes that the module's code leads to.
//!
//! A node gets its index in the table when it is first mentioned, and is read later, in the order of the indices.
//! Reading it may mention more nodes. So each is read once, cycles need no care, and nothing recurses.

use super::types::TypeCaches;
use crate::parse::metadata::{Fields, Metadata, Node, Value};
use coroscope_ir::debug_info::{
    DebugInfo, Expression, File, FileData, Location, LocationData, Record, Role, Scope, ScopeData, ScopeKind, Type,
    Variable, VariableData,
};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Reader<'t> {
    pub metadata: Metadata<'t>,
    pub records: Vec<Record>,
    files: Queue,
    scopes: Queue,
    locations: Queue,
    variables: Queue,
    pub(super) types: Queue,
    pub(super) caches: TypeCaches,
    expressions: FxHashMap<Node, Expression>,
}

/// The nodes that go into one part of the table.
#[derive(Default)]
pub(super) struct Queue {
    indices: FxHashMap<Node, u32>,
    unread: VecDeque<Node>,
}

impl Queue {
    /// The index of the node that `value` names, if that is of one of these kinds.
    pub(super) fn index(&mut self, metadata: &Metadata, value: Value, kinds: &[&str]) -> Option<usize> {
        let node = value.node().filter(|&node| kinds.contains(&metadata.kind(node)))?;
        let next = self.indices.len() as u32;
        let index = self.indices.entry(node).or_insert_with(|| {
            self.unread.push_back(node);
            next
        });
        Some(*index as usize)
    }
}

impl Reader<'_> {
    /// A function's `!dbg` names its subprogram. That counts as a location too, on the subprogram's first line.
    pub(super) fn location(&mut self, value: Value) -> Option<Location> {
        self.locations.index(&self.metadata, value, &["!DILocation", "!DISubprogram"]).map(Location::new)
    }

    pub(super) fn variable(&mut self, value: Value) -> Option<Variable> {
        self.variables.index(&self.metadata, value, &["!DILocalVariable"]).map(Variable::new)
    }

    /// The variable that the `!dbg` of a global leads to, unless the global is only a part of it, or is a literal.
    pub(super) fn global(&mut self, node: Node) -> Option<Variable> {
        let fields = self.metadata.fields_of("!DIGlobalVariableExpression", node)?;
        let variable = fields.get("var");
        self.metadata.fields_of("!DIGlobalVariable", variable.node()?)?.get("name").string()?;
        let is_whole = self.expression(fields.get("expr")) == Expression::Whole;
        is_whole.then(|| self.variables.index(&self.metadata, variable, &["!DIGlobalVariable"]))?.map(Variable::new)
    }

    pub(super) fn scope(&mut self, value: Value) -> Option<Scope> {
        let kinds = ["!DISubprogram", "!DILexicalBlock", "!DILexicalBlockFile", "!DINamespace", "!DICompositeType"];
        self.scopes.index(&self.metadata, value, &kinds).map(Scope::new)
    }

    pub(super) fn file(&mut self, value: Value) -> Option<File> {
        self.files.index(&self.metadata, value, &["!DIFile"]).map(File::new)
    }

    pub(super) fn expression(&mut self, value: Value) -> Expression {
        let Some(node) = value.node().filter(|&node| self.metadata.kind(node) == "!DIExpression") else {
            return Expression::Computed;
        };
        *self.expressions.entry(node).or_insert_with(|| {
            match self.metadata.fields(node).values().collect::<Vec<_>>()[..] {
                [] => Expression::Whole,
                [Value::Word("DW_OP_LLVM_fragment"), offset, size]
                    if let (Some(offset), Some(size)) = (offset.number(), size.number()) =>
                {
                    Expression::Fragment { offset, size }
                }
                _ => Expression::Computed,
            }
        })
    }

    /// Reads all nodes that have been mentioned, and all that those lead to.
    pub(super) fn finish(mut self) -> DebugInfo {
        let records = std::mem::take(&mut self.records);
        let mut table = DebugInfo { records, ..DebugInfo::default() };
        while let Some(node) = self.locations.unread.pop_front() {
            let data = match self.metadata.kind(node) {
                "!DISubprogram" => self.start_of_subprogram(node, &mut table),
                _ => self.read_location(node),
            };
            table.locations.push(data);
        }
        while let Some(node) = self.variables.unread.pop_front() {
            table.variables.push(self.read_variable(node));
        }
        self.read_scopes_and_types(&mut table);
        table.files = self.read_files();
        table.describes_cpp = self.describes_cpp();
        cut_cycles(&mut table.locations, |data| data.inlined_at, |data| data.inlined_at = None);
        cut_cycles(&mut table.scopes, |data| data.parent, |data| data.parent = None);
        cut_cycles(
            &mut table.types,
            |data| data.kind.base_mut().copied(),
            |data| data.kind.base_mut().into_iter().for_each(|base| *base = Type::UNKNOWN),
        );
        table
    }

    /// These two mention each other.
    fn read_scopes_and_types(&mut self, table: &mut DebugInfo) {
        loop {
            if let Some(node) = self.scopes.unread.pop_front() {
                table.scopes.push(self.read_scope(node));
            } else if let Some(node) = self.types.unread.pop_front() {
                table.types.push(self.read_type(node));
            } else {
                return;
            }
        }
    }

    fn start_of_subprogram(&mut self, node: Node, table: &mut DebugInfo) -> LocationData {
        let scope = self.scope(Value::Node(node));
        self.read_scopes_and_types(table);
        LocationData { line: scope.and_then(|it| table.scopes[it].line), column: 0, scope, inlined_at: None }
    }

    fn read_location(&mut self, node: Node) -> LocationData {
        let fields = self.metadata.fields(node);
        LocationData {
            line: ordinal(&fields, "line"),
            column: fields.get("column").number().unwrap_or(0),
            scope: self.scope(fields.get("scope")),
            inlined_at: self.location(fields.get("inlinedAt")),
        }
    }

    fn read_variable(&mut self, node: Node) -> VariableData {
        let fields = self.metadata.fields(node);
        let argument = ordinal(&fields, "arg");
        VariableData {
            name: fields.get("name").string(),
            role: match self.metadata.kind(node) {
                "!DIGlobalVariable" => Role::Global,
                _ if argument.is_some() => Role::Parameter,
                _ => Role::Local,
            },
            span: None,
            ty: self.ty(fields.get("type")),
            scope: self.scope(fields.get("scope")),
            file: self.file(fields.get("file")),
            line: ordinal(&fields, "line"),
            argument,
            is_artificial: fields.has_flag("DIFlagArtificial"),
        }
    }

    fn read_scope(&mut self, node: Node) -> ScopeData {
        let fields = self.metadata.fields(node);
        let kind = match self.metadata.kind(node) {
            "!DISubprogram" => ScopeKind::Subprogram {
                name: fields.get("name").string(),
                linkage_name: fields.get("linkageName").string(),
                ty: self.ty(fields.get("type")),
            },
            "!DILexicalBlock" => ScopeKind::LexicalBlock { column: fields.get("column").number().unwrap_or(0) },
            "!DILexicalBlockFile" => ScopeKind::OtherFile,
            "!DINamespace" => ScopeKind::Namespace {
                name: fields.get("name").string(),
                is_inline: fields.get("exportSymbols") == Value::Word("true"),
            },
            _ => ScopeKind::Type(self.ty(Value::Node(node))),
        };
        let (parent, file) = (self.scope(fields.get("scope")), self.file(fields.get("file")));
        ScopeData { kind, parent, file, line: ordinal(&fields, "line") }
    }

    fn describes_cpp(&mut self) -> bool {
        let Some(unit) = self.metadata.first_of_kind("!DICompileUnit") else { return false };
        let fields = self.metadata.fields(unit);
        fields.get("language").word().is_some_and(|language| language.starts_with("DW_LANG_C_plus_plus"))
            && fields.get("emissionKind") == Value::Word("FullDebug")
    }

    /// The main file is that of the first compile unit, and any other with the same name or contents.
    fn read_files(&mut self) -> PrimaryMap<File, FileData> {
        let metadata = &mut self.metadata;
        let main = metadata.first_of_kind("!DICompileUnit").and_then(|unit| metadata.fields(unit).get("file").node());
        let main = main.map(|file| metadata.fields(file));
        let marks = ["filename", "checksum"].map(|name| (name, main.as_ref().and_then(|main| main.get(name).string())));
        let read = |&node| {
            let fields = metadata.fields(node);
            FileData {
                name: fields.get("filename").string().unwrap_or_default(),
                directory: fields.get("directory").string().unwrap_or_default(),
                is_main: marks.iter().any(|(name, mark)| mark.is_some() && fields.get(name).string() == *mark),
            }
        };
        self.files.unread.iter().map(read).collect()
    }
}

/// A field that counts from 1, in which 0 means none.
pub(super) fn ordinal(fields: &Fields, name: &str) -> Option<u32> {
    fields.get(name).number().filter(|&number| number > 0)
}

/// Cuts each link that closes a cycle, which only broken metadata has, so that every chain of links ends.
fn cut_cycles<K: EntityRef, V>(entries: &mut PrimaryMap<K, V>, link: fn(&mut V) -> Option<K>, cut: fn(&mut V)) {
    let mut reached_from = SecondaryMap::<K, Option<K>>::with_capacity(entries.len());
    for start in entries.keys() {
        let mut at = start;
        while reached_from[at].is_none() {
            reached_from[at] = Some(start);
            match link(&mut entries[at]) {
                Some(next) if reached_from[next] == Some(start) => cut(&mut entries[at]),
                Some(next) => at = next,
                None => {}
            }
        }
    }
}
