//! Plays the effects, each at its place between left and right.

use std::io::Cursor;

use bevy::prelude::*;
use rodio::{Decoder, source::ChannelVolume};

use super::{Mixer, SoundFile, sound_of, volume};
use crate::{
    app::{
        assets::{PackArt, Sounds},
        saved::Settings,
        session::{Alarm, GameEvent, Session},
        state::Cue,
    },
    level::pack::Section,
};

/// Places run from 0 at the left to 1 at the right.
const MIDDLE: f32 = 0.5;

/// Blasts have voices of their own, so that a chain does not cut off everything else.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Blasts,
    Others,
}

impl Group {
    fn of(effect: &str) -> Self {
        if effect == "explode" { Self::Blasts } else { Self::Others }
    }

    fn voices(self) -> usize {
        match self {
            Self::Blasts => 3,
            Self::Others => 5,
        }
    }
}

#[derive(Component)]
pub(in crate::app) struct Voice {
    group: Group,
    started: f32,
}

/// An effect to play, and its place.
#[derive(Message)]
pub(super) struct Request(&'static str, f32);

/// Asks for the sound of each event where it happened, and of each cue in the middle.
pub(super) fn request(
    mut events: MessageReader<GameEvent>,
    mut alarms: MessageReader<Alarm>,
    mut cues: MessageReader<Cue>,
    session: Res<Session>,
    mut requests: MessageWriter<Request>,
) {
    for GameEvent(event) in events.read().filter(|_| !session.is_demo()) {
        if let Some(effect) = sound_of(&event.kind) {
            let place = event.cell.map_or(MIDDLE, |cell| place_of(cell.x, session.map_size().x));
            requests.write(Request(effect, place));
        }
    }
    requests.write_batch(alarms.read().map(|_| Request("hurry", MIDDLE)));
    requests.write_batch(cues.read().map(|cue| Request(cue.0, MIDDLE)));
}

/// Each effect sounds once a frame at most, amid all its places. A full group gives up its oldest
/// voice.
pub(super) fn play(
    mut requests: MessageReader<Request>,
    voices: Query<(Entity, &Voice, &AudioSink)>,
    (mixer, sounds, settings, time): (Res<Mixer>, Res<Sounds>, Res<Settings>, Res<Time<Real>>),
    pack: Res<PackArt>,
    mut commands: Commands,
) {
    let mut wanted: Vec<(&str, Vec<f32>)> = Vec::new();
    for &Request(effect, place) in requests.read().filter(|_| settings.effects > 0) {
        match wanted.iter().position(|(name, _)| *name == effect) {
            Some(index) => wanted[index].1.push(place),
            None => wanted.push((effect, vec![place])),
        }
    }
    for group in [Group::Blasts, Group::Others] {
        // The last events of a frame, such as a death, matter most.
        let fitting = wanted.iter().rev().filter(|(effect, _)| Group::of(effect) == group);
        let new: Vec<_> = fitting.take(group.voices()).collect();
        let mut old: Vec<_> = voices.iter().filter(|(_, voice, _)| voice.group == group).collect();
        old.sort_by(|a, b| b.1.started.total_cmp(&a.1.started));
        let mut room = group.voices() - new.len();
        for (entity, _, sink) in old {
            if room == 0 || sink.empty() {
                commands.entity(entity).try_despawn();
            } else {
                room -= 1;
            }
        }
        for (effect, places) in new {
            let own = pack.sound(Section::Sounds, effect);
            let Some(file) = SoundFile::either(own, sounds.effects.get(*effect)) else { continue };
            let Ok(sound) = Decoder::new(Cursor::new(file)) else { continue };
            let place = places.iter().sum::<f32>() / places.len() as f32;
            let placed = ChannelVolume::new(sound, gains(place).to_vec());
            let voice = Voice { group, started: time.elapsed_secs() };
            commands.spawn((voice, mixer.play(placed, volume(settings.effects))));
        }
    }
}

/// On a map that is `width` tiles wide.
fn place_of(column: i32, width: f32) -> f32 {
    if width > 1.0 { (column as f32 / (width - 1.0)).clamp(0.0, 1.0) } else { MIDDLE }
}

/// Left and right. The power is the same at every place, and neither ear is ever left with nothing.
fn gains(place: f32) -> [f32; 2] {
    let angle = (15.0 + 60.0 * place).to_radians();
    [angle.cos(), angle.sin()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_sounds_from_its_share_of_the_way_across() {
        // The cosines and sines of 15, 30, 45 and 75 degrees. A thrown bomb can be off the map.
        for (column, width, expected) in [
            (0, 13.0, [0.966, 0.259]),
            (3, 13.0, [0.866, 0.5]),
            (6, 13.0, [0.707, 0.707]),
            (12, 13.0, [0.259, 0.966]),
            (-2, 13.0, [0.966, 0.259]),
            (40, 13.0, [0.259, 0.966]),
            (0, 1.0, [0.707, 0.707]),
        ] {
            let found = gains(place_of(column, width));
            let error = Vec2::from(found).distance(Vec2::from(expected));
            assert!(error < 1e-3, "column {column} of {width}: {found:?}");
        }
    }
}
