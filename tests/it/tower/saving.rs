//! A profile among other programs, closed pipes, signals and full disks.

use std::fs;

use super::{OLD_TOWER, player};
use crate::cli::Home;

/// It waits for the file `go` before its first step.
const SLOW: &str = "File.write('waiting', ''); sleep 0.01 until File.exist?('go'); w.feel.empty? ? w.walk! : w.attack! rescue w.walk!";
const QUICK: &str = "w.feel.empty? ? w.walk! : w.attack! rescue w.walk!";

fn home() -> Home {
    let home = Home::with(&[("p/player.rb", &player(QUICK)), ("p/slow.rb", &player(SLOW))]);
    assert_eq!(home.run("tower new p").code, 0);
    home
}

/// A climb that `meanwhile` overtakes `says` so, and changes no file.
fn slow_climb(home: &Home, meanwhile: impl FnOnce(), says: &str) {
    let mut slow = home.start("tower play p --script p/slow.rb --timeout 600");
    slow.await_file(home, "p/waiting");
    meanwhile();
    let before = [home.read("p/profile.ron"), home.read("p/README")];
    fs::write(home.0.path().join("p/go"), "").unwrap();
    slow.line_with(says);
    assert_eq!([home.read("p/profile.ron"), home.read("p/README")], before);
}

#[test]
fn a_slow_climb_does_not_undo_the_floors_passed_meanwhile() {
    let home = home();
    let two_floors = || {
        home.run("tower play p --timeout 60");
        assert!(home.run("tower play p --timeout 60").out.contains("so far: 36\nFloor 3 is open"));
    };
    slow_climb(&home, two_floors, "does not count again");
}

#[test]
fn a_slow_climb_is_not_added_to_another_towers_profile() {
    let home = home();
    let start_over = || {
        fs::remove_file(home.0.path().join("p/profile.ron")).unwrap();
        assert_eq!(home.run("tower new p --tower intermediate").code, 0);
    };
    slow_climb(&home, start_over, "replaced during this climb");
}

#[test]
fn a_slow_epic_climb_does_not_replace_a_better_one() {
    let home = home();
    let write = |name: &str, text: &str| fs::write(home.0.path().join(name), text).unwrap();
    let profile = |best: &str| {
        format!(
            "(version: 1, data: (name: \"\", tower: \"t.ron\", cleared: 1, score: 1, best_epic: [{best}]))"
        )
    };
    write(
        "p/t.ron",
        "(floors: [(size: (2, 1), stairs: (1, 0), time_bonus: 6, abilities: [\"walk!\"], units: [(kind: warrior, at: (0, 0))])])",
    );
    write("p/profile.ron", &profile("1"));
    slow_climb(&home, || write("p/profile.ron", &profile("50")), "Epic score: 6 (your best is 50)");
}

#[test]
fn a_pass_is_saved_with_no_reader_and_before_it_is_told() {
    let home = home();
    let unread = home.run_unread("tower play p --timeout 60");
    assert_eq!((unread.code, unread.err.as_str()), (0, ""));
    assert!(home.read("p/profile.ron").contains("cleared: 1,"));
    assert!(home.read("p/README").contains("floor 2 of 9"));

    let mut play = home.start("tower play p --timeout 60 --delay 0.05");
    play.line_with("passed floor 2");
    play.end_with(9);
    assert!(home.read("p/profile.ron").contains("cleared: 2,"));
}

#[test]
fn new_on_a_full_disk_leaves_nothing_and_then_works() {
    // In blocks of 512 bytes. With one, the script fits and the README does not.
    let full = |blocks: u32| format!("trap '' XFSZ; ulimit -f {blocks}");
    let long_name = format!("--name {}", "n".repeat(3000));
    // Quotes are escaped in the profile alone, so that it is the first file not to fit.
    let quotes = format!("--name {}", "\"".repeat(1500));
    for (blocks, options) in
        [(0, ""), (1, ""), (0, "--tower old.ron"), (4, &long_name), (5, &quotes)]
    {
        let home = Home::with(&[("old.ron", OLD_TOWER), ("mine/README", "my notes")]);
        for folder in ["a/b", "mine"] {
            let ran = home.run_after(&full(blocks), &format!("tower new {folder} {options}"));
            assert!(ran.code == 1 && ran.err.contains("cannot save it"), "{blocks}: {}", ran.err);
            assert_eq!(ran.err.contains("profile.ron"), blocks == 5, "{}", ran.err);
        }
        assert_eq!([home.list("."), home.list("mine")].concat(), ["mine", "old.ron", "README"]);
        assert_eq!(home.read("mine/README"), "my notes");
        assert_eq!(home.run(&format!("tower new a/b {options}")).code, 0);
        assert!(home.read("a/b/player.rb").contains("def play_turn"));
    }
    let left_empty = Home::with(&[("p/player.rb", "")]);
    left_empty.run("tower new p");
    assert!(left_empty.read("p/player.rb").contains("def play_turn"));
}
