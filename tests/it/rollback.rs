//! What online play needs of a game: exact steps, rolling back, and seats that change hands.

use blastgrid::{
    game::{Game, Playback, Recording, soak::random_battle},
    grid::{Dir, Stream},
    level,
    sim::{
        Intent,
        config::{Config, Density, Seat},
    },
    store::Replay,
};

use crate::{
    determinism::gauntlet,
    scene::{Scene, battle, with_bot},
};

fn wrong_intent(dice: &mut Stream) -> Intent {
    let mut intent = Intent::walk(Dir::ALL.get(dice.below(5)).copied());
    [intent.bomb, intent.action, intent.bomb_held] = [(); 3].map(|()| dice.below(2) == 0);
    intent
}

/// Bots play `config` straight. Before each frame, a second game plays 8 wrong ones and rolls back.
fn roll_back_on_every_frame(config: Config, steps: u64) {
    let mut straight = Game::new(config.clone()).unwrap();
    let mut rolled = Game::without_bots(config.clone()).unwrap();
    let (mut true_recording, mut recording) = (Recording::new(&straight), Recording::new(&rolled));
    let mut dice = Stream::new(config.seed, "wrong");
    for step in 0..steps {
        let snapshot = rolled.snapshot();
        for _ in 0..8 {
            let wrong: Vec<_> = straight.bombers().map(|_| wrong_intent(&mut dice)).collect();
            assert!(rolled.step_with(&wrong));
            recording.push(&rolled);
        }
        rolled.restore(&snapshot).unwrap();
        recording.truncate(step);
        assert_eq!(recording.steps(), step);

        straight.drain_events();
        straight.step();
        true_recording.push(&straight);
        rolled.step_with(&straight.intents().collect::<Vec<_>>());
        recording.push(&rolled);
        assert_eq!(rolled.hash(), straight.hash(), "step {step}");
        assert_eq!(rolled.drain_events(), straight.drain_events(), "step {step}");
        assert!(rolled.bombers().eq(straight.bombers()), "step {step}");
        assert!(rolled.monsters().eq(straight.monsters()), "step {step}");
    }
    assert!(recording == true_recording);
    assert_eq!(rolled.check_invariants(), Ok(()));
}

#[test]
fn a_match_with_every_trick_rolls_back_through_its_rounds() {
    let mut config = with_bot(level::arena("monster-pit").unwrap().config, "arcade");
    let start = &mut config.rules.start;
    (start.kick, start.punch, start.remote, start.bombs) = (true, true, true, 3);
    let battle = config.battle_mut().unwrap();
    (battle.time, battle.wins) = (25.0, 9);
    battle.items.set("skull", 20);
    roll_back_on_every_frame(config, 5400);
}

#[test]
fn a_match_with_mounts_throws_mines_and_rain_rolls_back() {
    let text = r#"(map: ["1.%..%.3", ".#?..?#.", "4.%..%.2"], time: 15, wins: 9,
        items: {"line": 2, "rubber": 2, "mine": 2, "mount": 2}, sudden_death: (at: 8, pattern: rain),
        bombs: (stun: 0.8, remote_arming: 0.75, on_wall: random, on_bomb: knock),
        rules: (start: (bombs: 3, kick: true, throw: true, mount: true, power: true)))"#;
    let config = level::Level::parse("tricks", text).unwrap().config;
    roll_back_on_every_frame(with_bot(config, "normal"), 2000);
}

#[test]
fn a_match_on_every_floor_rolls_back() {
    let rows = ["1.@.>>v.*.2", ".%~~M.v.%..", "r.~~B.<.C.d", "3.*.G_O.@.4", "u....H....l"];
    let fields = r#"regrow: 2, time: 12, wins: 9, intro_seconds: 0.2, result_seconds: 0.2,
        rules: (start: (kick: true, bombs: 3)), legend: {"B": (block: soft, bomb: 2),
        "C": (block: soft, monster: "ballom"), "G": (block: hard, opens: 3, item: "fire"),
        "H": (closes: 2, opens: 5)}"#;
    let mut config = battle(&rows, fields);
    config.seats.fill(Seat::bot(level::profile("normal").unwrap()));
    roll_back_on_every_frame(config, 1500);
}

