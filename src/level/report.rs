//! Mistakes and warnings, each shown at its place in the file.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::printable;

/// More than this from one file would be noise.
const MOST_SHOWN: usize = 50;

/// Characters of its line kept on each side of a mistake: more than a terminal shows.
const CONTEXT: usize = 200;

/// One mistake or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the file loads in spite of it.
    pub warning: bool,
    /// What is wrong.
    pub message: String,
    /// What might fix it.
    pub help: Option<String>,
    /// Its line and column, from 1, unless it is about the file as a whole.
    pub place: Option<(usize, usize)>,
    pub(super) span: Option<Range<usize>>,
    /// Whether a stand-in replaced the value, so that later complaints about it mean nothing.
    pub(super) stand_in: bool,
}

impl Diagnostic {
    pub(super) fn error(
        span: impl Into<Option<Range<usize>>>,
        message: impl Into<String>,
        help: Option<String>,
    ) -> Self {
        let clean = |text: &str| printable(&text.chars().take(400).collect::<String>());
        let (message, help) = (clean(&message.into()), help.as_deref().map(clean));
        Self { warning: false, message, help, place: None, span: span.into(), stand_in: false }
    }
}

/// Everything found in one file. Its `Display` shows the first 50 with their lines, and counts
/// the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    file: String,
    source: Arc<str>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(super) fn new(file: &str, source: Arc<str>, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
        // They are in order, so one pass over the text places them all.
        let (mut passed, mut line, mut column) = (0, 1, 1);
        for diagnostic in &mut diagnostics {
            let Some(span) = &diagnostic.span else { continue };
            for ch in source[passed..span.start].chars() {
                (line, column) = if ch == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            (passed, diagnostic.place) = (span.start, Some((line, column)));
        }
        Self { file: printable(file), source, diagnostics }
    }

    /// A report with one error about a file as a whole.
    pub(crate) fn whole(file: &str, message: impl Into<String>) -> Self {
        Self::new(file, Arc::default(), vec![Diagnostic::error(None, message, None)])
    }

    /// The file's name, as messages show it.
    #[cfg(feature = "gui")]
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    pub(super) fn into_warnings(mut self) -> Self {
        self.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.warning = true);
        self
    }

    /// What was found, in the order of the file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// One line for each diagnostic, without the source: `LINE:COLUMN: message (help)`.
    pub fn brief(&self) -> impl Iterator<Item = String> {
        self.diagnostics.iter().map(|diagnostic| {
            let place = diagnostic.place.map(|(line, column)| format!("{line}:{column}: "));
            let help = diagnostic.help.as_ref().map(|help| format!(" ({help})"));
            format!(
                "{}{}{}",
                place.unwrap_or_default(),
                diagnostic.message,
                help.unwrap_or_default()
            )
        })
    }

    /// The line that holds `offset`, or as much of a long one as is worth rendering.
    fn around(&self, offset: usize) -> Range<usize> {
        let reach = |chars: &mut dyn Iterator<Item = char>| -> usize {
            chars.take(CONTEXT).take_while(|&ch| ch != '\n').map(char::len_utf8).sum()
        };
        let (before, after) = self.source.split_at(offset);
        offset - reach(&mut before.chars().rev())..offset + reach(&mut after.chars())
    }

    fn render(&self, diagnostic: &Diagnostic) -> String {
        let level = if diagnostic.warning { Level::WARNING } else { Level::ERROR };
        let group = match diagnostic.span.clone().zip(diagnostic.place) {
            Some((span, (line, _))) => {
                let shown = self.around(span.start);
                let mark = AnnotationKind::Primary
                    .span(span.start - shown.start..span.end.min(shown.end) - shown.start);
                // The renderer replaces the C0 controls but passes the C1 ones, which are two bytes.
                let is_c1 = |ch| ('\u{80}'..='\u{9f}').contains(&ch);
                let snippet = Snippet::source(self.source[shown].replace(is_c1, "¿"));
                let snippet = snippet.line_start(line).path(&self.file).fold(false);
                level.primary_title(&diagnostic.message).element(snippet.annotation(mark))
            }
            None => Group::with_title(
                level.primary_title(format!("{}: {}", self.file, diagnostic.message)),
            ),
        };
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
        let rendered = Renderer::plain().render(&[group.elements(help)]);
        // The renderer counts the column from where a long line was cut.
        let Some((line, column)) = diagnostic.place else { return rendered };
        let heading = |column| format!(":{line}:{column}\n");
        rendered.replacen(&heading(column.min(CONTEXT + 1)), &heading(column), 1)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = self.diagnostics.iter().take(MOST_SHOWN);
        let rendered: Vec<String> = shown.map(|diagnostic| self.render(diagnostic)).collect();
        f.write_str(&rendered.join("\n\n"))?;
        let (file, count) = (&self.file, self.diagnostics.len());
        if count > MOST_SHOWN {
            write!(f, "\n\nnote: {file} has {count} problems; these are the first {MOST_SHOWN}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Report {}
