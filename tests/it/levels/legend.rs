//! Mistakes in a legend, and what `check` says of one.

use blastgrid::level::Level;

use super::{errors, warnings};
use crate::cli::Home;

fn arena(entry: &str) -> String {
    format!("(map: [\"1..\", \".K.\", \"..2\"],\nlegend: {{\n{entry}\n}})")
}

#[test]
fn each_mistake_in_an_entry_is_told_once_on_its_line() {
    for (fields, cause) in [
        ("floor: belt", "needs a `dir`"),
        ("floor: blet, dir: up", "`blet` is not one of the choices"),
        ("floor: belt, dir: up, speed: 99", "from 0.25 to 25"),
        ("speed: 4", "only a belt has `speed`"),
        ("floor: ice, link: \"a\"", "only a warp has `link`"),
        ("floor: trampoline, distance: 0", "from 1 to 32"),
        ("item: \"kik\"", "there is no item `kik`"),
        ("item: \"exit\"", "cannot place an exit"),
        ("monster: \"minov\"", "there is no monster `minov`"),
        ("bomb: 0", "from 1 to 127"),
        ("floor: hole, item: \"kick\"", "cannot hold it"),
        ("floor: warp, start: 3", "cannot hold it"),
        ("block: soft, start: 3", "nobody can start in a block"),
        ("block: hard, item: \"kick\"", "never goes"),
        ("start: 17", "from 1 to 16"),
        ("start: [3, 3]", "listed twice"),
        ("opens: 30", "no hard block to open"),
        ("block: hard, closes: 30", "a hard block already"),
        ("block: hrad, opens: 30", "`hrad` is not one of the choices"),
        ("regrow: 3", "only a soft block regrows"),
        ("flor: ice", "no field `flor`"),
    ] {
        let found = errors(&arena(&format!("\"K\": ({fields}),")));
        assert!(
            matches!(&found[..], [only] if only.contains(cause) && only.starts_with("3:")),
            "{fields}: {found:?}"
        );
    }
}

#[test]
fn a_key_is_one_character_that_no_map_has_already() {
    for (key, cause) in [
        ("KK", "one character"),
        ("", "one character"),
        (".", "cannot be redefined"),
        ("e", "cannot be redefined"),
        ("\u{a0}", "cannot be seen"),
        ("K", "given twice"),
    ] {
        let found = errors(&arena(&format!("\"K\": (),\n\"{key}\": (floor: ice),")));
        assert!(
            matches!(&found[..], [only] if only.contains(cause) && only.starts_with("4:")),
            "{key}: {found:?}"
        );
    }
}

#[test]
fn keys_are_written_in_any_usual_way_and_may_be_any_sign() {
    let clean = Level::parse("a", &arena("\"K\": (floor: belt, dir: up)")).unwrap().config;
    for entry in ["'K': (floor: Belt, dir: \"up\")", "K: {\"floor\": \"belt\", \"dir\": UP}"] {
        assert_eq!(Level::parse("a", &arena(entry)).unwrap().config, clean, "{entry}");
    }
    let signs = "(map: [\"1[-_é2\"], legend: {\"-\": (), \"_\": (), \"é\": (),\n\"[\": (bomb: 0)})";
    assert!(
        matches!(&errors(signs)[..], [only] if only.starts_with("2:13:")),
        "{:?}",
        errors(signs)
    );
}

