//! Chooses the track for the moment, and decodes it as it plays.

use std::{io::Cursor, sync::Arc};

use bevy::prelude::*;
use rodio::Decoder;

use super::{Mixer, SoundFile, volume};
use crate::{
    app::{
        assets::{PackArt, Sounds},
        saved::Settings,
        session::Session,
        state::{Play, Screen},
    },
    level::{Theme, pack::Section},
    sim::{Phase, config::Id},
};

/// The track that is playing.
#[derive(Component)]
pub(in crate::app) struct Music {
    pub name: Id,
    /// Its file, if that is a pack's.
    own: Option<Arc<[u8]>>,
}

/// Whether there is a track of this name. A replay may name one of a pack that is not here.
type Has<'a> = &'a dyn Fn(&str) -> bool;

/// The level's own track, or else its theme's.
fn usual_track<'a>(session: &'a Session, has: Has) -> &'a str {
    let own = session.styling().and_then(|styling| styling.music.as_ref());
    own.map(Id::as_str).filter(|name| has(name)).unwrap_or(session.theme().name())
}

/// The track of the stage or the arena: its own, the bosses' or the usual one.
fn track_of_play<'a>(session: &'a Session, has: Has) -> &'a str {
    let game = session.game();
    let named = match session.written_stage() {
        Some(stage) => stage.music.as_ref(),
        None => session.styling().and_then(|styling| styling.music.as_ref()),
    };
    let own = named.map(Id::as_str).filter(|name| has(name));
    let has_boss = game.waves().is_some() || game.monsters().any(|it| it.species.is_boss());
    own.unwrap_or(if has_boss { "boss" } else { usual_track(session, has) })
}

/// The name of the track for this moment, and whether it loops.
fn track<'a>(session: &'a Session, has: Has) -> Option<(&'a str, bool)> {
    // The jingle of a round's end plays on over the replay of its last kill.
    let game = session.live().map_or(session.game(), |live| &live.game);
    Some(match game.phase() {
        _ if session.is_demo() => ("title", true),
        Phase::Intro if session.interlude().is_some() => (usual_track(session, has), true),
        Phase::Intro => ("ready", false),
        Phase::Playing => match game.stage() {
            Some(stage) if stage.bonus => ("bonus", true),
            _ if session.is_short_of_time() => ("hurry", true),
            _ => (track_of_play(session, has), true),
        },
        Phase::Dying => return None,
        Phase::Clear => ("clear", false),
        Phase::RoundOver if game.rounds().last() == Some(&None) => ("draw", false),
        Phase::RoundOver => ("win", false),
        Phase::GameOver => ("game-over", false),
        Phase::MatchOver if game.winner().is_none() => ("game-over", false),
        Phase::MatchOver => ("podium", true),
        Phase::Ending | Phase::Complete => ("title", true),
    })
}

/// Changes the track when the moment calls for another, and pauses it with the game.
pub(super) fn play(
    (session, settings): (Res<Session>, Res<Settings>),
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    (mixer, sounds, pack): (Res<Mixer>, Res<Sounds>, Res<PackArt>),
    mut playing: Query<(Entity, &Music, Option<&mut AudioSink>)>,
    mut commands: Commands,
) {
    let own = |name: &str| pack.sound(Section::Music, name);
    let has = |name: &str| own(name).is_some() || sounds.music.contains_key(name);
    let mut wanted = match screen.get() {
        Screen::Contest => Some((Theme::Arcade.name(), true)),
        Screen::Tower => Some((Theme::Ruins.name(), true)),
        _ => track(&session, &has),
    };
    let volume = volume(settings.music);
    for (entity, music, sink) in &mut playing {
        // A pack's track starts again when its file is saved.
        let is_same_file =
            own(music.name.as_str()).map(Arc::as_ptr) == music.own.as_ref().map(Arc::as_ptr);
        if wanted.take_if(|(name, _)| *name == music.name.as_str() && is_same_file).is_none() {
            commands.entity(entity).despawn();
        } else if let Some(mut sink) = sink {
            sink.set_volume(volume);
            let is_paused = play.as_ref().is_some_and(|play| *play.get() != Play::Running)
                && session.remote().is_none();
            if is_paused { sink.pause() } else { sink.play() }
        }
    }
    if let Some((name, loops)) = wanted
        && let Some(file) = SoundFile::either(own(name), sounds.music.get(name))
    {
        // A looped decoder starts the file again, where Bevy's loop would keep every sample.
        let sink = if loops {
            Decoder::new_looped(Cursor::new(file)).map(|track| mixer.play(track, volume))
        } else {
            Decoder::new(Cursor::new(file)).map(|track| mixer.play(track, volume))
        };
        // A file that cannot be read is silent, and is not tried again at every frame.
        let mut music = commands.spawn(Music { name: name.into(), own: own(name).cloned() });
        if let Ok(sink) = sink {
            music.insert(sink);
        }
    }
}

#[cfg(test)]
mod tests {
    use rodio::Source;

    use super::*;

    #[test]
    fn every_theme_the_bosses_and_the_podium_have_a_minute_of_stereo() {
        let sounds = Sounds::default();
        let themes = Theme::CHOICES.iter().map(|theme| theme.name());
        for name in themes.chain(["boss", "podium"]) {
            let track = Decoder::new(Cursor::new(sounds.music[name])).unwrap();
            assert_eq!((track.channels().get(), track.sample_rate().get()), (2, 44_100), "{name}");
            assert!(track.count() >= 2 * 44_100 * 60, "{name}");
        }
    }
}
