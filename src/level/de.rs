//! Deserialises a tree. A bad value is noted and replaced, so that one run finds every mistake.

use std::{cell::RefCell, collections::HashSet, fmt};

use serde::de::{
    self, DeserializeOwned, IntoDeserializer, Visitor,
    value::{MapDeserializer, SeqDeserializer},
};

use super::{
    Diagnostic,
    syntax::number_advice,
    tree::{Entry, Node, Span, Value, alike, fold},
};
use crate::sim::config::{Checker, Collision, suggestion};

/// The mistakes found so far.
#[derive(Default)]
pub(super) struct Notes {
    found: RefCell<Vec<Diagnostic>>,
    /// Each place with what was said of it, or with nothing if a stand-in took its place.
    said: RefCell<HashSet<(Option<Span>, Option<String>)>>,
    /// The ids of the file's own kinds, which may be `"off"` or `"none"`.
    own_ids: HashSet<String>,
}

impl Notes {
    pub fn with_own_ids<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        Self { own_ids: ids.map(fold).collect(), ..Self::default() }
    }

    pub fn add(&self, span: &Span, message: impl Into<String>, help: Option<String>) {
        self.push(Diagnostic::error(span.clone(), message, help));
    }

    pub fn extend(&self, diagnostics: Vec<Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    /// A second complaint about one place is only an echo of the first.
    fn push(&self, diagnostic: Diagnostic) {
        let (mut said, span) = (self.said.borrow_mut(), &diagnostic.span);
        if !said.contains(&(span.clone(), None))
            && said.insert((span.clone(), Some(diagnostic.message.clone())))
        {
            said.extend(diagnostic.stand_in.then(|| (span.clone(), None)));
            self.found.borrow_mut().push(diagnostic);
        }
    }

    /// Whether a stand-in has taken the place of `node`.
    pub fn has_replaced(&self, node: &Node) -> bool {
        self.said.borrow().contains(&(Some(node.span.clone()), None))
    }

    /// Whether any mistake has been found in `node`.
    pub fn has_faulted(&self, node: &Node) -> bool {
        let is_inside = |span: &Span| node.span.contains(&span.start);
        self.found.borrow().iter().any(|mistake| mistake.span.as_ref().is_some_and(is_inside))
    }

    pub fn take(&self) -> Vec<Diagnostic> {
        self.said.take();
        self.found.take()
    }

    fn suggest(&self, found: &str, known: &[&str]) -> Option<String> {
        (self.found.borrow().len() < Checker::MOST_SUGGESTIONS).then(|| suggestion(found, known))
    }

    /// `node` as a `T`, or `None` if a mistake in it could not be stepped over.
    pub fn read<T: DeserializeOwned>(&self, node: &Node) -> Option<T> {
        let failed = |error: Failure| {
            self.add(&error.span.unwrap_or(node.span.clone()), error.message, None)
        };
        T::deserialize(Reader { node, key: "", notes: self }).map_err(failed).ok()
    }

    /// The entries that are not repeats and, if `known` is given, are in it, under its spelling.
    pub fn sift<'a>(
        &self,
        entries: &'a [Entry],
        known: Option<&[&'a str]>,
    ) -> Vec<(&'a str, &'a Entry)> {
        self.sift_by(fold, entries, known)
    }

    /// The same, where keys repeat each other if `fold` makes them equal.
    fn sift_by<'a>(
        &self,
        fold: fn(&str) -> String,
        entries: &'a [Entry],
        known: Option<&[&'a str]>,
    ) -> Vec<(&'a str, &'a Entry)> {
        let mut seen = HashSet::new();
        let accept = |entry: &'a Entry| {
            let (key, folded) = (entry.key.as_str(), fold(&entry.key));
            let name = match known {
                Some(known) => known.iter().copied().find(|name| alike(name, key)),
                None => Some(key),
            };
            if name.is_none() {
                self.add(
                    &entry.key_span,
                    format!("there is no field `{key}` here"),
                    known.and_then(|known| self.suggest(key, known)),
                );
            } else if !seen.insert(folded) {
                self.add(
                    &entry.key_span,
                    format!("`{key}` is given twice"),
                    Some("keep one of them".into()),
                );
                return None;
            }
            Some((name?, entry))
        };
        entries.iter().filter_map(accept).collect()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Failure {
    span: Option<Span>,
    message: String,
}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { span: None, message: message.to_string() }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    /// The field that holds it.
    key: &'a str,
    notes: &'a Notes,
}

