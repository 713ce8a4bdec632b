//! The page on which everyone picks a character, a name, a team and hearts, all at once.
//!
//! It has no menu: each device works its own booth.

mod booth;
mod cards;

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    ui_widgets::{Activate, observe},
};
use leafwing_input_manager::prelude::ActionState;

use self::booth::{Booth, Field, Wardrobe};
use super::{Lobby, lineup::Lineup};
use crate::{
    app::{
        assets::palette,
        input::{Action, Device, MenuInput},
        state::{AppSystems, Cue, LobbyPage, Route},
        widgets::{page, panel, row, shows, small, small_button, text},
    },
    grid::Dir,
};

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.35;
const REPEAT_EVERY: f32 = 0.09;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Booths>.or_eager(resource_changed::<Lineup>);
    app.init_resource::<Booths>()
        .add_systems(OnEnter(LobbyPage::Dressing), spawn_page)
        .add_systems(
            Update,
            (
                (work_booths, type_a_name, leave).chain().in_set(AppSystems::Screen),
                cards::fill_booths
                    .in_set(AppSystems::Describe)
                    .after(super::lineup::update_lineup)
                    .run_if(resource_exists::<Lineup>.and_then(is_stale)),
            )
                .run_if(in_state(LobbyPage::Dressing)),
        );
}

#[derive(Resource, Default)]
struct Booths(HashMap<Device, Booth>);

impl Booths {
    /// The set of keys whose name is being typed. The whole keyboard is theirs meanwhile.
    fn typist(&self) -> Option<Device> {
        let spelling = self.0.iter().filter(|(_, booth)| booth.spelling.is_some());
        spelling.map(|(&device, _)| device).find(|device| matches!(device, Device::Keys(_)))
    }
}

fn spawn_page(mut commands: Commands) {
    commands.insert_resource(Booths::default());
    let done = observe(|_: On<Activate>, mut route: Route| route.back());
    let body = children![
        (text("WHO IS PLAYING?"), TextColor(palette::GOLD)),
        (cards::BoothGrid, Node { width: px(378), flex_wrap: FlexWrap::Wrap, ..row(2.0) }),
        (
            row(8.0),
            children![
                (small(""), TextColor(palette::GOOD), shows(|it: &Lineup| it.ways_to_join.clone())),
                (small_button(small("Escape or Start: done")), done),
            ],
        ),
    ];
    commands.spawn((
        page("Dressing"),
        DespawnOnExit(LobbyPage::Dressing),
        children![(panel(), body)],
    ));
}

/// Gives the typist what is typed. Enter ends it, and Escape gives it up.
///
/// It runs after the booths, which would take that Enter for a bomb button.
fn type_a_name(
    keys: Res<ButtonInput<KeyCode>>,
    mut last_typist: Local<Option<Device>>,
    mut input: ResMut<MenuInput>,
    mut booths: ResMut<Booths>,
    mut wardrobe: Wardrobe,
) {
    // The press that began the typing is no part of it.
    let before = std::mem::replace(&mut *last_typist, booths.typist());
    let Some(typist) = last_typist.filter(|&typist| before == Some(typist)) else { return };
    if input.typed.is_empty() && keys.get_just_pressed().next().is_none() {
        return;
    }
    let Some(booth) = booths.0.get_mut(&typist) else { return };
    if let Some(spelling) = &mut booth.spelling {
        input.typed.chars().for_each(|typed| spelling.edit(typed));
    }
    if keys.any_just_pressed([KeyCode::Enter, KeyCode::NumpadEnter]) {
        wardrobe.finish_name(typist, booth);
    } else if keys.just_pressed(KeyCode::Escape) {
        booth.spelling = None;
        input.forget();
    }
}

/// Passes each device's presses to its booth. Bomb on any other device joins.
fn work_booths(
    devices: Query<(&Device, &ActionState<Action>)>,
    time: Res<Time<Real>>,
    mut repeats: Local<HashMap<Device, (Action, f32)>>,
    mut booths: ResMut<Booths>,
    mut wardrobe: Wardrobe,
) {
    let now = time.elapsed_secs();
    for (&device, actions) in devices.iter().sort::<&Device>() {
        let mut pressed = Action::ALL.into_iter().find(|action| actions.just_pressed(action));
        match (pressed, repeats.get(&device).copied()) {
            (Some(action), _) => _ = repeats.insert(device, (action, now + REPEAT_DELAY)),
            (None, Some((held, _))) if !actions.pressed(&held) => _ = repeats.remove(&device),
            (None, Some((held, due))) if now >= due && (held as usize) < Dir::ALL.len() => {
                pressed = Some(held);
                repeats.insert(device, (held, now + REPEAT_EVERY));
            }
            _ => {}
        }
        let is_keyboard_taken = matches!(device, Device::Keys(_)) && booths.typist().is_some();
        let Some(action) = pressed.filter(|_| !is_keyboard_taken) else { continue };
        if wardrobe.seats.lobby.joined.contains(&device) {
            wardrobe.press(device, booths.0.entry(device).or_default(), action);
        } else if action == Action::Bomb && wardrobe.seats.lobby.join(device, time.elapsed()) {
            wardrobe.cues.write(Cue("pick"));
        }
    }
}

/// Goes back once everyone is ready, or anyone says so. A name that is half spelt is kept.
fn leave(
    time: Res<Time<Real>>,
    mut input: ResMut<MenuInput>,
    mut booths: ResMut<Booths>,
    mut wardrobe: Wardrobe,
    mut route: Route,
) {
    let lobby: &Lobby = &wardrobe.seats.lobby;
    let is_ready = |device| booths.0.get(device).is_some_and(|booth| booth.field == Field::Waiting);
    if input.pause || (!lobby.joined.is_empty() && lobby.joined.iter().all(is_ready)) {
        booths.0.iter_mut().for_each(|(&device, booth)| wardrobe.finish_name(device, booth));
        wardrobe.seats.lobby.hold_start(time.elapsed());
        input.forget();
        route.jump(LobbyPage::Main);
    }
}
