//! The files that commands write: what they may replace, and that they are saved however a run ends.

use std::fs;

use serde_json::Value;

use super::Home;

const ARENA: &str = "arena builtin:idle builtin:idle --max-turns 2";
const TOURNAMENT: &str = "tournament builtin:idle builtin:random --max-turns 2";
const SIM: &str = "sim battle --frames 300";
const MINE: &str = "# my only copy\n";

fn draws(home: &Home) -> Value {
    serde_json::from_str::<Value>(&home.read("table.json")).unwrap()[0]["draws"].clone()
}

#[test]
fn an_output_that_would_replace_another_kind_of_file_is_refused_before_any_work() {
    for (command, options, name) in [
        (SIM, "--events --record my.ron", "my.ron"),
        ("sim campaign", "--record my.ron", "my.ron"),
        (ARENA, "--record a.rb", "a.rb"),
        (ARENA, "--standings a.rb", "a.rb"),
        (ARENA, "--games 50000 --seed 3 --record in/try2.rb", "in/try2-50002.rb"),
        (ARENA, "--games 3 --logs logs", "logs/seed-3-player2.log"),
        (ARENA, "--logs a.rb", "a.rb"),
        (TOURNAMENT, "--json --standings a.rb", "a.rb"),
        (TOURNAMENT, "--json --record a.rb", "a-10-2v1.rb"),
        (TOURNAMENT, "--json --logs .", "seed-4-1v2-player1.log"),
    ] {
        let home = Home::with(&[(name, MINE)]);
        let ran = home.run(&format!("{command} {options}"));
        assert!(ran.code == 1 && ran.out.is_empty(), "{options}: {}", ran.out);
        assert!(ran.err.starts_with("error: --") && ran.err.contains(name), "{}", ran.err);
        assert_eq!((home.read(name), home.list(".").len()), (MINE.into(), 1), "{options}");
    }
}

#[test]
fn each_kind_replaces_its_own_and_no_other() {
    let neighbours =
        [("g-0.bgr", MINE), ("g-3.bgr", MINE), ("g-01.bgr", MINE), ("list.json", "[1]")];
    let home = Home::with(&neighbours);
    let run = |command: &str, options: &str| home.run(&format!("{command} {options}")).code;
    for _ in 0..2 {
        assert_eq!(run(SIM, "--record g-1.bgr"), 0);
        assert_eq!(run(ARENA, "--games 2 --record g.bgr --logs logs --standings table.json"), 0);
    }
    assert_eq!(run(ARENA, "--record table.json"), 1);
    assert_eq!(run(ARENA, "--standings g-1.bgr"), 1);
    assert_eq!(run(ARENA, "--standings list.json"), 1);
    assert_eq!(run(SIM, "--record logs"), 1);
    for clash in [
        "--record new --standings ./new",
        "--games 2 --record new --standings new-2",
        "--logs new --standings new",
        "--logs new --record new",
    ] {
        assert_eq!(run(ARENA, clash), 2, "{clash}");
    }
    assert!(neighbours.iter().all(|(name, text)| home.read(name) == *text) && draws(&home) == 2);
}

#[test]
fn a_tournament_saves_each_game_and_each_log_under_a_name_of_its_own() {
    let bot = "import sys\nwhile sys.stdin.readline(): print('hm', file=sys.stderr, flush=True); print('pass', flush=True)";
    let home = Home::with(&[("bot.py", bot)]);
    let line = "tournament builtin:idle bot.py --games 1 --seed 7 --max-turns 1 --timeout 60 --record out/g.bgr --logs out";
    assert_eq!([home.run(line).code, home.run(line).code], [0, 0]);
    let logs = ["1v2-player1", "1v2-player2", "2v1-player1", "2v1-player2"];
    let logs = logs.map(|name| format!("seed-7-{name}.log"));
    assert_eq!(
        home.list("out"),
        [&["g-7-1v2.bgr".into(), "g-7-2v1.bgr".into()], &logs[..]].concat()
    );
    let logged = "--- tick 0\nhm\n";
    assert_eq!(logs.map(|name| home.read(&format!("out/{name}"))), ["", logged, logged, ""]);
    assert!(home.run("replay out/g-7-2v1.bgr --turn 0").err.contains("player1 (bot.py)"));
}

