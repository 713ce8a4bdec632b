//! A short fade from dark wherever the picture cuts. It never holds anything up.

use bevy::prelude::*;

use crate::{
    app::{
        assets::palette,
        saved::Settings,
        session::Session,
        state::{AppSystems, Screen},
        widgets::{Layer, full_window},
    },
    sim::Phase,
};

const SECONDS: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_curtain, lift_curtain).chain().in_set(AppSystems::Describe));
}

#[derive(Component)]
pub(in crate::app) struct Curtain(Timer);

/// What is on show. Whenever it changes, the picture cuts.
#[derive(Default, PartialEq)]
struct Scene {
    /// The number of the session, unless that is a demo.
    session: Option<u32>,
    /// The step on which the last banner went up.
    banner: u64,
    is_highlight: bool,
    is_results: bool,
    is_interlude: bool,
}

/// Darkens the window at a cut, unless the player wants no flashing.
fn draw_curtain(
    (session, settings, screen): (Res<Session>, Res<Settings>, Res<State<Screen>>),
    mut shown: Local<Scene>,
    mut commands: Commands,
) {
    let game = session.game();
    let is_new_bout = game.phase() == Phase::Intro && session.live().is_some();
    let scene = Scene {
        session: (!session.is_demo()).then_some(session.number),
        banner: if is_new_bout { game.steps() - game.phase_age() } else { shown.banner },
        is_highlight: session.highlight().is_some(),
        is_interlude: session.interlude().is_some(),
        is_results: *screen == Screen::Results,
    };
    if scene != *shown && settings.flashing {
        let curtain = Curtain(Timer::from_seconds(SECONDS, TimerMode::Once));
        commands.spawn((
            Name::new("Curtain"),
            curtain,
            Layer::Curtain,
            full_window(),
            Pickable::IGNORE,
        ));
    }
    *shown = scene;
}

fn lift_curtain(
    time: Res<Time>,
    mut curtains: Query<(Entity, &mut Curtain, &mut BackgroundColor)>,
    mut commands: Commands,
) {
    for (entity, mut curtain, mut colour) in &mut curtains {
        colour.0 = palette::INK.with_alpha(curtain.0.fraction_remaining());
        if curtain.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
