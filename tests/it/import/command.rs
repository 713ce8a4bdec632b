//! Where the arenas go, and what the command says.

use std::fs;

use serde_json::json;

use super::*;

#[test]
fn a_folder_is_imported_by_game_and_bots_finish_a_round_on_each() {
    let home =
        Home::with(&[("in/theme.xml", "<Theme/>"), ("in/notes.md", ""), ("in/.old/a.map", "")]);
    for (name, text) in SAMPLES {
        fs::write(home.0.path().join("in").join(name), text).unwrap();
    }
    let ran = home.run("import in");
    assert_eq!((ran.code, &ran.err[..]), (0, ""));
    let end = "5 arenas: 4 whole, 1 with something left out\n";
    assert!(ran.out.contains("market.ron\n  left out item: strong-or-weak\n"), "{}", ran.out);
    assert!(ran.out.ends_with(end), "{}", ran.out);
    for (folder, name) in [
        ("granatier", "ledge"),
        ("xblast", "canal"),
        ("bomberclone", "cellar"),
        ("bombermaaan", "market"),
        ("atomic-bomberman", "quarry"),
    ] {
        let checked = home.run(&format!("check arenas/{folder}/{name}.ron"));
        assert!(checked.code == 0 && !checked.err.contains("no effect"), "{}", checked.err);
        let events =
            home.run(&format!("sim battle --arena {name} --wins 1 --events --json")).json();
        assert!(events.iter().any(|event| event["event"] == "round-over"), "{name}");
    }
    let text = fs::read_to_string(home.0.path().join("arenas/bombermaaan/market.ron")).unwrap();
    assert!(text.starts_with("// Imported from market.txt, of Bombermaaan."), "{text}");
    assert!(text.contains("//   item: strong-or-weak\n"), "{text}");
}

#[test]
fn it_carries_on_past_a_bad_file() {
    let home = Home::with(&[("bad.map", ""), ("good.map", CELLAR), ("empty/notes.md", "")]);
    let ran = home.run("import bad.map gone.xal empty good.map --out out --json");
    assert_eq!((ran.code, &ran.err[..]), (1, "error: 3 of 4 files could not be imported\n"));
    let lines = lines(&ran.out);
    for line in &lines[..3] {
        assert!(
            line["arena"].is_null() && line["error"].is_string() && line["dropped"] == json!([])
        );
    }
    let arena = std::path::Path::new("out").join("good.ron");
    assert_eq!(
        lines[3],
        json!({"source": "good.map", "arena": arena, "dropped": [], "error": null})
    );
    assert!(home.run("import good.map --out bad.map").err.contains("this is not a folder"));
}

#[test]
fn nothing_is_overwritten_or_written_twice() {
    let home = Home::with(&[("My Cellar!.map", CELLAR), ("out/my-cellar.ron", "mine")]);
    let import = || home.run("import . --out out").out;
    assert!(import().ends_with("my-cellar-2.ron\n"));
    assert!(import().ends_with("my-cellar-2.ron (there already)\n"));
    fs::write(home.0.path().join("out/my-cellar-2.ron"), "edited").unwrap();
    assert!(import().ends_with("my-cellar-3.ron\n"));
    let read = |name| fs::read_to_string(home.0.path().join(name)).unwrap();
    assert_eq!([read("out/my-cellar.ron"), read("out/my-cellar-2.ron")], ["mine", "edited"]);
}

#[test]
fn a_shipped_arena_keeps_its_name() {
    let ran = Home::with(&[("Vault.map", CELLAR)]).run("import Vault.map");
    assert!(ran.out.ends_with("vault-bomberclone.ron\n"), "{}", ran.out);
}

#[test]
fn line_ends_marks_and_trailing_spaces_change_nothing() {
    for (name, text) in SAMPLES {
        let written = |text: &str| {
            let ran = Home::with(&[(name, text)]);
            let line = &ran.run(&format!("import {name} --json")).json()[0];
            fs::read_to_string(line["arena"].as_str().unwrap()).unwrap()
        };
        let saved = format!("\u{feff}{}", text.replace('\n', "  \r\n"));
        assert_eq!(written(&saved), written(text), "{name}");
    }
}

#[test]
fn a_name_is_read_as_latin_1_and_stays_text() {
    let home = Home::with(&[]);
    let (before, after) = CANAL.split_once("The Canal").unwrap();
    let name = b"Caf\xe9 \"\\\x1b[2J\", time: 1";
    let bytes = [before.as_bytes(), name, after.as_bytes(), b"[func]\nextra=\x1b[2J"].concat();
    fs::write(home.0.path().join("canal.xal"), bytes).unwrap();
    assert!(home.run("import canal.xal --out .").out.ends_with("item: extra=\\u{1b}[2J\n"));
    let level = Level::load(home.0.path().join("canal.ron")).unwrap();
    assert_eq!(level.name, "Café \"\\ [2J\", time: 1");
}

#[test]
fn another_games_arena_is_known_for_one_and_a_readme_is_not_taken_for_one() {
    let home = Home::with(&[("canal.xal", super::CANAL), ("README.txt", "Enjoy!")]);
    for line in ["check canal.xal", "sim battle --arena canal.xal"] {
        assert!(home.run(line).err.contains("`blastgrid import` turns it"), "{line}");
    }
    assert_eq!(home.run("import . --out made").code, 0);
}
