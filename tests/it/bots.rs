//! A small scene for each skill.

use blastgrid::{
    game::{
        Game,
        bot::{Bot, Reason},
    },
    grid::{Dir, Tile},
    level,
    sim::{
        Intent, Phase,
        config::{Config, Driver, ItemTraits, Profile, Seat},
    },
};
use serde_json::json;

use crate::scene::{Scene, battle, campaign, cell, with_bot};

fn arcade(rows: &[&str], fields: &str) -> Scene {
    Scene::new(with_bot(battle(rows, fields), "arcade"))
}

fn tuned(mut config: Config, tune: impl Fn(&mut Profile)) -> Config {
    if let Driver::Bot(profile) = &mut config.seats[0].driver {
        tune(profile);
    }
    config
}

#[test]
fn it_digs_hides_and_collects() {
    for level in ["easy", "normal", "arcade"] {
        let mut s = Scene::new(with_bot(battle(&["1.%", ".##"], ""), level));
        assert!(s.item(2, 0, "fire").until("picked").p(1).alive(), "{level}");
    }
}

#[test]
fn it_waits_for_a_flame_to_pass_on_its_only_way_out() {
    let mut s = arcade(&[".1...", "###.#"], "");
    s.bomb(3, 1, 1, 10).bomb(0, 0, 3, 100);
    assert_eq!(s.through(39).p(1).cell(), cell(2, 0));
    assert!(s.through(135).p(1).alive());
}

#[test]
fn it_takes_a_trap_even_with_no_aggression() {
    let config = with_bot(battle(&["2.1..", "###.#"], ""), "arcade");
    let mut s = Scene::new(tuned(config.clone(), |profile| profile.aggression = 0.0));
    assert_eq!(s.until("round-over").rounds(), [Some(1)]);
    let mut s =
        Scene::new(tuned(config, |profile| (profile.aggression, profile.trap) = (0.0, false)));
    assert!(s.run(600).frames("placed").is_empty());
}

#[test]
fn it_kicks_or_punches_its_way_out_of_a_dead_end() {
    for (ability, event) in [("kick", "kicked"), ("punch", "punched")] {
        let mut s = arcade(&["1......."], &format!("rules: (start: ({ability}: true))"));
        assert!(
            s.bomb(2, 0, 2, 100).run(170).p(1).alive() && !s.frames(event).is_empty(),
            "{ability}"
        );
    }
}

#[test]
fn it_steers_through_reversed_controls() {
    let mut s = arcade(&["1...", "###."], "rules: (diseases: [reverse])");
    s.give("skull").bomb(0, 0, 5, 90).run(125);
    assert!(s.p(1).alive() && s.p(1).sickness.is_some());
}

#[test]
fn it_goes_round_a_skull() {
    let mut s = arcade(&["1..", ".#.", "..."], "");
    s.item(1, 0, "skull").item(2, 0, "fire").until("picked");
    assert_eq!(s.fields("picked", "kind"), json!(["fire"]));
}

#[test]
fn it_stays_ahead_of_the_pressure_blocks() {
    let mut s =
        arcade(&["1....", ".....", ".....", ".....", "....."], "time: 20, sudden_death: (at: 19)");
    s.until("round-over");
    assert_eq!(s.rounds(), [Some(1)]);
}

#[test]
fn it_fires_its_remote_from_cover() {
    let mut s = arcade(&["1.%", ".##"], "rules: (start: (remote: true))");
    assert!(s.until("exploded").run(40).p(1).alive());
    assert_eq!(
        (s.fields("exploded", "triggered"), s.field().tiles()[cell(2, 0)]),
        (json!([true]), Tile::Floor)
    );
}

#[test]
fn against_an_opponent_it_waits_two_plans_before_it_fires_its_remote() {
    let config = battle(&["1.%", ".##"], "rules: (speed: 12, start: (remote: true))");
    let mut s = Scene::new(tuned(with_bot(config, "arcade"), |profile| profile.think = 0.5));
    s.until("exploded");
    assert!(s.frames("exploded")[0] >= s.frames("placed")[0] + 60);
}

/// A bot that only keeps out of the way, and a monster that comes straight for it.
fn hounded(rows: &[&str], range: u8) -> Scene {
    let hound =
        r#"(id: "hound", score: 1, speed: 1.875, brain: (chase: 1, range: 99, path: true))"#;
    let fields = format!(
        r#"monster_kinds: [{hound}], monsters: {{"hound": 1}}, rules: (speed: 2.8125, start: (range: {range}))"#
    );
    Scene::new(tuned(with_bot(battle(rows, &fields), "arcade"), |profile| profile.hunt = false))
}

#[test]
fn it_leaves_a_deep_dead_end_before_a_monster_reaches_its_mouth() {
    let rows = [
        "#######.......e",
        "1.......#.#.#.#",
        "#######........",
        "#######.#.#.#.#",
        "#######........",
    ];
    assert!(hounded(&rows, 8).run(900).p(1).alive());
}

#[test]
fn with_no_way_out_it_walls_a_monster_off_while_there_is_shelter_behind_it() {
    let mut s = hounded(&["..1.........e", ".############"], 8);
    assert!(s.until("enemy-died").run(60).p(1).alive());
}

