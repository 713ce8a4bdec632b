//! `sim battle --summary` and `--heatmap`.

use std::{fs, io::Cursor};

use serde_json::{Value, json};

use super::Home;

/// An arena of one row, in which the bots can do no harm to each other.
fn cells(row: &str, rest: &str) -> String {
    let wall = "#".repeat(row.len());
    format!(
        r#"(version: 1, name: "Cells", map: ["{wall}", "{row}", "{wall}"], items: {{}}, {rest})"#
    )
}

/// Start 2 is walled in with a lit bomb, and so start 1 wins every round.
fn doomed() -> Home {
    Home::with(&[("a.ron", &cells("#1#2b#", r#"legend: {"b": (bomb: 2)}"#))])
}

fn summary(home: &Home, flags: &str) -> Value {
    let mut lines = home.run(&format!("sim battle --summary --json {flags}")).json();
    assert_eq!(lines.len(), 1);
    lines.remove(0)
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn a_start_that_always_wins_is_unfair_once_there_are_rounds_enough() {
    let home = doomed();
    let found = summary(&home, "--arena a.ron --games 20");
    assert_eq!(column(&found["starts"], "wins"), json!([20, 0]));
    assert_eq!(column(&found["starts"], "x"), json!([1, 3]));
    assert_eq!(found["causes"], json!([{"cause": "stray-bomb", "deaths": 20}]));
    assert_eq!((&found["verdict"], &found["draws"]), (&json!("unfair"), &json!(0)));
    assert_eq!(summary(&home, "--arena a.ron --games 3")["verdict"], "undecided");

    let report = home.run("sim battle --arena a.ron --games 20 --summary").out;
    // Wilson's interval for no wins in 20 reaches 1.96² / (20 + 1.96²).
    assert!(report.contains("    2  3,1         0    0.0%   0.0 to 16.1%"), "{report}");
    assert!(report.contains("    20  100.0%  nobody's bomb"), "{report}");
    assert!(report.lines().last().unwrap().starts_with("Unfair: start 1 wins 100%"), "{report}");
}

#[test]
fn every_start_is_played_and_rounds_that_nobody_wins_are_counted() {
    let home = Home::with(&[("a.ron", &cells("#1#2#3#4#5#", "time: 2, sudden_death: None"))]);
    let found = summary(&home, "--arena a.ron --games 3");
    assert_eq!(column(&found["starts"], "start"), json!([1, 2, 3, 4, 5]));
    assert_eq!((&found["draws"], &found["seconds"]["median"]), (&json!(3), &json!(2.0)));
    assert_eq!((&found["verdict"], &found["rounds_wanted"]), (&json!("undecided"), &Value::Null));

    let endless = summary(&home, "--arena a.ron --games 1 --time 0 --players 2");
    assert_eq!(column(&endless["starts"], "start"), json!([1, 2]));
    assert_eq!((&endless["unfinished"], &endless["draws"]), (&json!(1), &json!(0)));
    assert_eq!(endless["seconds"]["longest"], 600.0);
}

#[test]
fn teams_are_judged_as_teams_and_a_holdout_not_at_all() {
    let rest =
        r#"legend: {"w": (start: 2, closes: 1), "v": (start: 3, closes: 1)}, teams: [1, 2, 2]"#;
    let home = Home::with(&[("a.ron", &cells("#1#w#v#", rest))]);
    let found = summary(&home, "--arena a.ron --games 20");
    assert_eq!(column(&found["teams"], "wins"), json!([20, 0]));
    assert_eq!(column(&found["starts"], "team"), json!([1, 2, 2]));
    assert_eq!(found["causes"], json!([{"cause": "closing-wall", "deaths": 40}]));
    assert!(found["sentence"].as_str().unwrap().starts_with("Unfair: team 1 "));
    assert_eq!(summary(&home, "--goal holdout --time 1 --games 2")["verdict"], "one-side");
}

#[test]
fn the_rounds_are_the_first_rounds_of_the_same_games_without_it() {
    let (home, flags) = (Home::with(&[]), "--arena duel --seed 5 --games 6 --wins 1");
    let games = home.run(&format!("sim battle --json {flags}")).json();
    let wins = |seat: u8| games.iter().filter(|game| game["rounds"][0] == seat).count();
    assert_eq!(column(&summary(&home, flags)["starts"], "wins"), json!([wins(1), wins(2)]));
}

#[test]
fn bots_that_differ_take_turns_on_the_starts() {
    let home = Home::with(&[]);
    // A round's length tells it from any other.
    let frames = |bots: &str| {
        let line = format!("sim battle --arena duel --events --wins 1 --seed 1 --bots {bots}");
        let events = home.run(&line).json();
        let end = events.iter().find(|event| event["event"] == "round-over").unwrap();
        end["frame"].as_f64().unwrap() + 1.0
    };
    let found = summary(&home, "--arena duel --games 1 --seed 1 --bots arcade,easy");
    assert_eq!(found["seconds"]["median"], frames("easy,arcade") / 60.0);
    assert_ne!(frames("arcade,easy"), frames("easy,arcade"));
}

#[test]
fn the_heat_map_is_darkest_where_bombers_die_and_replaces_only_a_heat_map() {
    let home = Home::with(&[("a.ron", &cells("#1#w#", r#"legend: {"w": (start: 2, closes: 1)}"#))]);
    let (line, path) =
        ("sim battle --arena a.ron --games 2 --heatmap heat.png", home.0.path().join("heat.png"));
    assert_eq!((home.run(line).code, home.run(line).code), (0, 0));
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(&path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let stride = reader.next_frame(&mut pixels).unwrap().line_size;
    // The map begins at 26,28, a tile is 15 wide, and so small a picture is enlarged three times.
    let corner = |x: usize| &pixels[(28 + 15) * 3 * stride + (26 + 15 * x) * 3 * 3..][..3];
    assert_eq!((corner(1), corner(3)), (&[0xec, 0xef, 0xf4][..], &[0xa8, 0x10, 0x2e][..]));

    let sprite = include_bytes!("../../../assets/images/trophy.png");
    fs::write(&path, sprite).unwrap();
    let refused = home.run(line);
    assert!(refused.code == 1 && refused.err.contains("not a heat map"), "{}", refused.err);
    assert_eq!(fs::read(&path).unwrap(), sprite);
}

#[test]
fn flags_that_make_no_sense_in_a_survey_are_refused() {
    let home = doomed();
    for (flags, told) in [
        ("campaign --summary", "is for `sim battle`"),
        ("battle --summary --events", "cannot go with --events"),
        ("battle --heatmap h.png --humans 1", "--heatmap sums up whole rounds"),
        ("battle --heatmap h.jpg", "must end in .png"),
        ("battle --summary --games 1000001", "at most 1000000 rounds"),
    ] {
        let ran = home.run(&format!("sim {flags}"));
        assert!(ran.code == 2 && ran.err.contains(told), "{flags}: {}", ran.err);
    }
}
