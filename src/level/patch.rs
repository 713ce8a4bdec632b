//! Changing one field of a file's text, leaving every other field and comment as it was.

use super::{
    Report,
    document::Document,
    tree::{Node, Value},
};

/// A level file's text, known to be RON with fields at the top.
pub(crate) struct Patch(Document);

impl Patch {
    pub fn new(file: &str, text: &str) -> Result<Self, Report> {
        let document = Document::parse(file, text)?;
        match document.root.value {
            Value::Fields(_) => Ok(Self(document)),
            _ => Err(Report::whole(file, "expected a set of fields, like (map: [...])")),
        }
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.root.get(field).is_some()
    }

    /// A field that is text or a bare name.
    pub fn name(&self, field: &str) -> Option<&str> {
        self.0.root.get(field)?.name()
    }

    /// The rows of `map`, valid or not.
    pub fn rows(&self) -> Vec<&str> {
        self.row_nodes().iter().filter_map(Node::name).collect()
    }

    /// The text with `field` set to a string.
    pub fn with_text(&self, field: &str, text: &str) -> Result<Self, Report> {
        self.with_field(field, &quoted(text))
    }

    /// The text with one more entry at the top of `legend`.
    pub fn with_legend_entry(&self, character: char, meaning: &str) -> Result<Self, Report> {
        let entry = legend_entry(character, meaning);
        let Some(legend) = self.0.root.get("legend") else {
            return self.with_field("legend", &format!("{{{entry}\n    }}"));
        };
        let mut text = self.text().to_owned();
        // After its opening brace.
        text.insert_str(text.ceil_char_boundary(legend.span.start + 1), &entry);
        Self::new(&self.0.file, &text)
    }

    /// The text without that entry, if it is still just as it was added.
    pub fn without_legend_entry(&self, character: char, meaning: &str) -> Result<Self, Report> {
        Self::new(&self.0.file, &self.text().replacen(&legend_entry(character, meaning), "", 1))
    }

    /// Whether `legend` has an entry for `character`.
    pub fn defines(&self, character: char) -> bool {
        let entries = self.0.root.get("legend").map_or(&[][..], Node::entries);
        entries.iter().any(|entry| entry.key.chars().eq([character]))
    }

    /// The text with these rows as `map`. Rows are replaced where they stand, so comments stay.
    pub fn with_rows(&self, rows: &[String]) -> Result<Self, Report> {
        let (old, source) = (self.row_nodes(), self.text());
        let Some(last) = old.last().filter(|_| !rows.is_empty()) else {
            let lines: String =
                rows.iter().map(|row| format!("        {},\n", quoted(row))).collect();
            return self.with_field("map", &format!("[\n{lines}    ]"));
        };
        let line_start = source[..last.span.start].rfind('\n').map_or(0, |at| at + 1);
        let indent = &source[line_start..last.span.start];
        let gap = if indent.trim().is_empty() { format!("\n{indent}") } else { " ".into() };
        let mut text = source.to_owned();
        for (index, node) in old.iter().enumerate().rev() {
            let Some(row) = rows.get(index) else {
                remove_element(&mut text, node.span.clone());
                continue;
            };
            let added = rows.iter().skip(old.len()).filter(|_| index + 1 == old.len());
            let written: Vec<String> =
                [row].into_iter().chain(added).map(|row| quoted(row)).collect();
            if written.len() > 1 || node.name() != Some(row) {
                text.replace_range(node.span.clone(), &written.join(&format!(",{gap}")));
            }
        }
        Self::new(&self.0.file, &text)
    }

    fn row_nodes(&self) -> &[Node] {
        self.0.root.get("map").map_or(&[], Node::elements)
    }

    fn with_field(&self, field: &str, value: &str) -> Result<Self, Report> {
        let (root, mut text) = (&self.0.root, self.text().to_owned());
        match (root.get(field), root.entries().first()) {
            (Some(node), _) => text.replace_range(node.span.clone(), value),
            (None, Some(first)) => {
                text.insert_str(first.key_span.start, &format!("{field}: {value},\n    "))
            }
            (None, None) => {
                text.insert_str(root.span.end - 1, &format!("\n    {field}: {value},\n"))
            }
        }
        Self::new(&self.0.file, &text)
    }
}

fn legend_entry(character: char, meaning: &str) -> String {
    format!("\n        {}: {meaning},", quoted(&character.to_string()))
}

fn quoted(text: &str) -> String {
    ron::to_string(text).expect("text serialises")
}

/// Removes a list element with its comma, and its line if nothing else is on it.
fn remove_element(text: &mut String, span: std::ops::Range<usize>) {
    let after = text[span.end..].trim_start();
    let end = after.strip_prefix(',').map_or(span.end, |rest| text.len() - rest.len());
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let alone = before.ends_with('\n') && text[end..].starts_with('\n');
    let range = if alone { before.len()..end + 1 } else { span.start..end };
    text.replace_range(range, "");
}
