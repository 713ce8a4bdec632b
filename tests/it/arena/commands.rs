//! `arena`, `tournament` and their files, with the built-in and the starter bots.

use std::fs;

use serde_json::{Value, json};

use crate::{
    cli::{Home, Ran},
    replays::fixture,
};

fn games(line: &str) -> Vec<Value> {
    Home::with(&[]).run(&format!("{line} --json")).json()
}

fn wins(games: &[Value], player: &str) -> usize {
    games.iter().filter(|game| game["winner"] == player).count()
}

#[test]
fn easy_beats_idle_and_never_dies_alone() {
    let games = games("arena builtin:idle builtin:easy --games 100");
    assert!(wins(&games, "player2") >= 90);
    assert!(games.iter().all(|game| game["players"]["player2"]["alive"] == true));
    for options in
        ["--fuse 1", "--fuse 2", "--fuse 8", "--density 1", "--size 5", "--map powder-keg"]
    {
        let games = self::games(&format!("arena builtin:easy builtin:idle --games 10 {options}"));
        assert!(games.iter().all(|game| game["players"]["player1"]["alive"] == true), "{options}");
    }
}

#[test]
fn the_built_in_bots_leave_a_power_up_that_would_disarm_them() {
    // With a radius of 3, a bomb in the middle of one of these corridors has no cover.
    let map = r###"(map: [
        "1.%%%%%%%",
        ".###%###%",
        "%###%###%",
        "%###%###%",
        "%%%%%%%%%",
        "%###%###%",
        "%###%###%",
        "%###%###.",
        "%%%%%%%.2",
    ])"###;
    let home = Home::with(&[("grid.ron", map)]);
    for bot in ["easy", "hard"] {
        let line = format!("arena builtin:{bot} builtin:idle --map grid.ron --games 20 --json");
        let wins = wins(&home.run(&line).json(), "player1");
        assert!(wins > 10, "{bot}: {wins}");
    }
}

#[test]
fn hard_beats_easy() {
    let games = games("arena builtin:hard builtin:easy --games 40");
    assert!(wins(&games, "player1") >= 28 && wins(&games, "player2") <= 1);
}

#[test]
fn a_seed_gives_the_same_game_alone_or_among_others_on_any_number_of_jobs() {
    let all = games("arena builtin:easy builtin:random builtin:easy --games 6 --seed 10 --jobs 3");
    assert_eq!(
        all,
        games("arena builtin:easy builtin:random builtin:easy --games 6 --seed 10 --jobs 1")
    );
    assert_eq!(all[4..5], games("arena builtin:easy builtin:random builtin:easy --seed 14"));
}

#[test]
fn the_starters_run_as_people_save_them_and_play_alike() {
    let ruby = include_str!("../../../examples/bots/starter.rb").replace('\n', "\r\n");
    let home = Home::with(&[
        ("my bot's.rb", &ruby),
        ("bot.py", include_str!("../../../examples/bots/starter.py")),
    ]);
    let play = |bot: &str| {
        let game = Ran::of(home.command("arena --json --timeout 60").args([bot, "builtin:idle"]))
            .json()
            .remove(0);
        assert_eq!(
            (&game["winner"], &game["players"]["player1"]["invalid"]),
            (&json!("player1"), &json!(0))
        );
        game["turns"].clone()
    };
    assert_eq!(
        [play("my bot's.rb"), play("python3 -B 'bot.py'")],
        [play("bot.py"), play("ruby \"my bot's.rb\"")]
    );
}

#[test]
fn the_last_to_fall_draw_and_those_who_fell_before_lose() {
    let home = Home::with(&[
        ("now.py", "while input(): print('bomb', flush=True)"),
        (
            "later.py",
            "input(); print('pass', flush=True)\nwhile input(): print('bomb', flush=True)",
        ),
    ]);
    let game =
        home.run("arena later.py now.py later.py now.py --json --timeout 60").json().remove(0);
    let points: Vec<&Value> =
        game["players"].as_object().unwrap().values().map(|player| &player["points"]).collect();
    assert_eq!(json!([game["turns"], game["winner"], points]), json!([5, null, [1, 0, 1, 0]]));
}

