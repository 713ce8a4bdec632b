//! Two windows in one room, joined by a link inside the program.

use KeyCode::{
    ArrowDown, ArrowLeft, ArrowRight, Backspace, Digit3, Enter, Escape, KeyA, KeyD, KeyQ, Space,
};
use bevy::{input::keyboard::Key, prelude::*};
use tempfile::TempDir;

use super::{QUICK, QUIET, Rig, folder};
use crate::{
    app::{
        Launch, Online, Plan, Setup, Visitor,
        saved::{Players, Saves},
        session::Session,
        state::{LobbyPage, OnlinePage, Play, Screen},
    },
    game::{Game, Playback},
    grid::Stream,
    level::{Level, catalog::Source},
    net::{
        Guest, Invitation, Player, Room, Ticket, local_pair,
        tests::mutations::{busy_games, damaged, tries},
    },
    sim::Phase,
    store::Replay,
};

struct Pair {
    host: Rig,
    guest: Rig,
    /// The host's and the guest's.
    homes: [TempDir; 2],
}

fn invitation() -> Invitation {
    "0000-0000-0116@127.0.0.1:1".parse().unwrap()
}

fn launch(online: Online) -> Launch {
    Launch::Online(Box::new((online, Visitor::default())))
}

fn setup(level: Level) -> Setup {
    let recipe = std::sync::Arc::new(|level: &Level| Ok(level.config.clone()));
    Setup::new(Source::Shipped("test"), level, recipe)
}

/// A window that has joined the room of `host`.
fn visit(host: &mut Rig, home: &TempDir) -> Rig {
    let [near, far] = local_pair();
    let mut guest =
        Guest::new(near, invitation().code, Ticket::fresh().unwrap(), vec![Player::default()]);
    host.get::<Online>().room.as_ref().unwrap().host().answer(far);
    host.frames(3);
    guest.listen();
    Rig::new(home.path(), launch(Online::visiting(invitation(), guest)))
}

impl Pair {
    /// With a `level`, it starts as soon as the guest is there.
    fn new(level: Option<&str>) -> Self {
        let homes = [folder(), folder()];
        let (room, guest) = Room::without_a_door(invitation(), vec![Player::default()]).unwrap();
        let mut online = Online::hosting(room, guest);
        let level = level.map(|text| Level::parse("test", text).unwrap());
        online.plan = level.map(|level| Plan { setup: setup(level), guests: Some(1) });
        let mut host = Rig::new(homes[0].path(), launch(online));
        let guest = visit(&mut host, &homes[1]);
        let mut pair = Self { host, guest, homes };
        pair.frames(40);
        pair
    }

    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.host.frames(1);
            self.guest.frames(1);
        }
        self
    }

    fn until(&mut self, done: impl Fn(&Rig) -> bool) -> &mut Self {
        let both = |pair: &mut Self| done(&pair.host) && done(&pair.guest);
        assert!(
            (0..5000).any(|_| both(self.frames(1))),
            "{:?}",
            [self.host.screen(), self.guest.screen()]
        );
        self
    }

    /// Until the results' menu can be pressed.
    fn finish(&mut self) -> &mut Self {
        self.until(|rig| rig.screen() == Screen::Results).frames(90)
    }
}

fn x_of(rig: &Rig, seat: u8) -> f64 {
    rig.game().bomber(seat).unwrap().pos().tiles().0
}

#[test]
fn a_guests_lobby_shows_the_hosts_choices_and_the_hosts_shows_the_guests() {
    let mut p = Pair::new(None);
    assert!(p.host.screen() == OnlinePage::Room && p.host.shows("0000-0000-0116"));
    assert!(p.host.shows("Guest 1") && p.guest.shows("The host is choosing"));
    p.host.choose("Battle").find("Goal", |rig| rig.tap(ArrowDown)).tap(ArrowRight);
    p.frames(30)
        .guest
        .choose("Names")
        .taps(&[Space, Space])
        .spell("ada")
        .taps(&[Enter, KeyA, Escape]);
    p.frames(60);
    assert!(p.guest.screen() == LobbyPage::Main && p.guest.shows("Deathmatch"));
    assert!(p.host.shows("Ada") && p.host.shows("0 ms"));
    p.host.find("Bombers", |rig| rig.tap(ArrowDown)).taps(&[ArrowLeft; 2]);
    assert!(p.frames(30).host.shows("at least two teams") && p.guest.shows("The host is choosing"));
    p.host.tap(ArrowRight).choose("Start");
    p.until(|rig| rig.screen() == Play::Running);
    let config = p.guest.game().config();
    assert_eq!((config.seats[1].name.as_deref(), config.team_of(2)), (Some("Ada"), Some(1)));
    assert_eq!(config, p.host.game().config());
}

