//! Writes `if`, `while`, `for` and `switch`. Each is first written out in full, and then shortened if a line can hold it.

use super::line::Line;
use super::statements::Writer;
use crate::tree::{Case, Loop, Path, Statement, Step, completes};
use crate::types::Ty;
use coroscope_ir::{Origin, Value};

/// An `if` with one statement stays on one line if that is no longer than this.
const LONGEST_LINE: usize = 80;

impl Writer<'_> {
    /// `lead` is `} else `, if this `if` is all of an `else`.
    pub fn conditional(&mut self, lead: &str, test: &Step, then: &[Statement], otherwise: &[Statement], depth: usize) {
        let (head, start) = (format!("{lead}if ({})", self.speller.expr(&test.value).text), self.lines.len());
        let is_simple = matches!(
            then,
            [Statement::Step(_) | Statement::Leave(_) | Statement::Goto(_) | Statement::Break | Statement::Continue]
        );
        // An `await_suspend` that returns `bool` decides whether to suspend.
        let suspends = matches!(then, [Statement::Leave(_)])
            && self.speller.callee_name(&test.value).as_deref() == Some("await_suspend");
        let may_be_short = is_simple && !suspends && !self.declares_next() && otherwise.is_empty() && lead.is_empty();
        self.lines.push(self.line(depth, &format!("{head} {{"), &[test]));
        self.block(then, depth + 1);
        if let Some(last) = self.lines.last_mut().filter(|last| suspends && last.text.ends_with(';')) {
            last.text += "  // suspends";
        }
        if let (true, [_, only]) = (may_be_short, &self.lines[start..])
            && self.can_share_line(test, only)
            && Line::width(&head) + Line::width(&only.text) <= LONGEST_LINE
        {
            let only = self.lines.remove(start + 1);
            self.lines[start].text = format!("{}{head} {}", "  ".repeat(depth), only.text.trim_start());
            return self.lines[start].insts.extend(only.insts);
        }
        match otherwise {
            [] => {}
            [Statement::If { test, then, otherwise }] if !self.declares_next() => {
                self.position += 1;
                return self.conditional("} else ", test, then, otherwise, depth);
            }
            _ => {
                self.plain(depth, "} else {");
                self.block(otherwise, depth + 1);
            }
        }
        self.plain(depth, "}");
    }

    fn declares_next(&self) -> bool {
        self.declarations.inline.contains_key(&self.position)
    }

    /// A statement that is on another line of the source keeps a line of its own, so that it can be picked.
    fn can_share_line(&self, test: &Step, line: &Line) -> bool {
        let types = self.speller.types;
        let is_bare_return = line.text.trim_start().starts_with("return")
            && !line.text.contains(['(', '/'])
            && self.suspends.is_continuation();
        let is_written =
            !is_bare_return && line.origin != Origin::default() && !types.info.implicit.contains_key(&line.origin);
        let is_apart =
            is_written && self.path == Path::Main && types.line(line.origin) != types.line(self.origin(test));
        line.fold.is_none() && line.asides.is_empty() && !is_apart
    }

    /// `init` is the text of the loop's first part.
    pub fn repeated(&mut self, repeated: &Loop, init: Option<String>, depth: usize) {
        let Loop { test, advance, body, is_tested_last, .. } = repeated;
        let condition = test.as_ref().map(|test| self.speller.expr(&test.value).text);
        let steps: Vec<&Step> = test.iter().chain(&repeated.init).chain(advance).collect();
        if *is_tested_last {
            self.plain(depth, "do {");
            self.block(body, depth + 1);
            return self.lines.push(self.line(
                depth,
                &format!("}} while ({});", condition.unwrap_or_default()),
                &steps,
            ));
        }
        let head = if advance.is_empty() && init.is_none() {
            format!("while ({}) {{", condition.as_deref().unwrap_or("true"))
        } else {
            let advance: Vec<String> = advance.iter().map(|step| self.speller.step(step)).collect();
            format!("for ({}; {}; {}) {{", init.unwrap_or_default(), condition.unwrap_or_default(), advance.join(", "))
        };
        self.lines.push(self.line(depth, &head, &steps));
        self.block(body, depth + 1);
        self.plain(depth, "}");
    }

    /// With `is_on_index`, each case says at which suspend the coroutine stands.
    pub fn switch(&mut self, test: &Step, cases: &[Case], is_on_index: bool, depth: usize) {
        let (value, start) = (self.speller.signed(&test.value), self.lines.len());
        self.lines.push(self.line(depth, &format!("switch ({}) {{", value.text), &[test]));
        for (index, case) in cases.iter().enumerate() {
            let head = self.lines.len();
            self.case(case, &value.ty, index + 1 == cases.len(), depth + 1);
            if let Some(places) = self.suspends.places(&case.values).filter(|_| is_on_index && cases.len() > 1) {
                self.lines[head].text += &format!("  // {places}");
            }
        }
        match self.lines.len() - start {
            2 => {
                let only = self.lines.remove(start + 1);
                self.lines[start].text += &format!(" {} }}", only.text.trim_start());
            }
            _ => self.plain(depth, "}"),
        }
    }

    fn case(&mut self, Case { values, body }: &Case, ty: &Ty, is_last: bool, depth: usize) {
        let label = |&value: &Value| format!("case {}:", self.speller.named(self.speller.constant(value), ty).text);
        let labels: Vec<String> = values.iter().map(label).collect();
        let labels = if labels.is_empty() { "default:".into() } else { labels.join(" ") };
        // The next case must not jump past a declaration.
        let mut position = self.position;
        let needs_braces = body.iter().any(|statement| {
            let declares = self.declarations.inline.contains_key(&position);
            statement.walk(&mut |_| position += 1);
            declares
        });
        let head = self.lines.len();
        self.plain(depth, &(labels + if needs_braces { " {" } else { "" }));
        self.block(body, depth + 1);
        if let [Statement::Goto(_) | Statement::Break | Statement::Continue] = body[..] {
            let jump = self.lines.remove(head + 1);
            self.lines[head].text += &format!(" {}", jump.text.trim_start());
        } else if completes(body) && !is_last && !body.is_empty() {
            self.plain(depth + 1, "[[fallthrough]];");
        }
        if needs_braces {
            self.plain(depth, "}");
        }
    }
}
