//! Finds the statements that a new pair of braces must go around, so that a local's scope ends before a suspend.
//!
//! The block starts at the local's declaration, and takes in statements until nothing that it declares is named later:
//!
//! ```text
//! { char line[64];
//!   int length = format(line);
//!   send(line, length); }          `length` is declared inside, so its last use must be inside too
//!   co_await done();
//! ```

use super::Locals;
use crate::cure::{Cure, Edit};
use crate::frame::claims::{Kind, Subject};
use crate::frame::tokens::Token;
use crate::source::SourceMap;
use coroscope_ir::Intrinsic;
use coroscope_ir::debug_info::{Role, Variable};
use coroscope_ir::diag::{FileLine, Span};
use rustc_hash::FxHashMap;

/// A statement with one of these may declare something that is no variable, may be jumped to, runs at the end of its
/// block, or is not all that it seems.
const REFUSED: &str =
    "# case class constexpr default defer enum extern goto namespace static struct typedef union using";

pub struct Block {
    /// From the start of its first statement to the end of its last.
    span: Span,
    /// The locals in memory whose lives it cuts short.
    pub locals: Vec<Variable>,
}

impl Block {
    pub fn cure(&self, source: SourceMap, name: &str, suspend: &str) -> Cure {
        let (first, last) = (source.line_of(self.span), source.line_of(self.span.behind()));
        let lines = match source.words(last) {
            words if first == last => format!("its statements on {words}"),
            words => words.replacen("line", &format!("lines {} to", FileLine::of(first).number), 1),
        };
        let text = format!("End the scope of `{name}` before {suspend}: put braces around {lines}.");
        let start = Span { start: self.span.start, end: self.span.start };
        let edits = vec![Edit::new(source.file, start, "{ "), Edit::new(source.file, self.span.behind(), " }")];
        Cure { edits, ..Cure::in_words(text) }
    }
}

pub fn around(locals: &Locals, tokens: &[Token], variable: Variable) -> Option<Block> {
    let (coroutine, module) = (locals.coroutine, locals.coroutine.input_module);
    let info = &*module.debug_info;
    let declared_at = info.variables[variable].span?.start;
    let tokens = rest_of_block(tokens, tokens.iter().position(|token| token.start == declared_at)?)?;
    let last_mentions: FxHashMap<&str, u32> = tokens.iter().map(|token| (token.text, token.start)).collect();
    let held = coroutine.frame.slots.iter().flat_map(|slot| &slot.variables).map(|held| held.variable);
    let all =
        held.chain(coroutine.frame.unslotted.iter().map(|it| it.variable)).chain(locals.variables.values().copied());
    let declarations: FxHashMap<u32, Variable> = all
        .filter(|&it| info.variables[it].role == Role::Local)
        .filter_map(|it| Some((info.variables[it].span?.start, it)))
        .collect();

    let (mut rest, mut must_reach, mut end) = (tokens, declared_at, 0);
    while end <= must_reach {
        let statement;
        (statement, rest) = rest.split_at(statement_length(rest)?);
        end = statement.last()?.end();
        let is_label = matches!(statement, [_, colon, next, ..] if colon.text == ":" && next.text != ":");
        if is_label || statement.iter().any(|token| REFUSED.split(' ').any(|word| word == token.text)) {
            return None;
        }
        // What a nested block or a loop's header declares is out of scope behind it anyway.
        let mut depth = 0;
        let is_loop = matches!(statement[0].text, "for" | "if" | "while" | "switch" | "try");
        for token in statement {
            depth += i32::from(token.text == "{") - i32::from(token.text == "}");
            if let Some(&declared) = declarations.get(&token.start).filter(|_| depth == 0 && !is_loop) {
                // A structured binding, or a macro, declares names that are not this word.
                let name = info.variables[declared].name.as_deref().filter(|&name| name == token.text)?;
                must_reach = must_reach.max(last_mentions[name]);
            }
        }
    }

    let span = Span { start: tokens[0].start, end };
    let is_inside = |origin| module.is_own(origin) && span.range().contains(&module.span(origin).range().start);
    let mut suspends =
        coroutine.input.instructions().filter(|(_, it)| it.intrinsic().is_some_and(Intrinsic::is_suspend));
    if suspends.any(|(_, data)| is_inside(data.origin)) {
        return None;
    }
    // Each local that is born inside and dies outside now dies sooner. All that touches it must then be inside.
    let sites = |variable, kind| locals.events.sites(Subject::Variable(variable), kind);
    let is_cut_short = |&it: &Variable| {
        sites(it, Kind::Begin).any(|site| is_inside(site.origin))
            && sites(it, Kind::End).any(|site| site.span.map_or(!is_inside(site.origin), |brace| brace.start > end))
    };
    let is_used_inside = |it| sites(it, Kind::Read).chain(sites(it, Kind::Write)).all(|site| is_inside(site.origin));
    let in_order = coroutine.input.placed().filter_map(|(_, inst)| locals.variables.get(&inst.into()).copied());
    let ended: Vec<Variable> = in_order.filter(is_cut_short).collect();
    for &local in &ended {
        locals.holders(local)?.into_iter().chain([local]).all(is_used_inside).then_some(())?;
    }
    ended.contains(&variable).then_some(Block { span, locals: ended })
}

/// The tokens from the start of the statement that declares the name at `index` to the end of its block. Gives nothing
/// if that statement does not stand in a block by itself.
fn rest_of_block<'a>(tokens: &'a [Token<'a>], index: usize) -> Option<&'a [Token<'a>]> {
    let mut parentheses = 0;
    let ends_another = |token: &Token| {
        parentheses += i32::from(token.text == ")") - i32::from(token.text == "(");
        parentheses < 0 || parentheses == 0 && matches!(token.text, ";" | "{" | "}")
    };
    let start = tokens[..index].iter().rposition(ends_another)?;
    // After `}` comes a comma in `int a[] = {1}, b[9];`.
    if tokens[start].text == "(" || matches!(tokens[start + 1].text, "," | ")" | "else" | "do") {
        return None;
    }
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += nesting(token);
        depth < 0
    };
    let rest = &tokens[start + 1..];
    rest.iter().position(closes).filter(|&end| rest[end].text == "}").map(|end| &rest[..end])
}

/// How many tokens the first statement has.
fn statement_length(tokens: &[Token]) -> Option<usize> {
    let first = tokens.first()?.text;
    let may_end_in_brace = matches!(first, "{" | "if" | "for" | "while" | "switch" | "try");
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        depth += nesting(token);
        let next = tokens.get(index + 1).map_or("", |next| next.text);
        // The last of these follow an initialiser or a lambda, in a body that has no braces of its own.
        let goes_on = matches!(next, "else" | "catch") || first == "do" && next == "while";
        let is_in_expression = !next.is_empty() && ";,.([+-*/<>=?:&|".contains(next);
        if depth == 0 && !goes_on && (token.text == ";" || token.text == "}" && may_end_in_brace && !is_in_expression) {
            return Some(index + 1);
        }
    }
    None
}

fn nesting(token: &Token) -> i32 {
    i32::from(matches!(token.text, "{" | "(" | "[")) - i32::from(matches!(token.text, "}" | ")" | "]"))
}
