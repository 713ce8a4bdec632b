//! Any text at all as tokens, with no judgement of their order.

use crate::level::tree::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::level) enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    /// With its quotes.
    Text,
    /// A run of anything else: `slow`, `0.5`, `3s`, `#..#`.
    Bare,
    /// Punctuation that RON does not have.
    Stray,
    /// A non-breaking, full-width or invisible space.
    OddSpace,
    UnclosedText,
    UnclosedComment,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::level) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    /// From 1.
    pub line: usize,
    /// How far in its line's first token is.
    pub indent: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// Whether `next` follows with no space between.
    pub fn touches(&self, next: &Token) -> bool {
        self.span().end == next.start
    }

    pub fn begins_value(&self) -> bool {
        matches!(self.kind, Kind::Open | Kind::Text | Kind::UnclosedText | Kind::Bare)
    }

    pub fn is_word(&self) -> bool {
        let word = self.text.strip_prefix("r#").unwrap_or(self.text);
        word.starts_with(|ch: char| ch.is_alphabetic() || ch == '_')
            && word.chars().all(|ch| ch.is_alphanumeric() || "_-".contains(ch))
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Bare && matches!(ron::from_str(self.text), Ok(ron::Value::Number(_)))
    }
}

pub(super) const OTHER_QUOTES: &str = "'`´“”„‘’‚«»「」＂＇";

/// What East Asian keyboards type for the punctuation of RON.
pub(super) fn plain_twin(wide: char) -> Option<char> {
    let mut twins = "（）［］【】｛｝，、：".chars().zip("()[][]{},,:".chars());
    twins.find(|&(twin, _)| twin == wide).map(|(_, plain)| plain)
}

/// The tokens of `text`, without its comments and attributes.
pub(in crate::level) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut found: Vec<Token> = Vec::new();
    let (mut start, mut line, mut line_start) = (0, 1, 0);
    while start < text.len() {
        let (kind, length) = next_piece(&text[start..]);
        let piece = &text[start..start + length];
        if let Some(kind) = kind {
            let same_line = found.last().filter(|last| last.line == line);
            let indent = same_line.map_or(start - line_start, |last| last.indent);
            found.push(Token { kind, text: piece, start, line, indent });
        }
        for (at, _) in piece.match_indices('\n') {
            (line, line_start) = (line + 1, start + at + 1);
        }
        start += length;
    }
    found
}

/// The kind and length of what `rest` begins with. Space and comments have no kind.
fn next_piece(rest: &str) -> (Option<Kind>, usize) {
    let through = |end: char| rest.find(end).map_or(rest.len(), |at| at + 1);
    let or_unclosed = |kind, length: Option<usize>, unclosed| {
        length.map_or((Some(unclosed), rest.len()), |length| (kind, length))
    };
    let first = rest.chars().next().expect("there is text left");
    match rest.as_bytes() {
        [b'/', b'/', ..] => (None, through('\n')),
        [b'/', b'*', ..] => or_unclosed(None, comment_length(rest), Kind::UnclosedComment),
        [b'#', b'!', b'[', ..] => (None, through(']')),
        [b'\'', _, b'\'', ..] => (Some(Kind::Text), 3),
        [b'"', ..] => or_unclosed(Some(Kind::Text), text_length(rest), Kind::UnclosedText),
        [b'r', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
            or_unclosed(Some(Kind::Text), raw_text_length(rest), Kind::UnclosedText)
        }
        _ if first.is_ascii_whitespace() => (None, 1),
        _ if let Some(kind) = punctuation(first) => (Some(kind), first.len_utf8()),
        _ => {
            let ends = |&(at, ch): &(usize, char)| {
                let comment = rest[at..].starts_with("//") || rest[at..].starts_with("/*");
                comment || ch == '"' || punctuation(ch).is_some()
            };
            (Some(Kind::Bare), rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at))
        }
    }
}

fn punctuation(ch: char) -> Option<Kind> {
    match ch {
        '(' | '[' | '{' => Some(Kind::Open),
        ')' | ']' | '}' => Some(Kind::Close),
        ',' => Some(Kind::Comma),
        ':' => Some(Kind::Colon),
        '=' | ';' | '＝' | '；' => Some(Kind::Stray),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Some(Kind::OddSpace),
        _ if ch.is_whitespace() => Some(Kind::OddSpace),
        _ if ch.is_ascii_alphanumeric() => None,
        _ => (OTHER_QUOTES.contains(ch) || plain_twin(ch).is_some()).then_some(Kind::Stray),
    }
}

fn text_length(rest: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    rest.bytes().skip(1).position(closes).map(|at| at + 2)
}

/// `r#"..."#`
fn raw_text_length(rest: &str) -> Option<usize> {
    let (hashes, body) = rest[1..].split_once('"')?;
    let (_, after) = body.split_once(&format!("\"{hashes}"))?;
    Some(rest.len() - after.len())
}

/// Comments may hold comments.
fn comment_length(rest: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}
