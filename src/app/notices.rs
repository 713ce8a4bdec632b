//! Messages for the player, which any part of the window may post. `widgets/` shows them.

use bevy::prelude::*;

use super::{assets::palette, state::AppSystems};
use crate::level::Report;

const MOST: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire.in_set(AppSystems::Watch));
}

#[derive(Resource, Default)]
pub(super) struct Notices {
    passing: Vec<Notice>,
    /// Shown until it is taken away: the error of a broken save of the file being played.
    pub standing: Option<String>,
}

struct Notice {
    words: String,
    colour: Color,
    timer: Timer,
}

impl Notices {
    pub fn tell(&mut self, words: impl Into<String>) {
        self.push(words.into(), palette::GOOD, 2.5);
    }

    pub fn warn(&mut self, words: impl Into<String>) {
        self.push(words.into(), palette::BAD, 8.0);
    }

    /// Takes back the notices that start so, as they are no longer true.
    pub fn withdraw(&mut self, start: &str) {
        self.passing.retain(|notice| !notice.words.starts_with(start));
    }

    /// A report's first error, and how many follow.
    pub fn summary(file: &str, report: &Report) -> String {
        let more = report.diagnostics().len().saturating_sub(1);
        let more =
            if more > 0 { format!(" ({more} more: see `blastgrid check`)") } else { String::new() };
        format!("{file} {}{more}", report.brief().next().unwrap_or_default())
    }

    /// What is to be shown now, each in its colour.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Color)> {
        let standing = self.standing.iter().map(|words| (words.as_str(), palette::BAD));
        standing.chain(self.passing.iter().map(|notice| (notice.words.as_str(), notice.colour)))
    }

    fn push(&mut self, words: String, colour: Color, seconds: f32) {
        self.passing.retain(|old| old.words != words);
        self.passing.drain(..self.passing.len().saturating_sub(MOST - 1));
        let timer = Timer::from_seconds(seconds, TimerMode::Once);
        self.passing.push(Notice { words, colour, timer });
    }
}

/// Takes away the notices whose time is up.
fn expire(mut notices: ResMut<Notices>, time: Res<Time>) {
    notices.passing.retain_mut(|notice| !notice.timer.tick(time.delta()).is_finished());
}
