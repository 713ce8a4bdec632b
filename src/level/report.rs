//! Mistakes and warnings, each shown at its place in the file.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::printable;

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
    /// More than this from one file would be noise.
    pub(super) const MOST: usize = 100;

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

/// Everything found in one file. Its `Display` shows each with its line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    file: String,
    source: Arc<str>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(super) fn new(file: &str, source: Arc<str>, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
        for diagnostic in &mut diagnostics {
            diagnostic.place = diagnostic.span.as_ref().map(|span| {
                let before = &source[..span.start];
                let column = before.chars().rev().take_while(|&ch| ch != '\n').count();
                (before.matches('\n').count() + 1, column + 1)
            });
        }
        Self { file: printable(file), source, diagnostics }
    }

    /// A report with one error about a file as a whole.
    pub(crate) fn whole(file: &str, message: impl Into<String>) -> Self {
        Self::new(file, Arc::default(), vec![Diagnostic::error(None, message, None)])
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

    fn render(&self, diagnostic: &Diagnostic) -> String {
        let level = if diagnostic.warning { Level::WARNING } else { Level::ERROR };
        let group = match diagnostic.span.clone().zip(diagnostic.place) {
            Some((span, (line, _))) => {
                let start = self.source[..span.start].rfind('\n').map_or(0, |at| at + 1);
                let text = self.source[start..].lines().next().unwrap_or_default();
                let mark = AnnotationKind::Primary
                    .span(span.start - start..(span.end - start).min(text.len()));
                // The renderer replaces the C0 controls but passes the C1 ones, which are two bytes.
                let text = text.replace(|ch| ('\u{80}'..='\u{9f}').contains(&ch), "¿");
                let snippet = Snippet::source(text).line_start(line).path(&self.file).fold(false);
                level.primary_title(&diagnostic.message).element(snippet.annotation(mark))
            }
            None => Group::with_title(
                level.primary_title(format!("{}: {}", self.file, diagnostic.message)),
            ),
        };
        Renderer::plain()
            .render(&[group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rendered: Vec<String> =
            self.diagnostics.iter().map(|diagnostic| self.render(diagnostic)).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

impl std::error::Error for Report {}
