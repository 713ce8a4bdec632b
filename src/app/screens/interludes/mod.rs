//! The pages between a campaign's stages: stories, tallies, the ending and the credits.

mod ending;
mod story;
mod tally;

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::world_map::Journey;
use crate::app::{
    input::{Action, MenuInput},
    saved::{Records, Saves, Settings},
    session::{Interlude, Session},
    state::{AppSystems, Play},
    widgets::{hint, page},
};

pub(super) fn plugin(app: &mut App) {
    let show = (respawn_page, ending::launch_fireworks, ending::roll_credits).chain();
    app.add_systems(
        Update,
        (skip.in_set(AppSystems::Screen), show.in_set(AppSystems::Describe))
            .run_if(in_state(Play::Running)),
    );
}

/// The root, with the number of its session and of the pages before it there.
#[derive(Component, PartialEq)]
struct InterludePage(u32, u32);

/// Either button turns the page, and so does a click.
fn skip(
    input: Res<MenuInput>,
    devices: Query<&ActionState<Action>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut session: ResMut<Session>,
) {
    let is_pressed = input.confirm
        || devices.iter().any(|actions| actions.just_pressed(&Action::Use))
        || mouse.just_pressed(MouseButton::Left);
    if let Some(live) = is_pressed.then(|| session.live_mut()).flatten() {
        live.skip_interlude();
    }
}

/// Takes the old page down, and puts the present one up.
fn respawn_page(
    (session, settings): (Res<Session>, Res<Settings>),
    (saves, records): (Res<Saves>, Res<Records>),
    old: Option<Single<(Entity, &InterludePage)>>,
    mut commands: Commands,
) {
    let present = session.live().zip(session.interlude());
    let wanted = present.map(|(live, _)| InterludePage(session.number, live.interludes.seen));
    match old.as_deref() {
        Some(&(_, shown)) if Some(shown) == wanted.as_ref() => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    let Some(((live, interlude), wanted)) = present.zip(wanted) else { return };
    let journey = Journey::of_run(live, &saves, &records);
    let mut root = commands.spawn((page("Interlude"), wanted, DespawnOnExit(Play::Running)));
    root.with_children(|root| match interlude {
        Interlude::Opening(words) => story::spawn_opening(root, &session, &journey, words),
        Interlude::Story(stage, words) => story::spawn_story(root, &journey, *stage, words),
        Interlude::Tally(tally) => tally::spawn_tally(root, &journey, tally),
        Interlude::Ending(words) => ending::spawn_ending(root, &session, &settings, words),
        Interlude::Credits => ending::spawn_credits(root, &session, &journey),
    });
}

fn go_on_hint() -> impl Bundle {
    hint("Bomb key: go on", "A: go on")
}
