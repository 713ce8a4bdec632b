//! Choosing the graphics adapter, and handing it to Bevy.
//!
//! Left to itself, Bevy opens OpenGL without the display, and then cannot show what it draws.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        error_handler::RenderErrorHandler,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Adapter, Backends, Device, DeviceType, Instance, InstanceDescriptor, Limits, Queue};
use winit::event_loop::OwnedDisplayHandle;

/// What the plugin panics with when nothing can draw.
pub(super) const NO_ADAPTER: &str = "no usable graphics adapter";

/// What a player can do about that.
pub(super) const ADVICE: &str = "install your card's driver for Vulkan or for OpenGL 3.3";

/// In order of preference.
const FAMILIES: [Backends; 4] = [Backends::VULKAN, Backends::METAL, Backends::DX12, Backends::GL];

/// It stands in for Bevy's [`RenderPlugin`], and comes after winit's, which opens the display.
pub(super) struct GraphicsPlugin;

impl Plugin for GraphicsPlugin {
    fn build(&self, app: &mut App) {
        let display = app.world().resource::<DisplayHandleWrapper>();
        let Graphics { instance, adapter, device, queue } =
            Graphics::best(Some(display)).expect(NO_ADAPTER);
        crate::store::crash::note(format!("Graphics: {}", describe(&adapter)));
        let render_creation = RenderCreation::manual(
            device.into(),
            RenderQueue(Arc::new(WgpuWrapper::new(queue))),
            RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
            RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
            RenderInstance(Arc::new(WgpuWrapper::new(instance))),
        );
        // Bevy would quit, and a player who has no terminal would never learn why.
        let crash = RenderErrorHandler(|error, _, _| panic!("drawing failed: {error:?}"));
        app.insert_resource(crash).add_plugins(RenderPlugin { render_creation, ..default() });
    }
}

/// An adapter that has been opened.
pub(super) struct Graphics {
    instance: Instance,
    pub adapter: Adapter,
    device: Device,
    queue: Queue,
}

impl Graphics {
    /// `WGPU_BACKEND`, `WGPU_POWER_PREF` and `WGPU_ADAPTER_NAME` narrow the choice.
    pub fn best(display: Option<&OwnedDisplayHandle>) -> Option<Self> {
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let opened = FAMILIES.into_iter().filter_map(|it| Self::open(it & allowed, display));
        first_real(opened, |graphics| graphics.adapter.get_info().device_type)
    }

    fn open(backends: Backends, display: Option<&OwnedDisplayHandle>) -> Option<Self> {
        let mut options = InstanceDescriptor::new_without_display_handle_from_env();
        options.backends = backends;
        options.display = display.map(|display| Box::new(display.clone()) as _);
        let instance = Instance::new(options);
        let adapter = match std::env::var("WGPU_ADAPTER_NAME") {
            Ok(wanted) => block_on(instance.enumerate_adapters(backends))
                .into_iter()
                .find(|it| it.get_info().name.to_lowercase().contains(&wanted.to_lowercase()))?,
            Err(_) => {
                let power_preference = wgpu::PowerPreference::from_env()
                    .unwrap_or(wgpu::PowerPreference::HighPerformance);
                let wish = wgpu::RequestAdapterOptions { power_preference, ..default() };
                block_on(instance.request_adapter(&wish)).ok()?
            }
        };
        // WebGL 2 has no compute shaders. Given any, Bevy compiles those for 3D at every start.
        // The window's own picture is a texture, and may be as wide as the card allows.
        let modest = Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let needs = wgpu::DeviceDescriptor {
            required_limits: adapter.limits().or_worse_values_from(&modest),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..default()
        };
        let (device, queue) = block_on(adapter.request_device(&needs)).ok()?;
        Some(Self { instance, adapter, device, queue })
    }
}

/// The first that is a real card, or else the first of all. Those after a real card are not opened.
fn first_real<T>(
    candidates: impl Iterator<Item = T>,
    kind: impl Fn(&T) -> DeviceType,
) -> Option<T> {
    let mut software = None;
    for candidate in candidates {
        if kind(&candidate) != DeviceType::Cpu {
            return Some(candidate);
        }
        software.get_or_insert(candidate);
    }
    software
}

/// Such as `OpenGL on Intel HD 4000; driver Mesa 22.3.6`.
pub(super) fn describe(adapter: &Adapter) -> String {
    let wgpu::AdapterInfo { name, backend, device_type, driver_info, .. } = adapter.get_info();
    let backend = match backend {
        wgpu::Backend::Gl => "OpenGL".into(),
        wgpu::Backend::Dx12 => "Direct3D 12".into(),
        other => format!("{other:?}"),
    };
    let remark = if device_type == DeviceType::Cpu { ", in software" } else { "" };
    format!("{backend} on {name}{remark}; driver {driver_info}")
}

#[cfg(test)]
mod tests {
    use DeviceType::*;

    use super::*;

    #[test]
    fn a_real_card_beats_software_and_otherwise_the_first_family_wins() {
        let choose = |kinds: &[DeviceType]| {
            first_real(kinds.iter().enumerate(), |it| *it.1).map(|(place, _)| place)
        };
        assert_eq!(choose(&[IntegratedGpu, DiscreteGpu]), Some(0));
        // OpenGL calls most cards `Other`.
        assert_eq!(choose(&[Cpu, Other]), Some(1));
        assert_eq!(choose(&[Cpu, Cpu]), Some(0));
        assert_eq!(choose(&[]), None);
    }
}
