//! Games whose results are known. `games.jsonl` was played on Ruby Warrior (Ryan Bates, MIT licence).

use serde_json::{Value, json};

use super::{SAY, player, run, said, score};

const ALL_OF_OLD_2: &str = "--tower old.ron --level 2";

/// A script that does `actions` in turn, and says its health before each.
fn scripted(actions: &[&str]) -> String {
    format!("{SAY}ACTIONS = {actions:?}\n")
        + &player("say w.health; w.send(*ACTIONS.shift.split.map(&:to_sym)) if ACTIONS.any?")
}

#[test]
fn the_three_published_games_come_out_to_the_turn_and_the_point() {
    let first = run(&player("w.walk! w.direction_of_stairs"), "--tower intermediate --level 1");
    let line = r#"{"passed":true,"turns":4,"level_score":0,"time_bonus":16,"clear_bonus":3,"total":19,"health":20}"#;
    assert_eq!((first.code, first.out.lines().last()), (0, Some(line)));

    let second = "class Player\n def main\n 3.times { attack! }\n walk! :backward\n rest! while health < 20\n 2.times { walk! }
        5.times { attack! :right }\n rest! while health < 20\n walk! :right\n walk!\n end\nend";
    let second = score(&run(second, ALL_OF_OLD_2));
    assert_eq!(
        ["turns", "level_score", "time_bonus", "total"].map(|field| &second[field]),
        [27, 36, 13, 49]
    );

    let third = score(&run(
        "class Player\n def main\n attack! while feel.enemy?\n 2.times { walk! }\n walk! :right\n end\nend",
        ALL_OF_OLD_2,
    ));
    assert_eq!([&third["turns"], &third["total"]], [6, 46]);
}

#[test]
fn every_game_played_on_the_original_comes_out_the_same() {
    let games: Vec<Value> = include_str!("../../fixtures/tower/games.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(games.len(), 86);
    for game in games {
        let actions: Vec<&str> =
            game["actions"].as_array().unwrap().iter().map(|a| a.as_str().unwrap()).collect();
        let ran = run(
            &scripted(&actions),
            &format!(
                "--tower {} --level {} --epic",
                game["tower"].as_str().unwrap(),
                game["level"]
            ),
        );
        let score = score(&ran);
        let mut health: Vec<Value> =
            said(&ran)[1..].iter().map(|health| health.parse().unwrap()).collect();
        health.push(score["health"].clone());
        let total = if score["passed"] == true { &score["total"] } else { &Value::Null };
        assert_eq!(
            json!([health, score["passed"], total]),
            json!([game["health_after"], game["passed"], game["total"]]),
            "{game}"
        );
        assert_eq!(ran.code, i32::from(game["passed"] == false));
    }
}

#[test]
fn scripts_that_invert_control_for_themselves_score_the_same() {
    const MAIN: &str = "def main; attack! while feel.enemy?; 2.times { walk! }; walk! :right; end";
    let forward = |pause: &str| {
        format!(
            "def method_missing(name, *args) @w.send(name, *args).tap {{ |result| {pause} if name.to_s.end_with?('!') }} end"
        )
    };
    for (prelude, turn, pause) in [
        ("require 'fiber'", "(@fiber ||= Fiber.new { main }).resume", "Fiber.yield"),
        ("", "(@steps ||= Enumerator.new { |y| @y = y; main }).next", "@y << result"),
        // Making the generator runs the first turn, and each `next` one more.
        (
            "require 'generator'",
            "@made ? @made.next : @made = Generator.new { |g| @g = g; main }",
            "@g.yield(result)",
        ),
    ] {
        let script = format!(
            "{prelude}\nclass Player\n def play_turn(w) @w = w; {turn} end\n {}\n {MAIN}\nend",
            forward(pause)
        );
        let ran = run(&script, ALL_OF_OLD_2);
        assert_eq!([&score(&ran)["turns"], &score(&ran)["total"]], [6, 46], "{turn}: {}", ran.err);
    }
}

#[test]
fn a_generator_looks_one_value_ahead() {
    let body = "g = Generator.new { |g| say :a; g.yield 1; say :b; g.yield 2; say :c }; say g.next; say g.next, g.end?; exit";
    let ran = run(&format!("require 'generator'\n{SAY}{}", player(body)), "");
    assert_eq!(said(&ran), [":a", ":b", "1", ":c", "2 true"]);
}

#[test]
fn a_bomb_hurts_all_round_its_space_and_sets_off_an_explosive() {
    // Floor 9: the two beside the space and the one beyond take 4, and so does the warrior. The
    // three next to him then strike, two of them from his sides and one backward for 2.
    let body =
        "say w.health, w.listen.map { |s| s.unit.health }; exit if @done; @done = w.detonate!";
    let ran = run(&format!("{SAY}{}", player(body)), "--tower intermediate --level 9");
    assert_eq!(said(&ran)[1], "8 [1, 1, 12, 8, 4, 8, 12, 12, 8]");

    // Floor 6: from (2,1), the splash beyond the sludge at (3,1) reaches the ticking captive.
    let ran =
        run(&scripted(&["walk!", "walk!", "detonate!"]), "--tower intermediate --level 6 --epic");
    assert_eq!(
        json!([score(&ran)["turns"], score(&ran)["level_score"], score(&ran)["passed"]]),
        json!([3, 0, false])
    );
    assert!(ran.out.contains("Captive blows up"), "{}", ran.out);
}

#[test]
fn a_warrior_that_never_arrives_fails_after_1000_turns() {
    for script in [player(""), "class Player\n def main\n walk!\n end\nend".into()] {
        let ran = run(&script, "");
        assert_eq!(
            json!([ran.code, score(&ran)["turns"], score(&ran)["passed"]]),
            json!([1, 1000, false])
        );
    }
}
