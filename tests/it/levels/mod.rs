//! Arena and campaign files.

mod arenas;
mod fights;
mod goals;
mod legend;
mod limits;
mod manual;
mod reach;
mod slips;
mod stages;
mod unused;

use std::{fs, path::PathBuf};

use blastgrid::{
    game::Game,
    level::{self, Level, Theme},
    sim::config::{BattleConfig, Density, Effect, ItemKind, Seat},
};
use proptest::prelude::*;

use crate::determinism::seeded;

const DUEL: &str = include_str!("../../fixtures/arena-v1.ron");
const VAULT: &str = include_str!("../../fixtures/campaign-v1.ron");

pub fn shipped(folder: &str) -> Vec<PathBuf> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("levels").join(folder);
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn errors(text: &str) -> Vec<String> {
    Level::parse("test.ron", text).unwrap_err().brief().collect()
}

fn warnings(text: &str) -> Vec<String> {
    Level::parse("test.ron", text).unwrap().warnings.brief().collect()
}

fn load_bytes(bytes: &[u8]) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mon arène ü.RON");
    fs::write(&path, bytes).unwrap();
    Level::load(path).map_err(|report| report.to_string())
}

#[test]
fn every_shipped_file_loads_without_a_warning() {
    assert!(shipped("arenas").len() >= 10);
    for path in [shipped("arenas"), shipped("campaigns")].concat() {
        assert_eq!(Level::load(&path).unwrap().warnings.to_string(), "", "{path:?}");
    }
    // `classic` is the preset, but for the rain that ends its sudden death.
    let mut classic = level::battle().battle().unwrap().clone();
    let sudden_death = classic.sudden_death.as_mut().unwrap();
    (sudden_death.depth, sudden_death.then_rain) = (None, false);
    assert_eq!(classic, BattleConfig::default());
}

#[test]
fn the_library_lists_the_shipped_levels_and_loads_each_by_name() {
    let (arenas, campaigns) = (level::shipped_arenas(), level::shipped_campaigns());
    assert_eq!((arenas[0], arenas.len()), ("classic", shipped("arenas").len()));
    assert_eq!((campaigns[0], campaigns.len()), ("nes", shipped("campaigns").len()));
    for name in arenas {
        assert!(level::arena(name).unwrap().config.battle().is_some(), "{name}");
    }
    for name in campaigns {
        assert!(level::shipped_campaign(name).unwrap().config.campaign().is_some(), "{name}");
    }
    assert_eq!(level::shipped_campaign("Ember_Vault").unwrap().name, "The Ember Vault");
    assert!(level::shipped_campaign("classic").is_none());
}

#[test]
fn every_example_in_the_docs_loads() {
    let page = concat!(
        include_str!("../../../docs/authoring.md"),
        include_str!("../../../docs/legend.md"),
        include_str!("../../../docs/monsters.md")
    );
    let examples: Vec<&str> =
        page.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        assert_eq!(warnings(example), [""; 0], "{example}");
    }
}

#[test]
fn version_1_files_load_whole() {
    let duel = Level::parse("duel", DUEL).unwrap();
    let (config, battle) = (&duel.config, duel.config.battle().unwrap());
    assert_eq!((duel.name.as_str(), config.seats.len(), battle.time), ("Duel", 2, 120.0));
    assert_eq!(["bomb", "skull", "fire"].map(|id| battle.items.get(id)), [2, 0, 8]);
    assert_eq!(
        (config.bombs.fuse, config.bombs.flame_seconds, config.rules.speed),
        (2.0, 0.5, 4.0)
    );
    assert_eq!(
        (config.rules.start.range, config.rules.start.kick, battle.sudden_death.unwrap().at),
        (3, true, Some(45.0))
    );
    let vault = Level::parse("vault", VAULT).unwrap();
    let campaign = vault.config.campaign().unwrap();
    assert_eq!(
        (vault.theme, campaign.stages.len(), campaign.loops, campaign.density),
        (Some(Theme::Volcano), 4, false, Density::Share(0.4))
    );
    assert_eq!(
        (vault.config.monster_kinds.last().unwrap().id.as_str(), vault.config.bombs.chain_delay),
        ("cinder", 0.0)
    );
}

