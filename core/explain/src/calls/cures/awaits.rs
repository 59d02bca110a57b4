//! Reads from the text of a C++ program how each call is awaited.
//!
//! Clang's rule for `[[clang::coro_await_elidable]]` is about syntax, of which its IR keeps nothing: the call must be
//! the operand of `co_await` itself. Even parentheses around it are too much.

use super::tokens::Tokens;
use crate::cure::Edit;
use coroscope_ir::diag::{Source, Span};

/// An expression whose last step is a call, such as `pool.at(i).run(a, b)`.
pub struct CallExpression {
    /// Where Clang places the call: at the name of a member function, or else at the expression's first token.
    pub place: usize,
    /// The parenthesis before the arguments.
    pub open: usize,
    /// The token behind the expression.
    pub end: usize,
}

/// The postfix expression that starts at a token, if it is a call.
pub fn call_at(tokens: &Tokens, first: usize) -> Option<CallExpression> {
    let mut index = match tokens.text(first) {
        "(" => tokens.behind_group(first),
        "[" => tokens.behind_group(tokens.level(first).find(|&index| tokens.text(index) == "{")?),
        _ => behind_name(tokens, first)?,
    };
    let (mut place, mut call) = (first, None);
    loop {
        (call, index) = match tokens.text(index) {
            "(" if call.is_none() => (Some(index), tokens.behind_group(index)),
            "[" => (None, tokens.behind_group(index)),
            "." | "->" => {
                place = index + 1 + usize::from(tokens.text(index + 1) == "template");
                (None, behind_name(tokens, place)?)
            }
            "(" | "{" | "++" | "--" => return None,
            _ => return Some(CallExpression { place, open: call?, end: index }),
        };
    }
}

/// Steps over a name such as `::app::first<int>`.
fn behind_name(tokens: &Tokens, first: usize) -> Option<usize> {
    let mut index = first + usize::from(tokens.text(first) == "::");
    loop {
        index = Some(index + 1).filter(|_| tokens.is_word(index))?;
        if tokens.text(index) == "<" {
            index = behind_angles(tokens, index)?;
        }
        if tokens.text(index) != "::" {
            return Some(index);
        }
        index += 1;
    }
}

fn behind_angles(tokens: &Tokens, open: usize) -> Option<usize> {
    let mut depth = 0;
    let closes = |&index: &usize| {
        depth += i32::from(tokens.text(index) == "<") - i32::from(tokens.text(index) == ">");
        depth == 0
    };
    Some(tokens.level(open).take_while(|&index| tokens.text(index) != ";").find(closes)? + 1)
}

/// The first token of each argument or parameter behind the parenthesis `open`.
pub fn items(tokens: &Tokens, open: usize) -> Vec<usize> {
    let (mut firsts, mut index, close) = (vec![open + 1], open + 1, tokens.behind_group(open) - 1);
    while index < close {
        firsts.extend((tokens.text(index) == ",").then_some(index + 1));
        let angles = (tokens.text(index) == "<").then(|| behind_angles(tokens, index)).flatten();
        index = angles.unwrap_or_else(|| tokens.behind_group(index));
    }
    firsts
}

/// `auto task = leaf(n);`, where the only use of `task` is `co_await task` or `co_await std::move(task)`.
pub struct NamedTask<'a> {
    pub name: &'a str,
    /// The text of the call.
    pub call: &'a str,
    /// The `co_await`.
    pub keyword: Span,
    pub is_moved: bool,
    /// They put the call in the place of the variable. There are none if that might change the order of any effects.
    pub edits: Vec<Edit>,
}

/// Reads the declaration that the call at the token `place` initialises. `class` is the name of what it returns.
pub fn named_task<'a>(source: &'a Source, tokens: &Tokens<'a>, place: usize, class: &str) -> Option<NamedTask<'a>> {
    let text = |index| tokens.text(index);
    let first = tokens.statement_start(place);
    let equals = (first..place).find(|&index| text(index) == "=").filter(|&equals| equals >= first + 2)?;
    let is_type = (first..equals).all(|index| tokens.is_word(index) || matches!(text(index), "::" | "<" | ">" | ","))
        && (first..equals).any(|index| text(index) == "auto" || text(index) == class)
        && !(first..equals).any(|index| matches!(text(index), "static" | "thread_local"));
    let end = call_at(tokens, equals + 1).filter(|call| is_type && call.place == place && text(call.end) == ";")?.end;

    let name = text(equals - 1);
    let mut uses = (end..tokens.block_end(end)).filter(|&index| text(index) == name);
    let used = uses.next().filter(|_| uses.next().is_none())?;
    let is_moved = [4, 3, 2, 1].map(|back| text(used - back)) == ["std", "::", "move", "("] && text(used + 1) == ")";
    let (from, to) = if is_moved { (used - 4, used + 1) } else { (used, used) };
    let statement = tokens.statement_start(from);
    let is_once = tokens.level(end).any(|index| index == statement)
        && !(statement..from)
            .any(|index| matches!(text(index), "for" | "while" | "do" | "if" | "else" | "?" | "&&" | "||"));
    if text(from - 1) != "co_await" || matches!(text(to + 1), "." | "->" | "(" | "[") || !is_once {
        return None;
    }

    let call = &source.text()[tokens.between(equals + 1, end - 1).range()];
    // Nothing may run between the two places, take a reference into the task, or change what the call's words mean.
    let interferes = |index: usize| {
        matches!(text(index), ")" | "&" | "++" | "--" | "co_await" | "co_yield")
            || (text(index + 1) == "=" && (equals..end).any(|word| text(word) == text(index)))
    };
    let mut edits = Vec::new();
    if statement == end + 1 && !(statement..from - 1).any(interferes) {
        edits.push(Edit::new(source, tokens.with_its_line(first, end), ""));
        edits.push(Edit::new(source, tokens.between(from, to), call));
    }
    Some(NamedTask { name, call, keyword: tokens.span(from - 1), is_moved, edits })
}
