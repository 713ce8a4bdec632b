//! Stated limits, and files with very many mistakes.

use blastgrid::{game::Game, level::Level};

use super::errors;

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn ten_thousand_unknown_ids_are_counted_and_the_first_50_shown() {
    let ids = repeated(10_000, |nth| format!("\"bom{nth}\": 1,\n"));
    let report =
        Level::parse("a.ron", &format!("(map: [\"1.2\"], items: {{\n{ids}}})")).unwrap_err();
    assert_eq!(report.diagnostics().last().unwrap().place, Some((10_001, 1)));
    let shown = report.to_string();
    assert_eq!((shown.matches("error:").count(), shown.matches("did you mean").count()), (50, 50));
    assert!(shown.contains("`bom49`") && !shown.contains("`bom50`"), "{shown}");
    assert!(shown.ends_with("a.ron has 10000 problems; these are the first 50"), "{shown}");
}

#[test]
fn a_mistake_far_along_a_line_is_shown_with_its_column() {
    let padding = "é".repeat(5000);
    let text = format!("(/*{padding}*/ wrong: 1, /*{padding}*/ map: [\"1.2\"])");
    let shown = Level::parse("a.ron", &text).unwrap_err().to_string();
    assert!(shown.contains("a.ron:1:5007") && shown.len() < 2000, "{shown}");
    let column = |mark| {
        shown.lines().filter_map(|l| l.split_once(mark)).next_back().unwrap().0.chars().count()
    };
    assert_eq!(column("wrong: 1"), column("^^^^^"), "{shown}");
}

#[test]
fn a_files_own_200_kinds_fit_beside_the_shipped_ones() {
    let arena = |items, monsters| {
        format!(
            "(map: [\"1.%e2\"], items: {{k199: 1}}, monsters: {{k199: 1}},
            item_kinds: [(id: fire, amount: 2), {}], monster_kinds: [(id: onil, speed: 1), {}])",
            repeated(items, |nth| format!("(id: k{nth}, effect: bomb),")),
            repeated(monsters, |nth| format!("(id: k{nth}, score: 1, speed: 1),")),
        )
    };
    let game = Game::new(Level::parse("a.ron", &arena(200, 200)).unwrap().config).unwrap();
    assert_eq!(game.monsters().next().unwrap().species.id().as_str(), "k199");
    assert_eq!(
        errors(&arena(201, 200)),
        ["2:13: item_kinds: the file adds 201 kinds, and the limit is 200"]
    );
    assert!(errors(&arena(200, 201))[0].contains("monster_kinds: the file adds 201 kinds"));
}

#[test]
fn long_names_are_cut_with_a_warning() {
    let load = |name: usize, description: usize| {
        let (name, description) = ("é".repeat(name), "é".repeat(description));
        let fields = format!("name: {name:?}, author: {name:?}, description: {description:?}");
        let level = Level::parse("a", &format!("({fields}, stages: [(label: {name:?})])")).unwrap();
        let label = level.config.campaign().unwrap().stages[0].label.clone().unwrap();
        (
            [level.name, level.author, label, level.description],
            Vec::from_iter(level.warnings.brief()),
        )
    };
    let (texts, warnings) = load(60, 300);
    assert_eq!((texts, warnings), ([60, 60, 60, 300].map(|length| "é".repeat(length)), vec![]));
    let (texts, warnings) = load(61, 301);
    assert_eq!(texts, [59, 59, 59, 299].map(|length| "é".repeat(length) + "…"));
    assert_eq!(warnings.len(), 4);
    assert!(warnings[0].starts_with("1:8: name: this is 61 characters long, and is cut to 60"));
}
