//! A menu, declared afresh on every frame: each call adds a row and says whether it was used.

use super::{El, Hit, clip, column, palette, picture, row, text};
use crate::{
    app::{
        art::{Frame, Icon},
        audio::Cue,
        input::Nav,
        screens::Focus,
    },
    grid::Dir,
};

const ROW_HEIGHT: f32 = 12.0;

pub(in crate::app) struct Menu {
    focus: Focus,
    width: f32,
    /// How many rows there are so far.
    count: usize,
    /// Each row with its index, but for those of a long list that are far out of sight.
    rows: Vec<(usize, El)>,
    /// What is done to the focused row: `Some(0)` presses it, and -1 or 1 steps it.
    step: Option<i32>,
    cue: Option<Cue>,
}

/// `index` moved by `step` among `count`, round the ends.
pub(in crate::app) fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

impl Menu {
    pub(super) fn new(nav: &Nav, before: Focus, width: f32) -> Self {
        let (across, down) = nav.dir.map_or((0, 0), Dir::delta);
        let pointed =
            nav.click.or(nav.hover).map(|Hit { row, .. }| row).filter(|&row| row < before.rows);
        let moved = if down == 0 { before.row } else { cycle(before.row, down, before.rows) };
        let focus = Focus { row: pointed.unwrap_or(moved), ..before };
        let pressed = (nav.confirm || across != 0).then_some(across);
        let step = nav.click.filter(|_| pointed.is_some()).map(|hit| hit.step).or(pressed);
        Self {
            focus,
            width,
            count: 0,
            rows: Vec::new(),
            step,
            cue: (focus.row != before.row).then_some(Cue("move")),
        }
    }

    /// Whether the row about to be added has the focus.
    pub fn on_next(&self) -> bool {
        self.focus.row == self.count
    }

    /// True when pressed.
    pub fn button(&mut self, label: &str) -> bool {
        let label = self.label(label, self.columns());
        self.press(row([label]))
    }

    /// A button with a value on its right.
    pub fn entry(&mut self, label: &str, value: &str) -> bool {
        let value = clip(value, self.columns() / 2);
        let label = self.label(label, self.columns() - value.chars().count() - 1);
        self.press(row([label, text(value).colour(palette::GOLD)]).spread())
    }

    /// A list of entries, of any length: `describe` is asked for the label and value of only those
    /// within `in_sight` rows of the focus. Returns the one that is pressed.
    pub fn entries(
        &mut self,
        length: usize,
        in_sight: usize,
        describe: impl Fn(usize) -> (String, String),
    ) -> Option<usize> {
        let first = self.count;
        let nearest = self.focus.row.saturating_sub(first).min(length);
        let mut pressed = None;
        for index in nearest.saturating_sub(in_sight)..length.min(nearest + in_sight) {
            self.count = first + index;
            let (label, value) = describe(index);
            pressed = self.entry(&label, &value).then_some(index).or(pressed);
        }
        self.count = first + length;
        pressed
    }

    /// A value between arrows. Returns -1 or 1 when it is stepped, else 0.
    pub fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let (index, focused) = (self.count, self.on_next());
        let arrow = |icon, step| {
            let colour = if focused { palette::GOLD } else { palette::EDGE };
            row([picture(Frame::Icon(icon)).colour(colour)])
                .width(10.0)
                .height(ROW_HEIGHT)
                .hit(index, step)
        };
        let value = clip(value, self.columns().saturating_sub(label.chars().count() + 3));
        let value =
            row([arrow(Icon::Left, -1), text(value).colour(palette::GOLD), arrow(Icon::Right, 1)]);
        self.add(row([self.label(label, self.columns()), value]).spread());
        let step = self.step.filter(|_| focused).map_or(0, |step| if step == 0 { 1 } else { step });
        if step != 0 {
            self.cue = Some(Cue("move"));
        }
        step
    }

    /// Steps `value` through `choices`.
    pub fn pick<T: PartialEq + Clone>(
        &mut self,
        label: &str,
        value: &mut T,
        choices: &[T],
        name: impl Fn(&T) -> String,
    ) {
        let step = self.stepper(label, &name(value));
        if step != 0 {
            let index = choices.iter().position(|choice| choice == value);
            *value = choices[index.map_or(0, |index| cycle(index, step, choices.len()))].clone();
        }
    }

    pub fn number(&mut self, label: &str, value: &mut u32, range: std::ops::RangeInclusive<u32>) {
        self.pick(label, value, &range.collect::<Vec<_>>(), u32::to_string);
    }

    pub fn toggle(&mut self, label: &str, value: &mut bool) {
        self.pick(label, value, &[false, true], |&on| if on { "On" } else { "Off" }.into());
    }

    pub(super) fn finish(mut self, in_sight: usize) -> (El, Focus, Option<Cue>) {
        let (count, focus) = (self.count, &mut self.focus);
        (focus.rows, focus.row) = (count, focus.row.min(count.saturating_sub(1)));
        focus.first = focus
            .first
            .clamp((focus.row + 1).saturating_sub(in_sight), focus.row)
            .min(count.saturating_sub(in_sight));
        let shown = focus.first..count.min(focus.first + in_sight);
        // Pointing at an arrow focuses the row beyond it, which scrolls the menu.
        let more = |icon, beyond: Option<usize>| {
            let arrow =
                beyond.map(|row| picture(Frame::Icon(icon)).colour(palette::DIM).hit(row, 0));
            (count > in_sight).then(|| row(arrow).height(8.0))
        };
        let (above, below) = (
            more(Icon::Up, shown.start.checked_sub(1)),
            more(Icon::Down, Some(shown.end).filter(|&end| end < count)),
        );
        let rows =
            self.rows.into_iter().filter(|(index, _)| shown.contains(index)).map(|(_, row)| row);
        (column(above.into_iter().chain(rows).chain(below)), self.focus, self.cue)
    }

    fn columns(&self) -> usize {
        (self.width as usize - 8) / 8
    }

    fn label(&self, label: &str, columns: usize) -> El {
        text(clip(label, columns)).colour(if self.on_next() {
            palette::TEXT
        } else {
            palette::SOFT
        })
    }

    fn press(&mut self, content: El) -> bool {
        let pressed = self.on_next() && self.step == Some(0);
        self.add(content);
        if pressed {
            self.cue = Some(Cue("confirm"));
        }
        pressed
    }

    fn add(&mut self, content: El) {
        let content = if self.on_next() { content.fill(palette::FOCUS) } else { content };
        let content = content.width(self.width).height(ROW_HEIGHT).pad(4.0, 0.0);
        self.rows.push((self.count, content.hit(self.count, 0)));
        self.count += 1;
    }
}
