//! The map of a campaign: its worlds and stages, with their records and secrets.

mod journey;
mod leg;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use self::leg::Stop;
pub(super) use self::{
    journey::Journey,
    leg::{spawn_leg, spawn_secret},
};
use super::campaign::{Starter, chosen_entry};
use crate::{
    app::{
        assets::palette,
        catalog::Catalog,
        input::MenuInput,
        saved::{Records, Saves, Settings},
        session::Session,
        state::{AppSystems, Cue, Route, Screen},
        widgets::{
            clip, column, hint, page, panel, row, sized, small, small_button, stopwatch, text,
        },
    },
    grid::Dir,
    sim::config::Progress,
};

/// The lines of the map that are on show at once.
const LEGS_SHOWN: usize = 5;

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(Screen::Map).and_then(resource_exists::<Journey>);
    let is_stale = is_open.clone().and_then(resource_changed::<Cursor>);
    app.init_resource::<Cursor>()
        .add_systems(OnEnter(Screen::Map), open_map)
        .add_systems(OnExit(Screen::Map), |mut commands: Commands| {
            commands.remove_resource::<Journey>()
        })
        .add_systems(
            Update,
            (
                (move_cursor, press).in_set(AppSystems::Screen).run_if(is_open),
                respawn_map.in_set(AppSystems::Describe).run_if(is_stale),
            ),
        );
}

/// The stage that is looked at.
#[derive(Resource, Default, PartialEq)]
struct Cursor(u32);

#[derive(Component)]
struct MapPage;

/// Opens on the run that is paused, or else on the campaign that the menu has chosen.
fn open_map(
    (session, catalog, settings): (Res<Session>, Res<Catalog>, Res<Settings>),
    (saves, records): (Res<Saves>, Res<Records>),
    mut cursor: ResMut<Cursor>,
    mut route: Route,
    mut commands: Commands,
) {
    let entry = chosen_entry(&catalog, &settings);
    let journey = match (session.live(), entry.level()) {
        (Some(live), _) => Some(Journey::of_run(live, &saves, &records)),
        (None, Ok(level)) => Journey::new(&entry.source, level, &saves, &records),
        // The menu says what is wrong with the file.
        (None, Err(_)) => None,
    };
    let Some(journey) = journey else { return route.back() };
    cursor.0 = session.game().stage().map_or(journey.reached, |stage| stage.number);
    commands.insert_resource(journey);
}

/// Left and right follow the path. Up, down and the wheel go from line to line.
fn move_cursor(
    input: Res<MenuInput>,
    journey: Res<Journey>,
    mut cursor: ResMut<Cursor>,
    mut cues: MessageWriter<Cue>,
) {
    let (across, down) = input.dir.map_or((0, input.wheel.signum()), Dir::delta);
    let leg = journey.leg_index(cursor.0);
    let place = cursor.0 - journey.legs[leg].stages.start();
    let Some(leg) = journey.legs.get(leg.saturating_add_signed(down as isize)) else { return };
    let stage = (leg.stages.start() + place).min(*leg.stages.end());
    if cursor.set_if_neq(Cursor(stage.saturating_add_signed(across).clamp(1, journey.stages()))) {
        cues.write(Cue("move"));
    }
}

/// Confirm plays the stage, and Back leaves.
fn press(input: Res<MenuInput>, cursor: Res<Cursor>, journey: Res<Journey>, mut starter: Starter) {
    if input.back {
        starter.route.back();
    } else if input.confirm {
        play(&mut starter, &journey, cursor.0);
    }
}

/// Only a stage that has been reached can be begun, and not in the middle of a run.
fn play(starter: &mut Starter, journey: &Journey, stage: u32) {
    if stage <= journey.reached && !starter.sessions.is_live() {
        starter.new_game(Progress { stage, ..default() });
    } else {
        starter.cues.write(Cue("refuse"));
    }
}

/// The cursor follows a mouse that moves.
fn point_at_stop(moved: On<Pointer<Move>>, stops: Query<&Stop>, mut cursor: ResMut<Cursor>) {
    if let Ok(&Stop(stage)) = stops.get(moved.original_event_target()) {
        cursor.set_if_neq(Cursor(stage));
    }
}

