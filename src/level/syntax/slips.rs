//! Follows the brackets of a refused text, to find the slip that led to the refusal.
//!
//! That is often well before the parser's complaint: an unclosed quote swallows the next line,
//! and an unclosed bracket the rest of the file.

use super::{
    Slip, number_advice,
    tokens::{Kind, OTHER_QUOTES, Token, plain_twin, tokens},
};
use crate::{level::tree::fold, sim::config::Legend};

const STRAIGHT_QUOTES: &str = "put text in straight double quotes, not curly ones: \"...\"";
const FIELD: &str = "a field is written name: value";

/// The first slip in `text`, if there is a known one no later than `refused_at`.
pub(super) fn first(text: &str, refused_at: usize) -> Option<Slip> {
    let tokens = tokens(text);
    let mut walk = Walk { text, tokens: &tokens, at: 0, groups: Vec::new(), suspect: None };
    for token in &tokens {
        if token.start > refused_at {
            return None;
        } else if let Err(slip) = walk.step(token) {
            return Some(slip);
        }
        walk.at += 1;
    }
    match walk.groups.last() {
        Some(group) => Some(unclosed(walk.suspect.unwrap_or(group.bracket))),
        None => tokens.is_empty().then(|| Slip {
            span: 0..0,
            cause: "the file holds only comments".into(),
            mend: "write its fields in round brackets: (name: value)".into(),
        }),
    }
}

struct Walk<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    at: usize,
    /// The brackets that are open, outermost first.
    groups: Vec<Group<'a>>,
    /// The first bracket that was closed by one indented for an outer bracket.
    suspect: Option<&'a Token<'a>>,
}

struct Group<'a> {
    bracket: &'a Token<'a>,
    /// Whether it is the value of `map`.
    holds_rows: bool,
    /// Whether its values have names, once it has a first.
    named: Option<bool>,
}

type Checked = Result<(), Slip>;

fn slip(token: &Token, cause: impl Into<String>, mend: impl Into<String>) -> Checked {
    Err(Slip { span: token.span(), cause: cause.into(), mend: mend.into() })
}

fn closer(bracket: &Token) -> &'static str {
    match bracket.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

fn unclosed(bracket: &Token) -> Slip {
    Slip {
        span: bracket.span(),
        cause: format!("this `{}` is never closed", bracket.text),
        mend: format!("add `{}` after its last value", closer(bracket)),
    }
}

