//! A campaign's rival. Unless a test says otherwise, it is taken from its bot and stands still.

use blastgrid::{
    game::{Game, Playback, Recording},
    grid::Dir::*,
    sim::{
        Phase,
        config::{Config, Seat},
    },
    store::Replay,
};
use serde_json::json;

use super::lair::load;
use crate::scene::{Scene, cell, with_bot};

/// The rival is in the first of two stages, which has these fields too.
fn config(rows: &[&str], stage: &str) -> Config {
    let showdown = if stage.contains("rival:") { "" } else { "rival: ()," };
    load(&format!(
        "(rival: (name: \"Rook\"), map: {rows:?}, stages: [({showdown} {stage}), ()],
        monster_kinds: [(id: post, score: 100, speed: 0.1)])"
    ))
}

fn still(config: Config) -> Scene {
    let mut s = Scene::new(config);
    let seat = s.rival().unwrap().seat;
    s.take_from_bot(seat);
    s
}

fn showdown(rows: &[&str], stage: &str) -> Scene {
    still(config(rows, stage))
}

#[test]
fn the_rival_takes_the_last_seat_on_a_team_of_its_own() {
    let s = Scene::new(config(&["1.....D"], "rival: (hearts: 2, items: [fire, fire, kick])"));
    let (rival, seat) = (s.rival().unwrap(), &s.config().seats[1]);
    assert_eq!((rival.seat, rival.team, s.p(1).team, rival.spare_lives), (2, 2, 1, 2));
    assert_eq!((rival.loadout.range, rival.loadout.kick, s.p(1).loadout.range), (3, true, 1));
    assert_eq!(
        (seat.name.as_deref(), seat.character, seat.is_human()),
        (Some("Rook"), Some(15), false)
    );
    assert_eq!(Game::new(s.config().clone()).unwrap().bombers().count(), 2);
}

#[test]
fn it_starts_far_from_every_player_and_clear_of_monsters_with_room_to_move() {
    let start = |rows: &[&str], stage: &str, players| {
        let mut config = config(rows, stage);
        config.seats = vec![Seat::human(); players];
        Scene::new(config).rival().unwrap().cell().x
    };
    assert_eq!(start(&["1D..........."], "", 1), 11);
    assert_eq!(start(&["1D.........2."], "", 2), 6);
    assert_eq!(start(&["1D.........e."], "monsters: {post: 1}", 1), 8);
    // The only tile with room is the player's own.
    assert_eq!(start(&[".1.%D%%."], "", 1), 7);
}

#[test]
fn the_exit_opens_only_once_the_rival_is_beaten() {
    let mut s = showdown(&["1..D......."], "rival: (hearts: 1)");
    s.bomb(4, 0, 1, 0).run(30).walk(Right, 48).through(99).blast(2, 1).through(299);
    assert_eq!((s.frames("spared"), s.frames("door-open")), (vec![100], vec![]));
    assert_eq!(s.blast(2, 1).frames("stage-clear"), [300]);
    assert_eq!((s.p(1).tally.kills, s.stage().unwrap().lives), (1, 4));
}

#[test]
fn a_stage_with_no_exit_is_cleared_a_second_after_it_falls() {
    let mut s = showdown(&["1......."], "needs_exit: false");
    assert_eq!(s.through(99).blast(2, 1).until("stage-clear").frames("stage-clear"), [159]);
    assert!(s.until("go").rival().is_none() && !s.p(2).alive());
}

#[test]
fn a_life_is_lost_when_the_players_are_down_and_the_rival_then_starts_afresh() {
    let mut s = showdown(&["1......D"], "rival: (hearts: 1)");
    s.blast(2, 1).run(30).item(4, 0, "fire").hold(2, Left).run(16).hold(2, None);
    assert_eq!((s.p(2).spare_lives, s.p(2).loadout.range), (0, 2));
    assert_eq!(s.blast(1, 2).phase(), Phase::Dying);
    let rival = s.until("go").rival().unwrap();
    assert_eq!((s.stage().unwrap().lives, rival.spare_lives, rival.invincible), (2, 1, 0));
    assert_eq!((rival.cell(), rival.loadout.range), (cell(5, 0), 1));
}

