//! Everything that sounds goes through one mixer and one limiter, so nothing can clip.
//!
//! Bevy adds its sounds together with no limit. So it is given just one, which never ends.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, AudioPlugin, Volume},
    prelude::*,
};
use rodio::{
    ChannelCount, Player, SampleRate, Source,
    mixer::{self, MixerSource},
    source::{Limit, LimitSettings, Zero},
};

const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// That of the files, so that only their sum is resampled for the device.
const RATE: SampleRate = SampleRate::new(44_100).unwrap();

const LIMIT: LimitSettings = LimitSettings {
    threshold: -1.0,
    knee_width: 2.0,
    // Given any time to act, it would let the front of a blast through.
    attack: Duration::ZERO,
    release: Duration::from_millis(150),
};

pub(super) fn plugin(app: &mut App) {
    let mixer = Mixer::default();
    app.insert_resource(mixer.clone());
    // Tests have no sound device, and take the mixer's output themselves.
    if app.is_plugin_added::<AudioPlugin>() {
        let world = app.add_audio_source::<Mixer>().world_mut();
        let output = world.resource_mut::<Assets<Mixer>>().add(mixer);
        world.spawn(AudioPlayer(output));
    }
}

/// It has an input from when Bevy asks for its output, which with no sound device is never.
#[derive(Asset, Resource, TypePath, Clone, Default)]
pub(in crate::app) struct Mixer(Arc<OnceLock<mixer::Mixer>>);

impl Mixer {
    pub(super) fn is_heard(&self) -> bool {
        self.0.get().is_some()
    }

    /// The sound stops when its sink is dropped.
    pub(super) fn play(&self, sound: impl Source + Send + 'static, volume: Volume) -> AudioSink {
        // Connected while still empty, a player would take its first 512 samples for mono.
        let (player, output) = Player::new();
        player.set_volume(volume.to_linear());
        player.append(sound);
        if let Some(input) = self.0.get() {
            input.add(output);
        }
        AudioSink::new(player)
    }
}

impl Decodable for Mixer {
    type Decoder = Limit<MixerSource>;

    fn decoder(&self) -> Self::Decoder {
        let (input, output) = mixer::mixer(STEREO, RATE);
        // A mixer with nothing to play would end.
        input.add(Zero::new(STEREO, RATE));
        _ = self.0.set(input);
        output.limit(LIMIT)
    }
}

#[cfg(test)]
mod tests {
    use rodio::buffer::SamplesBuffer;

    use super::*;

    /// The output, when `count` sounds all hold this level on the left and half of it on the right.
    fn sum(count: usize, level: f32) -> Vec<f32> {
        let mixer = Mixer::default();
        let output = mixer.decoder();
        let sound = SamplesBuffer::new(STEREO, RATE, [level, level / 2.0].repeat(1000));
        let _sinks: Vec<_> =
            (0..count).map(|_| mixer.play(sound.clone(), Volume::Linear(1.0))).collect();
        output.take(2000).collect()
    }

    #[test]
    fn quiet_sounds_are_simply_added() {
        for frame in sum(3, 0.2).chunks(2) {
            assert!((frame[0] - 0.6).abs() < 1e-3 && (frame[1] - 0.3).abs() < 1e-3, "{frame:?}");
        }
    }

    #[test]
    fn a_hundred_sounds_at_full_scale_are_held_to_the_limit_from_their_first_sample() {
        // 1 dB under full scale is 10^(-1/20) = 0.891, and the right keeps its half of that.
        for frame in sum(100, 1.0).chunks(2) {
            assert!((frame[0] - 0.891).abs() < 1e-3, "{frame:?}");
            assert!((frame[1] - 0.446).abs() < 1e-3, "{frame:?}");
        }
    }
}
