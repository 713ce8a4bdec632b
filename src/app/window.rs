//! The window's size, mode, icon and pace, and its one camera.

use std::time::Duration;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::NonSendMarker,
    image::ImageType,
    prelude::*,
    window::{PresentMode, WindowCreated, WindowMode, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use super::{
    assets::palette,
    input::{Hotkey, Hotkeys},
    saved::Settings,
    state::AppSystems,
};

/// The least room, in art pixels, that every page is designed to fit.
const PAGE: Vec2 = vec2(400.0, 240.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(palette::INK))
        .insert_resource(WindowSize { pixels: PAGE, scale: 1.0 })
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, set_icon.run_if(on_message::<WindowCreated>))
        .add_systems(
            Update,
            ((measure, pace).before(AppSystems::Watch), apply_settings.after(AppSystems::Screen)),
        );
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) struct WindowSize {
    /// In physical pixels.
    pub pixels: Vec2,
    /// Physical pixels to one of the interface's: a whole number, whatever the scale factor.
    pub scale: f32,
}

impl WindowSize {
    /// In the interface's art pixels.
    pub fn page(self) -> Vec2 {
        self.pixels / self.scale
    }
}

/// While it exists, the game goes on at full speed in a window that is hidden or has no focus.
#[derive(Resource)]
pub(super) struct KeepsTime;

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        UiAntiAlias::Off,
    ));
}

/// Bevy has no field for it. Wayland and macOS take no icon from a window.
fn set_icon(_main_thread: NonSendMarker) -> Result {
    let file = include_bytes!("../../packaging/icons/64.png");
    let kind = ImageType::Extension("png");
    let image = Image::from_buffer(file, kind, default(), true, default(), default())?;
    let size = image.size();
    let icon = winit::window::Icon::from_rgba(image.data.unwrap_or_default(), size.x, size.y)?;
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(Some(icon.clone())));
    });
    Ok(())
}

/// Scales the interface to the window.
fn measure(window: Single<&Window>, mut size: ResMut<WindowSize>, mut ui_scale: ResMut<UiScale>) {
    let pixels = window.physical_size().as_vec2().max(Vec2::ONE);
    let scale = (pixels / PAGE).min_element().floor().max(1.0);
    size.set_if_neq(WindowSize { pixels, scale });
    ui_scale.reborrow().map_unchanged(|ui| &mut ui.0).set_if_neq(scale / window.scale_factor());
}

/// Follows the options for full screen and vsync, and the key for full screen.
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
    keeps_time: Option<Res<KeepsTime>>,
    mut hidden: Local<bool>,
    mut commands: Commands,
) {
    *hidden = occlusions.read().last().map_or(*hidden, |event| event.occluded);
    let minimised = *hidden || window.physical_size().min_element() == 0;
    let every = |milliseconds| UpdateMode::reactive_low_power(Duration::from_millis(milliseconds));
    let (focused_mode, unfocused_mode) = match (minimised, keeps_time.is_some()) {
        (false, false) => (UpdateMode::Continuous, every(100)),
        (false, true) => (UpdateMode::Continuous, UpdateMode::Continuous),
        (true, false) => (every(1000), every(1000)),
        (true, true) => (every(16), every(16)),
    };
    commands.insert_resource(WinitSettings { focused_mode, unfocused_mode });
}
