//! The syntax of metadata: nodes and their fields, whatever they mean.
//!
//! ```text
//! !7 = distinct !DILocation(line: 3, scope: !8)      A node of the kind `!DILocation`, with two named fields
//! !9 = !{null, !DISubrange(count: 2)}                A tuple, whose second field is a node written in place
//! ```
//!
//! Most of a file with debug information is metadata, and much of that is never needed. So a definition stays text
//! until it is read. Reading cannot fail: what makes no sense gives a field with a useless value, or no field.

use crate::lexer::{self, Kind};
use coroscope_ir::Name;
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The bytes of a node that is written out again, and the nodes of one list.
const MOST_WRITTEN: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(u32);
entity_impl!(Node, "node");

#[derive(Default)]
pub struct Metadata<'t> {
    /// Each node with its kind.
    nodes: PrimaryMap<Node, (&'t str, Body<'t>)>,
    by_id: FxHashMap<&'t str, Node>,
}

enum Body<'t> {
    /// All that follows the kind.
    Unread(&'t str),
    /// A node written in place is read with the one around it.
    Read(Fields<'t>),
}

/// The fields of one node, each with its name or `""`. `flags: A | B` counts as two fields with one name.
#[derive(Clone)]
pub struct Fields<'t>(Rc<[(&'t str, Value<'t>)]>);

/// The last thing in a field, so `i32 7` is `7`, and `metadata ptr %x` is `%x`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Value<'t> {
    /// There is no such field, or it names a node that the file lacks.
    #[default]
    Missing,
    Node(Node),
    /// A number or a keyword.
    Word(&'t str),
    /// These two may still have quotes and escapes.
    String(&'t str),
    Local(&'t str),
}

/// A node whose closing bracket has not come yet.
#[derive(Default)]
struct Open<'t> {
    kind: &'t str,
    /// Where its fields begin among those of all open nodes.
    first_field: usize,
    /// The field that is being read.
    name: &'t str,
    value: Option<Value<'t>>,
}

impl<'t> Metadata<'t> {
    /// Notes a token such as `!7 = …`.
    pub fn define(&mut self, definition: &'t str) {
        let Some((id, text)) = definition.split_once('=') else { return };
        let Some((_, kind)) = lexer::scan(text).find(|&(kind, _)| kind != Kind::Word) else { return };
        let node = self.nodes.push((&text[kind.clone()], Body::Unread(&text[kind.end..])));
        self.by_id.insert(id.trim_end(), node);
    }

    /// Such as `!DILocation`, or `!` for a tuple.
    pub fn kind(&self, node: Node) -> &'t str {
        self.nodes[node].0
    }

    pub fn first_of_kind(&self, kind: &str) -> Option<Node> {
        self.nodes.keys().find(|&node| self.kind(node) == kind)
    }

    /// The node of an id such as `!7`.
    pub fn named(&self, id: &str) -> Option<Node> {
        self.by_id.get(id).copied()
    }

    /// The named metadata that a code generator or a linker minds, with each of its nodes written in place. The flags
    /// about debug information are left out, as that is.
    pub fn settings(&self) -> Vec<(&'static str, Vec<String>)> {
        let mut settings = Vec::new();
        for name in ["!llvm.module.flags", "!llvm.linker.options", "!llvm.dependent-libraries"] {
            let Some(&Body::Unread(list)) = self.named(name).map(|list| &self.nodes[list].1) else { continue };
            let ids = lexer::scan(list).filter(|&(kind, _)| kind == Kind::Metadata);
            let nodes = ids.take(MOST_WRITTEN).filter_map(|(_, id)| self.written_in_place(&list[id]));
            let is_for_debugger = |node: &str| ["Dwarf", "Debug Info", "debug-info"].iter().any(|it| node.contains(it));
            let nodes: Vec<_> = nodes.filter(|node| node.starts_with("!{") && !is_for_debugger(node)).collect();
            settings.extend((!nodes.is_empty()).then_some((name, nodes)));
        }
        settings
    }

    /// `text` with each id such as `!7` replaced by its tuple. There is none if that leads to a global or to another
    /// kind of node, or if it is long, as it is when a node contains itself.
    pub fn written_in_place(&self, text: &'t str) -> Option<String> {
        let (mut written, mut rests) = (String::new(), vec![text]);
        while let Some(rest) = rests.pop() {
            let is_reference = |kind, length| kind == Kind::Global || (kind == Kind::Metadata && length > 1);
            let Some((_, id)) = lexer::scan(rest).find(|(kind, at)| is_reference(*kind, at.len())) else {
                written += rest.trim_end();
                continue;
            };
            let ("!", Body::Unread(fields)) = self.nodes[self.named(&rest[id.clone()])?] else { return None };
            written = written + &rest[..id.start] + "!";
            rests.extend([&rest[id.end..], fields]);
            if written.len() + fields.len() > MOST_WRITTEN {
                return None;
            }
        }
        Some(written)
    }

    /// The fields of a tuple in their braces, as they are written.
    pub fn tuple_text(&self, node: Node) -> Option<&'t str> {
        if let ("!", Body::Unread(text)) = self.nodes[node] { Some(text) } else { None }
    }

    /// A node written in place, where `text` is its fields in their brackets.
    pub fn inline(&mut self, kind: &'t str, text: &'t str) -> Node {
        self.nodes.push((kind, Body::Unread(text)))
    }

    /// Takes time in proportion to the node's text, on each call.
    pub fn fields(&mut self, node: Node) -> Fields<'t> {
        match self.nodes[node].1 {
            Body::Unread(text) => self.parse(text),
            Body::Read(ref fields) => fields.clone(),
        }
    }

    /// The fields of a node, if it is of this kind. One of another kind is not read.
    pub fn fields_of(&mut self, kind: &str, node: Node) -> Option<Fields<'t>> {
        (self.kind(node) == kind).then(|| self.fields(node))
    }

    /// Reads fields in brackets, up to the closing one. Open nodes lie on a stack, as they may nest deeply.
    pub fn parse(&mut self, text: &'t str) -> Fields<'t> {
        let (mut fields, mut outer, mut open) = (Vec::with_capacity(16), Vec::new(), Open::default());
        let mut previous = "";
        for (kind, at) in lexer::scan(text).skip(1) {
            let token = &text[at];
            match (kind, token) {
                (Kind::Label, _) => open.name = &token[..token.len() - 1],
                (Kind::Punctuation, "|") => fields.extend(open.value.take().map(|value| (open.name, value))),
                (Kind::Punctuation, ",") => fields.extend(open.end_field()),
                (Kind::Punctuation, "(" | "{" | "[") => {
                    let inner = Open { kind: previous, first_field: fields.len(), ..Open::default() };
                    outer.push(std::mem::replace(&mut open, inner));
                }
                (Kind::Punctuation, ")" | "}" | "]") => {
                    fields.extend(open.end_field());
                    let Some(around) = outer.pop() else { break };
                    let inner = std::mem::replace(&mut open, around);
                    let body = Body::Read(Fields(fields.drain(inner.first_field..).collect()));
                    open.value = Some(Value::Node(self.nodes.push((inner.kind, body))));
                }
                (Kind::Metadata, _) => open.value = Some(self.named(token).map_or(Value::Missing, Value::Node)),
                (Kind::String, _) => open.value = Some(Value::String(token)),
                (Kind::Local, _) => open.value = Some(Value::Local(&token[1..])),
                _ => open.value = Some(Value::Word(token)),
            }
            previous = token;
        }
        // If the text ends within an inner node, that node's fields must not pass for the outer one's.
        let end = outer.iter().chain([&open]).nth(1).map_or(fields.len(), |inner| inner.first_field);
        Fields(fields[..end].into())
    }
}

