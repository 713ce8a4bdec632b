//! The text between a pair of brackets: adding, removing and swapping its items in the style that
//! it has. A comment at the end of an item's line belongs to that item.

use crate::level::{
    syntax::tokens::{Kind, tokens},
    tree::Span,
};

const INDENT: &str = "    ";

pub(super) struct Brackets<'a> {
    text: &'a str,
    /// Just after the opening bracket, and at the closing one.
    inside: Span,
    items: Vec<Item>,
}

/// An element, or a field with its name.
struct Item {
    span: Span,
    /// After its comma, if it has one.
    end: usize,
}

impl<'a> Brackets<'a> {
    /// `span` is that of a list or a set of fields in `text`.
    pub fn at(text: &'a str, span: &Span) -> Self {
        let (mut inside, mut items) = (span.clone(), Vec::<Item>::new());
        let (mut depth, mut begins_item) = (0, true);
        for token in tokens(&text[span.clone()]) {
            let (start, end) = (span.start + token.start, span.start + token.span().end);
            depth -= i32::from(token.kind == Kind::Close);
            match (token.kind, depth, items.last_mut()) {
                (Kind::Open, 0, _) => inside.start = end,
                (Kind::Close, 0, _) => inside.end = start,
                (Kind::OddSpace, ..) | (_, 0, _) => {}
                (Kind::Comma, 1, Some(item)) => (item.end, begins_item) = (end, true),
                (.., Some(item)) if !begins_item => (item.span.end, item.end) = (end, end),
                _ => {
                    items.push(Item { span: start..end, end });
                    begins_item = false;
                }
            }
            depth += i32::from(token.kind == Kind::Open);
        }
        Self { text, inside, items }
    }

    pub fn are_braces(&self) -> bool {
        self.text[..self.inside.start].ends_with('{')
    }

    /// The text with `item` as the one at `position`. If it is the only one, `is_long` gives it a
    /// line of its own.
    pub fn with(&self, position: usize, item: &str, is_long: bool) -> String {
        let (before, gap) = (position.checked_sub(1).map(|it| &self.items[it]), self.gap(position));
        let outer = indent_at(self.text, self.inside.start);
        let neighbour = before.or(self.items.first()).map(|item| item.span.start);
        let indent = match neighbour.filter(|&start| start > self.inside.start) {
            Some(start) if self.text[self.inside.start..start].contains('\n') => {
                indent_at(self.text, start).to_owned()
            }
            _ => format!("{outer}{INDENT}"),
        };
        let (at, added) = match self.line_end(&gap) {
            Some(end) => (end, format!("\n{indent}{item},")),
            None if position < self.items.len() => (gap.end, format!("{item}, ")),
            None if before.is_some() => (gap.start, format!(" {item}")),
            None if is_long => (gap.start, format!("\n{indent}{item},\n{outer}")),
            None => (gap.start, item.to_owned()),
        };
        let mut text = self.text.to_owned();
        text.insert_str(at, &added);
        if let Some(before) = before.filter(|item| item.end == item.span.end) {
            text.insert(before.end, ',');
        }
        text
    }

    /// The text without the item at `position`.
    pub fn without(&self, position: usize) -> String {
        let (before, after) = (self.gap(position), self.gap(position + 1));
        let item = &self.items[position];
        let is_blank = |gap: &Span| self.text[gap.clone()].trim().is_empty();
        let line_break = self.text[before.clone()].rfind('\n').map(|at| before.start + at);
        let removed = match (line_break, self.line_end(&after)) {
            _ if self.items.len() == 1 && is_blank(&before) && is_blank(&after) => {
                self.inside.clone()
            }
            (Some(start), Some(end)) if is_blank(&(start..before.end)) => start..end,
            (_, None) if position + 1 < self.items.len() => item.span.start..after.end,
            // The item before becomes the last, and needs no comma if this one had none.
            (None, _) if position > 0 && is_blank(&before) => {
                self.items[position - 1].span.end..item.span.end
            }
            _ => item.span.start..item.end,
        };
        [&self.text[..removed.start], &self.text[removed.end..]].concat()
    }

    /// The text with the item at `position` and the next in each other's places.
    pub fn swapped(&self, position: usize) -> String {
        let (first, second) = (&self.items[position].span, &self.items[position + 1].span);
        let mut moves = vec![(first.clone(), second.clone()), (second.clone(), first.clone())];
        if let Some((one, other)) = self.comment(position).zip(self.comment(position + 1)) {
            moves.insert(1, (one.clone(), other.clone()));
            moves.push((other, one));
        }
        let mut text = self.text.to_owned();
        for (place, source) in moves.into_iter().rev() {
            text.replace_range(place, &self.text[source]);
        }
        text
    }

    /// The rest of an item's line, if nothing but space and comments is there.
    pub fn comment(&self, position: usize) -> Option<Span> {
        let gap = self.gap(position + 1);
        Some(gap.start..self.line_end(&gap)?)
    }

    /// The space and comments before the item at `position`, or before the closing bracket.
    fn gap(&self, position: usize) -> Span {
        let start = position.checked_sub(1).map_or(self.inside.start, |it| self.items[it].end);
        start..self.items.get(position).map_or(self.inside.end, |item| item.span.start)
    }

    /// Where the first line of a gap ends, unless that is inside a `/* */`.
    fn line_end(&self, gap: &Span) -> Option<usize> {
        let (line, _) = self.text[gap.clone()].split_once('\n')?;
        tokens(line).iter().all(|it| it.kind == Kind::OddSpace).then_some(gap.start + line.len())
    }
}

/// `items` as a list with a line for each, to stand at `offset` of `text`.
pub(super) fn long_list(text: &str, offset: usize, items: &[String]) -> String {
    let outer = indent_at(text, offset);
    let lines: String = items.iter().map(|item| format!("\n{outer}{INDENT}{item},")).collect();
    format!("[{lines}\n{outer}]")
}

/// The space with which the line that holds `offset` begins.
fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |at| at + 1)..offset];
    &line[..line.len() - line.trim_start().len()]
}
