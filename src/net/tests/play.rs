//! Sealing, predicting and repairing.

use super::*;
use crate::{
    grid::{Cell, Dir},
    net::trial,
    sim::{EventKind, Phase, config::Goal},
};

#[test]
fn a_full_room_in_bad_weather_agrees_on_every_frame_and_every_press() {
    let findings = trial::run(1, 12);
    assert!(findings.rejoins > 0 && findings.presses > 1000, "{findings:?}");
    assert!(findings.compared > 7 * findings.frames, "{findings:?}");
    assert_eq!((findings.differing, findings.resyncs), (0, 0), "{findings:?}");
    assert_eq!((findings.lost, findings.doubled), (0, 0), "{findings:?}");
    assert!(findings.late_share() < 0.01, "{findings:?}");
    assert!(findings.longest_rollback <= 20 && findings.bytes_a_second < 20e3, "{findings:?}");
}

#[test]
fn an_own_bomber_answers_within_two_frames_at_any_ping_and_is_never_put_back() {
    for milliseconds in [0, 150, 400, 750] {
        for machine in [0, 1] {
            let mut s = Scene::playing(ping(milliseconds), fixture(CELLS));
            let x = |s: &Scene| s.shown(machine).bomber(machine as u8 + 1).unwrap().pos().x;
            let (mut last, steps) = (x(s.seconds(4.0)), s.shown(machine).steps());
            s.hold(machine, Intent::walk(Dir::Right));
            while x(&s) == last {
                s.ticks(1);
            }
            assert_eq!(s.shown(machine).steps() - steps, 2, "{milliseconds} ms");
            for _ in 0..90 {
                assert!(std::mem::replace(&mut last, x(s.ticks(1))) <= last, "{milliseconds} ms");
            }
        }
    }
}

#[test]
fn a_bomb_sounds_once_on_each_machine_however_often_its_frame_is_played() {
    let mut s = Scene::playing(BAD_WEATHER, fixture(CELLS));
    s.hold(1, Intent::default().with_bomb());
    // The host's wriggling makes the guest roll back on every frame.
    for dir in [Dir::Left, Dir::Right].into_iter().cycle().take(200) {
        s.hold(0, Intent::walk(dir)).ticks(1);
    }
    assert!(s.party.machines[1].follower.as_ref().unwrap().prediction.rollbacks > 100);
    for shown in &s.hands.shown[..2] {
        let count =
            |is_it: fn(&EventKind) -> bool| shown.iter().filter(|it| is_it(&it.kind)).count();
        assert_eq!(count(|kind| matches!(kind, EventKind::Placed { owner: Some(2), .. })), 1);
        assert_eq!(count(|kind| matches!(kind, EventKind::Exploded { owner: Some(2), .. })), 1);
    }
}

#[test]
fn a_death_that_was_only_guessed_is_never_told_and_ends_no_round() {
    let text = r#"(map: ["1..#2"], time: 0, intro_seconds: 0, draw_window: 0,
        bombs: (fuse: 2), rules: (start: (range: 1, speed: 6)))"#;
    let mut s = Scene::playing(ping(300), fixture(text));
    s.hold(0, Intent::default().with_bomb()).ticks(100);
    // The host runs at the last moment, which the guest learns of only after its own blast.
    s.hold(0, Intent::walk(Dir::Right));
    for _ in 0..120 {
        assert_eq!(s.ticks(1).shown(1).phase(), Phase::Playing);
    }
    assert!(s.game().bomber(1).unwrap().alive() && s.shown(1).bomber(1).unwrap().alive());
    assert!(!s.hands.shown[1].iter().any(|it| matches!(it.kind, EventKind::BomberDied { .. })));
}

#[test]
fn a_desync_is_noticed_and_repaired_within_three_seconds() {
    let mut s = Scene::playing(BAD_WEATHER, fixture(CELLS));
    let belt = s.game().config().battle().unwrap().legend.floor('>');
    s.sealed(1).field_mut().set_floor(Cell::new(0, 0), belt);
    s.seconds(3.0);
    assert_eq!((s.guest(1).resyncs(), s.guest(0).resyncs()), (1, 0));
    s.seconds(5.0).assert_follows(1);
    assert_eq!(s.guest(1).resyncs(), 1);
}

#[test]
fn a_window_that_hangs_stops_nobody_and_catches_up() {
    for (machine, seconds) in [(0, 5), (1, 5), (1, 60)] {
        let mut s = Scene::playing(BAD_WEATHER, fixture(CELLS));
        s.party.machines[machine].is_frozen = true;
        let before = s.game().steps();
        s.seconds(seconds.into());
        assert_eq!(s.game().steps() - before, u64::from(seconds * FPS));
        assert!(s.game().bot(machine as u8 + 1).is_some());
        s.assert_follows(1 - machine);
        s.party.machines[machine].is_frozen = false;
        s.seconds(3.0).assert_follows(machine);
        assert!(s.game().bot(machine as u8 + 1).is_none());
    }
}

#[test]
fn a_hold_lengthens_a_pause_but_never_stops_play() {
    let mut s = Scene::new(ping(100));
    s.party.host.start(fixture(CELLS)).unwrap();
    let steps = s.ticks(10).game().steps();
    s.party.host.hold(100);
    assert_eq!((s.ticks(100).game().steps(), s.ticks(40).game().steps()), (steps, steps + 40));
    s.party.host.hold(100);
    assert_eq!(s.ticks(5).game().steps(), steps + 45);
}

#[test]
fn a_latecomer_can_follow_every_goal_and_every_shipped_level() {
    let with_goal = |goal| {
        let mut level = level::arena("classic").unwrap();
        level.config.battle_mut().unwrap().set_goal(goal);
        bots(&level, 4)
    };
    let arenas = level::shipped_arenas().into_iter().map(|it| bots(&level::arena(it).unwrap(), 2));
    let campaigns = level::shipped_campaigns().into_iter();
    let campaigns = campaigns.map(|name| bots(&level::shipped_campaign(name).unwrap(), 3));
    for fixture in Goal::ALL.map(with_goal).into_iter().chain(arenas).chain(campaigns) {
        let title = fixture.replay.title.clone();
        let mut s = Scene::playing(ping(50), fixture);
        let spectator = s.seconds(4.0).join(Vec::new());
        assert_eq!(s.trouble(spectator), "", "{title}");
        s.seconds(2.0).assert_follows(spectator);
        s.assert_follows(1);
        assert_eq!((s.guest(1).resyncs(), s.guest(spectator).resyncs()), (0, 0), "{title}");
    }
}
