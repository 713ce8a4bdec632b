//! Goals, carts and kills, as the window shows them.

use std::{fs, path::Path};

use KeyCode::*;
use bevy::{input::gamepad::GamepadRumbleRequest, prelude::*};

use super::{Rig, folder};
use crate::{
    app::{
        assets::{Picture, Prop},
        hud::Curtain,
        saved::Settings,
        session::Session,
        state::Screen,
    },
    sim::{Phase, config::Goal},
};

/// Seat 1's first bomb kills it and seat 2, a bot that has nowhere to go, and leaves seat 3.
const TRAP: &str = r#"(map: ["12#3"], wins: 2, time: 0, intro_seconds: 0)"#;

impl Rig {
    fn props(&mut self, prop: Prop) -> usize {
        let mut pictures = self.app.world_mut().query::<&Picture>();
        pictures.iter(self.app.world()).filter(|&&picture| picture == Picture::Prop(prop)).count()
    }

    fn is_replaying(&self) -> bool {
        self.get::<Session>().highlight().is_some()
    }

    /// The frames of the window that pass from seat 1's death until the game moves again.
    fn freeze(&mut self, home: &Path) -> usize {
        let step =
            self.play(home, TRAP).tap(Space).until(|rig| rig.shows("own goal")).game().steps();
        (0..).take_while(|_| self.frames(1).game().steps() == step).count()
    }
}

#[test]
fn the_lobby_offers_each_goal_and_its_round_says_what_to_do() {
    let home = folder();
    let lines = [
        "first to 10 kills",
        "Paint the most floor",
        "wear it for 30 seconds",
        "outlast the monsters",
    ];
    for (goal, line) in Goal::ALL[1..].iter().zip(lines) {
        let mut rig = Rig::title(home.path());
        assert!(rig.tap(Space).choose("Goal").shows(line));
        assert!(
            rig.frames(45).choose("Start").frames(3).shows(line) && rig.screen() == Screen::Playing
        );
        let battle = rig.game().config().battle().unwrap();
        assert_eq!((battle.goal, battle.sudden_death, battle.wins), (*goal, None, 1));
    }
}

#[test]
fn paint_and_the_crown_are_drawn() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(
        home.path(),
        r#"(map: ["1....#2"], goal: paint, hearts: 1, rules: (start: (range: 2)))"#,
    );
    assert_eq!(rig.tap(Space).frames(160).props(Prop::Splat), 3);

    let mut rig = Rig::title(home.path());
    rig.play(home.path(), r#"(map: ["1....#2"], goal: crown)"#);
    assert_eq!(
        (rig.props(Prop::Crown) + rig.props(Prop::GlintingCrown), rig.props(Prop::Splat)),
        (1, 0)
    );
}

#[test]
fn a_dead_person_lobs_from_a_cart_and_fast_forwards_with_the_other_button() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let rows = ["#######", "#1#2#3#", "#.#####", "#######"];
    rig.play(home.path(), &format!("(map: {rows:?}, time: 0)"));
    rig.tap(Space).until(|rig| rig.game().cart(1).is_some()).frames(3);
    assert!(rig.props(Prop::CartDown) == 1 && rig.shows("Hold Bomb to lob"));
    let steps = rig.tap(Space).game().steps();
    assert!(
        rig.game().cart(1).unwrap().bomb.is_some() && rig.frames(10).game().steps() < steps + 20
    );
    let steps = rig.tap(KeyE).game().steps();
    assert!(rig.frames(10).game().steps() > steps + 60);
}

#[test]
fn the_deciding_kill_is_shown_again_slowly_and_leaves_the_game_as_it_was() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), TRAP).tap(Space).until(Rig::is_replaying);
    let real = |rig: &Rig| rig.get::<Session>().live().unwrap().game.hash();
    let (hash, steps) = (real(&rig), rig.frames(2).game().steps());
    assert!(rig.game().bomber(2).unwrap().alive() && rig.shows("REPLAY"));
    // At 0.4 of the speed, and Bomb does not skip it.
    assert!((19..=21).contains(&(rig.tap(Space).frames(47).game().steps() - steps)));
    rig.until(|rig| !rig.game().bomber(2).unwrap().alive());
    assert!(rig.is_replaying() && real(&rig) == hash);
    assert!(rig.until(|rig| rig.shows("Chomp takes the round")).shows("got"));
}

#[test]
fn action_skips_the_slow_replay_and_then_the_scoreboard() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), TRAP).tap(Space).until(Rig::is_replaying);
    assert!(!rig.tap(KeyE).is_replaying() && rig.frames(15).game().phase() == Phase::RoundOver);
    // What is left of 3 seconds goes at 8 frames a tick.
    assert_eq!(rig.tap(KeyE).frames(16).game().phase(), Phase::Playing);
}

#[test]
fn the_freeze_the_fades_and_the_slow_replay_obey_the_options() {
    let home = folder();
    assert_eq!(Rig::title(home.path()).freeze(home.path()), 7);

    let mut rig = Rig::title(home.path());
    rig.choose("Options")
        .choose("Screen shake")
        .choose("Flashing")
        .choose("Kill replays")
        .tap(Escape);
    assert_eq!(rig.freeze(home.path()), 0);
    assert!((0..240).all(|_| !rig.frames(1).is_replaying() && rig.count::<Curtain>() == 0));
    assert_eq!(rig.game().rounds().len(), 1);
}

#[test]
fn only_the_pad_of_the_bomber_who_is_hit_rumbles() {
    for is_on in [true, false] {
        let home = folder();
        let mut rig = Rig::title(home.path());
        rig.app.world_mut().resource_mut::<Settings>().rumble = is_on;
        let pads = [rig.plug_in(), rig.plug_in()];
        fs::write(home.path().join("far.ron"), r#"(map: ["1#.....2"], time: 0)"#).unwrap();
        rig.drop_file(&home.path().join("far.ron"));
        pads.iter().for_each(|&pad| _ = rig.push(pad, GamepadButton::South));
        rig.push(pads[0], GamepadButton::Start).start_playing().push(pads[0], GamepadButton::South);
        rig.until(|rig| !rig.game().bomber(1).unwrap().alive());
        let mut requests = rig.app.world_mut().resource_mut::<Messages<GamepadRumbleRequest>>();
        let rumbled: Vec<Entity> = requests.drain().map(|request| request.gamepad()).collect();
        assert_eq!(rumbled, pads[..usize::from(is_on)]);
    }
}