impl<'t> Open<'t> {
    fn end_field(&mut self) -> Option<(&'t str, Value<'t>)> {
        Some((std::mem::take(&mut self.name), self.value.take()?))
    }
}

impl<'t> Fields<'t> {
    pub fn get(&self, name: &str) -> Value<'t> {
        self.0.iter().find(|field| field.0 == name).map_or(Value::Missing, |&(_, value)| value)
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.0.contains(&("flags", Value::Word(flag)))
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'t>> {
        self.0.iter().map(|&(_, value)| value)
    }
}

impl<'t> Value<'t> {
    pub const NULL: Value<'static> = Value::Word("null");

    pub fn node(self) -> Option<Node> {
        if let Value::Node(node) = self { Some(node) } else { None }
    }

    pub fn word(self) -> Option<&'t str> {
        if let Value::Word(word) = self { Some(word) } else { None }
    }

    /// `true` is 1, and `false` is 0.
    pub fn number<T: TryFrom<i128>>(self) -> Option<T> {
        let number = match self.word()? {
            "true" => 1,
            "false" => 0,
            digits => digits.parse().ok()?,
        };
        T::try_from(number).ok()
    }

    /// LLVM takes an empty string to be none, and so do we.
    pub fn string(self) -> Option<Name> {
        let Value::String(quoted) = self else { return None };
        Some(lexer::unquote(quoted)).filter(|text| !text.is_empty()).map(Name::from)
    }
}
