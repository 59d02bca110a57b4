//! Markdown to HTML in which nothing runs and nothing is fetched.

use super::fields::Placed;
use super::{Fault, Reader, checked_name};
use crate::Html;
use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

/// A browser lays out nested elements by recursion.
const NESTING: usize = 32;

pub(super) fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION)
}

impl Reader {
    /// A string of a TOML block.
    pub(super) fn markdown(&mut self, text: &Placed<String>) -> Html {
        self.html(parser(&text.value).map(|event| (event, text.at)).collect())
    }

    pub(super) fn html(&mut self, events: Vec<(Event, usize)>) -> Html {
        let (mut safe, mut depth) = (Vec::new(), 0usize);
        for (event, at) in events {
            match event {
                Event::Start(_) if depth == NESTING => {
                    self.faults.push((at, format!("the text is nested more than {NESTING} deep")));
                    return Html::new();
                }
                Event::Start(_) => depth += 1,
                Event::End(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
            match self.made_safe(event, at) {
                Ok(event) => safe.push(event),
                Err(fault) => self.faults.push(fault),
            }
        }
        let mut html = Html::new();
        pulldown_cmark::html::push_html(&mut html, safe.into_iter());
        html
    }

    fn made_safe<'a>(&mut self, event: Event<'a>, at: usize) -> Result<Event<'a>, Fault> {
        // The page has the one `h1`.
        let lowered = |level: HeadingLevel| level.max(HeadingLevel::H2);
        Ok(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Image { .. }) => Event::Start(Tag::Emphasis),
            Event::End(TagEnd::Image) => Event::End(TagEnd::Emphasis),
            Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs })
            }
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
            Event::Start(Tag::Link { link_type, ref dest_url, .. }) if link_type != LinkType::Email => {
                self.anchor(dest_url, at)?.map_or(event, |tag| Event::InlineHtml(CowStr::from(tag)))
            }
            _ => event,
        })
    }

    /// The opening tag for a link of our own, or nothing for one that may stay as it is.
    fn anchor(&mut self, address: &str, at: usize) -> Result<Option<String>, Fault> {
        match address.split_once(':') {
            Some(("https" | "http" | "mailto", _)) => Ok(None),
            Some(("show", _)) => {
                let index = self.show_link(address, at)?;
                Ok(Some(format!(r##"<a href="#/course/{}" data-show="{index}">"##, self.id)))
            }
            Some(("lesson", id)) => {
                self.mentions.push((checked_name(id).map_err(|message| (at, message))?.into(), at));
                Ok(Some(format!(r##"<a href="#/course/{id}">"##)))
            }
            _ => Err((
                at,
                format!("the link `{address}` must begin with `show:`, `lesson:`, `https:`, `http:` or `mailto:`"),
            )),
        }
    }
}
