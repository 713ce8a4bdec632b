//! Mistakes in a stage's own settings, in stories, and in the rival.

use blastgrid::level::{self, Level};

use super::{errors, unused::expect};

fn campaign(fields: &str, stage: &str) -> String {
    format!("(stages: [({stage})], {fields})")
}

#[test]
fn each_bad_value_is_one_error_at_its_place() {
    for (fields, stage, expected) in [
        ("", "theme: frosty", "1:19: stages[0].theme: there is no theme `frosty` (did you mean"),
        ("", "music: polka", "1:19: stages[0].music: there is no track `polka` (choose from"),
        ("", "time: -1", "1:18: stages[0].time: must be from 0 to 3600"),
        ("", "density: 2.5", "1:21: stages[0].density: must be from 0 to 1"),
        ("", "items: {exit: 1}", "1:26: stages[0].items.exit: a stage has one exit"),
        ("", "bombs: (fuse: 99)", "1:26: stages[0].bombs.fuse: must be from"),
        ("", "rules: (sped: 4)", "1:20: there is no field `sped` here (did you mean `speed`?)"),
        ("", r#"story: "a\tb""#, r"1:19: stages[0].story: the game cannot show the control"),
        ("", r#"world: "a\nb""#, r"1:19: stages[0].world: the game cannot show the control"),
        (r#"opening: "\u{7}""#, "", "1:25: opening: the game cannot show the control"),
        (r#"ending: """#, "", "1:24: ending: this text is empty"),
        ("items: {fire: 1}", "", "1:16: there is no field `items` here (it goes inside a stage"),
        ("", "rival: ()", "1:12: stages[0].rival: the campaign has no `rival` to meet here"),
        (r#"rival: (name: "")"#, "", "1:30: rival.name: a name is 1 to 32 characters"),
        ("rival: ()", "rival: true", "1:19: expected fields, like (hearts: ...), found `true`"),
        ("", "music: 3", "1:19: expected text in quotes"),
        ("", "story: 3", "1:19: expected text in quotes"),
        ("rival: (character: 17)", "", "1:35: rival.character: must be from 1 to 16"),
        ("rival: (bot: hard)", "", "1:29: there is no bot level `hard`"),
        ("rival: (bot: (dig: 11))", "", "1:35: rival.bot.dig: must be from 0 to 10"),
        ("rival: ()", "rival: (hearts: 10)", "1:28: stages[0].rival.hearts: must be from 0 to 9"),
        ("rival: ()", "rival: (items: [life])", "1:28: stages[0].rival.items[0]: `life` is not"),
        ("rival: ()", "rival: (items: [flamepass])", "1:28: stages[0].rival.items[0]: no bomb"),
    ] {
        let found = errors(&campaign(fields, stage));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{fields} {stage}: {found:?}");
    }
}

#[test]
fn a_mistake_in_the_files_rules_is_not_told_again_for_each_stage() {
    for mistake in ["fuse: 99", "fuze: 1", "fuse: long"] {
        let found = errors(&campaign(&format!("bombs: ({mistake})"), "bombs: (stun: 1)"));
        assert_eq!(found.len(), 1, "{found:?}");
    }
}

#[test]
fn the_rivals_bot_is_a_level_or_changes_to_normal() {
    let bot = |rival| {
        let level = Level::parse("a", &campaign(rival, "rival: ()")).unwrap();
        level.config.campaign().unwrap().rival.clone().unwrap().bot
    };
    let mut normal = level::profile("normal").unwrap();
    assert_eq!(bot("rival: ()"), normal);
    assert_eq!(Some(bot("rival: (bot: Arcade)")), level::profile("arcade"));
    normal.dig = 9.0;
    assert_eq!(bot("rival: (bot: (dig: 9))"), normal);
}

#[test]
fn long_stories_are_cut_with_a_warning() {
    let load = |length: usize| {
        let text = "é".repeat(length);
        let file =
            campaign(&format!("opening: {text:?}, ending: {text:?}"), &format!("story: {text:?}"));
        let level = Level::parse("a", &file).unwrap();
        let told = level.config.campaign().unwrap();
        let texts = [&told.opening, &told.stages[0].story, &told.ending];
        (texts.map(|text| text.clone().unwrap()), level.warnings.brief().count())
    };
    assert_eq!(load(600), ([(); 3].map(|()| "é".repeat(600)), 0));
    assert_eq!(load(601), ([(); 3].map(|()| "é".repeat(599) + "…"), 3));
}

#[test]
fn what_has_no_effect_or_cannot_fit_is_named() {
    let own = |fields| format!(r#"map: ["1..%%%", ".#...."], {fields}"#);
    expect([
        (campaign("", &own("items: {fire: 2}")), &[]),
        (campaign("", &own("items: {fire: 3}")), &["stages[0].items: 3 items are asked for"]),
        (campaign("", &own("density: 0.5")), &["stages[0].density: this has no effect"]),
        (campaign("density: 0.5, time: 9", "density: 0.2, time: 5"), &["density:", "time:"]),
        (campaign("time: 0, timeout: (count: 2), enemy_distance: 3", "time: 5"), &[]),
        (campaign("", "needs_exit: false"), &["stages[0].needs_exit: with no exit and no enemy"]),
        (campaign("rival: ()", "needs_exit: false, rival: ()"), &[]),
        (campaign("rival: ()", ""), &["rival: this has no effect"]),
        (
            campaign("", "needs_exit: false, monsters: {onil: 1}, secret: cola"),
            &["stages[0].secret: this has no effect"],
        ),
        (campaign("bombs: (slide_speed: 9)", "rules: (start: (kick: true))"), &[]),
        (campaign("", r#"map: ["1.D"]"#), &["stages[0].map[0]: start 1 may have nowhere"]),
        (campaign("", r#"map: ["1.D"], rules: (self_harm: false)"#), &[]),
    ]);
}
