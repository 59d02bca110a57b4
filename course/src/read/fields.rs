//! The keys of one TOML block, each with its place. A key that nobody asks for is an error.

use super::{Fault, Fence, checked_name};
use crate::listed;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

pub(super) struct Fields<'a> {
    pub at: usize,
    text_at: usize,
    left: Vec<(Spanned<DeString<'a>>, Spanned<DeValue<'a>>)>,
    asked: Vec<&'static str>,
}

pub(super) struct Placed<T> {
    pub value: T,
    pub at: usize,
}

type Found<T> = Result<Option<T>, Fault>;

impl<'a> Fields<'a> {
    pub fn parse(fence: &'a Fence) -> Result<Fields<'a>, Fault> {
        let table = DeTable::parse(&fence.text).map_err(|error| {
            (
                fence.text_at + error.span().map_or(0, |span| span.start),
                format!("this is not TOML: {}", error.message()),
            )
        })?;
        let left = table.into_inner().into_iter().collect();
        Ok(Fields { at: fence.at, text_at: fence.text_at, left, asked: Vec::new() })
    }

    pub fn required<T>(&mut self, key: &'static str, get: fn(&mut Self, &'static str) -> Found<T>) -> Result<T, Fault> {
        get(self, key)?.ok_or_else(|| (self.at, format!("this block lacks the key `{key}`")))
    }

    pub fn text(&mut self, key: &'static str) -> Found<Placed<String>> {
        self.take(key).map(|value| self.string(key, &value, "a string")).transpose()
    }

    pub fn name(&mut self, key: &'static str) -> Found<Placed<String>> {
        let name = self.text(key)?;
        name.iter().try_for_each(|name| checked_name(&name.value).map(drop).map_err(|message| (name.at, message)))?;
        Ok(name)
    }

    pub fn list(&mut self, key: &'static str) -> Found<Vec<Placed<String>>> {
        let wanted = "a list of strings";
        let Some(value) = self.take(key) else { return Ok(None) };
        let items = value.get_ref().as_array().ok_or_else(|| self.mistyped(key, &value, wanted))?;
        items.iter().map(|item| self.string(key, item, wanted)).collect::<Result<_, _>>().map(Some)
    }

    pub fn number(&mut self, key: &'static str) -> Found<Placed<u64>> {
        let Some(value) = self.take(key) else { return Ok(None) };
        let number = value.get_ref().as_integer().and_then(|it| u64::from_str_radix(it.as_str(), it.radix()).ok());
        let number = number.ok_or_else(|| self.mistyped(key, &value, "a whole number, from 0 up"))?;
        Ok(Some(Placed { value: number, at: self.text_at + value.span().start }))
    }

    pub fn small_number(&mut self, key: &'static str) -> Found<u32> {
        match self.number(key)? {
            Some(Placed { value: 1001.., at }) => Err((at, format!("`{key}` may be at most 1000"))),
            number => Ok(number.map(|number| number.value as u32)),
        }
    }

    pub fn finish(self) -> Result<(), Fault> {
        let Some((key, _)) = self.left.first() else { return Ok(()) };
        let message = format!("unknown key `{}`; this block takes {}", key.get_ref(), listed(&self.asked));
        Err((self.text_at + key.span().start, message))
    }

    fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.asked.push(key);
        let index = self.left.iter().position(|(name, _)| name.get_ref() == key)?;
        Some(self.left.remove(index).1)
    }

    fn string(&self, key: &str, value: &Spanned<DeValue>, wanted: &str) -> Result<Placed<String>, Fault> {
        let text = value.get_ref().as_str().ok_or_else(|| self.mistyped(key, value, wanted))?;
        Ok(Placed { value: text.into(), at: self.text_at + value.span().start })
    }

    fn mistyped(&self, key: &str, value: &Spanned<DeValue>, wanted: &str) -> Fault {
        (self.text_at + value.span().start, format!("`{key}` must be {wanted}"))
    }
}
