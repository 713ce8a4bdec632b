//! F2: how long frames take.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::{
    AppSystems,
    input::{Hotkey, Hotkeys},
    ui::{Canvas, Layer, palette, row, small},
};

const REFRESH_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FrameTimes>().add_systems(Update, show.in_set(AppSystems::Describe));
}

/// In seconds, since the figures were last refreshed.
#[derive(Resource, Default)]
pub(in crate::app) struct FrameTimes {
    frames: u32,
    total: f32,
    worst: f32,
    worst_step: f32,
}

impl FrameTimes {
    pub fn note_step(&mut self, took: Duration) {
        self.worst_step = self.worst_step.max(took.as_secs_f32());
    }
}

fn show(
    (time, hotkeys): (Res<Time<Real>>, Res<Hotkeys>),
    mut times: ResMut<FrameTimes>,
    mut shown: Local<(bool, String)>,
    mut canvas: ResMut<Canvas>,
) {
    times.frames += 1;
    times.total += time.delta_secs();
    times.worst = times.worst.max(time.delta_secs());
    if times.total >= REFRESH_SECONDS {
        let FrameTimes { frames, total, worst, worst_step } = std::mem::take(&mut *times);
        let (mean, worst, step) =
            (1000.0 * total / frames as f32, 1000.0 * worst, 1000.0 * worst_step);
        shown.1 = format!(
            "{:.0} fps   frame {mean:.1} ms, worst {worst:.1}   game step, worst {step:.2} ms",
            1000.0 / mean
        );
    }
    shown.0 ^= hotkeys.pressed(Hotkey::FrameTimes);
    if shown.0 {
        canvas.show(
            Layer::FrameTimes,
            row([small(&shown.1).colour(palette::GOOD).pad(3.0, 1.0).fill(palette::INK)])
                .left()
                .bar(true),
        );
    }
}
