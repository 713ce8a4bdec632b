//! A parsed file, and the way from a field's name to its place in it.

use std::{path::Path, sync::Arc};

use serde::de::DeserializeOwned;

use super::{
    Diagnostic, Report,
    de::Notes,
    load, text,
    tree::{Node, Span, Value, fold},
};
use crate::sim::config::{Checker, Problem};

#[derive(Debug)]
pub(crate) struct Document {
    pub file: String,
    pub text: Arc<str>,
    pub(super) root: Node,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Report> {
        let file = path.to_string_lossy();
        let text =
            text::read(path, text::MAX_BYTES).map_err(|cause| Report::whole(&file, cause))?;
        Self::parse(&file, &text)
    }

    pub fn parse(file: &str, text: &str) -> Result<Self, Report> {
        if text.trim().is_empty() {
            return Err(Report::whole(file, "the file is empty"));
        }
        // `ron` refuses a comment that the end of the file cuts short.
        let text: Arc<str> =
            if text.ends_with('\n') { text.into() } else { format!("{text}\n").into() };
        match Node::parse(&text) {
            Ok(root) => Ok(Self { file: file.into(), text, root }),
            Err(error) => {
                let last = text.trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
                let at = error.offset.min(last);
                let help = match text[at..].chars().next() {
                    Some('“' | '”' | '‘' | '’' | '\'') => {
                        "put text in straight double quotes: \"...\""
                    }
                    Some('=') => "a field is written name: value",
                    _ => "look just before this for a missing comma, quote or bracket",
                };
                let span = at..text.ceil_char_boundary(at + 1);
                let message = format!("this is not valid RON: {}", error.message);
                Err(Report::new(
                    file,
                    text,
                    vec![Diagnostic::error(span, message, Some(help.into()))],
                ))
            }
        }
    }

    pub fn has(&self, field: &str) -> bool {
        self.root.get(field).is_some()
    }

    /// The whole file as a `T` that passes `check`, or every mistake in it.
    pub fn decode<T: DeserializeOwned>(
        &self,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Result<T, Report> {
        load::check_shell(self)?;
        let (notes, mut checker) = (Notes::default(), Checker::default());
        let value = notes.read(&self.root).inspect(|value| check(value, &mut checker));
        let problems = checker.finish(()).err().into_iter().flat_map(|error| error.problems);
        problems.for_each(|problem| notes.push(self.locate(&problem)));
        let errors = notes.take();
        value.filter(|_| errors.is_empty()).ok_or_else(|| self.report(errors))
    }

    pub(super) fn report(&self, diagnostics: Vec<Diagnostic>) -> Report {
        Report::new(&self.file, self.text.clone(), diagnostics)
    }

    /// A config's problem at the place of its field, or of as much of its path as the file has.
    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        let (mut node, mut span) = (&self.root, self.root.span.clone());
        for part in problem.field.split(['.', '[']) {
            let by_index = || node.elements().get(part.strip_suffix(']')?.parse::<usize>().ok()?);
            let has_id =
                |kind: &&Node| kind.get("id").and_then(Node::name).map(fold) == Some(fold(part));
            let by_id = || node.elements().iter().rfind(has_id);
            let Some(next) = node.get(part).or_else(by_index).or_else(by_id) else { break };
            // A kind that does not exist is the key's fault, and a whole list is too long to mark.
            let blames_key = matches!(next.value, Value::List(_) | Value::Fields(_))
                || (matches!(next.value, Value::Number(_)) && problem.help.is_some());
            span = node
                .entry(part)
                .filter(|_| blames_key)
                .map_or(&next.span, |entry| &entry.key_span)
                .clone();
            node = next;
        }
        let span = problem.column.and_then(|column| self.character(node, column)).unwrap_or(span);
        Diagnostic::error(
            span,
            format!("{}: {}", problem.field, problem.message),
            problem.help.clone(),
        )
    }

    /// The span of one character of a string, if it was written without escapes.
    fn character(&self, node: &Node, column: usize) -> Option<Span> {
        let Value::Text(text) = &node.value else { return None };
        let start = node.span.start + self.text[node.span.clone()].find(text.as_str())?;
        let (offset, ch) = text.char_indices().nth(column)?;
        Some(start + offset..start + offset + ch.len_utf8())
    }
}
