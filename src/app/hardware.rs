//! What the window would draw with, play through and be steered by.

use rodio::cpal::traits::{DeviceTrait, HostTrait};

use super::{
    engine,
    graphics::{self, Graphics},
};

/// The lines of `blastgrid doctor` that are about the machine, each with its heading.
pub(crate) fn survey() -> Vec<(&'static str, String)> {
    let _quiet = engine::hush();
    let graphics = Graphics::best(None).map(|graphics| graphics::describe(&graphics.adapter));
    let graphics = graphics.unwrap_or_else(|| format!("none: {}", graphics::ADVICE));
    let sound = sound_device().unwrap_or_else(|| "none, so the game will be silent".into());
    let pads = pads().into_iter().map(|pad| ("Pad", pad));
    [("Graphics", graphics), ("Sound", sound)].into_iter().chain(pads).collect()
}

/// The system's default device or, as Bevy does, the first other that opens.
fn sound_device() -> Option<String> {
    let host = rodio::cpal::default_host();
    let others = host.output_devices().into_iter().flatten();
    host.default_output_device().into_iter().chain(others).find_map(|device| {
        let about = device.description().ok().filter(|about| about.driver() != Some("null"))?;
        let rate = device.default_output_config().ok()?.sample_rate();
        Some(format!("{}, {rate} Hz", about.name()))
    })
}

fn pads() -> Vec<String> {
    let library = match gilrs::Gilrs::new() {
        Ok(library) => library,
        Err(error) => return vec![format!("pads cannot be read: {error}")],
    };
    let describe = |(_, pad): (_, gilrs::Gamepad)| match pad.mapping_source() {
        gilrs::MappingSource::None => format!("{}, whose buttons are unknown", pad.name()),
        _ => pad.name().into(),
    };
    let pads = Vec::from_iter(library.gamepads().map(describe));
    if pads.is_empty() { vec!["none".into()] } else { pads }
}
