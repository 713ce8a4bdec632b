//! The pages between a campaign's stages. The game stands still behind them, so a replay has none.

use std::collections::VecDeque;

use super::{Live, StageTally};
use crate::sim::{EventKind, FPS, Phase, config::CampaignConfig};

/// Frames for which a cleared stage is seen before its tally.
const CHEER: u64 = FPS as u64;

/// Ticks before a page can be skipped, so that a stray press does not.
const GUARD: u32 = FPS / 2;

/// Of a campaign that has none of its own.
const USUAL_ENDING: &str = "The last door swings open, and there is daylight behind it. \
    The maze is quiet, every stage is behind you, and not one fuse is left burning.";

pub(in crate::app) fn ending_of(campaign: &CampaignConfig) -> String {
    flowing(campaign.ending.as_deref().unwrap_or(USUAL_ENDING))
}

/// A file's text as one paragraph, without the line breaks and indentation that it was typed with.
fn flowing(words: &str) -> String {
    Vec::from_iter(words.split_whitespace()).join(" ")
}

#[derive(Clone, Debug)]
pub(in crate::app) enum Interlude {
    Opening(String),
    /// With the stage that it comes before.
    Story(u32, String),
    Tally(Box<StageTally>),
    Ending(String),
    Credits,
}

impl Interlude {
    /// The ticks after which it goes by itself. A person may read a story for as long as they like.
    pub fn length(&self, has_readers: bool) -> Option<u32> {
        let to_read = |words: &str| 3 * FPS + words.chars().count() as u32 * FPS / 15;
        match self {
            Self::Opening(words) | Self::Story(_, words) => (!has_readers).then(|| to_read(words)),
            Self::Tally(_) => Some(if has_readers { 8 } else { 3 } * FPS),
            Self::Ending(words) => Some(to_read(words) + 5 * FPS),
            Self::Credits => Some(30 * FPS),
        }
    }
}

#[derive(Default)]
pub(in crate::app) struct Interludes {
    pub(super) waiting: VecDeque<Interlude>,
    /// How many have come and gone.
    pub seen: u32,
    /// Ticks for which the first has been up.
    pub age: u32,
    /// The last stage that has begun, as a story is not told again after a death.
    pub(super) told: Option<u32>,
}

impl Live {
    /// The page that is up.
    pub fn interlude(&self) -> Option<&Interlude> {
        let is_cheering = self.game.phase() == Phase::Clear && self.game.phase_age() < CHEER;
        self.interludes.waiting.front().filter(|_| !is_cheering)
    }

    /// Lines up the pages that `event` calls for.
    pub(super) fn queue_interludes(&mut self, event: &EventKind) {
        let Some(campaign) = self.game.config().campaign() else { return };
        // Online the game has gone on without whoever is still reading.
        let is_outrun = matches!(event, EventKind::Begin { .. } | EventKind::Go);
        if is_outrun && self.remote.is_some() && !self.interludes.waiting.is_empty() {
            let seen = self.interludes.seen + 1;
            self.interludes = Interludes { seen, told: self.interludes.told, ..Default::default() };
        }
        let Interludes { waiting, told, .. } = &mut self.interludes;
        match *event {
            EventKind::Begin { stage: Some(stage), bonus: false, .. } if *told != Some(stage) => {
                let is_the_start = told.replace(stage).is_none() && stage == 1;
                let opening = campaign.opening.as_deref().map(flowing).filter(|_| is_the_start);
                let story = campaign.stages[stage as usize - 1].story.as_deref().map(flowing);
                waiting.extend(opening.map(Interlude::Opening));
                waiting.extend(story.map(|story| Interlude::Story(stage, story)));
            }
            EventKind::StageClear { .. } => {
                waiting.push_back(Interlude::Tally(Box::new(self.tally.clone())));
            }
            EventKind::Ending => {
                waiting.extend([Interlude::Ending(ending_of(campaign)), Interlude::Credits]);
            }
            _ => {}
        }
    }

    /// Lets a tick pass over the page that is up.
    pub(super) fn age_interlude(&mut self) {
        self.interludes.age = self.interludes.age.saturating_add(1);
        // Online, one reader must not keep the others for ever.
        let at_most = |page: &Interlude| page.length(false).filter(|_| self.remote.is_some());
        let length = self.interlude().and_then(|it| it.length(self.humans() > 0).or(at_most(it)));
        if length.is_some_and(|length| self.interludes.age >= length) {
            self.end_interlude();
        }
    }

    /// A player has had enough of the page that is up.
    pub fn skip_interlude(&mut self) {
        if self.interlude().is_some() && self.interludes.age >= GUARD {
            self.end_interlude();
        }
    }

    fn end_interlude(&mut self) {
        self.interludes.waiting.pop_front();
        self.interludes.seen += 1;
        self.interludes.age = 0;
        // The pages have taken the place of the game's own pause.
        self.is_skipping = matches!(self.game.phase(), Phase::Clear | Phase::Ending);
    }
}