#[test]
fn a_campaign_of_sixteen_rolls_back_through_floods_and_deaths() {
    let mut config = level::campaign();
    config.seats = vec![Seat::bot(level::profile("normal").unwrap()); 16];
    let campaign = config.campaign_mut().unwrap();
    (campaign.cols, campaign.time, campaign.lives) = (15, 20.0, 9);
    roll_back_on_every_frame(config, 3600);
}

#[test]
fn nes_1985_rolls_back_into_and_out_of_a_bonus_stage() {
    let mut config = with_bot(level::shipped_campaign("nes-1985").unwrap().config, "arcade");
    let start = &mut config.rules.start;
    (start.bombs, start.range, start.remote, start.flamepass) = (5, 5, true, true);
    let campaign = config.campaign_mut().unwrap();
    (campaign.cols, campaign.rows, campaign.density) = (11, 7, Density::Share(0.1));
    (campaign.bonus_time, campaign.intro_seconds, campaign.clear_seconds) = (3.0, 0.1, 0.1);
    (campaign.lives, campaign.progress.stage) = (99, 15);
    let mut game = Game::new(config.clone()).unwrap();
    while game.stage().unwrap().number == 15 {
        assert!(game.steps() < 7200, "the bot never got past the bonus stage");
        game.step();
    }
    roll_back_on_every_frame(config, game.steps() + 120);
}

#[test]
fn every_move_the_rival_and_stages_own_rules_roll_back() {
    for stage in 1..=4 {
        let mut config = with_bot(gauntlet(), "arcade");
        config.campaign_mut().unwrap().progress.stage = stage;
        roll_back_on_every_frame(config, 900);
    }
}

/// A short match of four bots on a small map, and the events that it must bring.
const GOALS: [(&str, &[&str]); 6] = [
    ("goal: deathmatch, target: 2, hearts: [1]", &["respawned", "spared"]),
    ("goal: paint, teams: [1, 2, 1, 2]", &["respawned"]),
    ("goal: crown, target: 8", &["crowned", "uncrowned"]),
    ("goal: holdout", &["released", "enemy-died"]),
    ("revenge: on", &["boarded", "lobbed"]),
    ("revenge: super", &["lobbed", "respawned"]),
];

fn short_match(fields: &str) -> Config {
    let rows = ["#########", "#1..%..3#", "#.#.#.#.#", "#4..%..2#", "#########"];
    let common = "time: 20, wins: 9, sudden_death: off, result_seconds: 0.2, intro_seconds: 0.2,
        bombs: (fuse: 1.2), goal_rules: (respawn_seconds: 1, wave_seconds: 6, overtime: 2)";
    let mut config = battle(&rows, &format!("{fields}, {common}"));
    config.seats.fill(Seat::bot(level::profile("easy").unwrap()));
    config
}

#[test]
fn each_goal_and_the_carts_roll_back() {
    for (fields, _) in GOALS {
        roll_back_on_every_frame(short_match(fields), 1500);
    }
}

#[test]
fn each_goal_and_the_carts_replay_from_a_file_and_resume_from_a_stored_snapshot() {
    for (fields, events) in GOALS {
        let mut s = Scene::new(short_match(fields));
        let stored = serde_json::to_string(&s.run(900).snapshot()).unwrap();
        s.run(5100);
        for event in events {
            assert!(!s.all(event).is_empty(), "{fields}: no `{event}`");
        }
        let file = Replay::new("Test", Recording::new(&s)).to_bytes();
        let mut playback = Playback::new(Replay::from_bytes(&file).unwrap().recording).unwrap();
        assert_eq!((playback.verify(), playback.game().hash()), (Ok(()), s.hash()), "{fields}");

        let mut resumed = Scene::new(short_match(fields));
        resumed.restore(&serde_json::from_str(&stored).unwrap()).unwrap();
        assert_eq!(resumed.run(5100).hash(), s.hash(), "{fields}");
    }
}

