//! The window's size, mode and pace, and the camera that draws in its physical pixels.

use std::time::Duration;

use bevy::{
    camera::ScalingMode,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    window::{PresentMode, WindowMode, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};

use super::{
    AppSystems,
    assets::palette,
    input::{Hotkey, Hotkeys},
    saved::Settings,
};

/// The least room, in art pixels, that every page is designed to fit.
const PAGE: Vec2 = vec2(400.0, 240.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(palette::INK))
        .insert_resource(Display { size: PAGE, scale: 1.0 })
        .add_systems(Startup, spawn_camera)
        .add_systems(
            Update,
            ((measure, pace).before(AppSystems::Watch), apply_settings.after(AppSystems::Screen)),
        );
}

/// The window, in physical pixels.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) struct Display {
    pub size: Vec2,
    /// Physical pixels to one of the interface's: a whole number, whatever the scale factor.
    pub scale: f32,
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        UiAntiAlias::Off,
    ));
}

fn measure(
    window: Single<&Window>,
    mut projection: Single<&mut Projection>,
    mut display: ResMut<Display>,
    mut ui_scale: ResMut<UiScale>,
) {
    let size = window.physical_size().as_vec2().max(Vec2::ONE);
    let scale = (size / PAGE).min_element().floor().max(1.0);
    if display.set_if_neq(Display { size, scale }) || projection.is_added() {
        **projection = Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: size.x, height: size.y },
            viewport_origin: vec2(0.0, 1.0),
            ..OrthographicProjection::default_2d()
        });
    }
    ui_scale.reborrow().map_unchanged(|ui| &mut ui.0).set_if_neq(scale / window.scale_factor());
}

fn apply_settings(
    mut settings: ResMut<Settings>,
    hotkeys: Res<Hotkeys>,
    mut window: Single<&mut Window>,
) {
    if hotkeys.pressed(Hotkey::Fullscreen) {
        settings.fullscreen ^= true;
    }
    if settings.is_changed() {
        window.mode = match settings.fullscreen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
        window.present_mode =
            if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}

/// Bevy would draw a window that nobody is looking at as fast as one that somebody is.
fn pace(
    mut occlusions: MessageReader<WindowOccluded>,
    window: Single<&Window>,
    mut hidden: Local<bool>,
    mut commands: Commands,
) {
    *hidden = occlusions.read().last().map_or(*hidden, |event| event.occluded);
    let minimised = *hidden || window.physical_size().min_element() == 0;
    let resting =
        UpdateMode::reactive_low_power(Duration::from_millis(if minimised { 1000 } else { 100 }));
    let focused_mode = if minimised { resting } else { UpdateMode::Continuous };
    commands.insert_resource(WinitSettings { focused_mode, unfocused_mode: resting });
}
