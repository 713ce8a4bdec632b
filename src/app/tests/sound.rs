//! What comes out of the mixer, with the test in the place of the sound device.

use std::path::Path;

use bevy::prelude::*;

use super::{QUICK, QUIET, Rig, Screen, folder};
use crate::{
    app::{
        audio::{Mixer, Music, Voice},
        saved::Settings,
        session::{GameEvent, Session},
        state::Cue,
    },
    grid::Cell,
    sim::{Event, EventKind},
};

pub(super) struct Ears(<Mixer as Decodable>::Decoder);

impl Ears {
    pub fn on(rig: &Rig) -> Self {
        Self(rig.get::<Mixer>().decoder())
    }

    /// The left and the right sample at each of the next moments.
    pub fn hear(&mut self, seconds: f32) -> Vec<Vec2> {
        let count = (seconds * 44_100.0) as usize;
        (0..count).map(|_| vec2(self.0.next().unwrap(), self.0.next().unwrap())).collect()
    }

    /// The RMS of each side.
    fn level(&mut self, seconds: f32) -> Vec2 {
        let heard = self.hear(seconds);
        (heard.iter().map(|&both| both * both).sum::<Vec2>() / heard.len() as f32).powf(0.5)
    }
}

/// A battle in which nothing sounds by itself.
fn silent_battle(home: &Path) -> (Rig, Ears) {
    let mut rig = Rig::title(home);
    rig.app.world_mut().resource_mut::<Settings>().music = 0;
    rig.play(home, QUIET).frames(30);
    let ears = Ears::on(&rig);
    (rig, ears)
}

pub(super) fn track(rig: &mut Rig) -> &'static str {
    let world = rig.frames(2).app.world_mut();
    world.query::<&Music>().single(world).unwrap().name.to_string().leak()
}

#[test]
fn however_many_sounds_are_asked_for_they_cannot_clip() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.app.world_mut().resource_mut::<Settings>().music = 10;
    let mut ears = Ears::on(&rig);
    let mut peak = 0.0_f32;
    for _ in 0..60 {
        for name in ["explode", "explode", "crumble", "die", "pick", "kick", "go", "hurry"] {
            rig.send(Cue(name));
        }
        assert!(rig.frames(1).count::<Voice>() <= 8);
        let heard = ears.hear(1.0 / 60.0);
        peak = heard.iter().map(|both| both.abs().max_element()).fold(peak, f32::max);
    }
    // The limit is 1 dB under full scale: 10^(-1/20) = 0.891.
    assert!((0.85..0.892).contains(&peak), "{peak}");
}

#[test]
fn an_event_sounds_from_its_side_of_the_map_and_a_cue_from_the_middle() {
    let home = folder();
    let (mut rig, mut ears) = silent_battle(home.path());
    let last = rig.get::<Session>().map_size().x as i32 - 1;
    // The right over the left is the tangent of 15, 75 or 45 degrees.
    for (columns, expected) in [(vec![0], 0.268), (vec![last], 3.732), (vec![0, last], 1.0)] {
        for x in columns {
            let cell = Some(Cell { x, y: 0 });
            rig.send(GameEvent(Event { frame: 0, kind: EventKind::Crushed, cell }));
        }
        rig.frames(1);
        let level = ears.level(1.0);
        assert!((level.y / level.x - expected).abs() < 1e-2, "{level}, not {expected}");
    }
    rig.send(Cue("confirm")).frames(1);
    let level = ears.level(1.0);
    assert!((level.y / level.x - 1.0).abs() < 1e-2, "{level}");
}

#[test]
fn an_explosion_is_far_louder_than_a_menus_beep() {
    let home = folder();
    let (mut rig, mut ears) = silent_battle(home.path());
    let [beep, blast] = ["confirm", "explode"].map(|name| {
        rig.send(Cue(name)).frames(1);
        let level = ears.level(0.1).length();
        ears.hear(1.0);
        level
    });
    // Three times is 9.5 dB.
    assert!(beep > 0.0 && blast > 3.0 * beep, "{blast} against {beep}");
}

#[test]
fn a_battle_has_the_track_of_its_theme_and_the_end_of_a_match_has_the_podiums() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let _ears = Ears::on(&rig);
    assert_eq!(track(&mut rig), "title");
    rig.play(home.path(), &QUIET.replacen('(', "(theme: frost, ", 1)).frames(30);
    assert_eq!(track(&mut rig), "frost");

    let home = folder();
    let mut rig = Rig::title(home.path());
    let _ears = Ears::on(&rig);
    rig.play(home.path(), QUICK).until(|rig| rig.screen() == Screen::Results);
    assert_eq!(track(&mut rig), "podium");
}

#[test]
fn with_no_sound_device_nothing_is_played() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert_eq!(rig.send(Cue("confirm")).frames(2).count::<AudioSink>(), 0);
}