impl<'a> Walk<'a> {
    /// The token so many places on from this one.
    fn near(&self, places: isize) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at.checked_add_signed(places)?)
    }

    fn is(&self, places: isize, kind: Kind) -> bool {
        self.near(places).is_some_and(|token| token.kind == kind)
    }

    /// Whether this token is the value of the field `map`.
    fn is_map(&self) -> bool {
        self.is(-1, Kind::Colon)
            && self.near(-2).is_some_and(|name| fold(name.text.trim_matches('"')) == "map")
    }

    fn step(&mut self, token: &'a Token<'a>) -> Checked {
        self.spelling(token)?;
        let before = self.near(-1);
        // `Arena(`, `Some(`: a name may stand before round brackets.
        let is_titled = token.text == "(" && before.is_some_and(Token::is_word);
        match before {
            None => self.opening(token)?,
            Some(_) if is_titled => {}
            Some(before) if self.groups.is_empty() => self.after_the_end(before, token)?,
            Some(before) => match before.kind {
                Kind::Open | Kind::Comma => self.element(token)?,
                Kind::Colon => self.value(token)?,
                _ => self.after_value(before, token)?,
            },
        }
        match token.kind {
            Kind::Open => {
                self.groups.push(Group { bracket: token, holds_rows: self.is_map(), named: None })
            }
            Kind::Close => self.close(token)?,
            _ => {}
        }
        Ok(())
    }

    /// What is wrong wherever it stands.
    fn spelling(&self, token: &Token) -> Checked {
        match token.kind {
            Kind::UnclosedComment => slip(token, "this comment is never closed", "end it with */"),
            Kind::Text | Kind::UnclosedText => self.quoted(token),
            Kind::Stray => self.stray(token),
            Kind::Bare if !token.is_word() && !token.is_number() => self.bare(token),
            _ => Ok(()),
        }
    }

    fn quoted(&self, token: &Token) -> Checked {
        let next = self.near(1).filter(|next| next.begins_value() || next.kind == Kind::Stray);
        let touched = next.is_some_and(|next| token.touches(next) && next.kind != Kind::Stray);
        let inside = token.text.strip_suffix('"').unwrap_or(token.text).trim_end();
        // Such a quote was meant to open the next text, not to close this one.
        let follows_punctuation = inside.ends_with([',', ':', '(', '[', '{']);
        let ran_on = match token.text.contains('\n') {
            true => touched || (next.is_some() && follows_punctuation),
            false => touched && follows_punctuation,
        };
        if token.kind == Kind::UnclosedText || ran_on {
            let line = token.text.lines().next().unwrap_or_default();
            let last = line.trim_end_matches([',', ')', ']', '}', ' ']).chars().next_back();
            let curly = last.filter(|&ch| OTHER_QUOTES.contains(ch));
            return match curly.or(line.chars().find(|ch| "“”".contains(*ch))) {
                Some(quote) => slip(token, format!("`{quote}` does not end text"), STRAIGHT_QUOTES),
                None => slip(token, "this text has no closing quote", "end it with \""),
            };
        } else if touched && self.near(2).is_some_and(|after| after.kind != Kind::Colon) {
            return slip(token, "a quote inside this text ends it", "write such a quote as \\\"");
        } else if token.text.contains('\\') && ron::from_str::<String>(token.text).is_err() {
            return slip(token, "a backslash in text begins an escape", "write it twice: \\\\");
        }
        Ok(())
    }

    fn stray(&self, token: &Token) -> Checked {
        let (mark, begins_line) = (token.text, self.near(-1).is_none_or(|t| t.line < token.line));
        match mark {
            "=" | "＝" => slip(token, "`=` does not set a field", FIELD),
            ";" if begins_line => slip(token, "`;` does not begin a comment", "begin it with //"),
            ";" | "；" if self.groups.is_empty() => slip(token, "RON has no `;`", "remove it"),
            ";" | "；" => slip(token, "`;` does not part values", "write a comma"),
            "`" if self.text[token.start..].starts_with("```") => {
                slip(token, "``` belongs to the page that this was copied from", "remove the line")
            }
            _ if let Some(plain) = mark.chars().find_map(plain_twin) => slip(
                token,
                format!("`{mark}` is a full-width character"),
                format!("type `{plain}`"),
            ),
            _ => slip(token, format!("`{mark}` does not begin text"), STRAIGHT_QUOTES),
        }
    }

    /// A run of characters that is neither a name nor a number.
    fn bare(&self, token: &Token) -> Checked {
        let row = self.text[token.start..].split(['\n', ',', ']', ')', '"']).next().unwrap_or("");
        let in_map = self.is_map() || self.groups.last().is_some_and(|group| group.holds_rows);
        let comment = ["#", "--", "%", "<!--", "\\\\", "/"]
            .into_iter()
            .find(|mark| token.text.starts_with(mark) && !self.is(-1, Kind::Colon));
        let is_row = row.trim_end().chars().all(|ch| Legend::default().meaning(ch).is_some());
        let is_numeric = |ch: char| ch.is_numeric() || "+-.−–".contains(ch);
        if token.text.contains(char::is_control) {
            slip(token, "this is a control code, as in text copied from a terminal", "remove it")
        } else if in_map && (is_row || comment.is_none()) {
            slip(token, "this row is not in quotes", "write each row like \"#1..2#\", in [ and ]")
        } else if let Some(mark) = comment {
            slip(token, format!("`{mark}` does not begin a comment"), "begin it with //")
        } else if token.text == "-" {
            slip(token, "`-` does not begin a list's value", "a list is written [a, b]")
        } else if token.text.starts_with(is_numeric) && self.near(-1).is_some() {
            let (cause, mend) = number_advice(token.text);
            slip(token, cause, mend)
        } else if self.is(1, Kind::Colon) && token.text.contains('.') {
            slip(token, "a field's name has no dots", "nest the fields: rules: (speed: 4)")
        } else if self.groups.is_empty() {
            slip(token, "this is outside the file's brackets", "begin a comment with //")
        } else {
            slip(token, "this text is not in quotes", STRAIGHT_QUOTES)
        }
    }

    fn opening(&self, token: &Token) -> Checked {
        let is_field = self.near(1).is_some_and(|next| [":", "="].contains(&next.text));
        let is_title = token.is_word() && self.near(1).is_some_and(|next| next.text == "(");
        if is_field {
            let mend = "put round brackets round the whole file: ( first and ) last";
            slip(token, "the file's fields are not in brackets", mend)
        } else if token.kind != Kind::Open && !is_title {
            slip(token, "this is outside the file's brackets", "begin a comment with //")
        } else {
            Ok(())
        }
    }

    fn after_the_end(&self, end: &Token, token: &Token) -> Checked {
        let is_last = self.near(1).is_none();
        match token.kind {
            Kind::Close => {
                slip(token, format!("this `{}` closes nothing", token.text), "remove it")
            }
            Kind::Comma if is_last => slip(token, "no comma follows the last bracket", "remove it"),
            _ => slip(
                end,
                format!("this `{}` ends the file, but line {} has more", end.text, token.line),
                "remove it if it is one too many, or move what follows inside it",
            ),
        }
    }

    /// The first token after an opening bracket or a comma.
    fn element(&mut self, token: &Token) -> Checked {
        match token.kind {
            Kind::Comma => return slip(token, "this comma follows no value", "remove it"),
            Kind::Colon => return slip(token, "this colon follows no name", FIELD),
            Kind::Close => return Ok(()),
            _ => {}
        }
        let (has_name, next) = (self.is(1, Kind::Colon), self.near(1));
        let is_followed = next.is_some_and(|next| next.begins_value() && next.line == token.line);
        let is_two_words = is_followed && self.is(1, Kind::Bare) && self.is(2, Kind::Colon);
        let in_list = self.groups.iter().nth_back(1).is_some_and(|outer| outer.bracket.text == "[");
        let group = self.groups.last_mut().expect("an element is inside brackets");
        let (bracket, is_first) = (group.bracket, group.named.is_none());
        let named = *group.named.get_or_insert(has_name || bracket.text == "{");
        let may_be_name = bracket.text != "[" && (token.is_word() || named);
        let is_titled = !named && next.is_some_and(|next| next.text == "(");
        match (bracket.text, has_name) {
            ("[", true) if is_first => slip(
                bracket,
                "square brackets hold a list, whose values have no names",
                "write fields as (name: value), and counts as {\"name\": 1}",
            ),
            (_, true) if !named => Err(unclosed(bracket)),
            ("(", true) if token.kind == Kind::Text => slip(
                token,
                "a name in round brackets takes no quotes",
                "remove them, or use curly brackets: {\"name\": 1}",
            ),
            (_, true) => Ok(()),
            // The stray mark is the better complaint.
            _ if next.is_some_and(|next| next.kind == Kind::Stray) => Ok(()),
            _ if named && in_list && token.text == "(" => Err(unclosed(bracket)),
            _ if may_be_name && token.is_word() && is_two_words => {
                slip(token, "a name has no spaces", "join its words with _")
            }
            _ if may_be_name && is_followed && token.kind != Kind::Open && !is_titled => {
                let mend = format!("{FIELD}, and a comment begins with //");
                slip(token, format!("`{}` has no colon after it", token.text), mend)
            }
            _ if named => slip(
                token,
                "this has no name, or no value",
                format!("{FIELD}; a list goes in square brackets, and a comment after //"),
            ),
            _ => Ok(()),
        }
    }

    /// The first token after a colon.
    fn value(&self, token: &Token) -> Checked {
        let name = self.near(-2).expect("a colon follows a name");
        let is_name = self.is(1, Kind::Colon) && !token.is_number();
        if is_name && (token.line == name.line || token.indent > name.indent) {
            let mend = format!("write {}: ({}: ...)", name.text, token.text);
            return slip(token, format!("the fields of `{}` are not in brackets", name.text), mend);
        } else if is_name || !token.begins_value() {
            return slip(name, format!("`{}` has no value", name.text), "give one, or remove it");
        }
        // `1:30`, `0,6` and `90 seconds` are several tokens each.
        let (Some(next), true) = (self.near(1), token.is_number()) else { return Ok(()) };
        let digits = self.near(2).filter(|tail| {
            next.touches(tail) && tail.text.starts_with(|ch: char| ch.is_ascii_digit())
        });
        let last = match next.kind {
            Kind::Colon | Kind::Comma => digits,
            Kind::Bare if next.text.starts_with(['#', '-']) || self.is(2, Kind::Colon) => None,
            Kind::Bare => Some(next).filter(|next| next.line == token.line),
            _ => None,
        };
        last.map_or(Ok(()), |last| {
            let span = token.start..last.span().end;
            let (cause, mend) = number_advice(&self.text[span.clone()]);
            Err(Slip { span, cause: cause.into(), mend })
        })
    }

    fn after_value(&self, before: &Token, token: &Token) -> Checked {
        let is_sentence = before.is_word()
            && self.is(-2, Kind::Colon)
            && token.line == before.line
            && !self.is(1, Kind::Colon);
        match token.begins_value() {
            true if is_sentence => slip(before, "this text is not in quotes", STRAIGHT_QUOTES),
            true => slip(before, "a comma is missing after this", "put one between values"),
            false => Ok(()),
        }
    }

    fn close(&mut self, token: &Token) -> Checked {
        let Some(Group { bracket, .. }) = self.groups.pop() else { return Ok(()) };
        if token.indent < bracket.indent && self.near(-1).is_some_and(|t| t.line < token.line) {
            self.suspect.get_or_insert(bracket);
        }
        match self.suspect {
            _ if token.text == closer(bracket) => Ok(()),
            Some(suspect) => Err(unclosed(suspect)),
            None => slip(
                token,
                format!(
                    "`{}` does not close the `{}` on line {}",
                    token.text, bracket.text, bracket.line
                ),
                format!("close that with `{}` first, or remove this", closer(bracket)),
            ),
        }
    }
}
