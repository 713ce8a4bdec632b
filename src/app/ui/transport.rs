//! Pause, speed and seek, and their bar, for whatever is being played back.

use bevy::prelude::*;

use super::{El, column, hint, palette, row, small};
use crate::{app::input::Nav, grid::Dir};

/// The bar is this many pieces, each of which the mouse can seek to.
const PIECES: usize = 64;

// What the mouse's targets are numbered, after the bar's pieces.
const PAUSE: usize = PIECES;
const SLOWER: usize = PIECES + 1;
const FASTER: usize = PIECES + 2;
const LEAVE: usize = PIECES + 3;

pub(in crate::app) struct Transport {
    pub paused: bool,
    pub speed: f32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { paused: false, speed: 1.0 }
    }
}

impl Transport {
    /// Takes this frame's input, and returns the step to seek to, which may be past the end.
    pub fn steer(&mut self, nav: &Nav, at: u64, length: u64, leap: u64) -> Option<u64> {
        let click = nav.click.map(|hit| hit.row);
        let stride = if self.paused { 1 } else { leap };
        match (nav.dir, click) {
            (Some(Dir::Up), _) | (_, Some(FASTER)) => self.speed = (self.speed * 2.0).min(16.0),
            (Some(Dir::Down), _) | (_, Some(SLOWER)) => self.speed = (self.speed / 2.0).max(0.25),
            _ => self.paused ^= nav.confirm || click == Some(PAUSE),
        }
        match (nav.dir, click) {
            (Some(Dir::Left), _) => Some(at.saturating_sub(stride)),
            (Some(Dir::Right), _) => Some(at + stride),
            (_, Some(piece @ ..PIECES)) => Some(length * piece as u64 / PIECES as u64),
            _ => None,
        }
    }

    pub fn is_left(nav: &Nav) -> bool {
        nav.back || nav.click.is_some_and(|hit| hit.row == LEAVE)
    }

    /// The bar at the window's foot, with `above` over it.
    pub fn bar(&self, nav: &Nav, (at, length): (u64, u64), label: String, above: Option<El>) -> El {
        let piece = |index: usize| {
            let played = at * PIECES as u64 > length * index as u64;
            row([row([]).size(vec2(6.0, 2.0)).fill(if played {
                palette::GOLD
            } else {
                palette::EDGE
            })])
            .height(5.0)
            .hit(index, 0)
        };
        let button = |label: &str, target| {
            small(label).colour(palette::TEXT).pad(3.0, 0.0).fill(palette::FOCUS).hit(target, 0)
        };
        let left = row([
            button(if self.paused { "Play" } else { "Pause" }, PAUSE),
            button("-", SLOWER),
            small(format!("{}x", self.speed)).width(22.0),
            button("+", FASTER),
            small(label),
        ]);
        let playing = "Left, right: seek   Up, down: speed";
        let help = match self.paused {
            true => hint(nav, "Left, right: step   Space: play", "Left, right: step   A: play"),
            false => hint(nav, playing, playing),
        };
        let line = row([left.gap(3.0), row([help, button("Back", LEAVE)]).gap(6.0)])
            .spread()
            .width(6.0 * PIECES as f32);
        column(above.into_iter().chain([row((0..PIECES).map(piece)), line]))
            .pad(0.0, 1.0)
            .fill(palette::PANEL)
            .bar(true)
    }
}
