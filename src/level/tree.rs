//! RON as a tree in which every value knows where it was written.
//!
//! `ron` gives no spans, but a borrowed `RawValue` is a slice of the source. So each level is
//! parsed into raw values, and each of those is parsed in turn.

use std::{fmt, ops::Range};

use ron::value::RawValue;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

/// Deeper than any level needs, and shallow enough to refuse a hostile file at once.
const MAX_DEPTH: usize = 32;

pub(super) type Span = Range<usize>;

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// Empty for a value that comes from a preset.
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A bare name: `true`, `None`, `oldest`.
    Word(String),
    Text(String),
    Number(f64),
    List(Vec<Node>),
    /// `(name: value)` or `{"name": value}`.
    Fields(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
}

pub(super) struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

/// Keys are alike whatever their letter case, and with `-` or `_`.
pub(super) fn fold(key: &str) -> String {
    key.trim().to_lowercase().replace('_', "-")
}

/// Whether two keys fold to the same. It stops at the first difference, and copies nothing.
pub(super) fn alike(one: &str, other: &str) -> bool {
    fn folded(key: &str) -> impl Iterator<Item = char> {
        key.trim().chars().flat_map(char::to_lowercase).map(|ch| if ch == '_' { '-' } else { ch })
    }
    folded(one).eq(folded(other))
}

impl Node {
    /// `written` is `source` before it was forgiven anything: names are spelt as they are there.
    pub fn parse(source: &str, written: &str) -> Result<Self, SyntaxError> {
        let raw: &RawValue =
            options().from_str(source).map_err(|error| syntax(source, source, &error))?;
        node(source, written, raw.get_ron())
    }