#[test]
fn losing_the_reader_loses_no_file() {
    let home = Home::with(&[]);
    let verified = |name: &str| home.run(&format!("replay {name} --verify")).out;
    let quietly = |line: String| {
        let ran = home.run_unread(&line);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{line}");
    };
    quietly("sim battle --frames 3000 --events --record sim.bgr".into());
    assert!(verified("sim.bgr").contains("3000 frames"));
    quietly(format!("{ARENA} --show --record shown.bgr"));
    assert!(verified("shown.bgr").contains("after 2 turns"));
    quietly(format!("{ARENA} --games 30 --record many.bgr --standings table.json"));
    assert!(verified("many-30.bgr").contains("seed 30") && draws(&home) == 30);
    assert_eq!(home.run_unread(&format!("{TOURNAMENT} --json --standings table.json")).code, 0);
    assert_eq!(draws(&home), 20);
    // With nothing to save, these would take days if they did not stop.
    quietly(format!("{ARENA} --games 4000000000"));
    quietly(format!("{SIM} --games 4000000000"));

    let full = home.run_after("exec > /dev/full", &format!("{ARENA} --record full.bgr"));
    assert!(full.code == 1 && full.err.contains("cannot write the output"), "{}", full.err);
    assert!(verified("full.bgr").contains("after 2 turns"));
}

#[test]
fn a_signal_saves_the_replay_so_far() {
    for signal in [2, 15] {
        let home = Home::with(&[]);
        // Nothing reads its later events, so it cannot end by itself.
        let mut sim = home.start("sim battle --wins 9 --events --record out.bgr");
        sim.line_with("placed");
        assert_eq!(sim.end_with(signal), Some(signal));
        assert_eq!(home.run("replay out.bgr --verify").code, 0);
    }
}

#[test]
fn a_signal_saves_the_finished_games_and_their_table() {
    let bot = "import os, time\nif os.path.exists('g-1-2v1.bgr'): open('stuck', 'w'); time.sleep(600)\ninput(); print('pass', flush=True); time.sleep(600)";
    let home = Home::with(&[("bot.py", bot)]);
    let mut tournament = home.start(
        "tournament bot.py builtin:idle --jobs 1 --max-turns 1 --timeout 600 --record g.bgr --standings table.json",
    );
    tournament.await_file(&home, "stuck");
    assert_eq!(tournament.end_with(2), Some(2));
    assert_eq!(home.list("."), ["bot.py", "g-1-1v2.bgr", "g-1-2v1.bgr", "stuck", "table.json"]);
    assert_eq!(draws(&home), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_killed_as_it_writes_leaves_the_old_file_and_no_other() {
    let home = Home::with(&[]);
    home.run(&format!("{SIM} --record out.bgr"));
    let bytes = || fs::read(home.0.path().join("out.bgr")).unwrap();
    let before = bytes();
    // A write past the limit is answered with a fatal signal.
    let ran =
        home.run_after("ulimit -c 0; ulimit -f 1", &format!("{SIM} --seed 2 --record out.bgr"));
    assert!(ran.code > 128, "{}", ran.err);
    assert_eq!((home.list("."), bytes()), (vec!["out.bgr".into()], before));
}

#[test]
fn saving_through_a_dangling_link_keeps_the_link() {
    let home = Home::with(&[]);
    std::os::unix::fs::symlink("kept/real.bgr", home.0.path().join("link.bgr")).unwrap();
    assert_eq!(home.run(&format!("{SIM} --record link.bgr")).code, 0);
    assert!(home.0.path().join("link.bgr").is_symlink() && home.list("kept") == ["real.bgr"]);
}

#[test]
fn many_games_are_printed_in_order_long_before_the_last() {
    let home = Home::with(&[]);
    let mut sim = home.start("sim battle --frames 1 --games 4000000000 --seed 1 --json");
    for seed in 1..=300 {
        assert_eq!(serde_json::from_str::<Value>(&sim.line_with("seed")).unwrap()["seed"], seed);
    }
}