#[test]
fn starts_and_seats_that_do_not_add_up_are_refused() {
    for (text, cause) in [
        (arena("\"K\": (start: 2)"), "'2' is start 2, and so is 'K'"),
        (arena("\"K\": (start: 4)"), "start 3 is missing"),
        (arena("\"K\": (start: 10)"), "starts 3, 4, 5, 6, 7, 8 and 9 are missing"),
        ("(map: [\"1.3.5\"])".into(), "starts 2 and 4 are missing"),
        ("(map: [\"1KK\"], legend: {\"K\": (start: 2)})".into(), "on the map twice"),
        ("(map: [\"1.2\"], players: 3)".into(), "for 3 bombers, and the map has 2 starts"),
        ("(map: [\"1.2\"], players: 1)".into(), "from 2 to 16"),
        ("(map: [\"1.2\"], teams: [1, 1])".into(), "at least two teams"),
        ("(map: [\"1.2\"], teams: [1, 17])".into(), "from 1 to 16"),
    ] {
        let found = errors(&text);
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn what_can_have_no_effect_is_warned_of() {
    for (text, cause) in [
        (arena("\"K\": (), \"J\": (floor: ice)"), "has this character"),
        (arena("\"K\": (floor: warp)"), "leads nowhere"),
        (arena("\"K\": (closes: 200)"), "the round is over by then"),
        ("(map: [\"1..\", \"..2\"], regrow: 5)".into(), "no soft block"),
        ("(stages: [(legend: {\"K\": ()})])".into(), "has this character"),
        ("(stages: [(map: [\"1.%O.\", \"..%OD\"])])".into(), "cannot reach this"),
    ] {
        let found = warnings(&text);
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn warps_trampolines_and_gates_join_a_map_up_and_placed_things_count() {
    for text in [
        r#"(map: ["1.@#@..", "...#..2"])"#,
        r#"(map: ["1.*#*..", "...#..2"])"#,
        r#"(map: ["1..G...", "...#..2"], legend: {"G": (block: hard, opens: 9)})"#,
        r#"(map: ["1.r", "..2"], bombs: (slide_speed: 4))"#,
        r#"(map: ["1.K", "..2"], bombs: (punch_distance: 4), legend: {"K": (item: "punch")})"#,
    ] {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn check_shows_what_the_characters_mean_and_flags_override_the_seats() {
    let text = r#"(map: ["1.>C", "3..4", "5.~2"], teams: [1, 1, 2, 2, 2],
        legend: {"C": (block: soft, item: "kick", regrow: 9)})"#;
    let home = Home::with(&[("a.ron", text)]);
    let shown = home.run("check --show a.ron").out;
    let key = "  C  soft block, regrows after 9 s, item kick\n  >  belt right\n  ~  ice\n";
    assert!(shown.contains("5 starts") && shown.ends_with(key), "{shown}");
    let refused = home.run("sim battle --arena a.ron --players 2 --frames 1");
    assert!(
        refused.err.contains("--players: a battle needs at least two teams"),
        "{}",
        refused.err
    );
    assert_eq!(home.run("sim battle --arena a.ron --players 2 --teams ffa --frames 1").err, "");
}

#[test]
fn a_bad_team_is_not_also_called_the_only_one() {
    for (teams, count, cause) in [
        ("[0, 1]", 1, "from 1 to 16"),
        ("[16, 17]", 1, "from 1 to 16"),
        ("[1, 1.5]", 1, "a whole number"),
        ("[[1], [2]]", 2, "each seat's team"),
        ("[red, blue]", 2, "each seat's team"),
    ] {
        let found = errors(&format!("(map: [\"1.2\"], teams: {teams})"));
        assert!(found.len() == count && found.iter().all(|e| e.contains(cause)), "{found:?}");
    }
}

#[test]
fn an_entry_that_only_tunes_a_floor_is_told_that_it_replaces_it() {
    let stage = r#"(legend: {"K": (floor: warp)}, stages: [(legend: {"K": (seconds: 1)})])"#;
    for (text, help) in [
        (r#"(map: ["1>2"], legend: {">": (speed: 4)})"#, "add floor: belt, dir: right)"),
        (r#"(map: ["1r2"], legend: {"r": (dir: up)})"#, "add floor: arrow)"),
        (r#"(map: ["1*2"], legend: {"*": (distance: 4)})"#, "replaces the trampoline"),
        (r#"(map: ["1~2"], legend: {"~": (speed: 4)})"#, "remove it"),
        (stage, "replaces the warp"),
    ] {
        let found = errors(text);
        assert!(matches!(&found[..], [only] if only.contains(help)), "{text}: {found:?}");
    }
}

#[test]
fn another_word_for_a_thing_leads_to_ours() {
    for (fields, help) in [
        ("bombs: (on_wall: bounce)", "did you mean `rebound`?"),
        ("bombs: (on_wall: zzz)", "left, right, random)"),
        ("bombs: (on_bomb: zzz)", "random, knock)"),
        ("bombs: (on_bomber: zzz)", "random, through)"),
        ("legend: {K: (item: \"egg\")}", "did you mean `mount`?"),
        ("items: {\"Egg\": 1}", "did you mean `mount`?"),
        ("legend: {K: (floor: water)}", "did you mean `void`?"),
        ("legend: {K: (floor: Conveyor, dir: up)}", "did you mean `belt`?"),
        ("rules: (start: (mount: hopper))", "mounts: [hopper]"),
    ] {
        let found = errors(&format!("(map: [\"1.2\"], {fields})"));
        assert!(matches!(&found[..], [only] if only.contains(help)), "{fields}: {found:?}");
    }
}
