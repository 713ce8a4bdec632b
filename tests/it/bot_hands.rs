//! Bots react late, and have the hands of a person.

use blastgrid::{
    game::{Game, bot::Memory},
    grid::Dir,
    level,
    sim::{Intent, config::Seat},
};

use crate::scene::{Scene, battle, cell, with_bot, with_seed};

const ROOM: [&str; 5] = ["1......", ".#.#.#.", ".......", ".#.#.#.", "......2"];

/// The next `frames` intents of seat 1, were seat 2 to do `deed` from now on.
fn answer(game: &mut Game, deed: Intent, frames: usize) -> Vec<Intent> {
    let before = game.snapshot();
    game.control(2, deed);
    let intents = (0..frames).filter_map(|_| {
        game.step();
        game.intents().next()
    });
    let intents = intents.collect();
    game.restore(&before).unwrap();
    intents
}

#[test]
fn a_bot_answers_a_bomb_after_its_reaction_time_and_nothing_sooner() {
    for (level, reaction) in [("easy", 30), ("normal", 18), ("arcade", 12), ("master", 12)] {
        let mut delays = Vec::new();
        for seed in 0..4 {
            let config = battle(&ROOM, "rules: (start: (range: 6))");
            let mut s = Scene::new(with_seed(with_bot(config, level), seed));
            for _ in 0..30 {
                // From any nearer, it could walk into a bomb that it has not seen.
                if s.run(5).p(1).cell().distance(s.p(2).cell()) <= 3 {
                    break;
                }
                let calm = answer(&mut s, Intent::default(), reaction + 1);
                for deed in [Intent::default().with_bomb(), Intent::walk(Dir::Left)] {
                    let stirred = answer(&mut s, deed, reaction + 1);
                    delays.extend(calm.iter().zip(stirred).position(|(&one, other)| one != other));
                }
            }
        }
        assert_eq!(delays.iter().min(), Some(&reaction), "{level}");
    }
}

#[test]
fn a_bot_walks_into_a_flame_that_it_could_not_have_seen_coming() {
    // It steps onto the third tile on frame 24.
    let lives = |lit: u64| {
        let mut s = Scene::new(with_bot(battle(&["1...", "##.#"], ""), "arcade"));
        s.item(3, 0, "fire").run(lit).bomb(2, 1, 1, 1).run(30).p(1).alive()
    };
    assert!(lives(5) && !lives(18));
}

#[test]
fn a_bot_cannot_step_on_a_tile_the_moment_that_its_flame_is_out() {
    for seed in 0..8 {
        let config = with_bot(battle(&["1...", "##.#"], ""), "arcade");
        let mut s = Scene::new(with_seed(config, seed));
        // The flame is out on frame 40.
        s.item(3, 0, "fire").bomb(2, 1, 1, 10);
        assert_eq!(s.through(43).p(1).cell(), cell(1, 0), "seed {seed}");
        assert!(s.through(52).p(1).cell().x >= 2, "seed {seed}");
    }
}

#[test]
fn no_bot_turns_about_more_than_six_times_a_second_or_presses_within_eight_frames() {
    for (arena, bots) in [
        ("classic", ["arcade"; 4]),
        ("rink", ["easy", "normal", "arcade", "master"]),
        ("carousel", ["gentle", "normal:hunter", "arcade:trickster", "master"]),
    ] {
        let mut config = level::arena(arena).unwrap().config;
        (config.seats, config.seed) =
            (bots.map(|it| Seat::bot(level::profile(it).unwrap())).into(), 6);
        let mut game = Game::new(config).unwrap();
        let play = |_| {
            game.step();
            Vec::from_iter(game.intents())
        };
        let frames = Vec::from_iter((0..3000).map(play));
        for seat in 0..4 {
            let intents = || frames.iter().map(|intents| intents[seat]).enumerate();
            let held = Vec::from_iter(intents().filter_map(|(frame, it)| Some((frame, it.dir?))));
            let turns = held.windows(2).filter(|pair| pair[1].1 == pair[0].1.opposite());
            let turns = Vec::from_iter(turns.map(|pair| pair[1].0));
            assert!(!turns.is_empty() && turns.windows(7).all(|seven| seven[6] - seven[0] > 60));
            let bombs = Vec::from_iter(intents().filter(|(_, it)| it.bomb).map(|(frame, _)| frame));
            assert!(bombs.windows(2).all(|pair| pair[1] - pair[0] >= 8), "{arena}");
        }
    }
}

#[test]
fn what_a_bot_has_yet_to_notice_is_in_a_snapshot() {
    let mut config = level::arena("open-field").unwrap().config;
    config.seats = ["gentle", "normal", "arcade", "master"]
        .map(|it| Seat::bot(level::profile(it).unwrap()))
        .into();
    let mut game = Game::new(config.clone()).unwrap();
    for _ in 0..8 {
        let stored = serde_json::to_string(&game.snapshot()).unwrap();
        let mut again = Game::new(config.clone()).unwrap();
        again.restore(&serde_json::from_str(&stored).unwrap()).unwrap();
        for _ in 0..70 {
            game.step();
            again.step();
        }
        assert!(again.snapshot() == game.snapshot());
    }
}

#[test]
fn a_profile_and_a_memory_from_before_reaction_times_still_load() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("arcade.ron");
    let released = "(version: 1, think: 0.1, margin: 0.05, aggression: 0.15, trap: true, hunt: true, \
        items: true, mistakes: 0, enemy_clearance: 0.25, dig: 1, commit: 0.5, refuges: 3)";
    std::fs::write(&path, released).unwrap();
    let profile = level::load_profile(&path).unwrap();
    assert_eq!((profile.think, profile.reaction, profile.search), (0.1, 0.3, 0));

    let s = Scene::new(with_bot(battle(&ROOM, ""), "normal"));
    let mut stored = serde_json::to_value(s.bot(1).unwrap().memory()).unwrap();
    for field in ["eyes", "hands", "scheme", "is_hurried", "lingers_until"] {
        stored.as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!(&serde_json::from_value::<Memory>(stored).unwrap(), s.bot(1).unwrap().memory());
}

#[test]
fn a_bot_takes_cover_from_a_remote_bomb_that_is_slow_to_arm() {
    for seed in 0..6 {
        let fields = "rules: (start: (remote: true)), bombs: (remote_arming: 2)";
        let config = with_bot(battle(&["..1.%", "##.##", "##..#"], fields), "arcade");
        let mut s = Scene::new(with_seed(config, seed));
        assert!(
            s.until("exploded").frames("exploded")[0] < 400 && s.run(40).p(1).alive(),
            "{seed}"
        );
    }
}
