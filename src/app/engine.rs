//! Bevy's own plugins, cut down to what a small 2D game needs.

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    input_focus::InputDispatchPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin, mesh::allocator::MeshAllocatorSettings,
        pipelined_rendering::PipelinedRenderingPlugin, slab_allocator::SlabAllocatorSettings,
    },
    ui_widgets,
    winit::WinitPlugin,
};

use super::{audio, graphics::GraphicsPlugin};

/// The name of the desktop entry, by which Linux desktops find the window's icon.
const APPLICATION_ID: &str = "org.blastgrid.Blastgrid";

/// It panics if there is no display or no graphics driver.
pub(super) fn add(app: &mut App) {
    let window = Window {
        title: "Blastgrid".into(),
        name: Some(APPLICATION_ID.into()),
        resolution: (1280, 720).into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .disable::<RenderPlugin>()
        .add_after::<WinitPlugin>(GraphicsPlugin)
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal=off".into(),
            custom_layer: audio::watch_device,
            ..default()
        })
        // Pipelining shows each key press a frame later, and this game has time to spare.
        .disable::<PipelinedRenderingPlugin>()
        // Keys reach the menus through `input/`, together with the pads.
        .disable::<InputDispatchPlugin>()
        // Of the widgets, only the button and the scrollbar are used.
        .disable::<ui_widgets::popover::PopoverPlugin>()
        .disable::<ui_widgets::CheckboxPlugin>()
        .disable::<ui_widgets::ListBoxPlugin>()
        .disable::<ui_widgets::MenuPlugin>()
        .disable::<ui_widgets::RadioGroupPlugin>()
        .disable::<ui_widgets::ScrollAreaPlugin>()
        .disable::<ui_widgets::SliderPlugin>()
        .disable::<ui_widgets::EditableTextInputPlugin>();
    // At a second Ctrl-C, Bevy's handler would exit with nothing saved.
    app.add_plugins(plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>());

    // The only mesh is a square of Bevy's own, which is not worth a pool of several megabytes.
    let no_pool = SlabAllocatorSettings { large_threshold: 0, ..default() };
    let meshes = MeshAllocatorSettings { slab_allocator_settings: no_pool, ..default() };
    app.sub_app_mut(RenderApp).insert_resource(meshes);
}

/// Drivers and ALSA chatter on stderr as they are probed. That is dropped while this is held,
/// unless `RUST_LOG` asks for it.
pub(super) fn hush() -> Option<gag::Gag> {
    std::env::var_os("RUST_LOG").is_none().then(gag::Gag::stderr)?.ok()
}

/// The systems are so short that handing them to other threads would cost more than running them.
pub(super) fn run_on_one_thread(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
