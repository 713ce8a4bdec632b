//! Music follows the game's phase, and effects follow its events.
//!
//! Each file is baked at the loudness that it has at the highest setting: see `docs/sound.md`.

mod device;
mod effects;
mod mixer;
mod music;

use std::sync::Arc;

use bevy::{audio::Volume, prelude::*};

pub(super) use self::{
    device::{DeviceLost, watch_device},
    mixer::Mixer,
};
#[cfg(test)]
pub(super) use self::{effects::Voice, music::Music};
use super::state::AppSystems;
use crate::sim::{Cause, EventKind, ReleaseSource, config::Attack};

pub(super) fn plugin(app: &mut App) {
    // With no device, or with the device gone, nothing would ever take a sound off its queue.
    let is_heard = |mixer: Res<Mixer>, lost: Res<DeviceLost>| mixer.is_heard() && !lost.get();
    let play = (effects::request, effects::play, music::play).chain().run_if(is_heard);
    app.add_plugins(mixer::plugin)
        .init_resource::<DeviceLost>()
        .add_message::<effects::Request>()
        .add_systems(Update, (device::report_loss, play).in_set(AppSystems::Present));
}

/// The bytes of a track or an effect, which are shared with their decoder and never copied.
enum SoundFile {
    Own(Arc<[u8]>),
    Shipped(&'static [u8]),
}

impl SoundFile {
    /// The pack's, if it has one.
    fn either(own: Option<&Arc<[u8]>>, shipped: Option<&&'static [u8]>) -> Option<Self> {
        own.cloned().map(Self::Own).or(shipped.copied().map(Self::Shipped))
    }
}

impl AsRef<[u8]> for SoundFile {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Own(bytes) => bytes,
            Self::Shipped(bytes) => bytes,
        }
    }
}

/// Events with no sound here have a jingle, or come with another event that has one.
fn sound_of(event: &EventKind) -> Option<&'static str> {
    use EventKind::*;
    Some(match event {
        Placed { .. } => "place",
        Exploded { .. } => "explode",
        SoftHit { .. } => "crumble",
        Revealed { .. } => "reveal",
        ItemHit { .. } => "scorch",
        Kicked { .. } => "kick",
        Stopped { .. } => "stop",
        Punched { .. } => "punch",
        Wrapped { .. } => "wrap",
        Bounced { .. } => "bounce",
        Landed { .. } => "land",
        Fizzled { .. } => "fizzle",
        Crushed => "crush",
        Go => "go",
        BomberDied { cause: Cause::Fell, .. } => "fall",
        BomberDied { .. } => "die",
        Warped { .. } => "warp",
        Jumped { .. } => "jump",
        Swallowed { .. } => "swallow",
        Lobbed { .. } => "lob",
        Opened => "open",
        Closed => "close",
        Regrown => "regrow",
        Lifted { .. } => "lift",
        Thrown { .. } => "throw",
        Tripped { .. } => "trip",
        Stunned { .. } => "stun",
        Mounted { .. } => "mount",
        Dismounted { .. } => "dismount",
        Dashed { .. } => "dash",
        Shoved { .. } => "rebound",
        Spared { .. } => "spared",
        EnemyDied { .. } => "enemy",
        Picked { .. } => "pick",
        Infected { .. } => "infect",
        Respawned { .. } => "respawn",
        Crowned { .. } => "crown",
        Boarded { .. } => "cart",
        Overtime | Enraged { .. } => "overtime",
        Announced { .. } => "trip",
        Attacked { attack: Attack::Charge, .. } => "dash",
        Attacked { attack: Attack::Leap, .. } => "jump",
        Attacked { attack: Attack::Shoot, .. } => "throw",
        Attacked { attack: Attack::Summon | Attack::Split, .. } => "release",
        Attacked { .. } => "lift",
        Wounded { .. } => "stun",
        Deflected { .. } => "rebound",
        Released { from: ReleaseSource::Wave, .. } => "wave",
        Released { .. } => "release",
        DoorOpen => "door",
        ExtraLife { .. } => "life",
        Secret { .. } => "secret",
        Begin { .. }
        | StageClear { .. }
        | Ending
        | GameOver
        | Hurry
        | Pressure
        | Uncrowned { .. }
        | Buried { .. }
        | Crumbled { .. }
        | RoundOver { .. }
        | MatchOver { .. } => return None,
    })
}

/// Squared, as ears hear ratios.
fn volume(setting: u32) -> Volume {
    Volume::Linear((setting.min(10) as f32 / 10.0).powi(2))
}