#[test]
fn each_steers_its_own_bomber_and_a_menu_stops_nobody() {
    let mut p = Pair::new(Some(QUIET));
    p.host.tap(Escape).key(KeyD, true);
    p.guest.tap(Digit3).key(KeyD, true);
    p.frames(60);
    assert!(
        p.host.shows("THE GAME GOES ON")
            && p.host.shows("Guest 1: Oops!")
            && p.guest.shows("Oops!")
    );
    for rig in [&p.host, &p.guest] {
        assert_eq!((x_of(rig, 1), x_of(rig, 2)), (0.0, 11.0));
    }
}

#[test]
fn a_correction_is_glided_over() {
    let mut p = Pair::new(Some(QUIET));
    let drawn = |rig: &Rig| {
        let bomber = rig.game().bomber(1).unwrap();
        f64::from(rig.get::<Session>().place(bomber.id, bomber.pos(), rig.get()).x)
    };
    // The guest guesses for a while that the host stands still, and then learns better.
    p.guest.frames(12);
    p.host.key(KeyD, true).frames(12).key(KeyD, false);
    p.guest.until(|rig| x_of(rig, 1) > 0.0);
    // In one tick a fifth of the way is made up, and a frame may have two.
    let (truth, shown) = (x_of(&p.guest, 1), drawn(&p.guest));
    assert!(truth > 0.3 && shown < 0.6 * truth, "{shown} of {truth}");
    p.frames(40);
    assert!((drawn(&p.guest) - x_of(&p.guest, 1)).abs() < 0.001);
}

#[test]
fn guests_follow_the_host_to_the_results_a_rematch_and_the_lobby() {
    let mut p = Pair::new(Some(QUICK));
    assert!(p.finish().guest.shows("P1 WINS!") && p.guest.shows("Waiting for the host"));
    p.host.choose("Rematch");
    p.until(|rig| rig.screen() == Play::Running).finish().host.choose("Lobby");
    p.until(|rig| rig.screen() == LobbyPage::Main);
    assert_eq!(std::fs::read_dir(p.homes[1].path().join("replays")).unwrap().count(), 2);
    assert!(p.guest.get::<Players>().0.is_empty());
}

