//! A climb of the tower: its controls, the bar above it, and each turn in words below.

use bevy::{prelude::*, ui_widgets::observe};

use super::reel::{self, Reel, is_new_turn};
use crate::{
    app::{
        assets::{Icon, Picture, palette},
        state::{AppSystems, Cue, Screen},
        widgets::{
            Layer, Leave, TRANSPORT_HEIGHT, Transport, bottom_bar, clip, paragraph, picture, row,
            small, text, top_bar, transport_bar,
        },
    },
    level::text::printable_lines,
    tower::{Ability, Attempt, Deed, Ending, Room, Score},
};

/// The heights of the bar and of the words, in art pixels.
pub(super) const TOP: f32 = 20.0;
pub(super) const BOTTOM: f32 = 42.0 + TRANSPORT_HEIGHT;
/// The point of a turn at which its blows land.
pub(super) const IMPACT: f32 = 0.4;
const TURNS_A_SECOND: f32 = 1.4;
/// The most lines, and the most characters, that fit under the floor.
const LINES: usize = 4;
const CHARACTERS: usize = 320;
const WIDTH: f32 = 384.0;

pub(super) fn plugin(app: &mut App) {
    let describe = (write_figures, write_words.run_if(is_new_turn)).in_set(AppSystems::Describe);
    app.add_systems(OnEnter(Screen::Tower), spawn_bars).add_systems(
        Update,
        (play.in_set(AppSystems::Screen), describe).run_if(in_state(Screen::Tower)),
    );
}

#[derive(Resource)]
pub(in crate::app) struct TowerShow {
    attempts: Vec<Attempt>,
    /// Each of the reel's states, as an attempt and a number of its turns. One turn more than it
    /// had stands for its ending.
    scenes: Vec<(usize, usize)>,
}

impl TowerShow {
    pub fn new(attempts: Vec<Attempt>) -> Self {
        let scenes = |(index, attempt): (usize, &Attempt)| {
            (0..=attempt.rooms.len()).map(move |turns| (index, turns))
        };
        Self { scenes: attempts.iter().enumerate().flat_map(scenes).collect(), attempts }
    }

    /// The turn that is being shown: the room before it, its deeds, and the room after it.
    pub(super) fn turn(&self, reel: &Reel) -> (&Room, &[Deed], &Room) {
        let (index, turns) = self.scenes[reel.state];
        let Attempt { rooms, deeds, .. } = &self.attempts[index];
        let (before, after) = (&rooms[turns.saturating_sub(1)], &rooms[turns.min(rooms.len() - 1)]);
        (
            before,
            turns.checked_sub(1).and_then(|turn| deeds.get(turn)).map_or(&[], Vec::as_slice),
            after,
        )
    }

    /// The one of those two that a watcher would say is on show.
    pub(super) fn room(&self, reel: &Reel) -> &Room {
        if reel.progress < IMPACT { self.turn(reel).0 } else { self.turn(reel).2 }
    }

    fn ended(&self, reel: &Reel) -> Option<&Attempt> {
        let (index, turns) = self.scenes[reel.state];
        Some(&self.attempts[index]).filter(|attempt| turns == attempt.rooms.len())
    }
}

/// A text of the top bar, and how it is read off the room.
#[derive(Component)]
struct RoomFigure(fn(&Room) -> String);

/// The box under the floor.
#[derive(Component)]
struct Words;

fn spawn_bars(mut commands: Commands) {
    let figure = |icon, name: &'static str, value| {
        let value = (text(""), RoomFigure(value));
        (row(3.0), children![picture(Picture::Icon(icon)), small(name), value])
    };
    let figures = children![
        (text(""), TextColor(palette::GOLD), RoomFigure(|room| format!("FLOOR {}", room.floor))),
        figure(Icon::Heart, "Health", |room| room.warrior().health.max(0).to_string()),
        figure(Icon::Star, "Points", |room| room.points.to_string()),
        figure(Icon::Clock, "Time bonus", |room| room.time_bonus.to_string()),
    ];
    let spread =
        Node { width: px(WIDTH), justify_content: JustifyContent::SpaceBetween, ..row(0.0) };
    let bar = || (Layer::Hud, BackgroundColor(palette::PANEL), DespawnOnExit(Screen::Tower));
    commands.spawn((bar(), Node { height: px(TOP), ..top_bar() }, children![(spread, figures)]));
    let padding = UiRect::bottom(px(TRANSPORT_HEIGHT));
    commands.spawn((
        bar(),
        Words,
        Node { height: px(BOTTOM), padding, row_gap: px(2), ..bottom_bar() },
    ));
    commands.spawn((
        transport_bar(),
        DespawnOnExit(Screen::Tower),
        observe(reel::seek),
        observe(|_: On<Leave>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success)),
    ));
}

/// Plays on, and sounds what happens.
fn play(
    show: Res<TowerShow>,
    time: Res<Time>,
    mut reel: ResMut<Reel>,
    mut transport: ResMut<Transport>,
    mut cues: MessageWriter<Cue>,
) {
    // A floor's score stays up long enough to be read.
    let pace = if show.ended(&reel).is_some() { TURNS_A_SECOND / 3.0 } else { TURNS_A_SECOND };
    reel.advance(time.delta_secs() * pace, show.scenes.len() - 1, &mut transport);
    let (_, deeds, after) = show.turn(&reel);
    transport.label = format!("Turn {}", after.turns);
    if reel.passed(IMPACT) {
        cues.write_batch(deeds.iter().filter_map(|deed| sound(deed, after)).map(Cue));
    }
    if reel.passed(0.0) && show.ended(&reel).is_some_and(|it| it.ending == Ending::Passed) {
        cues.write(Cue("door"));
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

/// Keeps the top bar true.
fn write_figures(
    show: Res<TowerShow>,
    reel: Res<Reel>,
    mut texts: Query<(&RoomFigure, &mut Text)>,
) {
    for (figure, mut text) in &mut texts {
        text.set_if_neq(Text(figure.0(show.room(&reel))));
    }
}

/// Tells the turn's deeds, or how the floor ended.
fn write_words(
    show: Res<TowerShow>,
    reel: Res<Reel>,
    words: Single<Entity, With<Words>>,
    mut commands: Commands,
) {
    let mut words = commands.entity(*words);
    words.despawn_children();
    let (_, deeds, room) = show.turn(&reel);
    let told: Vec<String> = deeds.iter().map(|deed| deed.tell(room) + ".").collect();
    let detail = match show.ended(&reel).map(ending) {
        Some((title, colour, detail)) => {
            words.with_child((text(title), TextColor(colour)));
            clip(&detail, CHARACTERS / 2)
        }
        None if told.len() <= LINES => told.join("\n"),
        None => clip(&told.join("  "), CHARACTERS),
    };
    words.with_child((small(detail), paragraph(WIDTH, Justify::Center)));
}

fn ending(attempt: &Attempt) -> (&'static str, Color, String) {
    let score: Score = attempt.score();
    match &attempt.ending {
        Ending::Passed => ("FLOOR PASSED", palette::GOOD, score.to_string()),
        Ending::Fault(fault) => (
            "THE PROGRAM FAILED",
            palette::BAD,
            printable_lines(fault).take(2).collect::<Vec<_>>().join("  "),
        ),
        Ending::Died | Ending::OutOfTurns => ("FLOOR FAILED", palette::BAD, attempt.summary()),
    }
}