    pub fn entries(&self) -> &[Entry] {
        if let Value::Fields(entries) = &self.value { entries } else { &[] }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| alike(&entry.key, key))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Fields(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| alike(&entry.key, key)).map(|entry| &mut entry.node)
    }

    pub fn elements(&self) -> &[Node] {
        if let Value::List(nodes) = &self.value { nodes } else { &[] }
    }

    /// Whether this is a list. `()` is both an empty list and an empty set of fields.
    pub fn is_list(&self) -> bool {
        match &self.value {
            Value::Fields(entries) => entries.is_empty(),
            value => matches!(value, Value::List(_)),
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let Value::Word(name) | Value::Text(name) = &self.value { Some(name) } else { None }
    }

    /// The id of a kind.
    pub fn id(&self) -> Option<&str> {
        self.get("id")?.name()
    }

    /// This node with `over` laid on it: fields merge, and anything else is replaced.
    pub fn merged(&self, over: &Node) -> Node {
        let (Value::Fields(base), Value::Fields(changes)) = (&self.value, &over.value) else {
            return over.clone();
        };
        let mut entries = base.clone();
        for change in changes {
            // Only a preset's entry is replaced, so that a repeated key stays to be reported.
            let same =
                |entry: &&mut Entry| entry.key_span.is_empty() && alike(&entry.key, &change.key);
            match entries[..base.len()].iter_mut().find(same) {
                Some(entry) => {
                    *entry = Entry { node: entry.node.merged(&change.node), ..change.clone() }
                }
                None => entries.push(change.clone()),
            }
        }
        Node { span: over.span.clone(), value: Value::Fields(entries) }
    }

    /// A preset as a tree, with no spans.
    pub fn of(preset: &impl serde::Serialize) -> Node {
        let text = ron::to_string(preset).expect("a preset is plain data");
        let mut node = Self::parse(&text, &text).ok().expect("ron reads what it writes");
        node.forget_spans();
        node
    }

    pub fn forget_spans(&mut self) {
        self.span = 0..0;
        match &mut self.value {
            Value::List(nodes) => nodes.iter_mut().for_each(Self::forget_spans),
            Value::Fields(entries) => entries.iter_mut().for_each(|entry| {
                entry.key_span = 0..0;
                entry.node.forget_spans();
            }),
            _ => {}
        }
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(MAX_DEPTH)
}

fn span_in(source: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - source.as_ptr() as usize;
    start..start + part.len()
}

fn syntax(source: &str, part: &str, error: &ron::error::SpannedError) -> SyntaxError {
    let place = error.span.end;
    let line: usize = part.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
    let column: usize = part[line..].chars().take(place.col - 1).map(char::len_utf8).sum();
    let message = match &error.code {
        ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
        code => code.to_string(),
    };
    SyntaxError { offset: span_in(source, part).start + line + column, message }
}

fn node(source: &str, written: &str, raw: &str) -> Result<Node, SyntaxError> {
    let raw =
        RawValue::from_ron(raw).map_err(|error| syntax(source, raw, &error))?.trim().get_ron();
    let span = span_in(source, raw);
    let word = raw.strip_prefix("r#").unwrap_or(raw);
    let is_word = word.starts_with(|ch: char| ch.is_alphabetic() || ch == '_')
        && word.chars().all(|ch| ch.is_alphanumeric() || "_-".contains(ch));
    if is_word && !matches!(word, "NaN" | "inf") {
        let value = Value::Word(written[span_in(source, word)].into());
        return Ok(Node { span, value });
    }
    let shape = options().from_str_seed(raw, Peel { braces: raw.starts_with('{') });
    let value = match shape.map_err(|error| syntax(source, raw, &error))? {
        Shape::Scalar(value) => value,
        Shape::Some(inner) => return node(source, written, inner),
        // `ron` takes `( )` for a tuple, where `()` is a struct.
        Shape::List(raws) if raws.is_empty() && raw.ends_with(')') => Value::Fields(Vec::new()),
        Shape::List(raws) => {
            let nodes = raws.into_iter().map(|raw| node(source, written, raw));
            Value::List(nodes.collect::<Result<_, _>>()?)
        }
        Shape::Fields(raws) => Value::Fields(entries(source, written, span.start, raws)?),
    };
    Ok(Node { span, value })
}

fn entries(
    source: &str,
    written: &str,
    mut after: usize,
    raws: Vec<(Key, &str)>,
) -> Result<Vec<Entry>, SyntaxError> {
    let entry = |(key, raw)| {
        let (key, key_span) = match key {
            Key::Raw(raw) => {
                let key = node(source, written, raw)?;
                (key.name().unwrap_or(&source[key.span.clone()]).to_owned(), key.span)
            }
            Key::Field(name) => {
                let found = source[after..span_in(source, raw).start]
                    .rfind(&name)
                    .map_or(after, |at| after + at);
                let span = found..source.floor_char_boundary(found + name.len());
                (written.get(span.clone()).map_or(name, String::from), span)
            }
        };
        after = span_in(source, raw).end;
        Ok(Entry { key, key_span, node: node(source, written, raw)? })
    };
    raws.into_iter().map(entry).collect()
}

enum Key<'a> {
    Field(String),
    Raw(&'a str),
}

/// One level of a value, its children still raw.
enum Shape<'a> {
    Scalar(Value),
    Some(&'a str),
    List(Vec<&'a str>),
    Fields(Vec<(Key<'a>, &'a str)>),
}

struct Peel {
    braces: bool,
}

impl<'de> de::DeserializeSeed<'de> for Peel {
    type Value = Shape<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shape<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Peel {
    type Value = Shape<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, text, list or set of fields")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Shape<'de>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Shape<'de>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Shape<'de>, E> {
        Ok(Shape::Scalar(Value::Number(number)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape<'de>, E> {
        Ok(Shape::Scalar(Value::Text(text.into())))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Shape<'de>, E> {
        Ok(Shape::Fields(Vec::new()))
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Shape<'de>, D::Error> {
        <&RawValue as de::Deserialize>::deserialize(inner).map(|raw| Shape::Some(raw.get_ron()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Shape<'de>, A::Error> {
        let mut raws = Vec::new();
        while let Some(raw) = seq.next_element::<&RawValue>()? {
            raws.push(raw.get_ron());
        }
        Ok(Shape::List(raws))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape<'de>, A::Error> {
        let mut raws = Vec::new();
        loop {
            let key = match self.braces {
                true => map.next_key::<&RawValue>()?.map(|raw| Key::Raw(raw.get_ron())),
                false => map.next_key()?.map(Key::Field),
            };
            let Some(key) = key else { return Ok(Shape::Fields(raws)) };
            raws.push((key, map.next_value::<&RawValue>()?.get_ron()));
        }
    }
}
