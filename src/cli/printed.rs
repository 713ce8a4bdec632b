//! What a user's program printed, made fit to show. Its colours are kept where colours show and
//! dropped elsewhere. Every other control code is escaped.

use console::AnsiCodeIterator;

use crate::level::text::printable_lines;

const RESET: &str = "\x1b[0m";

pub(super) fn for_stdout(text: &str) -> Vec<String> {
    lines(text, console::colors_enabled())
}

pub(super) fn for_stderr(text: &str) -> Vec<String> {
    lines(text, console::colors_enabled_stderr())
}

fn lines(text: &str, in_colour: bool) -> Vec<String> {
    let mut has_colour = false;
    let mut show = |(piece, is_code): (&str, bool)| match is_code && is_colour(piece) {
        true if in_colour => {
            has_colour = true;
            piece.to_owned()
        }
        true => String::new(),
        false => printable_lines(piece).collect(),
    };
    let mut lines: Vec<String> =
        text.lines().map(|line| AnsiCodeIterator::new(line).map(&mut show).collect()).collect();
    // A colour that is left on must not reach the game's own lines.
    if let Some(last) = lines.last_mut().filter(|_| has_colour) {
        *last += RESET;
    }
    lines
}

fn is_colour(code: &str) -> bool {
    let numbers = code.strip_prefix("\x1b[").and_then(|rest| rest.strip_suffix('m'));
    numbers.is_some_and(|numbers| numbers.bytes().all(|byte| b"0123456789;".contains(&byte)))
}
