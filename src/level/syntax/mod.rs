//! What people type that `ron` refuses: forgiven where it has one meaning, else explained.
//!
//! `ron` alone decides what is valid. This runs only on a text that it has refused.

mod numbers;
mod slips;
pub(super) mod tokens;

pub(super) use self::numbers::number_advice;
use self::tokens::{Kind, tokens};
use super::{
    Diagnostic,
    tree::{Span, SyntaxError},
};

/// A mistake in the user's terms.
struct Slip {
    span: Span,
    cause: String,
    mend: String,
}

/// `text` with plain spaces for odd ones, and `_` for `-` in bare names. Every offset stays.
pub(super) fn forgive(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for token in tokens(text) {
        let written = match token.kind {
            Kind::OddSpace => " ".repeat(token.text.len()),
            Kind::Bare if token.is_word() => token.text.replace('-', "_"),
            _ => continue,
        };
        plain += &text[plain.len()..token.start];
        plain += &written;
    }
    let rest = &text[plain.len()..];
    plain + rest
}

/// The cause of `error` and its mend, at the place that needs the change.
pub(super) fn explain(text: &str, error: SyntaxError) -> Diagnostic {
    let slip = slips::first(text, error.offset).unwrap_or_else(|| {
        let last = text.trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
        let at = error.offset.min(last);
        let mend = "look here, and just before, for a missing comma, quote or bracket";
        Slip { span: at..text.ceil_char_boundary(at + 1), cause: error.message, mend: mend.into() }
    });
    Diagnostic::error(slip.span, format!("this is not valid RON: {}", slip.cause), Some(slip.mend))
}