#[test]
fn it_spares_a_team_mate_in_the_line_of_fire() {
    // Seat 3 shares the opponent's dead end, so every bomb that would hit one hits both.
    let play = |team_of_seat_3| {
        let mut config =
            with_bot(battle(&["23...", "###1."], "rules: (team_harm: true)"), "arcade");
        config.pair_teams();
        config.seats[2].team = Some(team_of_seat_3);
        let mut s = Scene::new(config);
        s.run(900).fields("bomber-died", "seat").as_array().unwrap().contains(&3.into())
    };
    assert!(play(2), "as an opponent, seat 3 is bombed");
    assert!(!play(1), "as a team-mate, it is not");
}

#[test]
fn a_co_op_bot_does_not_wall_its_partner_in() {
    let mut s =
        Scene::new(with_bot(campaign(&["2.1....", "##D#.#.", "####..."], "", ""), "arcade"));
    assert!(s.run(600).frames("placed").is_empty());
    s.hold(2, Dir::Right).until("soft-hit");
}

#[test]
fn in_the_campaign_it_hunts_fetches_the_power_up_and_leaves_without_bombing_either() {
    let rows = ["1...D..", ".#.#.#.", "P.....e", ".#.#.#.", "......."];
    let deaths = |seed| {
        let mut config =
            with_bot(campaign(&rows, r#"monsters: {"ballom": 1}, power_up: "fire""#, ""), "arcade");
        config.seed = seed;
        let mut s = Scene::new(config);
        s.until("enemy-died").until("stage-clear");
        assert!(!s.frames("picked").is_empty() && s.frames("item-hit").is_empty(), "seed {seed}");
        s.frames("bomber-died").len()
    };
    // A monster can corner it now and then.
    assert!((0..10).map(deaths).sum::<usize>() <= 2);
}

#[test]
fn its_choices_are_the_same_whatever_the_blocks_hide() {
    for config in [level::battle(), level::campaign()] {
        let play = |hide_more: bool| {
            let mut s = Scene::new(with_bot(config.clone(), "arcade"));
            if hide_more {
                let blocks: Vec<_> = s.field().blocks().map(|block| block.cell).collect();
                blocks
                    .into_iter()
                    .for_each(|at| _ = s.field_mut().hide_item(at, ItemTraits::new("skull")));
            }
            let frames = std::iter::from_fn(|| {
                s.run(1).frames("revealed").is_empty().then(|| s.intents().collect::<Vec<_>>())
            });
            frames.take(600).collect::<Vec<_>>()
        };
        let (plain, loaded) = (play(false), play(true));
        assert!(loaded.len() > 150 && plain.starts_with(&loaded));
    }
}

#[test]
fn every_profile_field_changes_how_it_plays() {
    let mut base = with_bot(level::arena("monster-pit").unwrap().config, "normal");
    base.battle_mut().unwrap().wins = 99;
    let hash = |config| {
        let mut game = Game::new(config).unwrap();
        (0..6000).for_each(|_| game.step());
        game.hash()
    };
    let changes: [fn(&mut Profile); 15] = [
        |p| p.think = 1.0,
        |p| p.margin = 1.0,
        |p| p.aggression = 0.0,
        |p| p.trap = true,
        |p| p.hunt = false,
        |p| p.items = false,
        |p| p.mistakes = 1.0,
        |p| p.enemy_clearance = 4.0,
        |p| p.dig = 0.0,
        |p| p.commit = 0.0,
        |p| p.refuges = 9,
        |p| p.reaction = 1.0,
        |p| p.search = 120,
        |p| p.truce = 100.0,
        |p| p.wander = 0.5,
    ];
    let usual = hash(base.clone());
    for (index, change) in changes.into_iter().enumerate() {
        assert_ne!(hash(tuned(base.clone(), change)), usual, "field {index}");
    }
}

#[test]
fn a_bot_can_be_fed_a_view_from_outside_the_game() {
    let mut s = Scene::battle(&["1..."], "");
    let mut bot = Bot::new(1, level::profile("normal").unwrap().validate().unwrap(), 7);
    assert_eq!(bot.intent(&s.item(3, 0, "fire").view()), Intent::walk(Dir::Right));
    assert_eq!((bot.memory().reason(), bot.memory().target()), (Reason::Item, Some(cell(3, 0))));
}

#[test]
fn bots_finish_a_match_on_every_shipped_arena() {
    for path in crate::levels::shipped("arenas") {
        let mut config = level::Level::load(&path).unwrap().config;
        let starts = config
            .battle()
            .unwrap()
            .map
            .concat()
            .matches(|mark: char| mark.is_ascii_digit())
            .count();
        config.seats = vec![Seat::bot(level::profile("normal").unwrap()); starts];
        config.battle_mut().unwrap().wins = 1;
        let mut game = Game::new(config).unwrap();
        while !game.phase().is_final() && game.frame() < 100_000 {
            game.step();
        }
        assert_eq!(game.phase(), Phase::MatchOver, "{path:?}");
    }
}