impl<'a> Reader<'a> {
    fn child(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    /// Notes a value that a stand-in will replace.
    fn replace(self, message: String, help: Option<String>) {
        self.notes.push(Diagnostic {
            stand_in: true,
            ..Diagnostic::error(self.node.span.clone(), message, help)
        });
    }

    fn mismatch(self, wanted: &str) -> String {
        let found = match &self.node.value {
            Value::Word(word) => format!("`{word}`"),
            Value::Text(_) => "text in quotes".into(),
            Value::Number(_) => "a number".into(),
            Value::List(_) => "a list".into(),
            Value::Fields(_) => "a set of fields".into(),
        };
        format!("expected {wanted}, found {found}")
    }

    fn number(self) -> f64 {
        let help = match &self.node.value {
            Value::Number(number) => return *number,
            Value::Text(text) if text.trim().parse::<f64>().is_ok() => {
                Some("a number takes no quotes".into())
            }
            Value::Text(text) if text.starts_with(char::is_numeric) => {
                Some(format!("{}, with no quotes", number_advice(text).1))
            }
            _ if self.key == "teams" => {
                Some("give each seat's team in turn, like teams: [1, 1, 2, 2]".into())
            }
            _ if self.key == "time" => Some("write seconds, or 0 for no clock".into()),
            _ => None,
        };
        self.replace(self.mismatch("a number"), help);
        1.0
    }

    /// Whether this turns an optional field off.
    fn is_nothing(self) -> bool {
        let name = self.node.name().map(fold).unwrap_or_default();
        // JSON has no bare names, so quoted ones count too, but for where they can be meant as text.
        let is_text = match self.key {
            "label" | "bonus_label" | "link" | "name" | "world" | "story" | "opening"
            | "ending" => true,
            "power_up" | "bonus" | "spawns" | "item" | "monster" => {
                self.notes.own_ids.contains(&name)
            }
            _ => false,
        };
        let is_bare = matches!(self.node.value, Value::Word(_));
        match name.as_str() {
            "none" | "off" => is_bare || !is_text,
            "false" | "no" => self.key == "sudden_death",
            "null" => is_bare && !self.notes.own_ids.contains(&name),
            _ => false,
        }
    }

    fn whole(self, max: u64) -> u64 {
        let number = self.number();
        if number > max as f64 {
            self.replace("this number is too large".into(), None);
        } else if number < 0.0 || number.fract() != 0.0 {
            self.replace("expected a whole number, 0 or more".into(), None);
        } else {
            return number as u64;
        }
        1
    }

    fn fields<'de, V: Visitor<'de>>(
        self,
        known: Option<&[&'a str]>,
        wanted: &str,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        let result = match &self.node.value {
            Value::Fields(entries) => {
                // A legend's keys are a map's characters, of which `K` and `k` are two.
                let fold = if self.key == "legend" { str::to_owned } else { fold };
                let pairs = self.notes.sift_by(fold, entries, known).into_iter();
                visitor.visit_map(MapDeserializer::new(
                    pairs.map(|(key, entry)| (key, Self { key, ..self.child(&entry.node) })),
                ))
            }
            // `rival: true` is an easy slip, and must not take all the stages with it.
            _ if self.key == "rival" => {
                self.replace(
                    self.mismatch(wanted),
                    Some("for the defaults, write rival: ()".into()),
                );
                visitor.visit_map(MapDeserializer::new(std::iter::empty::<(&str, Self)>()))
            }
            _ => Err(de::Error::custom(self.mismatch(wanted))),
        };
        result.map_err(|error| self.place(error))
    }

    fn place(self, error: Failure) -> Failure {
        Failure { span: error.span.or(Some(self.node.span.clone())), ..error }
    }
}

impl<'de> IntoDeserializer<'de, Failure> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
            visitor.visit_u64(self.whole(<$type>::MAX.into()))
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Failure;

    /// Only untagged enums come here, and their names are in lower case.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        match &self.node.value {
            Value::Word(name) | Value::Text(name) => visitor.visit_string(fold(name)),
            Value::Number(number) if *number == f64::from(*number as u32) => {
                visitor.visit_u32(*number as u32)
            }
            Value::Number(number) => visitor.visit_f64(*number),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Fields(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32, deserialize_u64: u64);

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_f64(self.number())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_bool(match self.node.name().map(fold).as_deref() {
            Some("true" | "yes" | "on") => true,
            Some("false" | "no" | "off") => false,
            _ => {
                let help = "write mount: true, and name the creature in `mounts`, beside `start`: \
                            rules: (mounts: [hopper], start: (mount: true))";
                let help = (self.key == "mount").then(|| help.into());
                self.replace(self.mismatch("true or false"), help);
                false
            }
        })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_str(self.node.name().unwrap_or_else(|| {
            let is_number = matches!(self.node.value, Value::Number(_));
            self.replace(
                self.mismatch("text in quotes"),
                is_number.then(|| "put it in quotes".into()),
            );
            ""
        }))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        if self.is_nothing() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        if self.key == "start" && matches!(self.node.value, Value::Number(_)) {
            return visitor.visit_seq(SeqDeserializer::new([self].into_iter()));
        }
        if !self.node.is_list() {
            self.replace(self.mismatch("a list, like [a, b]"), None);
        }
        visitor.visit_seq(SeqDeserializer::new(
            self.node.elements().iter().map(|node| self.child(node)),
        ))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        let wanted = match self.key {
            "legend" => "characters, like {\"K\": (item: \"kick\")}",
            _ => "counts, like {\"name\": 1}",
        };
        self.fields(None, wanted, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        let or_off =
            if ["sudden_death", "timeout"].contains(&self.key) { ", or `off`" } else { "" };
        let wanted = format!("fields, like ({}: ...){or_off}", known.first().unwrap_or(&"name"));
        self.fields(Some(known), &wanted, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        let name = self.node.name().map(fold).unwrap_or_default();
        // `ShortFuse`, as Rust would write it, is `short-fuse`.
        let letters = |name: &str| name.replace(['-', '_', ' '], "");
        let wanted = letters(&name);
        let variant = known.iter().find(|known| letters(known) == wanted).unwrap_or_else(|| {
            let message = match self.node.name() {
                Some(found) => format!("`{found}` is not one of the choices"),
                None => self.mismatch("a name"),
            };
            let mut offered = known.to_vec();
            offered.retain(|choice| !Collision::is_reserved(choice, self.key));
            self.replace(message, self.notes.suggest(&name, &offered));
            &known[0]
        });
        visitor.visit_enum(variant.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        identifier ignored_any
    }
}
