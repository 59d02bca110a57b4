//! A diagnostic with its source lines, for a terminal. Each file that takes part has an excerpt of its own.

use super::{Call, Chapter, Diagnostic, Source, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use std::ops::Range;

impl Source {
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.name()));
        let mut files = Vec::new();
        for span in [diagnostic.span].into_iter().chain(diagnostic.labels.iter().map(|label| label.span)) {
            let file = self.file_at(span);
            if files.contains(&file) {
                continue;
            }
            let excerpt = self.excerpt(diagnostic, span);
            let primary = files.is_empty().then(|| AnnotationKind::Primary.span(excerpt.within(span)));
            let labels = diagnostic.labels.iter().filter(|label| self.file_at(label.span) == file);
            let labels = labels.map(|it| AnnotationKind::Context.span(excerpt.within(it.span)).label(&it.message));
            let snippet = Snippet::source(excerpt.text).line_start(excerpt.first_line).path(self.file_name(file));
            group = group.element(snippet.annotations(primary).annotations(labels));
            files.push(file);
        }
        let story = diagnostic.story.iter().map(|chapter| Level::NOTE.message(self.chapter_text(chapter)));
        let mut groups = vec![group.elements(story)];
        match (&diagnostic.help, &diagnostic.fix) {
            (Some(help), Some(fix)) => {
                let (excerpt, file) = (self.excerpt(diagnostic, fix.span), self.file_at(fix.span));
                let patch = Patch::new(excerpt.within(fix.span), &fix.replacement);
                let path = (files != [file]).then(|| self.file_name(file));
                let fixed = Snippet::source(excerpt.text).line_start(excerpt.first_line).path(path).patch(patch);
                groups.push(Level::HELP.secondary_title(help).element(fixed));
            }
            (Some(help), None) => groups[0] = groups[0].clone().element(Level::HELP.message(help)),
            (None, _) => {}
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&groups)
    }

    /// The lines that hold a diagnostic's places in the file of `span`, with a line to spare on each side. The
    /// renderer reads all that it is given, for each diagnostic anew.
    fn excerpt(&self, diagnostic: &Diagnostic, span: Span) -> Excerpt<'_> {
        let labelled = diagnostic.labels.iter().map(|label| label.span);
        let places = labelled.chain(diagnostic.fix.as_ref().map(|fix| fix.span)).chain([diagnostic.span]);
        let file = self.file_at(span);
        let all = places
            .filter(|&place| self.file_at(place) == file)
            .fold(span, |all, other| Span { start: all.start.min(other.start), end: all.end.max(other.end) });
        let whole = self.file_range(file);
        let start = self.line_range(self.line(all) - 1).map_or(whole.start, |line| line.start);
        let end = self.line_range(self.line(all.behind()) + 2).map_or(whole.end, |line| line.start.min(whole.end));
        Excerpt { text: &self.text()[start..end], start, first_line: self.position((start..start).into()).line }
    }

    fn chapter_text(&self, chapter: &Chapter) -> String {
        let line = |call: &Call| match call.span {
            Some(span) => format!("\n  {}, {}", call.text, self.file_line(span).words(self.file_names())),
            None => format!("\n  {}", call.text),
        };
        chapter.calls.iter().map(line).fold(chapter.text.clone(), |text, line| text + &line)
    }
}

struct Excerpt<'a> {
    text: &'a str,
    start: usize,
    first_line: usize,
}

impl Excerpt<'_> {
    fn within(&self, span: Span) -> Range<usize> {
        span.start as usize - self.start..self.text.len().min(span.end as usize - self.start)
    }
}