fn click_stop(
    click: On<Pointer<Press>>,
    stops: Query<&Stop>,
    journey: Res<Journey>,
    mut starter: Starter,
) {
    if let Ok(&Stop(stage)) = stops.get(click.original_event_target()) {
        play(&mut starter, &journey, stage);
    }
}

fn turn_sheet(_: On<Activate>, journey: Res<Journey>, mut cursor: ResMut<Cursor>) {
    let next = (journey.leg_index(cursor.0) / LEGS_SHOWN + 1) * LEGS_SHOWN;
    cursor.0 = journey.legs.get(next).map_or(1, |leg| *leg.stages.start());
}

/// Builds the page again round the cursor.
fn respawn_map(
    (journey, cursor, session): (Res<Journey>, Res<Cursor>, Res<Session>),
    old: Query<Entity, With<MapPage>>,
    mut commands: Commands,
) {
    old.iter().for_each(|page| commands.entity(page).despawn());
    let root = (page("Map"), MapPage, DespawnOnExit(Screen::Map));
    let root = commands.spawn(root).observe(point_at_stop).observe(click_stop).id();
    commands.spawn((panel(), ChildOf(root))).with_children(|panel| {
        panel.spawn((text(clip(&journey.name, 40).to_uppercase()), TextColor(palette::GOLD)));
        let sheet = journey.leg_index(cursor.0) / LEGS_SHOWN;
        panel.spawn(small(summary(&journey, sheet)));
        panel.spawn(Node { align_items: AlignItems::Stretch, ..column(1.0) }).with_children(
            |legs| {
                for leg in journey.legs.iter().skip(sheet * LEGS_SHOWN).take(LEGS_SHOWN) {
                    spawn_leg(legs, &journey, leg, cursor.0);
                }
            },
        );
        let details =
            Node { justify_content: JustifyContent::Start, row_gap: px(2), ..sized(324.0, 42.0) };
        panel.spawn(details).with_children(|details| spawn_details(details, &journey, cursor.0));
        panel.spawn(row(8.0)).with_children(|foot| {
            if session.live().is_none() && cursor.0 <= journey.reached {
                foot.spawn(hint("Bomb key: new game on this stage", "A: new game on this stage"));
            }
            if journey.legs.len() > LEGS_SHOWN {
                foot.spawn((small_button(small("Next page")), observe(turn_sheet)));
            }
            let back = observe(|_: On<Activate>, mut route: Route| route.back());
            foot.spawn((small_button(small("Back")), back));
        });
    });
}

fn summary(journey: &Journey, sheet: usize) -> String {
    let count = |test: &dyn Fn(u32) -> bool| (1..=journey.stages()).filter(|&it| test(it)).count();
    let mut words =
        format!("Cleared {} of {}", count(&|it| journey.is_cleared(it)), journey.stages());
    let secrets = count(&|it| journey.stage(it).secret.is_some());
    if secrets > 0 {
        words += &format!(
            "     Secrets {} of {secrets}",
            count(&|it| journey.record(it).secret).min(secrets)
        );
    }
    if journey.legs.len() > LEGS_SHOWN {
        words += &format!("     Page {} of {}", sheet + 1, journey.legs.len().div_ceil(LEGS_SHOWN));
    }
    words
}

fn spawn_details(details: &mut ChildSpawnerCommands, journey: &Journey, stage: u32) {
    if stage > journey.reached {
        details.spawn((text(format!("Stage {stage}")), TextColor(palette::DIM)));
        details.spawn(small("Not reached yet"));
        return;
    }
    details.spawn(text(clip(&journey.stage_title(stage), 40)));
    let record = journey.record(stage);
    let bests = [
        record.score.map(|score| format!("Best score {score}")),
        record.frames.map(|frames| format!("Best time {}", stopwatch(frames))),
        record.bonus_score.map(|score| format!("Best bonus stage {score}")),
    ];
    let bests = Vec::from_iter(bests.into_iter().flatten()).join("     ");
    match bests.is_empty() {
        true => details.spawn(small("No best score or time yet")),
        false => details.spawn((small(bests), TextColor(palette::GOLD))),
    };
    spawn_secret(details, journey, stage);
}
