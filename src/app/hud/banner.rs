//! The words across the field: between bouts of play, and at its turning points.

use bevy::prelude::*;

use super::{cheering, panels::round, scoreboard::spawn_scoreboard};
use crate::{
    app::{
        assets::palette,
        session::{Alarm, GameEvent, Live, SCOREBOARD_FROM, Session, ending_of, world_of},
        state::{AppSystems, Play, Screen},
        view::Layout,
        widgets::{
            Layer, big, bottom_bar, clip, column, full_window, goal_in_brief, hint, panel,
            paragraph, row, small, text,
        },
    },
    level::cup::Standing,
    sim::{EventKind, FPS, Phase, ReleaseSource, config::Goal},
};

/// In frames: how long a shout stays.
const MOMENT: u64 = FPS as u64;

/// In frames from a death: how long a rider is told what the buttons do.
const RIDERS_HINT: u32 = 8 * FPS;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shout>().init_resource::<Banner>().add_systems(
        Update,
        (
            listen,
            choose_banner,
            respawn_banner.run_if(resource_changed::<Banner>.or_else(resource_changed::<Layout>)),
        )
            .chain()
            .in_set(AppSystems::Describe),
    );
}

/// The last shout, and the steps of the game during which it shows.
#[derive(Resource, Default)]
struct Shout(&'static str, std::ops::Range<u64>);

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Banner {
    #[default]
    None,
    /// With the step on which it went up, as a replay can seek from one to another.
    Introduction(u64),
    Shout(&'static str),
    Clear,
    Ending,
    Scoreboard(usize),
    /// Only bots are left, or people in carts.
    FastForward {
        is_on: bool,
        has_a_rider: bool,
    },
    Highlight,
}

#[derive(Component)]
struct BannerRoot;

/// Notes what is worth a shout.
fn listen(
    session: Res<Session>,
    mut events: MessageReader<GameEvent>,
    mut alarms: MessageReader<Alarm>,
    mut shout: ResMut<Shout>,
) {
    let now = session.game().steps();
    for GameEvent(event) in events.read() {
        match event.kind {
            EventKind::Begin { .. } => *shout = default(),
            EventKind::Go => *shout = Shout("GO!", now..now + MOMENT / 2),
            EventKind::Overtime => *shout = Shout("OVERTIME!", now..now + MOMENT),
            EventKind::Released { from: ReleaseSource::Timeout, .. } => {
                *shout = Shout("TIME UP!", now..now + MOMENT);
            }
            _ => {}
        }
    }
    if alarms.read().count() > 0 {
        *shout = Shout("HURRY!", now..now + 2 * MOMENT);
    }
}

/// Picks the banner for this moment. A menu covers it.
fn choose_banner(
    session: Res<Session>,
    shout: Res<Shout>,
    screen: Res<State<Screen>>,
    play: Option<Res<State<Play>>>,
    mut banner: ResMut<Banner>,
) {
    let game = session.game();
    let is_uncovered = *screen == Screen::Viewer || play.is_some_and(|play| *play == Play::Running);
    let waiting = session.live().filter(|live| live.may_fast_forward() && live.humans() > 0);
    // The hint lies over the border, so riders are soon rid of it.
    let is_new_to_it =
        |live: &Live| game.bombers().take(live.humans()).any(|it| it.dead_for < Some(RIDERS_HINT));
    let waiting =
        waiting.filter(|live| live.fast_forward || !live.has_a_rider() || is_new_to_it(live));
    banner.set_if_neq(match game.phase() {
        _ if !is_uncovered || session.is_demo() || session.interlude().is_some() => Banner::None,
        _ if session.highlight().is_some() => Banner::Highlight,
        Phase::Intro => Banner::Introduction(game.steps() - game.phase_age()),
        Phase::Playing if shout.1.contains(&game.steps()) => Banner::Shout(shout.0),
        Phase::Clear => Banner::Clear,
        Phase::Ending => Banner::Ending,
        // The last blast is left in view for a moment.
        Phase::RoundOver if game.phase_age() > SCOREBOARD_FROM => Banner::Scoreboard(round(game)),
        _ => waiting.map_or(Banner::None, |live| Banner::FastForward {
            is_on: live.fast_forward,
            has_a_rider: live.has_a_rider(),
        }),
    });
}

/// Takes the old banner down, and puts the chosen one up.
fn respawn_banner(
    banner: Res<Banner>,
    session: Res<Session>,
    old: Query<Entity, With<BannerRoot>>,
    mut commands: Commands,
) {
    old.iter().for_each(|root| commands.entity(root).despawn());
    if *banner == Banner::None {
        return;
    }
    let game = session.game();
    let root = (Name::new("Banner"), BannerRoot, Layer::Banner, full_window(), Pickable::IGNORE);
    let root = ChildOf(commands.spawn(root).id());
    match *banner {
        Banner::None => {}
        Banner::Introduction(_) => {
            commands.spawn((strip(), root)).with_children(|strip| introduce(strip, &session));
        }
        Banner::Shout(words) => {
            let plate = Node { padding: UiRect::axes(px(5), px(3)), ..row(0.0) };
            commands.spawn((plate, BackgroundColor(palette::VEIL), root, children![big(words)]));
        }
        Banner::Clear => {
            let is_bonus = game.stage().is_some_and(|stage| stage.bonus);
            let words = if is_bonus { "TIME UP!" } else { "STAGE CLEAR!" };
            commands.spawn((strip(), root, children![big(words)]));
        }
        Banner::Ending => _ = commands.spawn((strip(), root, ending(&session))),
        Banner::Scoreboard(_) => {
            commands.spawn((panel(), root)).with_children(|panel| {
                panel.spawn(verdict(&session));
                spawn_scoreboard(panel, &session);
                if session.live().is_some_and(|live| live.remote.is_none()) {
                    panel.spawn(hint("Action key: skip", "B: skip"));
                }
            });
        }
        Banner::FastForward { is_on, has_a_rider } => {
            commands.spawn((footnote(children![fast_forward_hint(is_on, has_a_rider)]), root));
        }
        Banner::Highlight => {
            let words = children![
                (text("REPLAY"), TextColor(palette::GOLD)),
                hint("Action key: skip", "B: skip")
            ];
            commands.spawn((footnote(words), root));
        }
    }
}

/// A dark band across the window.
fn strip() -> impl Bundle {
    let node = Node { width: percent(100), padding: UiRect::vertical(px(8)), ..column(5.0) };
    (node, BackgroundColor(palette::VEIL))
}

fn introduce(strip: &mut ChildSpawnerCommands, session: &Session) {
    let game = session.game();
    let Some((stage, campaign)) = game.stage().zip(game.config().campaign()) else {
        match session.live().and_then(|live| live.setup.cup.as_ref()).filter(|_| round(game) == 1) {
            Some(run) => {
                let Standing { index, matches, .. } = &run.standing;
                let (nth, length) = (index + 1, matches.len());
                strip.spawn(small(clip(&matches[*index].0, 60)));
                strip.spawn(big(format!("MATCH {nth} OF {length}")));
            }
            None => _ = strip.spawn(big(format!("ROUND {}", round(game)))),
        }
        if let Some(battle) = game.config().battle().filter(|it| it.goal != Goal::Survival) {
            strip.spawn(text(battle.goal.name().to_uppercase()));
            strip.spawn(small(goal_in_brief(battle)));
        }
        return;
    };
    let written = &campaign.stages[stage.number as usize - 1];
    let (title, label, goal) = match stage.bonus {
        true => (
            "BONUS STAGE".into(),
            &written.bonus_label,
            Some("Nothing can hurt you. Blast all you can!"),
        ),
        false => (
            format!("STAGE {}", stage.number),
            &written.label,
            match written.needs_exit {
                Some(false) => Some("There is no exit. Beat every enemy."),
                _ => (stage.number == 1)
                    .then_some("Blast every monster, then find the exit under a block."),
            },
        ),
    };
    if let Some(name) = world_of(campaign, stage.number).name {
        strip.spawn(small(name));
    }
    strip.spawn(big(title));
    if let Some(label) = label {
        strip.spawn((text(label), paragraph(384.0, Justify::Center)));
    }
    if let Some(goal) = goal {
        strip.spawn(small(goal));
    }
}

/// A replay's ending. A game that is being played has pages for it.
fn ending(session: &Session) -> impl Bundle + use<> {
    let characters: Vec<u8> = session.seats().map(|seat| session.character(seat)).collect();
    let words = session.game().config().campaign().map(ending_of).unwrap_or_default();
    let crowd = Node { flex_wrap: FlexWrap::Wrap, max_width: percent(100), ..row(0.0) };
    children![
        big("THE END"),
        (crowd, Children::spawn(SpawnIter(characters.into_iter().map(|it| cheering(it, 2.0))))),
        (small(words), paragraph(340.0, Justify::Center)),
    ]
}

fn verdict(session: &Session) -> impl Bundle + use<> {
    let is_holdout = session.goal() == Some(Goal::Holdout);
    let (words, colour) = match session.game().rounds().last() {
        Some(Some(_)) if is_holdout => ("You held out".into(), palette::GOOD),
        _ if is_holdout => ("The monsters win".into(), palette::BAD),
        Some(&Some(seat)) => {
            let name = clip(&session.side_name(seat), 24);
            (format!("{name} takes the round"), session.side_colour(seat))
        }
        _ => ("A draw".into(), palette::TEXT),
    };
    (text(words), TextColor(colour))
}

fn fast_forward_hint(is_on: bool, has_a_rider: bool) -> impl Bundle {
    match (is_on, has_a_rider) {
        (true, false) => {
            hint("Fast-forwarding. Action key: slow down", "Fast-forwarding. B: slow down")
        }
        (true, true) => {
            hint("Fast-forwarding. Bomb key: slow down", "Fast-forwarding. A: slow down")
        }
        (false, false) => hint("Bomb key: fast-forward", "A: fast-forward"),
        (false, true) => hint(
            "Hold Bomb to lob farther. Action key: fast-forward",
            "Hold A to lob farther. B: fast-forward",
        ),
    }
}

/// A plate at the window's foot. `words` are its `children![...]`.
fn footnote(words: impl Bundle) -> impl Bundle {
    let plate = Node { padding: UiRect::axes(px(4), px(1)), ..row(6.0) };
    (bottom_bar(), children![(plate, BackgroundColor(palette::VEIL), words)])
}
