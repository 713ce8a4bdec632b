//! F2: how long frames take.

use bevy::prelude::*;

use crate::app::{
    assets::palette,
    input::{Hotkey, Hotkeys},
    session::WorstStep,
    state::AppSystems,
    widgets::{Layer, bottom_bar, small},
};

const REFRESH_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (toggle, measure).in_set(AppSystems::Describe));
}

/// In seconds, since the figures were last written.
#[derive(Component, Default)]
struct FrameTimes {
    frames: u32,
    total: f32,
    worst: f32,
}

/// Shows the figures, or takes them away.
fn toggle(hotkeys: Res<Hotkeys>, shown: Query<Entity, With<FrameTimes>>, mut commands: Commands) {
    if !hotkeys.pressed(Hotkey::FrameTimes) {
        return;
    }
    if let Ok(entity) = shown.single() {
        return commands.entity(entity).despawn();
    }
    commands.spawn((
        Name::new("Frame times"),
        FrameTimes::default(),
        Layer::FrameTimes,
        Node { width: Val::Auto, ..bottom_bar() },
        small("Measuring..."),
        TextColor(palette::GOOD),
        BackgroundColor(palette::INK),
    ));
}

/// Adds this frame in, and writes the figures twice a second.
fn measure(
    time: Res<Time<Real>>,
    mut worst_step: ResMut<WorstStep>,
    shown: Single<(&mut FrameTimes, &mut Text)>,
) {
    let (mut times, mut text) = shown.into_inner();
    times.frames += 1;
    times.total += time.delta_secs();
    times.worst = times.worst.max(time.delta_secs());
    if times.total >= REFRESH_SECONDS {
        let FrameTimes { frames, total, worst } = std::mem::take(&mut *times);
        let mean = total / frames as f32;
        text.0 = format!(
            "{:.0} fps   frame {:.1} ms, worst {:.1}   game step, worst {:.2} ms",
            mean.recip(),
            1000.0 * mean,
            1000.0 * worst,
            1000.0 * std::mem::take(&mut worst_step.0).as_secs_f32(),
        );
    }
}
