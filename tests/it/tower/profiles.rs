//! `tower new`, `play` and `clue`.

use std::fs;

use super::{OLD_TOWER, SAY, player, said, score};
use crate::{
    cli::{Home, Ran},
    replays::fixture,
};

const PLAY: &str = "tower play p --json --timeout 60";

#[test]
fn our_scripts_clear_all_18_floors_and_then_both_towers_in_epic_mode() {
    for tower in ["beginner", "intermediate"] {
        let script = fs::read_to_string(fixture(&format!("tower/{tower}.rb"))).unwrap();
        let home = Home::with(&[("p/player.rb", &script)]);
        assert_eq!(home.run(&format!("tower new p --tower {tower} --name Ada")).code, 0);
        let mut total = 0;
        for floor in 1..=9 {
            assert!(home.read("p/README").contains(&format!("floor {floor} of 9")));
            let ran = home.run(PLAY);
            assert_eq!(ran.code, 0, "{tower} {floor}: {}{}", ran.out, ran.err);
            total += score(&ran)["total"].as_u64().unwrap();
            assert!(
                ran.out.contains(&format!("Ada passed floor {floor}"))
                    && ran.out.contains(&format!("so far: {total}\n"))
            );
        }
        assert!(home.read("p/README").contains("epic mode"));
        let epic = home.run(PLAY);
        assert!(epic.code == 0 && epic.out.contains("Tower grade: "), "{}", epic.out);
        assert_eq!(epic.out.matches("Ada passed floor").count(), 9);
        assert_eq!(home.read("p/player.rb"), script);
    }
}

#[test]
fn epic_mode_reloads_the_script_for_each_floor_and_grades_by_the_ace_scores() {
    // One step leaves 75 of the time bonus, and with the clear bonus that is 90.
    let floor = |ace: &str| {
        format!(
            "(size: (2, 1), stairs: (1, 0), time_bonus: 76, {ace} abilities: [\"walk!\"], units: [(kind: warrior, at: (0, 0))]),"
        )
    };
    let aces = [90, 100, 101, 128, 150, 151].map(|ace| floor(&format!("ace_score: {ace},")));
    let tower = format!("(floors: [{}{}])", aces.concat(), floor("").replace("walk!", "rest!"));
    for method in [
        "def play_turn(w) say LOADS, @seen, w.respond_to?(:rest!); @seen = w.walk! end",
        "def main() say LOADS, @seen, respond_to?(:rest!); @seen = 1; loop { walk! } end",
    ] {
        let script = format!("{SAY}LOADS = $loads = $loads.to_i + 1\nclass Player\n{method}\nend");
        let profile = "(version: 1, data: (name: \"Ada\", tower: \"t.ron\", cleared: 7, score: 1, best_epic: []))";
        let home = Home::with(&[
            ("p/t.ron", &tower),
            ("p/player.rb", &script),
            ("p/profile.ron", profile),
        ]);
        let ran = home.run(PLAY);
        assert_eq!(
            said(&ran),
            (1..=7).map(|loads| format!("{loads} nil true")).collect::<Vec<_>>(),
            "{}",
            ran.err
        );
        // 1, 0.9, 0.891, 0.703, 0.6 and 0.596, whose mean is 0.782.
        let grades: String = ["S", "A", "B", "C", "D", "F"]
            .iter()
            .zip(1..)
            .map(|(grade, n)| format!("Floor {n}: 90, grade {grade}\n"))
            .collect();
        assert!(
            ran.out.contains(&format!(
                "{grades}Floor 7: 90\nEpic score: 630 (your best)\nTower grade: C\n"
            )),
            "{}",
            ran.out
        );
        assert!(
            !ran.out.contains("warning")
                && home.read("p/profile.ron").contains("[90, 90, 90, 90, 90, 90, 90]")
        );
    }
}

