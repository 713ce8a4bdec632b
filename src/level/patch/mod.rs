//! Changing one value of a file's text, and leaving every other value and comment as it was.

mod brackets;
mod fragment;
mod merge;
mod path;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::brackets::{Brackets, long_list};
pub(crate) use self::{
    fragment::{Fragment, quoted, written},
    merge::Overlap,
    path::{FieldPath, Link},
};
use super::{
    Report,
    document::Document,
    load,
    text::MAX_BYTES,
    tree::{Node, Span, Value, alike},
};
use crate::sim::config::Config;

/// The long fields, which are best left at the end of those that they stand among.
const LAST_FIELDS: [&str; 3] = ["map", "bonus_map", "stages"];

/// A level file's text, known to be RON with fields at the top. Each change gives a new one.
#[derive(Clone)]
pub(crate) struct Patch(Arc<Document>);

impl Patch {
    pub fn new(file: &str, text: &str) -> Result<Self, Report> {
        if text.len() as u64 > MAX_BYTES {
            return Err(Report::whole(file, "the file would be over the limit of 1 MiB"));
        }
        let document = Document::parse(file, text)?;
        match document.root.value {
            Value::Fields(_) => Ok(Self(Arc::new(document))),
            _ => Err(Report::whole(file, "expected a set of fields, like (map: [...])")),
        }
    }

    pub fn text(&self) -> &Arc<str> {
        &self.0.text
    }

    /// The file's config as far as it can be read, with a stand-in for each mistake.
    pub fn rough_config(&self) -> Config {
        load::rough_config(&self.0.root)
    }

    pub fn get(&self, path: &FieldPath) -> Option<Fragment<'_>> {
        self.node(path).map(Fragment)
    }

    /// A value as it is written, with the comments inside it.
    pub fn source(&self, path: &FieldPath) -> Option<&str> {
        Some(&self.0.text[self.node(path)?.span.clone()])
    }

    /// The rows of a map, valid or not.
    pub fn rows(&self, map: &FieldPath) -> Vec<&str> {
        self.node(map).map_or(&[][..], Node::elements).iter().filter_map(Node::name).collect()
    }

    /// Whether a comment follows a value on its line.
    pub fn has_comment(&self, path: &FieldPath) -> bool {
        let comment = self.holder(path).and_then(|(brackets, at)| brackets.comment(at));
        comment.is_some_and(|span| !self.0.text[span].trim().is_empty())
    }

    /// With `value`, which is RON, at `path`. Whatever should hold it is made if it is missing.
    pub fn with(&self, path: &FieldPath, value: &str) -> Result<Self, Report> {
        match (self.node(path), path.split()) {
            (Some(node), _) => self.replacing(&node.span, value),
            (None, Some((holder, link))) => self.adding(&holder, link, value),
            (None, None) => unreachable!("the whole file is always there"),
        }
    }

    /// With one more element in a list, at `index` or else at its end.
    pub fn inserting(&self, list: &FieldPath, index: usize, value: &str) -> Result<Self, Report> {
        self.adding(list, &Link::Index(index), value)
    }

    /// Without the value at `path`, if there is one, and the comment on its line.
    pub fn without(&self, path: &FieldPath) -> Result<Self, Report> {
        match self.holder(path) {
            Some((brackets, position)) => self.rewritten(&brackets.without(position)),
            None => Ok(self.clone()),
        }
    }

    /// With the element at `index` of a list and the next, if there is one, in each other's places.
    pub fn swapping(&self, list: &FieldPath, index: usize) -> Result<Self, Report> {
        match self.holder(&list.index(index + 1)) {
            Some((brackets, _)) => self.rewritten(&brackets.swapped(index)),
            None => Ok(self.clone()),
        }
    }

    /// With these rows as a map. If it has as many already, each is replaced where it stands, so
    /// that comments stay.
    pub fn with_rows(&self, map: &FieldPath, rows: &[String]) -> Result<Self, Report> {
        let old = self.node(map).map_or(&[][..], Node::elements);
        if old.len() != rows.len() {
            let emptied = self.with(map, "[]")?;
            let span = &emptied.node(map).expect("it has just been written").span;
            let rows = Vec::from_iter(rows.iter().map(|row| quoted(row)));
            return emptied.replacing(span, &long_list(emptied.text(), span.start, &rows));
        }
        let (mut text, mut copied) = (String::new(), 0);
        for (node, row) in old.iter().zip(rows).filter(|(node, row)| node.name() != Some(row)) {
            text += &self.0.text[copied..node.span.start];
            text += &quoted(row);
            copied = node.span.end;
        }
        self.rewritten(&(text + &self.0.text[copied..]))
    }

    fn node(&self, path: &FieldPath) -> Option<&Node> {
        path.follow(&self.0.root)
    }

    /// The brackets that a value stands in, and which of their items it is.
    fn holder(&self, path: &FieldPath) -> Option<(Brackets<'_>, usize)> {
        let (holder, link) = path.split()?;
        let node = self.node(&holder)?;
        let position = holder.position_of(link, node)?;
        Some((Brackets::at(&self.0.text, &node.span), position))
    }

    fn adding(&self, holder: &FieldPath, link: &Link, value: &str) -> Result<Self, Report> {
        let (empty, is_list) = match link {
            Link::Field(_) => ("()", false),
            Link::Key(_) => ("{}", false),
            Link::Index(_) => ("[]", true),
        };
        let is_top = holder.links().is_empty();
        let fits = |node: &&Node| match &node.value {
            Value::List(_) => is_list,
            // `()` passes for an empty list or an empty legend, which need other brackets.
            Value::Fields(entries) => {
                let opens_right = self.0.text[node.span.clone()].starts_with(&empty[..1]);
                is_top || (!is_list && (opens_right || !entries.is_empty()))
            }
            _ => false,
        };
        let Some(node) = self.node(holder).filter(fits) else {
            return self.with(holder, empty)?.adding(holder, link, value);
        };
        let brackets = Brackets::at(&self.0.text, &node.span);
        let is_last = |key: &str| LAST_FIELDS.iter().any(|last| alike(last, key));
        let (position, item) = match link {
            Link::Index(index) => (node.elements().len().min(*index), value.to_owned()),
            Link::Field(key) | Link::Key(key) => {
                let first_long = node.entries().iter().position(|entry| is_last(&entry.key));
                let position = first_long.filter(|_| !is_last(key));
                let key = if brackets.are_braces() { quoted(key) } else { key.clone() };
                (position.unwrap_or(node.entries().len()), format!("{key}: {value}"))
            }
        };
        let is_long = is_top || (value.starts_with('(') && !matches!(link, Link::Field(_)));
        self.rewritten(&brackets.with(position, &item, is_long))
    }

    fn replacing(&self, span: &Span, value: &str) -> Result<Self, Report> {
        self.rewritten(&[&self.0.text[..span.start], value, &self.0.text[span.end..]].concat())
    }

    /// Another text of the same file.
    pub fn rewritten(&self, text: &str) -> Result<Self, Report> {
        Self::new(&self.0.file, text)
    }
}
