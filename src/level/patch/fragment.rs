//! Reading one value of a file, or of the defaults.

use serde::Serialize;

use crate::level::tree::{Node, Value};

#[derive(Clone, Copy)]
pub(crate) struct Fragment<'a>(pub(in crate::level) &'a Node);

impl<'a> Fragment<'a> {
    /// A text, or a bare name.
    pub fn name(self) -> Option<&'a str> {
        self.0.name()
    }

    pub fn number(self) -> Option<f64> {
        if let Value::Number(number) = self.0.value { Some(number) } else { None }
    }

    /// A list's elements. Anything else has none.
    pub fn elements(self) -> impl ExactSizeIterator<Item = Self> {
        self.0.elements().iter().map(Self)
    }

    /// The fields of a set of them, in the order written.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'a str, Self)> {
        self.0.entries().iter().map(|entry| (entry.key.as_str(), Self(&entry.node)))
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.0.get(name).map(Self)
    }

    /// Whether this is what an optional field that is left out comes to.
    pub fn is_absent(self) -> bool {
        matches!(&self.0.value, Value::Word(word) if word == "None")
    }

    /// As RON on one line, without the fields that say nothing.
    pub fn brief(self) -> String {
        let says_something = |(_, value): &(&str, Self)| {
            !value.is_absent() && !matches!(&value.0.value, Value::List(list) if list.is_empty())
        };
        match &self.0.value {
            Value::Word(word) => word.clone(),
            Value::Text(text) => quoted(text),
            Value::Number(number) => number.to_string(),
            Value::List(_) => {
                format!("[{}]", Vec::from_iter(self.elements().map(Self::brief)).join(", "))
            }
            Value::Fields(_) => {
                let fields = self.fields().filter(says_something);
                let fields = fields.map(|(key, value)| format!("{key}: {}", value.brief()));
                format!("({})", Vec::from_iter(fields).join(", "))
            }
        }
    }
}

/// A value of a config, as a person would write it.
pub(crate) fn written(value: &impl Serialize) -> String {
    Fragment(&Node::of(value)).brief()
}

pub(crate) fn quoted(text: &str) -> String {
    // `ron` would also escape an apostrophe, which makes a name ugly.
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => letter.escape_default().to_string(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}
