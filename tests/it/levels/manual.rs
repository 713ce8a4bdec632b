//! The authors' manual leaves nothing out.

use std::{fs, path::Path};

use blastgrid::{level::Level, sim::config::Legend};
use serde_json::{Value, json};

const AUTHORING: &str = include_str!("../../../docs/authoring.md");
const FIELDS: &str = include_str!("../../../docs/fields.md");

#[test]
fn every_shipped_floor_item_and_monster_has_its_picture_beside_its_id() {
    let (config, legend) = (blastgrid::level::battle(), Legend::default());
    let floors = legend.characters().map(|character| legend.meaning(character).unwrap().floor);
    let floors = floors.map(|floor| ("floor", json!(floor))).chain([("floor", json!("plain"))]);
    let items = config.item_kinds.iter().map(|kind| ("item", json!(kind.id)));
    let monsters = config.monster_kinds.iter().map(|kind| ("monster", json!(kind.id)));
    for (sort, id) in floors.chain(items).chain(monsters) {
        let id = id.as_str().unwrap();
        let picture = format!("(images/catalogue/{sort}-{id}.png)");
        let has_both = |row: &str| row.contains(&picture) && row.contains(&format!("| `{id}` |"));
        assert!(AUTHORING.lines().any(has_both), "no row shows the {sort} `{id}`");
    }
}

/// This covers the sprites and themes too, since `scripts/bake` makes a picture of each.
#[test]
fn the_page_shows_exactly_the_pictures_that_are_baked() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images/catalogue");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.map(|name| name.into_string().unwrap());
    let mut baked: Vec<String> = names.filter(|name| name.ends_with(".png")).collect();
    let links = AUTHORING.split("(images/catalogue/").skip(1);
    let mut shown: Vec<&str> = links.map(|rest| rest.split(')').next().unwrap()).collect();
    baked.sort();
    shown.sort();
    shown.dedup();
    assert_eq!(shown, baked);
}

/// The default and the meaning of `field`, in the table after the comment that names `table`.
fn row(table: &str, field: &str) -> Option<(&'static str, &'static str)> {
    let (_, rest) = FIELDS.split_once(&format!("<!-- {table} -->"))?;
    let start = format!("| `{field}` | ");
    let mut rows = rest.trim_start().lines().take_while(|line| line.starts_with('|'));
    rows.find_map(|line| line.strip_prefix(&start))?.strip_suffix(" |")?.split_once(" | ")
}

#[test]
fn every_field_has_a_default_and_a_sentence() {
    let arena = r#"(map: ["1.~.2"], legend: {"~": (floor: ice)})"#;
    let campaign = r#"(
        stages: [(rival: (hearts: 1))],
        rival: (name: "Rook"),
        difficulty: (speed: 0.5),
        monster_kinds: [(
            id: "ogre", score: 1, speed: 1, hit_points: 2, brain: (routine: (calm: 1)),
            moves: [(attack: leap)], phases: [(at: 1)],
        )],
    )"#;
    let arena = Level::parse("arena", arena).unwrap().config;
    let config = Level::parse("campaign", campaign).unwrap().config;
    let (battle, campaign) = (json!(arena.battle()), json!(config.campaign()));
    let (bombs, rules) = (json!(config.bombs), json!(config.rules));
    let (item, monster) = (json!(config.item_kinds[0]), json!(config.monster_kinds.last()));
    let tables: [(&str, &Value); 20] = [
        ("BattleConfig", &battle),
        ("SuddenDeath", &battle["sudden_death"]),
        ("GoalRules", &battle["goal_rules"]),
        ("Meaning", &battle["legend"]["~"]),
        ("BombRules", &bombs),
        ("BomberRules", &rules),
        ("Loadout", &rules["start"]),
        ("ItemKind", &item),
        ("MonsterKind", &monster),
        ("Brain", &monster["brain"]),
        ("Routine", &monster["brain"]["routine"]),
        ("Move", &monster["moves"][0]),
        ("MonsterPhase", &monster["phases"][0]),
        ("CampaignConfig", &campaign),
        ("Stage", &campaign["stages"][0]),
        ("Flood", &campaign["timeout"]),
        ("Multipliers", &campaign["difficulty"]),
        ("Rival", &campaign["rival"]),
        ("Showdown", &campaign["stages"][0]["rival"]),
        ("Profile", &campaign["rival"]["bot"]),
    ];
    let not_in_files = ["progress", "other_maps", "other_legends"];
    for (table, value) in tables {
        let fields = value.as_object().expect(table).keys();
        for field in fields.filter(|field| !not_in_files.contains(&field.as_str())) {
            let is_explained = row(table, field)
                .is_some_and(|(default, meaning)| !default.is_empty() && meaning.ends_with('.'));
            assert!(is_explained, "docs/fields.md does not explain `{field}` of {table}");
        }
    }
}
