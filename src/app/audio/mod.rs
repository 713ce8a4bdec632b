//! Music follows the game's phase, and effects follow its events.
//!
//! Every file peaks at 0.85, and the gains of all the voices that can sound together add up to 1,
//! so no chain is long enough to clip.

mod device;

use bevy::{audio::Volume, prelude::*};

pub(super) use self::device::{DeviceLost, watch_device};
use super::{
    assets::Sounds,
    saved::Settings,
    session::{Alarm, GameEvent, Session},
    state::{AppSystems, Cue, Play, Screen},
};
use crate::sim::{Cause, EventKind, Phase};

const MUSIC_GAIN: f32 = 0.24;
const BLASTS: Channel = Channel { voices: 2, gain: 0.2 };
const OTHERS: Channel = Channel { voices: 3, gain: 0.12 };

/// With no sound device a voice never ends by itself. No effect is this long.
const VOICE_SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    // With the device gone, nothing would ever take a sound off its queue.
    let play = (play_cues, play_music).run_if(|lost: Res<DeviceLost>| !lost.get());
    app.init_resource::<DeviceLost>().add_systems(
        Update,
        (device::report_loss, cue_events, play).chain().in_set(AppSystems::Present),
    );
}

#[derive(Clone, Copy, PartialEq)]
struct Channel {
    voices: usize,
    gain: f32,
}

#[derive(Component)]
pub(super) struct Voice {
    channel: Channel,
    started: f32,
}

#[derive(Component)]
struct Music(&'static str);

/// Asks for the sound of each event.
fn cue_events(
    mut alarms: MessageReader<Alarm>,
    mut events: MessageReader<GameEvent>,
    session: Res<Session>,
    mut cues: MessageWriter<Cue>,
) {
    let heard = events.read().filter(|_| !session.is_demo());
    cues.write_batch(heard.filter_map(|event| sound_of(&event.0.kind)).map(Cue));
    cues.write_batch(alarms.read().map(|_| Cue("hurry")));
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
        | Respawned { .. }
        | Crowned { .. }
        | Uncrowned { .. }
        | Boarded { .. }
        | Overtime
        | Buried { .. }
        | Crumbled { .. }
        | RoundOver { .. }
        | MatchOver { .. } => return None,
    })
}

/// Each effect sounds once a frame at most, and a full channel gives up its oldest voice.
fn play_cues(
    mut cues: MessageReader<Cue>,
    voices: Query<(Entity, &Voice)>,
    (sounds, settings, time): (Res<Sounds>, Res<Settings>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let now = time.elapsed_secs();
    let mut wanted = Vec::new();
    for &cue in cues.read().filter(|_| settings.effects > 0) {
        wanted.extend((!wanted.contains(&cue)).then_some(cue));
    }
    for channel in [BLASTS, OTHERS] {
        let fits = |cue: &&Cue| (cue.0 == "explode") == (channel == BLASTS);
        // The last events of a frame, such as a death, matter most.
        let new: Vec<&Cue> = wanted.iter().rev().filter(fits).take(channel.voices).collect();
        let mut old: Vec<_> = voices.iter().filter(|(_, voice)| voice.channel == channel).collect();
        old.sort_by(|a, b| b.1.started.total_cmp(&a.1.started));
        for (rank, (entity, voice)) in old.into_iter().enumerate() {
            if rank + new.len() >= channel.voices || now - voice.started > VOICE_SECONDS {
                commands.entity(entity).try_despawn();
            }
        }
        let playback =
            PlaybackSettings::DESPAWN.with_volume(volume(settings.effects, channel.gain));
        for source in new.iter().filter_map(|cue| sounds.effects.get(cue.0)) {
            commands.spawn((
                Voice { channel, started: now },
                AudioPlayer(source.clone()),
                playback,
            ));
        }
    }
}

/// The tune in `assets/music` for this moment, and whether it loops.
fn tune(session: &Session) -> Option<(&'static str, bool)> {
    let game = session.game();
    Some(match game.phase() {
        _ if session.is_demo() => ("title", true),
        Phase::Intro => ("ready", false),
        Phase::Playing => match game.stage() {
            Some(stage) if stage.bonus => ("bonus", true),
            _ if session.is_short_of_time() => ("hurry", true),
            Some(_) => ("stage", true),
            None => ("battle", true),
        },
        Phase::Dying => return None,
        Phase::Clear => ("clear", false),
        Phase::RoundOver if game.rounds().last() == Some(&None) => ("draw", false),
        Phase::RoundOver => ("win", false),
        Phase::GameOver => ("game-over", false),
        Phase::Ending | Phase::Complete | Phase::MatchOver => ("title", true),
    })
}

/// Changes the tune when the moment calls for another, and pauses it with the game.
fn play_music(
    (session, sounds, settings): (Res<Session>, Res<Sounds>, Res<Settings>),
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    mut playing: Query<(Entity, &Music, Option<&mut AudioSink>)>,
    mut commands: Commands,
) {
    let mut wanted = match screen.get() {
        Screen::Contest => Some(("battle", true)),
        Screen::Tower => Some(("stage", true)),
        _ => tune(&session),
    };
    let volume = volume(settings.music, MUSIC_GAIN);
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
        && let Some(source) = sounds.music.get(name)
    {
        let playback = if loops { PlaybackSettings::LOOP } else { PlaybackSettings::ONCE };
        commands.spawn((Music(name), AudioPlayer(source.clone()), playback.with_volume(volume)));
    }
}

/// Squared, as ears hear ratios.
fn volume(setting: u32, gain: f32) -> Volume {
    Volume::Linear(gain * (setting.min(10) as f32 / 10.0).powi(2))
}
