//! Bevy's own plugins, cut down to what a small 2D game needs.

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    input_focus::InputDispatchPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        mesh::allocator::MeshAllocatorSettings,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{MemoryHints, WgpuLimits, WgpuSettings},
        slab_allocator::SlabAllocatorSettings,
    },
    ui_widgets,
};

use super::audio;

/// It panics if there is no display or no graphics driver.
pub(super) fn add(app: &mut App) {
    let window = Window { title: "Blastgrid".into(), resolution: (1280, 720).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin { render_creation: graphics_settings().into(), ..default() })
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
    #[cfg(unix)]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    app.add_plugins(plugins);

    // The only mesh is a square of Bevy's own, which is not worth a pool of several megabytes.
    let no_pool = SlabAllocatorSettings { large_threshold: 0, ..default() };
    let meshes = MeshAllocatorSettings { slab_allocator_settings: no_pool, ..default() };
    app.sub_app_mut(RenderApp).insert_resource(meshes);
}

fn graphics_settings() -> WgpuSettings {
    // WebGL 2 has no compute shaders. Given any, Bevy compiles those for 3D at every start.
    let modest = WgpuLimits::downlevel_webgl2_defaults();
    // The window's own picture is a texture, and may be as wide as the card allows.
    let limits = WgpuLimits { max_texture_dimension_2d: u32::MAX, ..modest };
    WgpuSettings {
        constrained_limits: Some(limits),
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    }
}

/// The systems are so short that handing them to other threads would cost more than running them.
pub(super) fn run_on_one_thread(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
