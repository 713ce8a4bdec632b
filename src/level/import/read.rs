//! The text, the INI and the numbers of other games' files. An error is the cause, in words.

use std::{path::Path, str::FromStr};

use ini::{Ini, ParseOption};

use crate::level::text;

/// The characters of a file's own words that a message quotes.
const LONGEST_QUOTE: usize = 40;

/// Reads a file in the encoding of its byte-order mark, else Latin-1.
pub(super) fn latin_1(path: &Path) -> Result<String, String> {
    let bytes = text::read_bytes(path, text::MAX_BYTES)?;
    let (decoded, ..) = encoding_rs::WINDOWS_1252.decode(&bytes);
    text::decode(decoded.as_bytes())
}

/// A file's own words, short enough for a message.
pub(super) fn quoted(words: &str) -> String {
    let more = if words.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" };
    format!("`{}{more}`", words.chars().take(LONGEST_QUOTE).collect::<String>())
}

/// The whole number in `words`, which are the value of `what`.
pub(super) fn whole<T: FromStr>(what: &str, words: &str) -> Result<T, String> {
    words.trim().parse().map_err(|_| format!("{what} cannot be {}", quoted(words.trim())))
}

/// An INI file. Letter case does not matter in its sections and keys, and the last duplicate wins.
pub(super) struct Settings(Ini);

impl Settings {
    pub fn parse(text: &str) -> Result<Self, String> {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        // The library would take such a line for the start of the next key, and so lose that one.
        let is_stray = |line: &&str| {
            !(line.is_empty() || line.starts_with([';', '#', '[']) || line.contains('='))
        };
        if let Some(index) = lines.iter().position(is_stray) {
            return Err(format!("line {} is no `[section]`, `key = value` or comment", index + 1));
        }
        let options =
            ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
        let ini = Ini::load_from_str_opt(&lines.join("\n"), options);
        ini.map(Self).map_err(|error| format!("line {}: {}", error.line, error.msg))
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&str> {
        let is_wanted =
            |name: Option<&str>| name.is_some_and(|it| it.eq_ignore_ascii_case(section));
        let sections = self.0.iter().filter(|&(name, _)| is_wanted(name));
        let mut entries = sections.flat_map(|(_, entries)| entries.iter());
        entries.rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// The same, but empty if it is absent.
    pub fn text(&self, section: &str, key: &str) -> String {
        self.get(section, key).unwrap_or_default().into()
    }
}