#[test]
fn battles_of_random_rules_roll_back() {
    for seed in 0..6 {
        let mut config = random_battle(level::battle(), &[], seed);
        let seats = config.seats.iter_mut();
        seats.for_each(|seat| seat.driver = Seat::bot(level::profile("easy").unwrap()).driver);
        roll_back_on_every_frame(config, 900);
    }
}

#[test]
fn a_step_with_every_intent_drops_waiting_presses_and_leaves_none() {
    let mut s = Scene::battle(&["1....2"], "rules: (start: (bombs: 2))");
    s.lay(2);
    assert!(s.step_with(&[Intent::walk(Dir::Right).with_bomb(), Intent::default()]));
    // The direction stays held, and no second bomb follows the first.
    assert_eq!((s.run(31).row(0).as_str(), s.at(1)), ("o.....", (2.0, 0.0)));
}

#[test]
fn a_step_with_too_few_or_too_many_intents_plays_nothing() {
    let mut s = Scene::battle(&["1....2"], "");
    assert!(!s.step_with(&[Intent::default()]) && !s.step_with(&[Intent::default(); 3]));
    assert_eq!(s.frame(), 0);
}

#[test]
fn a_bots_seat_refuses_control_but_obeys_an_exact_step() {
    let mut s = Scene::new(with_bot(battle(&["1....2"], ""), "arcade"));
    let before = s.snapshot();
    assert!(!s.control(1, Intent::default().with_bomb()) && !s.control(3, Intent::default()));
    assert_eq!(s.snapshot(), before);
    let intents = [Intent::walk(Dir::Up), Intent::default()];
    s.step_with(&intents);
    assert!(s.intents().eq(intents));
}

#[test]
fn a_bot_takes_a_seat_over_in_mid_game_and_gives_it_back() {
    let mut s = Scene::battle(&["1..", "#.#", "###", "2.."], "");
    let skill = level::profile("arcade").unwrap().validate().unwrap();
    s.lay(1).run(60);
    let before = s.snapshot();
    assert!(s.give_to_bot(1, skill) && !s.give_to_bot(3, skill));
    assert!(s.run(130).p(1).alive(), "it runs from the bomb that the person left");
    let first_time = s.snapshot();

    s.restore(&before).unwrap();
    assert_eq!(s.run(130).snapshot(), first_time);
    assert!(s.take_from_bot(1) && s.bot(1).is_none());
    let resting = s.at(1);
    assert_eq!(s.run(30).at(1), resting);
    assert!(s.control(1, Intent::default()));

    let mut playback = Playback::new(Recording::new(&s)).unwrap();
    assert_eq!((playback.verify(), playback.game().hash()), (Ok(()), s.hash()));
}

#[test]
fn a_floor_that_is_set_by_hand_acts_in_its_game_and_after_a_restore_into_another() {
    let mut config = level::battle();
    config.seats = vec![Seat::human(); 2];
    let belt = config.battle().unwrap().legend.floor('>');
    let [mut edited, mut other] = [(); 2].map(|()| Game::new(config.clone()).unwrap());
    edited.skip_intro();
    let start = edited.bomber(1).unwrap().cell();
    edited.field_mut().set_floor(start, belt);
    other.restore(&edited.snapshot()).unwrap();
    for game in [&mut edited, &mut other] {
        // Half a tile, at 2 tiles a second.
        (0..20).for_each(|_| game.step());
        assert_eq!(game.bomber(1).unwrap().cell(), start.step(Dir::Right));
    }
}