#[test]
fn a_faulty_script_is_shown_its_own_line_and_the_profile_stays_whole() {
    let home = Home::with(&[("p/helper.rb", "def help\n  1 / 0\nend")]);
    home.run("tower new p");
    let files = || [home.read("p/profile.ron"), home.read("p/README")];
    let before = files();
    for (body, place, cause) in [
        ("w.walk! )", "player.rb:3", "syntax error"),
        ("raise 'boom'", "player.rb:3", "boom (RuntimeError)"),
        ("require 'helper'; help", "helper.rb:2", "from player.rb:3"),
        ("w.walk!; w.walk!", "player.rb:3", "only one action"),
        ("w.attack!", "player.rb:3", "not earned it yet (NoMethodError)"),
        ("w.walk! :up", "player.rb:3", "unknown direction :up"),
        ("loop { }", "player.rb:3", "more than 2 s"),
        ("trap('TERM') { }; loop { puts 'x' * 999 }", "endless loop", "more than 2 s"),
        ("exit", "player.rb:3", "called exit"),
        ("exit! 7", "the program", "status 7"),
        ("gets.chomp", "player.rb:3", "NoMethodError"),
    ] {
        fs::write(home.0.path().join("p/player.rb"), player(body)).unwrap();
        let ran =
            home.run(if cause.contains("2 s") { "tower play p --json --timeout 2" } else { PLAY });
        assert!(
            ran.code == 1 && ran.err.contains(place) && ran.err.contains(cause),
            "{body}: {}",
            ran.err
        );
        assert!(!ran.err.contains("-e:") && score(&ran)["error"].as_str().unwrap().contains(cause));
        assert_eq!((files(), home.read("p/player.rb")), (before.clone(), player(body)));
    }
}

#[test]
fn a_failure_offers_a_clue_and_practice_saves_nothing() {
    let home = Home::with(&[
        ("p/profile.ron", &fs::read_to_string(fixture("tower/profile-v1.ron")).unwrap()),
        ("p/player.rb", &player("w.walk!")),
    ]);
    let before = home.read("p/profile.ron");
    let failed = home.run("tower play p");
    assert!(
        failed.code == 1
            && failed
                .out
                .ends_with("Ada died on turn 10 of floor 2.\nFor a clue: blastgrid tower clue p\n"),
        "{}",
        failed.out
    );
    assert!(home.run("tower clue p").out.contains("three blows"));
    assert!(home.run("tower play p --level 1").out.contains("practice"));
    assert!(home.run("tower play p --level 3").err.contains("not open yet"));
    assert_eq!(home.read("p/profile.ron"), before);
    fs::write(home.0.path().join("p/player.rb"), player("w.feel.empty? ? w.walk! : w.attack!"))
        .unwrap();
    assert!(home.run("tower play p").out.contains("Score so far: 36"));
}

#[test]
fn new_loses_nothing_that_is_in_the_folder() {
    let home = Home::with(&[
        ("p/README", "my notes"),
        ("p/player.rb", "# mine"),
        ("old.ron", OLD_TOWER),
        ("q/profile.ron", "(oops"),
    ]);
    assert_eq!(home.run("tower new p --tower old.ron").code, 0);
    assert_eq!(
        [home.read("p/README.old-1"), home.read("p/player.rb"), home.read("p/tower.ron")],
        ["my notes", "# mine", OLD_TOWER]
    );
    let readme = home.read("p/README");
    assert!(
        ["Tip: ", "|@     |", "@  Warrior", ">  Stairs", "warrior.direction_of_stairs"]
            .iter()
            .all(|part| readme.contains(part)),
        "{readme}"
    );
    let refused =
        |ran: Ran, cause: &str| assert!(ran.code == 1 && ran.err.contains(cause), "{}", ran.err);
    refused(home.run("tower new p"), "a profile here already");
    refused(home.run("tower play q"), "q/profile.ron");
    refused(home.run("tower play"), "no profile here");
    refused(home.run("tower new r --tower begginer"), "did you mean `beginner`");
    assert_eq!(home.read("q/profile.ron"), "(oops");
}
