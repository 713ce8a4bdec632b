//! `gentle`, `master`, the styles and the level that adapts.

use blastgrid::{
    game::Game,
    level,
    sim::config::{ItemTraits, Seat, Style},
};
use serde_json::json;

use crate::scene::{Scene, battle, with_bot, with_seed};

const ROOM: [&str; 7] =
    ["1.%.%....", ".#.#.#.#.", "%...%...%", ".#.#.#.#.", "%...%....", ".#.#.#.#.", "..%.....2"];

#[test]
fn a_gentle_bot_digs_and_leaves_an_idle_seat_alone_for_a_minute() {
    let play = |level, seed| {
        let config = with_bot(battle(&ROOM, "rules: (self_harm: false)"), level);
        let mut s = Scene::new(with_seed(config, seed));
        assert!(!s.run(3600).frames("soft-hit").is_empty());
        s.frames("bomber-died").is_empty()
    };
    assert!((0..4).all(|seed| play("gentle", seed)));
    assert!(!play("normal", 0));
}

#[test]
fn a_master_beats_an_arcade_bot_that_is_as_quick() {
    let rows = ROOM.map(|row| row.replace('%', "."));
    let config = battle(
        &rows.each_ref().map(String::as_str),
        "rules: (start: (bombs: 3, range: 4, kick: true))",
    );
    let mut wins = [0, 0];
    for seed in 0..30 {
        let mut config = with_seed(config.clone(), seed);
        config.seats = ["master", "arcade"].map(|it| Seat::bot(level::profile(it).unwrap())).into();
        let mut game = Game::new(config).unwrap();
        while game.rounds().is_empty() {
            game.step();
        }
        game.rounds()[0].into_iter().for_each(|seat| wins[usize::from(seat) - 1] += 1);
    }
    assert!(wins[0] > wins[1], "{wins:?}");
}

#[test]
fn a_master_plays_the_same_whatever_the_blocks_hide() {
    let play = |hidden: &str| {
        let config =
            battle(&["1.%..", ".#.#.", "....%", ".#.#.", "%...2"], "rules: (start: (bombs: 3))");
        let mut s = Scene::new(with_bot(config, "master"));
        for (x, y) in [(2, 0), (4, 2), (0, 4)] {
            s.field_mut().hide_item(crate::scene::cell(x, y), ItemTraits::new(hidden));
        }
        let frame = || s.run(1).frames("revealed").is_empty().then(|| Vec::from_iter(s.intents()));
        Vec::from_iter(std::iter::from_fn(frame).take(600))
    };
    let intents = play("skull");
    assert!(intents.len() > 150 && intents == play("bomb"));
}

#[test]
fn a_hunter_passes_up_the_item_that_others_turn_back_for() {
    let takes_it_first = |level| {
        let mut s = Scene::new(with_bot(battle(&["....1.......2", "#.#.#.#.#.#.#"], ""), level));
        !s.item(0, 0, "fire").run(90).frames("picked").is_empty()
    };
    assert_eq!(
        ["normal", "normal:hoarder", "normal:hunter"].map(takes_it_first),
        [true, true, false]
    );
}

#[test]
fn a_hoarder_digs_on_where_others_attack() {
    let attacks = |level| {
        let rows = ["%%%%..1.....2", "%#%#.#.#.#.#.", "%%%%........."];
        let mut s = Scene::new(with_bot(battle(&rows, ""), level));
        (0..600).any(|_| s.run(1).p(1).cell().x >= 9)
    };
    assert_eq!(["normal:hunter", "normal:hoarder"].map(attacks), [true, false]);
}

#[test]
fn a_trickster_prefers_a_kick_and_burns_what_an_opponent_is_nearer_to() {
    let first_pick = |level| {
        let mut s = Scene::new(with_bot(battle(&["......1...."], ""), level));
        s.item(8, 0, "fire").item(2, 0, "kick").until("picked").fields("picked", "kind")
    };
    assert_eq!(["arcade", "arcade:trickster"].map(first_pick), [json!(["fire"]), json!(["kick"])]);
    let burns = |level| {
        let config = battle(&["1....#2", ".######", "..#####"], "rules: (start: (range: 4))");
        let mut s = Scene::new(with_bot(config, level));
        !s.item(4, 0, "fire").run(160).frames("item-hit").is_empty()
    };
    assert_eq!(["arcade", "arcade:trickster"].map(burns), [false, true]);
}

#[test]
fn a_level_is_named_with_or_without_a_style() {
    let hunter = level::profile("Easy: Hunter").unwrap();
    assert_eq!((hunter.style, hunter.reaction), (Style::Hunter, 0.5));
    assert_eq!(level::profile("easy:plain"), level::profile("easy"));
    assert_eq!((level::profile("easy:"), level::profile("easy:hunted")), (None, None));
    assert_eq!(hunter.validate().unwrap().profile(), hunter);
}

#[test]
fn an_adaptive_bot_goes_up_a_level_for_each_round_that_it_trails_by() {
    let mut s = Scene::new(with_bot(battle(&["1#2"], "wins: 9"), "adaptive:hoarder"));
    let mut after_a_loss_by = |loser| {
        s.blast(loser, None).until("round-over");
        level::adapt_bots(&mut s);
        let mut profile = s.until("go").bot(1).unwrap().profile();
        assert!(std::mem::take(&mut profile.adapts));
        let is_it = |name: &&str| level::profile(&format!("{name}:hoarder")).unwrap() == profile;
        ["gentle", "easy", "normal", "arcade", "master"].into_iter().find(is_it).unwrap()
    };
    let levels = [1, 1, 1, 2, 2, 2, 2, 2, 2].map(&mut after_a_loss_by);
    let expected =
        ["arcade", "master", "master", "master", "arcade", "normal", "easy", "gentle", "gentle"];
    assert_eq!(levels, expected);
}
