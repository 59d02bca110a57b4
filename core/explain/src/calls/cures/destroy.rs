//! The cure for a handle in Coro that some path does not destroy.
//!
//! ```text
//! let h = count();                     let h = count();
//! if value(h) > 9 { return; }    =>    defer destroy(h);
//! destroy(h);                          if value(h) > 9 { return; }
//! ```
//!
//! That is right only if the handle goes nowhere else, so each use of `h` must be in one of the built-in functions.

use super::tokens::Tokens;
use super::{Change, Proposal};
use crate::calls::verdicts::Verdicts;
use crate::cure::{Cure, Edit};
use coroscope_ir::diag::{Source, Span};

pub fn proposals(verdicts: &Verdicts) -> Vec<Proposal> {
    let source = verdicts.compilation.source();
    let tokens = Tokens::of(source.text());
    let open = (0..verdicts.calls.len()).filter(|&index| super::allocates(&verdicts.calls[index]));
    let proposal = |index: usize| {
        let cure = deferred(source, &tokens, tokens.at(verdicts.sites[index].span.start)?)?;
        Some(Proposal { cure, calls: vec![index], change: Change::Text })
    };
    open.filter_map(proposal).take(super::MOST_TRIALS).collect()
}

/// `callee` is the token of the coroutine's name.
fn deferred(source: &Source, tokens: &Tokens, callee: usize) -> Option<Cure> {
    let (first, last) = (tokens.statement_start(callee), tokens.behind_group(callee + 1));
    if tokens.text(first) != "let" || tokens.text(callee - 1) != "=" || tokens.text(last) != ";" {
        return None;
    }
    let handle = tokens.text(first + 1);
    let statement = format!("defer destroy({handle});");
    let mut edits = vec![match tokens.indentation(first).zip(tokens.end_of_line(last)) {
        Some((blanks, end)) => Edit::new(source, end, format!("\n{blanks}{statement}")),
        None => Edit::new(source, tokens.span(last).behind(), format!(" {statement}")),
    }];
    for used in (last..tokens.block_end(last)).filter(|&index| tokens.text(index) == handle) {
        match [used - 2, used - 1, used + 1, used + 2].map(|index| tokens.text(index)) {
            ["destroy", "(", ")", ";"] => {
                let removed: Span = tokens.with_its_line(tokens.statement_start(used - 2), used + 2);
                edits.push(Edit::new(source, removed, ""));
            }
            ["resume" | "done" | "value" | "result", "(", ")", _] => {}
            _ => return None,
        }
    }
    let others = if edits.len() > 1 { format!(", in place of any other `destroy({handle})`") } else { String::new() };
    let text = format!("Destroy the handle on every path: write `{statement}` right after the call{others}");
    Some(Cure { edits, ..Cure::in_words(text) })
}
