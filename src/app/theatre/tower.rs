//! A climb of the tower: its controls, the bar above it, and each turn in words below.

use bevy::prelude::*;

use super::reel::{BAR_HEIGHT, Reel};
use crate::{
    app::{
        art::{Frame, Icon},
        state::{AppSystems, Screen},
        ui::{El, Layer, Transport, Ui, clip, column, palette, picture, row, small, text},
    },
    level::text::printable_lines,
    tower::{Ability, Attempt, Deed, Ending, Room, Score},
};

/// The heights of the bar and of the words, in art pixels.
pub(super) const TOP: f32 = 20.0;
pub(super) const BOTTOM: f32 = 42.0 + BAR_HEIGHT;
/// The point of a turn at which its blows land.
pub(super) const IMPACT: f32 = 0.4;
const TURNS_A_SECOND: f32 = 1.4;
/// The most lines, and the most characters, that fit under the floor.
const LINES: usize = 4;
const CHARACTERS: usize = 320;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (play, show_words).chain().in_set(AppSystems::Screen).run_if(in_state(Screen::Tower)),
    );
}

#[derive(Resource)]
pub(in crate::app) struct TowerShow {
    attempts: Vec<Attempt>,
    /// Each of the reel's states, as an attempt and a number of its turns. One turn more than it
    /// had stands for its ending.
    scenes: Vec<(usize, usize)>,
    pub(super) reel: Reel,
}

impl TowerShow {
    pub fn new(attempts: Vec<Attempt>) -> Self {
        let scenes = |(index, attempt): (usize, &Attempt)| {
            (0..=attempt.rooms.len()).map(move |turns| (index, turns))
        };
        Self {
            scenes: attempts.iter().enumerate().flat_map(scenes).collect(),
            attempts,
            reel: Reel::new(),
        }
    }

    /// The turn that is being shown: the room before it, its deeds, and the room after it.
    pub(super) fn turn(&self) -> (&Room, &[Deed], &Room) {
        let (index, turns) = self.scenes[self.reel.state];
        let Attempt { rooms, deeds, .. } = &self.attempts[index];
        let (before, after) = (&rooms[turns.saturating_sub(1)], &rooms[turns.min(rooms.len() - 1)]);
        (
            before,
            turns.checked_sub(1).and_then(|turn| deeds.get(turn)).map_or(&[], Vec::as_slice),
            after,
        )
    }

    /// The one of those two that a watcher would say is on show.
    pub(super) fn room(&self) -> &Room {
        if self.reel.progress < IMPACT { self.turn().0 } else { self.turn().2 }
    }

    fn ended(&self) -> Option<&Attempt> {
        let (index, turns) = self.scenes[self.reel.state];
        Some(&self.attempts[index]).filter(|attempt| turns == attempt.rooms.len())
    }
}

fn play(mut ui: Ui, mut show: ResMut<TowerShow>, time: Res<Time>) {
    let last = show.scenes.len() - 1;
    // A floor's score stays up long enough to be read.
    let pace = if show.ended().is_some() { TURNS_A_SECOND / 3.0 } else { TURNS_A_SECOND };
    show.reel.advance(time.delta_secs() * pace, last);
    show.reel.steer(&ui.nav, last);
    let bar = show.reel.bar(&ui.nav, last, format!("Turn {}", show.turn().2.turns));
    ui.canvas.show(Layer::Page, bar);
    if Transport::is_left(&ui.nav) {
        ui.quit();
    }
    if show.reel.passed(IMPACT) {
        let (_, deeds, after) = show.turn();
        deeds.iter().filter_map(|deed| sound(deed, after)).for_each(|sound| ui.sound(sound));
    }
    if show.reel.passed(0.0) && show.ended().is_some_and(|attempt| attempt.ending == Ending::Passed)
    {
        ui.sound("door");
    }
}

fn sound(deed: &Deed, room: &Room) -> Option<&'static str> {
    Some(match *deed {
        Deed::Explodes { .. } => "explode",
        Deed::Aims { action, .. } if action.ability == Ability::Detonate => "explode",
        Deed::Aims { action, .. } if action.ability == Ability::Walk => "stop",
        Deed::Hurt { health: 1.., .. } => "punch",
        Deed::Hurt { unit, .. } if room.units[unit].is_warrior() => "die",
        Deed::Hurt { .. } => "enemy",
        Deed::Escapes { .. } => "life",
        Deed::Rests { gained: 1.., .. } => "pick",
        Deed::Ticks { .. } => "move",
        _ => return None,
    })
}

fn show_words(mut ui: Ui, show: Res<TowerShow>) {
    let room = show.room();
    let figure = |icon, label: &str, value: String| {
        row([picture(Frame::Icon(icon)), small(label), text(value)]).gap(3.0)
    };
    let figures = [
        text(format!("FLOOR {}", room.floor)).colour(palette::GOLD),
        figure(Icon::Heart, "Health", room.warrior().health.max(0).to_string()),
        figure(Icon::Star, "Points", room.points.to_string()),
        figure(Icon::Clock, "Time bonus", room.time_bonus.to_string()),
    ];
    let top =
        column([row(figures).spread().width(384.0)]).height(TOP).fill(palette::PANEL).bar(false);
    let words = match show.ended() {
        Some(attempt) => ending(attempt),
        None => {
            let told: Vec<String> =
                show.turn().1.iter().map(|deed| deed.tell(room) + ".").collect();
            let text = if told.len() <= LINES {
                told.join("\n")
            } else {
                clip(&told.join("  "), CHARACTERS)
            };
            vec![small(text).width(384.0)]
        }
    };
    let bottom = column([column(words).gap(2.0).height(BOTTOM - BAR_HEIGHT)]).top().height(BOTTOM);
    ui.canvas.show(Layer::Hud, row([top, bottom.fill(palette::PANEL).bar(true)]).full());
}

fn ending(attempt: &Attempt) -> Vec<El> {
    let score: Score = attempt.score();
    let (title, colour, detail) = match &attempt.ending {
        Ending::Passed => ("FLOOR PASSED", palette::GOOD, score.to_string()),
        Ending::Fault(fault) => (
            "THE PROGRAM FAILED",
            palette::BAD,
            printable_lines(fault).take(2).collect::<Vec<_>>().join("  "),
        ),
        Ending::Died | Ending::OutOfTurns => ("FLOOR FAILED", palette::BAD, attempt.summary()),
    };
    vec![text(title).colour(colour), small(clip(&detail, CHARACTERS / 2)).width(384.0)]
}
