//! What people new to RON type: each loads, or gets its line, its cause and its mend.

use blastgrid::{
    level::{self, Level},
    sim::config::{Config, Disease},
};

use super::errors;
use crate::cli::Home;

/// An arena with `lines` from line 3 on, and more fields after them.
fn arena(lines: &str) -> String {
    format!("(\n    map: [\"1.%.2\", \".###.\"],\n    {lines}\n    items: {{\"fire\": 1}},\n)\n")
}

fn config(text: &str) -> Config {
    Level::parse("test.ron", text).unwrap_or_else(|report| panic!("{report}")).config
}

/// Each text has one error: on this line, and holding both phrases.
fn expect(cases: impl IntoIterator<Item = (String, usize, &'static str, &'static str)>) {
    let wrong = cases.into_iter().filter_map(|(text, line, cause, mend)| {
        let found = errors(&text);
        let is_right = matches!(&found[..], [only]
            if only.starts_with(&format!("{line}:")) && only.contains(cause) && only.contains(mend));
        (!is_right).then(|| format!("{text}\ngave {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn what_has_one_meaning_loads_as_the_plain_spelling_does() {
    for (typed, plain) in [
        ("rules: ( /* speed: 4 */ ),", ""),
        ("rules: (\n // speed: 4\n), bombs: Bombs(), monsters: ( ), item_kinds: ( ),", ""),
        ("item_kinds: (), monster_kinds: {},", ""),
        ("rules: (diseases: [Slow, ShortFuse]),", "rules: (diseases: [slow, short_fuse]),"),
        (
            "rules: (diseases: [low-power, \"Short Fuse\"]),",
            "rules: (diseases: [low_power, short_fuse]),",
        ),
        (
            "sudden-death: (at: 9), rules: (max-bombs: 2),",
            "sudden_death: (at: 9), rules: (max_bombs: 2),",
        ),
        (
            "item_kinds: [(id: big-fire, effect: FullFire)],",
            "item_kinds: [(id: \"big-fire\", effect: full_fire)],",
        ),
        ("rules: {speed: 4, \"max_bombs\": 2},", "rules: (speed: 4, max_bombs: 2),"),
        ("rules: (self_harm: no, team_harm: Yes),", "rules: (self_harm: false, team_harm: true),"),
        (
            "rules: (self_harm: off, start: (kick: on)),",
            "rules: (self_harm: false, start: (kick: true)),",
        ),
        ("\u{a0}\u{a0}time:\u{3000}90\u{200b},\u{feff}", "time: 90,"),
        ("sudden_death: \"off\",", "sudden_death: None,"),
    ] {
        assert_eq!(config(&arena(typed)), config(&arena(plain)), "{typed}");
    }
    let diseases = config(&arena("rules: (diseases: [slow, short-fuse]),")).rules.diseases;
    assert_eq!(diseases, [Disease::Slow, Disease::ShortFuse]);
    let json = r#"{"map": ["1.%.2", ".###."], "sudden_death": null, "items": {"fire": 1}}"#;
    assert_eq!(config(json), config(&arena("sudden_death: off,")));
    assert_eq!(config(json), config(&arena("sudden_death: false,")));
}

#[test]
fn forgiving_a_name_changes_no_text() {
    let text =
        arena("name: Bee-Garden, author: \"a-b\u{a0}c\", /* it's \" */ description: r#\"x-\"y\"#,");
    let level = Level::parse("test.ron", &text).unwrap();
    assert_eq!(
        [level.name, level.author, level.description],
        ["Bee-Garden", "a-b\u{a0}c", "x-\"y"]
    );
}

#[test]
fn a_quoted_off_is_text_where_text_can_be_meant() {
    let stages =
        r#"[(label: "Off"), (label: "None", power_up: "none"), (label: off, power_up: "off")]"#;
    let config = config(&format!("(stages: {stages}, item_kinds: [(id: \"off\", effect: fire)])"));
    let stages = config.campaign().unwrap().stages.iter();
    let read: Vec<_> =
        stages.map(|s| (s.label.as_deref(), s.power_up.as_ref().map(|id| id.as_str()))).collect();
    assert_eq!(read, [(Some("Off"), None), (Some("None"), None), (None, Some("off"))]);
}

#[test]
fn a_slip_in_a_field_is_named_on_its_line() {
    let cases = [
        ("density: 0,6,", "decimal point", "write 0.6"),
        ("monsters: {\"ballom\": 1,000},", "no comma", "write 1000"),
        ("time: 1:30,", "minutes and seconds", "write 90"),
        ("time: 90s,", "no unit", "write 90"),
        ("time: 2 minutes,", "no unit", "write 120"),
        ("bombs: (fuse: 500ms),", "no unit", "write 0.5"),
        ("enemy_distance: 3 tiles,", "no unit", "the number alone"),
        ("time: 1m30s,", "not a number", "seconds"),
        ("time: 3 * 60,", "not a number", "one number"),
        ("density: 1/2,", "not a number", "0.5"),
        ("time: ９０,", "not a number", "plain digits"),
        ("density: 70%,", "percent sign", "write 0.7"),
        ("density: 70 %,", "percent sign", "write 0.7"),
        ("density: 70,", "from 0 to 1", "write 0.7"),
        ("time: \"90\",", "found text", "no quotes"),
        ("time: \"1:30\",", "found text", "write 90"),
        ("time: off,", "expected a number", "0 for no clock"),
        ("name: 2024,", "found a number", "put it in quotes"),
        ("name: \"Bee Garden”,", "`”` does not end text", "straight double quotes"),
        ("name: “Bee Garden”,", "`“` does not begin text", "straight double quotes"),
        ("name: 'Bee Garden',", "`'` does not begin text", "straight double quotes"),
        ("name: Bee Garden,", "not in quotes", "straight double quotes"),
        ("name: Bee!,", "not in quotes", "straight double quotes"),
        ("name: \"Bee Garden,", "no closing quote", "end it with \""),
        ("name: \"The \"Big\" One\",", "a quote inside", "\\\""),
        ("name: \"C:\\maps\",", "backslash", "twice"),
        ("item_kinds: [(id: \"fire\", tint: #ff8800)],", "not in quotes", "double quotes"),
        ("time = 90,", "`=` does not set", "name: value"),
        ("rules: (speed = 4),", "`=` does not set", "name: value"),
        ("monsters: {\"ballom\" => 1},", "`=` does not set", "name: value"),
        ("time: 90;", "`;` does not part", "comma"),
        ("time: 90", "comma is missing", "put one"),
        ("theme: frost", "comma is missing", "put one"),
        ("name: \"Bee\"", "comma is missing", "put one"),
        ("rules: (speed: 4)", "comma is missing", "put one"),
        ("rules: (diseases: [slow fast]),", "comma is missing", "put one"),
        ("time: 90,,", "follows no value", "remove it"),
        ("time 90,", "`time` has no colon", "name: value"),
        ("rules (speed: 4),", "`rules` has no colon", "name: value"),
        ("rules: (speed 4),", "`speed` has no colon", "name: value"),
        ("time: ,", "`time` has no value", "give one"),
        ("time:", "`time` has no value", "give one"),
        ("sudden death: off,", "no spaces", "with _"),
        ("rules.speed: 4,", "no dots", "rules: (speed: 4)"),
        ("rules: speed: 4,", "not in brackets", "rules: (speed: ...)"),
        ("rules: [speed: 4],", "square brackets hold a list", "(name: value)"),
        ("monsters: (\"ballom\": 1),", "takes no quotes", "curly brackets"),
        ("rules: (diseases: {slow, fast}),", "no name, or no value", "square brackets"),
        ("rules: (speed: 4,", "`(` is never closed", "add `)`"),
        ("rules: (diseases: [slow,", "`[` is never closed", "add `]`"),
        ("rules: (speed: 4],", "`]` does not close the `(`", "close that with `)`"),
        ("rules: (speed: 4)),", "ends the file", "one too many"),
        ("/* time: 90,", "comment is never closed", "*/"),
        ("# the clock's length", "`#` does not begin a comment", "//"),
        ("time: 90, # seconds", "`#` does not begin a comment", "//"),
        ("time: 90, a short round", "`a` has no colon", "comment begins with //"),
        ("\u{1b}[32mtime: 90,", "control code", "remove it"),
        ("-- a note", "`--` does not begin a comment", "//"),
        ("; a note", "`;` does not begin a comment", "//"),
        ("time： 90,", "full-width", "type `:`"),
        ("time: 90，", "full-width", "type `,`"),
        ("fuse: 2,", "no field `fuse`", "bombs: (fuse: ...)"),
        ("kick: true,", "no field `kick`", "rules: (start: (kick: ...))"),
        ("lives: 2,", "no field `lives`", "for campaigns"),
        ("suddenDeath: off,", "no field `suddenDeath`", "`sudden_death`"),
    ];
    expect(cases.map(|(line, cause, mend)| (arena(line), 3, cause, mend)));
}

#[test]
fn a_slip_in_the_shape_of_a_file_is_named_on_its_line() {
    let cases = [
        ("# My arena\n(map: [\"1.2\"])", 1, "`#` does not begin a comment", "//"),
        ("My arena\n(map: [\"1.2\"])", 1, "outside the file's brackets", "//"),
        ("```ron\n(map: [\"1.2\"])\n```", 1, "copied", "remove the line"),
        ("// mine\nmap: [\"1.2\"],\ntime: 90,", 2, "not in brackets", "round the whole file"),
        ("map = [\"1.2\"]", 1, "not in brackets", "round the whole file"),
        ("// nothing yet", 1, "only comments", "round brackets"),
        ("(\n map: [\"1.2\"],\n time: 90,\n", 1, "`(` is never closed", "add `)`"),
        ("(\n map: [\"1.2\"],\n),", 3, "no comma follows", "remove it"),
        ("(\n map: [\"1.2\"],\n);", 3, "no `;`", "remove it"),
        ("(\n map: [\"1.2\"],\n))", 3, "closes nothing", "remove it"),
        ("(\n map: [\n  #####,\n  #1.2#,\n ],\n)", 3, "row is not in quotes", "\"#1..2#\""),
        ("(\n map: [\n  1..2,\n ],\n)", 3, "row is not in quotes", "\"#1..2#\""),
        ("(\n map: [\n  \"1.2\",\n  #.#\",\n ],\n)", 4, "row is not in quotes", "\"#1..2#\""),
        ("(\n map: [\n  # top row\n  \"1.2\",\n ],\n)", 3, "does not begin a comment", "//"),
        ("(\n map: [\n  \"1.2,\n  \"...\",\n ],\n)", 3, "no closing quote", "end it"),
        ("(\n map: [\n  \"1.2\n  \"...\",\n ],\n)", 3, "no closing quote", "end it"),
        ("(\n map: [\n  \"1.2\"\n  \"...\",\n ],\n)", 3, "comma is missing", "put one"),
        ("(\n map: [\n  \"1.2\",\n)", 2, "`[` is never closed", "add `]`"),
        ("(\n map: \"1.2\",\n  \"...\",\n)", 3, "no name", "square brackets"),
        ("(\n map: [\"1.2\"],\n name: \"Bee”,\n)", 3, "`”` does not end text", "straight"),
        ("(\n map: [\"1\u{a0}2\"],\n)", 2, "not a map character", "looks like a space"),
        ("(\n map: [\"1…2\"],\n)", 2, "not a map character", "three dots"),
        ("(stages: [\n (label: \"a\",\n (label: \"b\"),\n])", 2, "`(` is never closed", "add `)`"),
        ("(stages: [()],\n monsters: {})", 2, "no field `monsters`", "inside a stage"),
        ("(map: [\"1.2\",\n \"PPP\", \"PPP\", \"PPP\"])", 2, "'P' is on the map 9 times", "1 to 9"),
        ("(map: [\"1.2\",\n \"WWW\", \"W.W\"])", 2, "is in 5 places", "use # hard"),
    ];
    expect(cases.map(|(text, line, cause, mend)| (text.into(), line, cause, mend)));
}

#[test]
fn bot_profiles_and_towers_are_read_the_same_way() {
    let tower = r#"(floors: [(size: (3, 1), stairs: (2, 0), abilities: ["walk!"], time-bonus: 5,
        units: [(kind: Warrior, at: (0, 0)), (kind: ThickSludge, at: (1, 0))])])"#;
    let home = Home::with(&[
        ("bot.ron", "(Version: 1, enemy-clearance: 2, trap: no)"),
        ("tower.ron", tower),
        ("bad-bot.ron", "(\n think: 0,5\n)"),
        ("bad-tower.ron", &tower.replace("at: (1, 0)", "at = (1, 0)")),
    ]);
    let profile = level::load_profile(home.0.path().join("bot.ron")).unwrap();
    assert_eq!((profile.enemy_clearance, profile.trap), (2.0, false));
    let ran = home.run("check bot.ron tower.ron bad-bot.ron bad-tower.ron");
    assert_eq!(ran.out, "bot.ron: ok: a bot profile\ntower.ron: ok: tower \"tower\", 1 floor\n");
    for phrase in ["bad-bot.ron:2:9", "write 0.5", "bad-tower.ron:2:", "name: value"] {
        assert!(ran.err.contains(phrase), "{phrase}: {}", ran.err);
    }
}

#[test]
fn a_program_given_as_a_bot_level_is_sent_to_the_arena() {
    let home =
        Home::with(&[("bot.py", "print('UP')\n"), ("bot.cfg", "(dig: 1)"), ("bot.ron", "(dig")]);
    for name in ["bot.py", "./missing.rb", "builtin:hard"] {
        let ran = home.run(&format!("sim battle --frames 1 --bots {name}"));
        assert!(
            ran.code == 2 && ran.err.contains(&format!("blastgrid arena {name}")),
            "{}",
            ran.err
        );
    }
    assert_eq!(home.run("sim battle --frames 1 --bots bot.cfg").code, 0);
    assert!(home.run("sim battle --frames 1 --bots bot.ron").err.contains("not valid RON"));
}