#[test]
fn a_tournament_plays_every_seed_from_both_seats_and_rates_the_bots() {
    let home = Home::with(&[]);
    let games = home
        .run("tournament builtin:idle builtin:easy builtin:random --games 2 --seed 5 --json")
        .json();
    let mut fixtures: Vec<String> = games
        .iter()
        .map(|g| {
            format!(
                "{} {} {}",
                g["seed"], g["players"]["player1"]["bot"], g["players"]["player2"]["bot"]
            )
        })
        .collect();
    fixtures.sort();
    fixtures.dedup();
    assert_eq!((games.len(), fixtures.len()), (12, 12));

    // 4 wins and the opening draw are 4.5 of 5: odds of 9, or 382 points apart. The variance of
    // the log-odds is 1 / (5 * 0.9 * 0.1), so each side's margin is 1.96 * 1.491 * 173.7 / 2 = 254.
    let ran = home.run("tournament builtin:idle builtin:easy --games 2 --standings table.json");
    let words = |line: usize| {
        ran.out.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [words(2), words(3)],
        [
            "builtin:easy 12 4 0 0 1691 1437 to 1945 0 0 0",
            "builtin:idle 0 0 0 4 1309 1055 to 1563 0 0 0"
        ]
    );
    let table: Value =
        serde_json::from_slice(&fs::read(home.0.path().join("table.json")).unwrap()).unwrap();
    assert_eq!(
        json!([table[0]["bot"], table[0]["rating_low"], table[1]["losses"]]),
        json!(["builtin:easy", 1437, 4])
    );
}

#[test]
fn show_draws_each_turn_and_a_record_shows_the_same() {
    let home = Home::with(&[("pen.ron", r#"(map: ["1.%", ".#.", "..2"])"#)]);
    let live = home.run(
        "arena builtin:idle builtin:idle --map pen.ron --max-turns 2 --show --record game.bgr",
    );
    assert!(live.out.starts_with("tick 0\nP1. ++\n. ##. \n. . P2\n"), "{}", live.out);
    assert!(live.out.contains("tick 2\n") && live.out.ends_with("seed 1: a draw after 2 turns\n"));
    assert_eq!(home.run("replay game.bgr --show").out, live.out);
    home.run("arena builtin:idle builtin:idle --games 2 --seed 8 --record game.bgr");
    assert!(home.run("replay game-9.bgr --verify").out.contains("verified: seed 9"));
}

#[test]
fn a_version_1_record_opens_whole_and_a_damaged_one_is_refused() {
    let (home, bytes) = (Home::with(&[]), fs::read(fixture("contest-v1.bgr")).unwrap());
    let replay = |bytes: &[u8], options: &str| {
        fs::write(home.0.path().join("game.bgr"), bytes).unwrap();
        home.run(&format!("replay game.bgr {options}"))
    };
    assert!(replay(&bytes, "--verify").out.contains("player1 (examples/bots/starter.rb) wins"));
    assert!(replay(&bytes, "--turn 2").err.contains("log: in danger at"));
    for damaged in [&bytes[..bytes.len() / 2], &bytes[..bytes.len() - 3], &bytes[..18]] {
        let ran = replay(damaged, "--verify");
        assert!(ran.code == 1 && ran.err.contains("cut off or damaged"), "{}", ran.err);
    }
    assert!(replay(b"BLASTGRID CONTEST\n\x02", "--show").err.contains("format 2"));
}

#[test]
fn bad_options_are_refused_by_name() {
    for (options, code, cause) in [
        ("builtin:idle --size 14", 2, "odd number"),
        ("builtin:idle --density nan", 2, "from 0 to 1"),
        ("builtin:idle --timeout 0", 2, "--timeout"),
        ("builtin:idle --fuse 0", 2, "--fuse"),
        ("builtin:idle --watch --games 2", 2, "one game"),
        ("human", 2, "--watch"),
        ("", 2, "2 values required"),
        ("builtin:hrad", 1, "did you mean `hard`"),
        ("easy", 1, "write builtin:easy"),
        ("builtin:idle builtin:idle --map duel", 1, "2 starts"),
        ("builtin:idle --watch", 1, "window"),
    ] {
        let ran = Home::with(&[]).run(&format!("arena builtin:idle {options}"));
        assert!(
            ran.code == code && ran.err.contains(cause) && ran.out.is_empty(),
            "{options}: {}",
            ran.err
        );
    }
}
