//! The tables of `docs/fields.md`, which give the editor its help and the order of its rows.

const FIELDS: &str = include_str!("../../../docs/fields.md");

pub(super) struct Explained {
    pub name: &'static str,
    pub default: String,
    pub meaning: String,
}

/// The table that follows the comment `<!-- type_name -->`.
pub(super) fn table(type_name: &str) -> impl Iterator<Item = Explained> + use<> {
    let after = FIELDS.split_once(&format!("<!-- {type_name} -->")).map_or("", |(_, rest)| rest);
    let rows = after.trim_start().lines().take_while(|line| line.starts_with('|'));
    // The first two are its heading and the rule under that.
    rows.skip(2).filter_map(|row| {
        let mut cells = row.split('|').skip(1).map(str::trim);
        let name = cells.next()?.trim_matches('`');
        Some(Explained { name, default: plain(cells.next()?), meaning: plain(cells.next()?) })
    })
}

/// Markdown without its code marks and its links' targets.
fn plain(markdown: &str) -> String {
    let mut words = markdown.replace('`', "");
    while let Some(middle) = words.find("](")
        && let Some(start) = words[..middle].rfind('[')
        && let Some(length) = words[middle..].find(')')
    {
        words.replace_range(middle..=middle + length, "");
        words.remove(start);
    }
    words
}
