//! Chooses the track for the moment, and decodes it as it plays.

use std::io::Cursor;

use bevy::prelude::*;
use rodio::Decoder;

use super::{Mixer, volume};
use crate::{
    app::{
        assets::Sounds,
        saved::Settings,
        session::Session,
        state::{Play, Screen},
    },
    level::Theme,
    sim::Phase,
};

/// The track that is playing.
#[derive(Component)]
pub(in crate::app) struct Music(pub &'static str);

/// The track of the stage or the arena: its own, the bosses' or its theme's.
fn track_of_play(session: &Session) -> &'static str {
    let game = session.game();
    let themes = Theme::CHOICES.iter().map(|theme| theme.name());
    let named = session.written_stage().and_then(|stage| stage.music.as_ref());
    let own = named.and_then(|name| themes.chain(["boss"]).find(|&track| track == name.as_str()));
    let has_boss = game.waves().is_some() || game.monsters().any(|it| it.species.is_boss());
    own.unwrap_or(if has_boss { "boss" } else { session.theme().name() })
}

/// The track in `assets/music` for this moment, and whether it loops.
fn track(session: &Session) -> Option<(&'static str, bool)> {
    // The jingle of a round's end plays on over the replay of its last kill.
    let game = session.live().map_or(session.game(), |live| &live.game);
    Some(match game.phase() {
        _ if session.is_demo() => ("title", true),
        Phase::Intro if session.interlude().is_some() => (session.theme().name(), true),
        Phase::Intro => ("ready", false),
        Phase::Playing => match game.stage() {
            Some(stage) if stage.bonus => ("bonus", true),
            _ if session.is_short_of_time() => ("hurry", true),
            _ => (track_of_play(session), true),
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
    (mixer, sounds): (Res<Mixer>, Res<Sounds>),
    mut playing: Query<(Entity, &Music, Option<&mut AudioSink>)>,
    mut commands: Commands,
) {
    let mut wanted = match screen.get() {
        Screen::Contest => Some((Theme::Arcade.name(), true)),
        Screen::Tower => Some((Theme::Ruins.name(), true)),
        _ => track(&session),
    };
    let volume = volume(settings.music);
    for (entity, music, sink) in &mut playing {
        if wanted.take_if(|(name, _)| *name == music.0).is_none() {
            commands.entity(entity).despawn();
        } else if let Some(mut sink) = sink {
            sink.set_volume(volume);
            let is_paused = play.as_ref().is_some_and(|play| *play.get() != Play::Running);
            if is_paused { sink.pause() } else { sink.play() }
        }
    }
    if let Some((name, loops)) = wanted
        && let Some(&file) = sounds.music.get(name)
    {
        // A looped decoder starts the file again, where Bevy's loop would keep every sample.
        let sink = if loops {
            Decoder::new_looped(Cursor::new(file)).map(|track| mixer.play(track, volume))
        } else {
            Decoder::new(Cursor::new(file)).map(|track| mixer.play(track, volume))
        };
        // A file that cannot be read is silent, and is not tried again at every frame.
        let mut music = commands.spawn(Music(name));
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
