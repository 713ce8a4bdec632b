//! Messages that show for a few seconds at the foot of the window.

use bevy::prelude::*;

use super::{Canvas, Layer, clip, column, palette, panel, small};
use crate::level::Report;

const MOST: usize = 3;

#[derive(Resource, Default)]
pub(in crate::app) struct Notices {
    /// Each with its colour and the seconds it has left.
    passing: Vec<(String, Color, f32)>,
    /// Shown until it is taken away: the error of a broken save of the file being played.
    pub standing: Option<String>,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.push(text.into(), palette::GOOD, 2.5);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.push(text.into(), palette::BAD, 8.0);
    }

    /// A report's first error, and how many follow.
    pub fn summary(file: &str, report: &Report) -> String {
        let more = report.diagnostics().len().saturating_sub(1);
        let more =
            if more > 0 { format!(" ({more} more: see `blastgrid check`)") } else { String::new() };
        format!("{file} {}{more}", report.brief().next().unwrap_or_default())
    }

    fn push(&mut self, text: String, colour: Color, seconds: f32) {
        self.passing.retain(|(old, ..)| *old != text);
        self.passing.drain(..self.passing.len().saturating_sub(MOST - 1));
        self.passing.push((text, colour, seconds));
    }
}

pub(super) fn show(mut notices: ResMut<Notices>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    notices.passing.iter_mut().for_each(|(.., left)| *left -= time.delta_secs());
    notices.passing.retain(|&(.., left)| left > 0.0);
    let standing = notices.standing.iter().map(|text| (text, palette::BAD));
    let lines: Vec<_> =
        standing.chain(notices.passing.iter().map(|(text, colour, _)| (text, *colour))).collect();
    if !lines.is_empty() {
        let line = |(text, colour): (&String, Color)| {
            small(clip(text, 300)).colour(colour).with(|node| node.max_width = px(360))
        };
        canvas.show(
            Layer::Notices,
            column([panel(column(lines.into_iter().map(line)))]).pad(0.0, 3.0).bar(true),
        );
    }
}