#[test]
fn a_cups_points_reach_the_guest() {
    let mut p = Pair::new(None);
    let home = p.homes[0].path();
    std::fs::create_dir_all(home.join("cups")).unwrap();
    std::fs::write(home.join("quick.ron"), QUICK).unwrap();
    let one = r#"(arena: "../quick.ron")"#;
    let cup = format!(r#"(name: "Zed Cup", points: [7, 2], matches: [{one}, {one}])"#);
    std::fs::write(home.join("cups/zed.ron"), cup).unwrap();
    p.host.choose("Battle").choose("Cups and");
    p.frames(20).host.choose("Play a cup").choose("Zed Cup");
    assert!(p.frames(60).guest.shows("Points by place: 7, 2."));
    p.host.choose("Start the cup");
    assert!(p.finish().guest.shows("match 1 of 2"));
    p.host.choose("Next match");
    p.until(|rig| rig.screen() == Play::Running).finish();
    assert!(p.guest.shows("P1 WINS THE CUP!") && p.guest.shows("14"));
}

#[test]
fn a_story_holds_a_campaign_for_everyone_and_only_the_host_saves() {
    let stage = r#"(story: "Once upon a time", map: ["1.....2"], monsters: {}, needs_exit: false)"#;
    let mut p = Pair::new(Some(&format!("(stages: [{stage}, {stage}], intro_seconds: 1)")));
    p.frames(100);
    assert!(p.guest.shows("Once upon a time") && p.guest.game().phase() == Phase::Intro);
    p.until(|rig| rig.game().stage().is_some_and(|stage| stage.number == 2));
    assert_eq!((p.host.get::<Saves>().0.len(), p.guest.get::<Saves>().0.len()), (1, 0));
}

#[test]
fn a_latecomer_is_told_that_it_watches_and_learns_what_it_has_missed() {
    let mut p = Pair::new(Some(&QUICK.replace("wins: 1", "wins: 9")));
    p.until(|rig| rig.game().rounds().len() == 2);
    let home = folder();
    p.guest = visit(&mut p.host, &home);
    let kills = |rig: &Rig| rig.get::<Session>().chronicle().kills.clone();
    p.until(|rig| rig.game().rounds().len() == 4);
    assert!(kills(&p.guest).len() == 4 && kills(&p.guest) == kills(&p.host));

    let mut third = visit(&mut p.host, &home);
    for _ in 0..30 {
        p.frames(1);
        third.frames(1);
    }
    assert!(third.shows("Watching: no seat is free"));
}

#[test]
fn a_restarted_window_gets_its_seat_and_its_name_back() {
    let mut p = Pair::new(None);
    p.guest.choose("Names").taps(&[Space, Space]).spell("ada").tap(Enter);
    p.host.choose("Battle");
    assert!(p.frames(30).host.shows("Choosing"));
    p.host.choose("Start");
    let home = folder();
    p.frames(30).guest = Rig::title(home.path());
    assert!(p.frames(30).host.shows("A bot plays for Ada"));
    p.guest = visit(&mut p.host, &home);
    assert_eq!(p.frames(40).guest.get::<Session>().own_seats(), [Some(2)]);
    p.host.tap(Escape).choose("Back to lobby").choose("Back to lobby");
    p.until(|rig| rig.screen() == LobbyPage::Main).frames(30);
    assert!(p.guest.shows("Ada") && p.host.shows("Ada") && !p.host.shows("Choosing"));
}

#[test]
fn a_guest_who_is_removed_or_whose_host_leaves_is_told_and_keeps_its_replay() {
    for (row, words) in
        [("Guest 1", "The host has removed you"), ("Close", "The host has closed the room")]
    {
        let mut p = Pair::new(Some(QUIET));
        p.host.tap(Escape).choose("The room").choose(row);
        assert!(p.frames(10).guest.screen() == Play::Running, "one press only asks");
        p.host.tap(Space);
        assert!(p.frames(10).guest.shows(words) && p.guest.shows("kept under Replays"));
        assert!(!p.guest.app.world().contains_resource::<Online>());
        let file = std::fs::read_dir(p.homes[1].path().join("replays")).unwrap().next().unwrap();
        let recording = Replay::load(file.unwrap().path()).unwrap().recording;
        assert!(recording.steps() > 20 && Playback::new(recording).unwrap().verify().is_ok());
    }
}

#[test]
fn a_mistyped_code_is_caught_and_a_direct_ones_address_is_asked_for() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let write = |rig: &mut Rig, letters: &str| {
        rig.typed(KeyQ, Key::Character(letters.into()), true).key(KeyQ, false).frames(3);
    };
    write(rig.choose("Online").choose("Join with a code"), "oooo-oooo-oii7");
    assert!(rig.shows("OOOO-OOOO-OII7") && rig.shows("typing mistake"));
    write(rig.typed(Backspace, Key::Backspace, true).key(Backspace, false).frames(3), "6");
    assert!(rig.tap(Enter).shows("THE HOST'S ADDRESS"));
}

fn live_game(rig: &mut Rig) -> &mut Game {
    &mut rig.app.world_mut().resource_mut::<Session>().into_inner().live_mut().unwrap().game
}

#[test]
fn no_damaged_snapshot_that_a_guest_accepts_panics_its_window() {
    let (home, mut drawn) = (folder(), 0);
    for (mut game, seed) in busy_games().into_iter().zip(0..) {
        let dice = &mut Stream::new(seed, "drawn");
        let mut level = Level::parse("test", QUIET).unwrap();
        level.config = game.config().clone();
        let mut start = setup(level);
        start.seed = Some(game.config().seed);
        let mut rig = Rig::new(home.path(), Launch::Play(Box::new(start)));
        (1..=16).for_each(|seat| _ = live_game(&mut rig).take_from_bot(seat));
        for _ in 0..tries(1) {
            (0..499).for_each(|_| game.step());
            for snapshot in damaged(&game.snapshot_without_bots(), 16, dice) {
                if live_game(&mut rig).restore_received(&snapshot).is_ok() {
                    rig.frames(3);
                    drawn += 1;
                }
            }
        }
    }
    assert!(drawn > 300, "{drawn}");
}
