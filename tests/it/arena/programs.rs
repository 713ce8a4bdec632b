//! Real child processes that behave badly, each against one that behaves well.

use std::{
    fs,
    os::unix::{fs::PermissionsExt, process::ExitStatusExt},
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use serde_json::{Value, json};

use crate::cli::{Home, Ran};

/// It notes each state that it is sent.
const GOOD: &str = "while read -r state; do echo \"$state\" >> good.states; echo pass; done";
/// Long enough that no answer is late on a busy machine.
const PATIENT: &str = "--timeout 60";

struct Game {
    home: Home,
    result: Value,
    err: String,
}

/// A folder with the shell scripts `bot` and `good`.
fn home(bot: &str, good: &str) -> Home {
    let home = Home::with(&[]);
    // Written by another process: a file that a thread of ours held open could not be run yet.
    for (name, body) in [("bot", bot), ("good", good)] {
        let mut write = Command::new("sh");
        write.args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\"", name, body]);
        assert!(write.current_dir(home.0.path()).status().unwrap().success());
        fs::set_permissions(home.0.path().join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    home
}

/// The processes that are working in `home`.
fn residents(home: &Home) -> Vec<String> {
    let folder = home.0.path().canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let inside =
        processes.filter(|path| fs::read_link(path.join("cwd")).is_ok_and(|cwd| cwd == folder));
    inside.filter_map(|path| fs::read_to_string(path.join("cmdline")).ok()).collect()
}

fn play_in(home: Home, rival: &str, options: &str) -> Game {
    let ran = home.run(&format!(
        "arena ./bot {rival} --json --density 0 --logs logs --record game.bgr {options}"
    ));
    let result = ran.json().remove(0);
    let rival = &result["players"]["player2"];
    assert_eq!(
        [&rival["timeouts"], &rival["invalid"], &rival["crashed"]],
        [&json!(0), &json!(0), &json!(false)]
    );
    assert_eq!(residents(&home), [""; 0]);
    Game { home, result, err: ran.err }
}

fn play(bot: &str, options: &str) -> Game {
    play_in(home(bot, GOOD), "./good", options)
}

/// With a short timeout, against a rival that cannot be late.
fn play_in_haste(bot: &str, options: &str) -> Game {
    play_in(home(bot, GOOD), "builtin:idle", &format!("--timeout 0.05 {options}"))
}

impl Game {
    fn bot<const N: usize>(&self, fields: [&str; N]) -> Value {
        fields.iter().map(|&field| self.result["players"]["player1"][field].clone()).collect()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.home.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_bot_is_sent_the_published_json_and_may_answer_in_any_case_with_crlf() {
    let bot =
        "read -r s; printf ' BOMB \\r\\n'; while read -r s; do printf 'Move  Right\\r\\n'; done";
    let game = play(bot, &format!("--size 5 --max-turns 2 {PATIENT}"));
    let grid = r###""grid":[["#","#","#","#","#"],["#",".",".",".","#"],["#",".","#",".","#"],["#",".",".",".","#"],["#","#","#","#","#"]]}"###;
    let second = r#"{"tick":1,"you":"player2","players":{"player1":{"x":1,"y":1,"alive":true,"bombs_available":0,"blast_radius":2},"player2":{"x":3,"y":3,"alive":true,"bombs_available":1,"blast_radius":2}},"bombs":[{"x":1,"y":1,"owner":"player1","ticks_until_explosion":3,"blast_radius":2}],"#;
    assert_eq!(game.file("good.states").lines().nth(1), Some(format!("{second}{grid}").as_str()));
    let showing = |bot, x, y| json!({"bot": bot, "points": 1, "alive": true, "x": x, "y": y, "timeouts": 0, "invalid": 0, "crashed": false});
    let players = json!({"player1": showing("./bot", 2, 1), "player2": showing("./good", 3, 3)});
    assert_eq!(game.result, json!({"seed": 1, "turns": 2, "winner": null, "players": players}));
    assert_eq!(game.err, "");
}

#[test]
fn bots_think_at_the_same_time() {
    // Each answers only once the other has its state.
    let meet = |me, other| {
        format!(
            "while read -r s; do n=$((n+1)); : > {me}$n; until [ -e {other}$n ]; do sleep 0.01; done; echo pass; done"
        )
    };
    let game =
        play_in(home(&meet("a", "b"), &meet("b", "a")), "./good", "--max-turns 3 --timeout 20");
    assert_eq!((game.bot(["timeouts"]), &game.result["turns"]), (json!([0]), &json!(3)));
}

#[test]
fn a_late_answer_is_dropped_and_the_bot_then_gets_the_present_state() {
    // Its answer to tick 1 comes only once the other bot has been sent tick 2.
    let bot = "read -r s; echo pass; read -r s; until grep -q '\"tick\":2' good.states; do sleep 0.01; done
        echo move down; while read -r s; do echo \"$s\" >> states; echo move right; done";
    let game = play(bot, "--max-turns 4 --timeout 2");
    assert_eq!(game.bot(["x", "y", "timeouts", "invalid"]), json!([3, 1, 1, 0]));
    assert!(game.file("states").starts_with("{\"tick\":2,"));
}

#[test]
fn the_first_turn_has_time_to_start_up() {
    let game =
        play_in_haste("sleep 0.5; while read -r s; do echo move right; done", "--max-turns 1");
    assert_eq!(game.bot(["x", "timeouts"]), json!([2, 0]));
}

#[test]
fn a_slow_bot_forfeits_on_its_tenth_timeout_and_is_sent_nothing_while_it_owes() {
    let bot = "read -r s; echo pass; cat > states";
    let game = play_in_haste(bot, "");
    assert_eq!(game.bot(["timeouts", "points", "alive", "forfeited"]), json!([10, 0, false, true]));
    assert_eq!((&game.result["turns"], &game.result["winner"]), (&json!(11), &json!("player2")));
    assert_eq!(game.file("states").lines().count(), 1);
    let always_late = play_in_haste(
        "read -r s; echo pass; while read -r s; do sleep 0.3; echo move right; done",
        "",
    );
    assert_eq!(always_late.bot(["timeouts", "x", "forfeited"]), json!([10, 1, true]));
}

#[test]
fn a_bot_that_forgets_to_flush_is_told_so() {
    let game = play_in_haste("exec ruby -e 'while STDIN.gets do puts \"pass\" end'", "");
    assert_eq!(game.bot(["timeouts", "points"]), json!([10, 0]));
    assert!(game.err.contains("hint: ./bot: ") && game.err.contains("flush"), "{}", game.err);
}

#[test]
fn a_bot_that_logs_to_stdout_is_told_so_and_its_extra_lines_are_no_answers() {
    let game = play(
        "while read -r s; do printf 'thinking\\nmove right\\n'; done",
        &format!("--max-turns 5 {PATIENT}"),
    );
    assert_eq!(game.bot(["invalid", "x"]), json!([5, 1]));
    assert!(game.err.contains("\"thinking\"") && game.err.contains("stderr"), "{}", game.err);
}

#[test]
fn junk_skips_a_turn_and_never_reaches_the_terminal_raw() {
    let bot = "for junk in '\\033[2J' '\\377\\376' '' 'move' 'bomb now'; do read -r s; printf \"$junk\\n\"; done
        read -r s; head -c 3000000 /dev/zero; echo; while read -r s; do echo move down; done";
    let game = play(bot, &format!("--max-turns 8 {PATIENT}"));
    assert_eq!(game.bot(["invalid", "y", "timeouts"]), json!([6, 3, 0]));
    assert!(game.err.contains("\\u{1b}[2J") && !game.err.contains('\x1b'), "{}", game.err);
}

#[test]
fn a_byte_order_mark_is_overlooked_and_other_invisible_characters_are_shown() {
    let bot = r"read -r s; printf '\357\273\277move right\n'; read -r s; printf 'pass\342\200\213\n'; read -r s";
    let game = play(bot, &format!("--max-turns 2 {PATIENT}"));
    assert_eq!(game.bot(["x", "invalid"]), json!([2, 1]));
    assert!(game.err.contains(r#""pass\u{200b}""#), "{}", game.err);
    assert!(game.home.run("replay game.bgr --turn 1").err.contains(r#""pass\u{200b}""#));
}

#[test]
fn a_bot_that_exits_passes_from_then_on_and_the_end_of_its_log_is_shown() {
    // Its child keeps the pipes open, so only the exit itself gives it away.
    let bot = "sleep 600 & read -r s; echo move right; read -r s; seq 100 >&2; echo out of cheese >&2; exit 3";
    let game = play(bot, &format!("--max-turns 30 {PATIENT}"));
    assert_eq!(
        game.bot(["crashed", "alive", "x", "timeouts", "points", "exit"]),
        json!([true, true, 2, 0, 1, "exited with status 3"])
    );
    assert!(
        game.err.ends_with("| 100\n  | out of cheese\n") && !game.err.contains("| 50\n"),
        "{}",
        game.err
    );
    let after_the_game = play(
        "while read -r s; do echo pass; done; echo bye >&2; exit 3",
        &format!("--max-turns 3 {PATIENT}"),
    );
    assert_eq!(after_the_game.bot(["crashed"]), json!([false]));
}

#[test]
fn a_bot_that_cannot_start_is_an_error_that_names_the_cause() {
    let game = play(GOOD, &format!("--max-turns 1 {PATIENT}"));
    let run = |text: &str| {
        fs::write(game.home.0.path().join("text"), text).unwrap();
        // Copied by another process, as in `home`.
        game.home.run_after(
            "cat text > bot",
            &format!("arena ./bot builtin:idle --max-turns 1 {PATIENT}"),
        )
    };
    for (text, cause) in [
        ("#!/bin/sh\r\necho pass\r\n", "line ends"),
        ("#!/bin/sh -e\r\n", "line ends"),
        ("#!/usr/bin/env sh\r\n", "line ends"),
        ("\u{feff}#!/bin/sh\n", "byte-order mark"),
        ("echo pass\n", "`#!` line such as"),
        ("\n#!/bin/sh\n", "`#!` line such as"),
        ("", "`#!` line such as"),
        ("#!/no/such/interpreter\n", "`/no/such/interpreter`, which is not installed"),
        ("#!/usr/bin/env no-such-interpreter\n", "`no-such-interpreter`, which"),
        ("#!/usr/bin/env -S no-such-interpreter -x\n", "`no-such-interpreter`, which"),
        ("#!/usr/bin/env sh -e\n", "`env -S`"),
        ("built for another system\0", "`./bot` could not start"),
    ] {
        let ran = run(text);
        assert!(
            ran.code == 1 && ran.out.is_empty() && ran.err.contains(cause),
            "{text}: {}",
            ran.err
        );
    }
    for line in ["#! /bin/sh -e", "#!/usr/bin/env sh", "#!/usr/bin/env -S A=1 sh -e"] {
        let ran = run(&format!("{line}\n{GOOD}"));
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{line}");
    }
    for (bot, cause) in [
        ("./nope", "no file or command `./nope`"),
        ("logs", "a folder"),
        ("game.bgr", "not executable"),
    ] {
        let ran = game.home.run(&format!("arena ./good {bot}"));
        assert!(ran.code == 1 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn floods_neither_stall_the_game_nor_fill_the_memory() {
    let endless_lines = play("exec yes pass", &format!("--max-turns 300 {PATIENT}"));
    assert_eq!(
        (endless_lines.bot(["invalid"]), &endless_lines.result["turns"]),
        (json!([0]), &json!(300))
    );
    assert!(endless_lines.err.contains("without reading"), "{}", endless_lines.err);

    let endless_line = play_in_haste("read -r s; echo pass; exec cat /dev/zero", "");
    assert_eq!(endless_line.bot(["forfeited"]), json!([true]));

    // 300 MB of log. The rival reads our peak memory on every turn.
    let bot = "while read -r s; do head -c 2000000 /dev/zero >&2; echo last >&2; echo pass; done";
    let watcher = "while read -r s; do grep VmHWM /proc/$PPID/status > peak; echo pass; done";
    let game = play_in(home(bot, watcher), "./good", &format!("--max-turns 150 {PATIENT}"));
    let log = game.file("logs/seed-1-player1.log");
    assert!(log.len() < 5 << 20 && log.ends_with("last\n") && log.contains("bytes left out"));
    let peak_kilobytes: u32 = game.file("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(peak_kilobytes < 100_000, "{peak_kilobytes}");
}

#[test]
fn a_bot_that_never_reads_cannot_block_a_state_larger_than_its_pipe() {
    let game = play_in_haste("echo pass; exec sleep 600", "--size 127");
    assert_eq!(game.bot(["timeouts", "forfeited"]), json!([10, true]));
}

/// It ignores signals, and so do its children, one of which leaves its session.
const BROOD: &str = "trap '' TERM INT HUP; sleep 600 & (setsid sh -c ': > ready; exec sleep 600' &)
    until [ -e ready ]; do sleep 0.01; done";

#[test]
fn a_bots_children_are_stopped_with_it() {
    let game = play(
        &format!("{BROOD}; while read -r s; do echo pass; done; sleep 600"),
        &format!("--max-turns 3 {PATIENT}"),
    );
    assert_eq!(game.bot(["timeouts", "crashed"]), json!([0, false]));
}

#[test]
fn no_process_outlives_ctrl_c_or_a_termination() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let home = home(&format!("{BROOD}; sleep 600"), GOOD);
        let mut arena =
            home.command("arena ./bot ./good --timeout 600").stdout(Stdio::null()).spawn().unwrap();
        while !home.0.path().join("ready").exists() {
            assert_eq!(arena.try_wait().unwrap(), None);
            sleep(Duration::from_millis(10));
        }
        assert!(residents(&home).len() >= 4);
        assert_eq!(
            Ran::of(Command::new("sh").args(["-c", &format!("kill -{name} {}", arena.id())])).code,
            0
        );
        assert_eq!(arena.wait().unwrap().signal(), Some(number));
        assert_eq!(residents(&home), [""; 0]);
    }
}

#[test]
fn any_turn_of_a_record_gives_the_exact_state_with_its_answer_and_its_log() {
    let bot = "while read -r s; do n=$((n+1)); echo \"$s\" >> states; echo thought $n >&2; echo bomb; done";
    let game = play(bot, PATIENT);
    assert_eq!(game.bot(["fell_at", "killed_by"]), json!([3, ["player1"]]));
    for (tick, sent) in game.file("states").lines().enumerate() {
        let ran = game.home.run(&format!("replay game.bgr --turn {tick}"));
        assert_eq!(ran.out.trim_end(), sent);
        assert!(
            ran.err.ends_with(&format!("answer: bomb\nlog: thought {}\n", tick + 1)),
            "{}",
            ran.err
        );
    }
    let rivals = game.home.run("replay game.bgr --turn 3 --player player2");
    assert_eq!(rivals.out.lines().next(), game.file("good.states").lines().nth(3));
    assert!(game.home.run("replay game.bgr --turn 4").err.contains("ticks 0 to 3"));
    assert!(
        game.file("logs/seed-1-player1.log").starts_with("--- tick 0\nthought 1\n--- tick 1\n")
    );
}