#[test]
fn a_file_as_people_save_it_loads_the_same() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{DUEL}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let texts = [
        format!("\u{feff}{DUEL}"),
        DUEL.replace('\n', "\r\n"),
        format!("/* é */ Arena{} // the end", DUEL.trim()),
        format!("#![enable(implicit_some)]\n{DUEL}"),
        DUEL.replace(",\n)", "\n)").replace(",\n    ]", "]"),
        DUEL.replace("2.0", "2")
            .replace("time: 120", "time: 120.0")
            .replace("bombs: 2", "bombs: 2.0"),
        DUEL.replace("\"kick\"", "\"KICK\"")
            .replace("\"ballom\"", "Ballom")
            .replace("\"skull\": 0", "\"skull\": 0, \"Full_Fire\": 1"),
        DUEL.replace("(at: 45, interval: 0.5)", "Some(SuddenDeath(at: Some(45), interval: 0.5))"),
    ];
    let clean = Level::parse("duel", DUEL).unwrap().config;
    let encodings = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for (index, bytes) in texts.map(String::into_bytes).into_iter().chain(encodings).enumerate() {
        assert_eq!(
            load_bytes(&bytes).map(|level| level.config),
            Ok(clean.clone()),
            "variant {index}"
        );
    }
}

#[test]
fn bytes_that_are_not_text_get_their_cause() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let cut_short = [utf16("\u{feff}(\n", u16::to_le_bytes), vec![b'm']].concat();
    for (bytes, cause) in [
        (utf16(DUEL, u16::to_le_bytes), "UTF-16 with no byte-order mark: save it as UTF-8"),
        (utf16(DUEL, u16::to_be_bytes), "UTF-16 with no byte-order mark: save it as UTF-8"),
        (b"(\nname: \"Ar\xe8ne\")".to_vec(), "line 2 is not valid UTF-8: save the file as UTF-8"),
        (cut_short, "line 2 is not valid UTF-16LE"),
    ] {
        let error = load_bytes(&bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn one_run_finds_every_mistake_with_its_place_and_a_suggestion() {
    let text = r#####"(
    map: [
        "####",
        "#1Z2",
        "###",
        "#1.#",
    ],
    densty: 0.5,
    items: {"bom": 1, "fire": -2},
    time: NaN,
    time: 3,
    bombs: (fuse: 0, punch_distance: 1e9),
    rules: (remote_mode: olddest, self_harm: 1),
)"#####;
    let expected = [
        "4:12: map[1]: 'Z' is not a map character",
        "5:9: map[2]: this row is 3 cells wide, and the map is 4",
        "6:11: map[3]: '1' is on the map twice",
        "8:5: there is no field `densty` here (did you mean `density`?)",
        "9:13: items.bom: there is no item `bom` (did you mean `bomb`?)",
        "9:31: expected a whole number, 0 or more",
        "10:11: time: must be from 0 to 3600 seconds, not NaN",
        "11:5: `time` is given twice",
        "12:19: bombs.fuse: must be from 0.01 to 60 seconds, not 0",
        "12:38: this number is too large",
        "13:26: `olddest` is not one of the choices (did you mean `oldest`?)",
        "13:46: expected true or false, found a number",
    ];
    let found = errors(text);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found
        .iter()
        .zip(expected)
        .for_each(|(found, expected)| assert!(found.starts_with(expected), "{found}"));
    let shown = Level::parse("test.ron", text).unwrap_err().to_string();
    assert!(shown.contains("test.ron:8:5") && shown.contains("densty: 0.5,"), "{shown}");
}

#[test]
fn other_mistakes_name_their_cause() {
    for (text, cause) in [
        (r#"(map: ["1.3"])"#, "start 2 is missing"),
        (r#"(map: ["1.."])"#, "too few starts"),
        (r#"(map: ["..."])"#, "no start"),
        (r#"(name: "x")"#, "no cells"),
        (r#"(version: 2, anything: 1)"#, "version 2"),
        ("(map: [\"1.2\"]\n time: 5)", "1:13: this is not valid RON: a comma is missing"),
        (r#"(map: ["1.2"], items: {"fire": 1, "FIRE": 2})"#, "given twice"),
        (r#"(map: ["1.2"], monster_kinds: [(id: "m", score: 1)])"#, "missing field `speed`"),
        (
            r#"(map: ["1.2"], item_kinds: [(id: "m", effect: fire, sprite: "fier")])"#,
            "did you mean `fire`",
        ),
        (r#"(stages: [(), (monsters: {"balom": 1})])"#, "1:27: stages[1].monsters.balom"),
        (r#"(stages: [()], difficulty: hard)"#, "expected easy, normal, arcade"),
        (r#"(stages: [()], density: lots)"#, "or nes"),
        (r#"["1.2"]"#, "expected a set of fields"),
    ] {
        assert!(errors(text).concat().contains(cause), "{text}: {:?}", errors(text));
    }
}

#[test]
fn what_plays_badly_gets_a_warning() {
    assert!(
        warnings(r#"(map: ["1.#.2", ".###."])"#)[0]
            .starts_with("1:9: map[0]: no other start can reach start 1")
    );
    assert!(
        warnings(r#"(map: ["1.%.2", "%###."])"#)
            .concat()
            .contains("start 1 may have nowhere to hide")
    );
    assert!(
        warnings(r#"(map: ["1.%.2", ".###."], items: {"fire": 2})"#)
            .concat()
            .contains("2 items are asked for")
    );
}

#[test]
fn a_files_text_never_reaches_the_terminal_as_control_codes() {
    let level = Level::parse("a", r#"(name: "\u{1b}[2J", map: ["1.2"])"#).unwrap();
    let report = Level::parse("\u{1b}b", "(map: [\"1\u{1b}\u{9b}2\"], items: {\"\u{1b}]0;x\": 1})")
        .unwrap_err();
    assert!(!format!("{}{report}", level.name).contains(['\u{1b}', '\u{9b}']), "{report}");
}

#[test]
fn hostile_files_are_refused() {
    for nest in ["(a:", "[", "(", "Some(", "{1:"] {
        assert!(
            load_bytes(nest.repeat(200_000).as_bytes()).unwrap_err().contains("not valid RON"),
            "{nest}"
        );
    }
    assert!(load_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err().contains("binary"));
    let folder = tempfile::tempdir().unwrap();
    assert!(Level::load(folder.path()).unwrap_err().to_string().contains("folder"));
    let huge = folder.path().join("huge.ron");
    fs::File::create(&huge).unwrap().set_len(100 << 20).unwrap();
    assert!(Level::load(huge).unwrap_err().to_string().contains("limit is 1 MiB"));
}

#[test]
fn a_128_by_128_arena_plays_and_a_larger_one_is_refused() {
    let arena = |cols| {
        format!(
            "(map: {:?})",
            blastgrid::grid::classic_rows(cols, 128, true, &blastgrid::grid::Starts::Corners(4))
        )
    };
    let mut game = Game::new(Level::parse("big", &arena(128)).unwrap().config).unwrap();
    (0..600).for_each(|_| game.step());
    assert!(
        game.drain_events()
            .iter()
            .any(|event| matches!(event.kind, blastgrid::sim::EventKind::SoftHit { .. }))
    );
    assert!(errors(&arena(129))[0].contains("129x128, and the limit is 16,384 cells"));
}

const SNIPPETS: [&str; 26] = [
    "", "0", "-1", "1e308", "0.001", "99", "NaN", "(", "]", "\"", ",", "#", "e", "2", "é", "None",
    "true", "/*", ":", "=", "”", "\u{a0}", "-", "'", "r#", "\\",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_mutation_panics_and_whatever_loads_plays(vault: bool, edits in prop::collection::vec((0..4000usize, 0..3usize, 0..SNIPPETS.len()), 1..3)) {
        let mut text: Vec<char> = if vault { VAULT } else { DUEL }.chars().collect();
        for (at, cut, snippet) in edits {
            let at = at % text.len();
            text.splice(at..(at + cut).min(text.len()), SNIPPETS[snippet].chars());
        }
        match Level::parse("mutant", &String::from_iter(text)) {
            Err(report) => prop_assert!(report.to_string().starts_with("error")),
            Ok(mut level) => {
                level.config.seats[0] = Seat::bot(level::profile("normal").unwrap());
                let mut game = Game::new(level.config).unwrap();
                (0..600).for_each(|_| game.step());
                prop_assert_eq!(game.check_invariants(), Ok(()));
            }
        }
    }
}

#[test]
fn a_rule_of_bombs_that_cannot_apply_is_an_error() {
    for (fields, error) in [
        ("bombs: (on_wall: knock)", "bombs.on_wall: `knock` is only for `on_bomb`"),
        ("bombs: (on_bomb: through)", "bombs.on_bomb: `through` is only for `on_bomber`"),
        ("bombs: (on_wall: bounce)", "`bounce` is not one of the choices"),
        ("bombs: (stun: -1)", "bombs.stun: must be from 0 to 10 seconds"),
        ("bombs: (remote_arming: 11)", "bombs.remote_arming: must be from 0 to 10 seconds"),
        ("rules: (start: (line: true, throw: true))", "rules.start.line: `line` and `throw`"),
        ("sudden_death: (depth: 0)", "sudden_death.depth: must be from 1"),
    ] {
        let found = errors(&format!(r#"(map: ["1.2"], {fields})"#));
        assert!(found.len() == 1 && found[0].contains(error), "{fields} gave {found:?}");
    }
}

#[test]
fn a_files_own_kind_wholly_replaces_one_that_was_shipped_later() {
    let text = r#"(map: ["1.%.2"], item_kinds: [(id: "mine", effect: fire, amount: 2)])"#;
    let kinds = Level::parse("old.ron", text).unwrap().config.item_kinds;
    let mut own = ItemKind::new("mine", Effect::Fire);
    own.amount = Some(2);
    assert!(kinds.iter().filter(|kind| kind.id == own.id).eq([&own]));
    assert!(errors(&text.replace("effect: fire, ", ""))[0].contains("effect"));
}
