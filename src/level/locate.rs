//! The way from a field's name, like `stages[2].monsters.ballom`, to its place in the file.

use std::collections::HashMap;

use super::{
    Diagnostic,
    document::Document,
    tree::{Node, Span, Value, fold},
};
use crate::sim::config::Problem;

/// A value, and the span of its key if it has one.
type Child<'a> = (&'a Node, Option<&'a Span>);

/// Indexes each group that it passes, so that many problems in one large group cost little each.
pub(super) struct Locator<'a> {
    document: &'a Document,
    /// By a group's span: its fields by key, or its kinds by id.
    indexes: HashMap<Span, HashMap<String, Child<'a>>>,
}

impl<'a> Locator<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, indexes: HashMap::new() }
    }

    /// What the file gives for `field`, if anything.
    pub fn value(&mut self, field: &str) -> Option<&'a Node> {
        let root = &self.document.root;
        parts(field).try_fold(root, |node, part| Some(self.child(node, part)?.0))
    }

    /// A config's problem at the place of its field, or of as much of its path as the file has.
    pub fn place(&mut self, problem: &Problem) -> Diagnostic {
        let mut node = &self.document.root;
        let mut span = &node.span;
        for part in parts(&problem.field) {
            let Some((next, key)) = self.child(node, part) else { break };
            // A kind that does not exist is the key's fault, and a whole list is too long to mark.
            let blames_key = matches!(next.value, Value::List(_) | Value::Fields(_))
                || (matches!(next.value, Value::Number(_)) && problem.help.is_some());
            (node, span) = (next, key.filter(|_| blames_key).unwrap_or(&next.span));
        }
        let character = problem.column.and_then(|column| self.character(node, column));
        Diagnostic::error(
            character.unwrap_or(span.clone()),
            format!("{}: {}", problem.field, problem.message),
            problem.help.clone(),
        )
    }

    fn child(&mut self, node: &'a Node, part: &str) -> Option<Child<'a>> {
        if let Some(key) = part.strip_prefix('"').and_then(|rest| rest.strip_suffix("\"]")) {
            let entry = node.entries().iter().find(|entry| entry.key == key)?;
            return Some((&entry.node, Some(&entry.key_span)));
        }
        let position = part.strip_suffix(']').and_then(|number| number.parse::<usize>().ok());
        if let Some(element) = position.and_then(|position| node.elements().get(position)) {
            return Some((element, None));
        }
        let index = self.indexes.entry(node.span.clone()).or_insert_with(|| {
            // Of a repeated key the first counts, and of a repeated id the last is at fault.
            let fields = node.entries().iter().rev();
            let fields =
                fields.map(|entry| (fold(&entry.key), (&entry.node, Some(&entry.key_span))));
            let kinds = node.elements().iter();
            let kinds = kinds.filter_map(|kind| Some((fold(kind.id()?), (kind, None))));
            fields.chain(kinds).collect()
        });
        index.get(&fold(part)).copied()
    }

    /// The span of one character of a string, if it was written without escapes.
    fn character(&self, node: &Node, column: usize) -> Option<Span> {
        let Value::Text(text) = &node.value else { return None };
        let start = node.span.start + self.document.text[node.span.clone()].find(text.as_str())?;
        let (offset, ch) = text.char_indices().nth(column)?;
        Some(start + offset..start + offset + ch.len_utf8())
    }
}

/// Splits a field's name at each `.` and `[`, but for those in a legend's key: `legend["["].item`.
fn parts(field: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(field);
    std::iter::from_fn(move || {
        let text = rest?;
        let key_end = if text.starts_with('"') { text.rfind("\"]").unwrap_or(0) } else { 0 };
        let end = text[key_end..].find(['.', '[']).map(|at| key_end + at);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}