#[test]
fn it_gains_no_life_no_points_and_no_flamepass() {
    let mut s = showdown(&["1D......#e"], "monsters: {post: 1}");
    for kind in ["life", "flamepass", "fire"] {
        s.item(6, 0, kind).run(1);
    }
    s.bomb_of(Some(2), (9, 0), 1, 0).run(1);
    let rival = s.rival().unwrap();
    assert_eq!((rival.loadout.range, rival.loadout.flamepass, rival.spare_lives), (2, false, 0));
    assert_eq!((rival.tally.score, s.p(1).tally.score, s.stage().unwrap().lives), (0, 0, 3));
    assert_eq!(s.fields("picked", "points"), json!([0, 0, 0]));
    assert_eq!(s.fields("enemy-died", "points"), json!([0]));
    let s = showdown(&["1D......"], "rules: (start: (flamepass: true))");
    assert_eq!([1, 2].map(|seat| s.p(seat).loadout.flamepass), [true, false]);
}

#[test]
fn it_finds_no_secret_and_takes_no_exit() {
    let mut s = showdown(&["1....D....."], "secret: badge");
    s.bomb(4, 0, 1, 0).run(30).hold(2, Left).run(64).hold(2, None).run(9);
    assert_eq!((s.at(2), s.all("secret").len(), s.phase()), ((5.0, 0.0), 0, Phase::Playing));
}

#[test]
fn it_sits_out_a_bonus_stage_without_a_sound() {
    let mut config = config(&["1......."], "needs_exit: false, bonus: post");
    config.rules.start.mount = true;
    config.campaign_mut().unwrap().bonus_population = 0;
    let mut s = still(config);
    s.run(1).blast(2, 1).run(130).blast(2, 1).until("go").events.clear();
    assert!(s.run(60).rival().is_none() && s.stage().unwrap().bonus);
    assert!(s.events.is_empty(), "{:?}", s.events);
}

#[test]
fn in_co_op_it_harms_every_player_and_play_goes_on_while_one_lives() {
    let mut config = config(&["1..2.......D"], "");
    config.seats = vec![Seat::human(); 2];
    let mut s = still(config);
    assert!(s.blast(2, 1).run(30).p(2).alive());
    assert_eq!((s.blast(2, 3).p(2).alive(), s.phase()), (false, Phase::Playing));
    assert_eq!(s.blast(1, 3).phase(), Phase::Dying);
}

#[test]
fn it_leaves_seats_for_fifteen() {
    let mut config = config(&["1.....D"], "");
    config.seats = vec![Seat::human(); 15];
    assert_eq!(Game::new(config.clone()).unwrap().rival().unwrap().seat, 16);
    config.seats.push(Seat::human());
    let message = "seats: the rival leaves seats for 15 bombers, not 16";
    assert_eq!(config.validate().unwrap_err().to_string(), message);
    assert_eq!(Game::new(config).err().unwrap().to_string(), message);
}

#[test]
fn its_bot_fights_and_a_replay_verifies_without_that_bot() {
    let rows = ["1..%...", ".#.#.#.", "...%..."];
    let mut s = Scene::new(with_bot(config(&rows, "needs_exit: false"), "normal"));
    assert!(s.run(1800).all("placed").iter().any(|event| event["owner"] == 2));
    let file = Replay::new("Test", Recording::new(&s)).to_bytes();
    let mut playback = Playback::new(Replay::from_bytes(&file).unwrap().recording).unwrap();
    assert_eq!((playback.verify(), playback.game().hash()), (Ok(()), s.hash()));
    assert!(playback.game().bot(2).is_none());
}
