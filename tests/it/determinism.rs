//! Snapshots, hashes, and what must hold in any game.

use std::collections::BTreeSet;

use blastgrid::{
    game::{
        Game, Playback, Recording, Snapshot,
        soak::{mash_buttons, play_round, random_battle},
    },
    grid::Stream,
    level,
    sim::{
        Intent, Phase,
        config::{Config, Goal, Seat},
        field::{Bomb, RestoreError},
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::scene::{Scene, with_bot};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1985),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn random(seed: u64) -> Config {
    random_battle(
        level::battle(),
        &["easy", "normal", "arcade"].map(|name| level::profile(name).unwrap()),
        seed,
    )
}

/// A campaign of short stages with every move, every weakness, a rival, and rules of their own.
pub fn gauntlet() -> Config {
    level::Level::parse("gauntlet", include_str!("gauntlet.ron")).unwrap().config
}

fn through_json(snapshot: &Snapshot) -> Snapshot {
    serde_json::from_str(&serde_json::to_string(snapshot).unwrap()).unwrap()
}

/// Restores each frame into a fresh world and plays the next. Returns the first frame that differs.
fn first_difference(config: &Config, frames: u64, spoil: impl Fn(&mut Game)) -> Option<u64> {
    let mut game = Game::new(config.clone()).unwrap();
    game.skip_intro();
    (0..frames).find(|_| {
        let mut fresh = Game::new(config.clone()).unwrap();
        fresh.restore(&game.snapshot()).unwrap();
        spoil(&mut fresh);
        game.drain_events();
        game.step();
        fresh.step();
        (fresh.hash(), fresh.snapshot(), fresh.drain_events())
            != (game.hash(), game.snapshot(), game.drain_events())
    })
}

#[test]
fn every_frame_of_a_game_restores_into_a_fresh_world() {
    let mut battle = level::arena("monster-pit").unwrap().config;
    battle.battle_mut().unwrap().time = 15.0;
    assert_eq!(first_difference(&with_bot(battle, "arcade"), 1250, |_| {}), None);
    let mut campaign = with_bot(level::campaign(), "arcade");
    campaign.campaign_mut().unwrap().progress.stage = 50;
    assert_eq!(first_difference(&campaign, 600, |_| {}), None);
}

#[test]
fn every_frame_of_a_fight_restores_into_a_fresh_world() {
    for stage in 1..=4 {
        let mut config = with_bot(gauntlet(), "arcade");
        config.campaign_mut().unwrap().progress.stage = stage;
        assert_eq!(first_difference(&config, 400, |_| {}), None, "stage {stage}");
    }
}

#[test]
fn button_mashers_keep_the_invariants_in_every_fight_and_their_replays_verify() {
    let mut seen = BTreeSet::new();
    for seed in 0..16 {
        let mut config = gauntlet();
        (config.seed, config.seats) = (seed, vec![Seat::human(); 3]);
        config.campaign_mut().unwrap().progress.stage = 1 + seed as u32 % 4;
        // Mashers alone seldom wound anything.
        if seed >= 8 {
            config = with_bot(config, "normal");
        }
        let (mut s, mut dice) = (Scene::new(config), Stream::new(seed, "test"));
        for _ in 0..2400 {
            mash_buttons(&mut s, &mut dice);
            s.run(1).menaces();
        }
        let names = s.events.iter().flat_map(|event| [&event["event"], &event["attack"]]);
        seen.extend(names.filter_map(|name| Some(name.as_str()?.to_owned())));
        let mut playback = Playback::new(Recording::new(&s)).unwrap();
        assert_eq!((playback.verify(), playback.game().hash()), (Ok(()), s.hash()), "{seed}");
    }
    let moves = "charge leap shoot lay-bombs eat-bombs summon split shield";
    for name in moves.split(' ').chain(["wounded", "deflected", "enraged", "stage-clear"]) {
        assert!(seen.contains(name), "no `{name}` came");
    }
}

#[test]
fn that_test_notices_a_game_that_restores_wrongly() {
    let forgetful = |game: &mut Game| {
        let first = game.field().bombs().next().map(|bomb| bomb.id);
        first.into_iter().for_each(|id| _ = game.field_mut().defuse(id));
    };
    assert!(first_difference(&level::battle(), 600, forgetful).is_some());
}

#[test]
fn a_snapshot_holds_pending_input() {
    let (mut game, mut fresh) =
        (Game::new(level::campaign()).unwrap(), Game::new(level::campaign()).unwrap());
    game.skip_intro();
    game.control(1, Intent::default().with_bomb());
    fresh.restore(&through_json(&game.snapshot())).unwrap();
    fresh.step();
    assert_eq!(fresh.field().bombs().count(), 1);
}

#[test]
fn a_foreign_or_damaged_snapshot_is_refused() {
    let (mut battle, campaign) =
        (Game::new(level::battle()).unwrap(), Game::new(level::campaign()).unwrap());
    assert_eq!(battle.restore(&campaign.snapshot()), Err(RestoreError::OtherConfig));
    let mut json = serde_json::to_value(battle.snapshot()).unwrap();
    json["state"]["field"]["blocks"][0]["cell"]["x"] = 999.into();
    assert!(matches!(
        battle.restore(&serde_json::from_value(json).unwrap()),
        Err(RestoreError::Damaged(_))
    ));
}

#[test]
fn a_snapshot_that_no_game_could_make_is_refused_and_changes_nothing() {
    let mut s = Scene::battle(&["1...%%2"], "");
    s.bomb(1, 0, 1, 99).bomb(2, 0, 1, 99).item(3, 0, "fire").item(2, 0, "fire");
    let (good, before) = (serde_json::to_value(s.snapshot()).unwrap(), s.hash());
    for (pointer, value, damage) in [
        ("/field/bombs/1/cell/x", 1, "two bombs are on one tile"),
        ("/field/items/1/cell/x", 3, "two items are on one tile"),
        ("/field/blocks/1/cell/x", 4, "the blocks do not match the tiles"),
        ("/field/blocks/1/cell/x", 3, "the blocks do not match the tiles"),
        ("/field/bombs/1/cell/x", 4, "something is inside a block"),
        ("/field/last_id", 1, "the bombs are out of order"),
        ("/bombers/0/walker/pos/x", -1, "someone is off the map"),
    ] {
        let mut bad = good.clone();
        *bad["state"].pointer_mut(pointer).unwrap() = value.into();
        let refusal = s.restore(&serde_json::from_value(bad).unwrap());
        assert_eq!((refusal, s.hash()), (Err(RestoreError::Damaged(damage)), before));
    }
}

#[test]
fn a_config_comes_through_json_the_same() {
    for frames in 1..=600 {
        let mut config = level::battle();
        config.bombs.fuse = f64::from(frames) / 60.0;
        let copy: Config = serde_json::from_str(&serde_json::to_string(&config).unwrap()).unwrap();
        assert_eq!(copy, config);
        if frames == 7 {
            let snapshot = Game::new(config).unwrap().snapshot();
            assert_eq!(Game::new(copy).unwrap().restore(&snapshot), Ok(()));
        }
    }
}

#[test]
fn seats_and_their_names_have_limits() {
    let fields = |seats: usize, name: &str| {
        let mut config = level::campaign();
        config.seats = vec![Seat::human(); seats];
        config.seats[0].name = Some(name.into());
        let problems = config.validate().err().into_iter().flat_map(|error| error.problems);
        problems.map(|problem| problem.field).collect::<Vec<_>>()
    };
    assert!(fields(16, &"é".repeat(32)).is_empty());
    assert_eq!(fields(17, "Ada"), ["seats"]);
    for name in ["", "two\nlines", &"é".repeat(33)] {
        assert_eq!(fields(1, name), ["seats[0].name"]);
    }
}

#[test]
fn a_bad_config_names_each_field() {
    let mut config = level::battle();
    (config.bombs.fuse, config.rules.speed, config.rules.start.bombs) = (f64::NAN, -1.0, 9);
    config.seats.push(Seat::human());
    config.battle_mut().unwrap().items.set("nuke", 1);
    let problems = config.validate().unwrap_err().problems;
    assert_eq!(
        problems.iter().map(|p| p.field.as_str()).collect::<Vec<_>>(),
        ["bombs.fuse", "rules.start.bombs", "rules.speed", "map", "items.nuke"]
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Lanes, blocks, one bomb a tile and the index are checked on every frame.
    #[test]
    fn any_round_keeps_the_invariants_and_ends(seed: u64) {
        prop_assert_eq!(play_round(random(seed)).err(), None);
    }

    #[test]
    fn bombs_always_return_to_their_owner(seed: u64) {
        let mut config = random(seed);
        config.seats.fill(Seat::human());
        (config.rules.start.flamepass, config.rules.start.remote) = (true, false);
        let battle = config.battle_mut().unwrap();
        (battle.items, battle.monsters, battle.time) = (Default::default(), Default::default(), 0.0);
        // These need a clock.
        if matches!(battle.goal, Goal::Paint | Goal::Holdout) {
            battle.goal = Goal::Deathmatch;
        }
        let (mut game, mut dice) = (Game::new(config).unwrap(), Stream::new(seed, "test"));
        for _ in 0..400 {
            mash_buttons(&mut game, &mut dice);
            game.step();
        }
        (1..=9).for_each(|seat| _ = game.control(seat, Intent::default()));
        (0..1500).for_each(|_| game.step());
        // Flames hurt nobody here, but holes and closing walls end some rounds. Those are replaced.
        prop_assume!(game.phase() == Phase::Playing);
        // Only a mine waits for ever.
        let field = game.field();
        prop_assert!(field.bombs().all(Bomb::is_sunk));
        for bomber in game.bombers() {
            let mines = field.bombs().filter(|bomb| bomb.owner == Some(bomber.seat)).count();
            prop_assert_eq!(bomber.spare_bombs + mines as u8, bomber.loadout.bombs);
        }
    }

    #[test]
    fn a_serialised_snapshot_gives_the_same_hashes_from_then_on(seed: u64, frame in 0..500u32) {
        let (mut game, mut dice) = (Game::new(random(seed)).unwrap(), Stream::new(seed, "test"));
        for _ in 0..frame {
            mash_buttons(&mut game, &mut dice);
            game.step();
        }
        let (mut fresh, mut same_dice) = (Game::new(random(seed)).unwrap(), dice.clone());
        fresh.restore(&through_json(&game.snapshot())).unwrap();
        for _ in 0..200 {
            for (game, dice) in [(&mut game, &mut dice), (&mut fresh, &mut same_dice)] {
                mash_buttons(game, dice);
                game.step();
            }
            prop_assert_eq!(game.hash(), fresh.hash());
        }
    }
}
