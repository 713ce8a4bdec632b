//! Packs, through the real binary.

mod limits;
mod mutations;

use std::{
    collections::BTreeMap,
    fs,
    io::{Cursor, Write},
    path::Path,
};

use blastgrid::{level::Level, store::Replay};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    cli::{Home, Ran},
    replays::fixture,
};

type Files = BTreeMap<String, Vec<u8>>;

const MANIFEST: &str = r#"(version: 1, name: "Mine")"#;
const ARENA: &str = r#"(map: ["1.#.2"])"#;
const EXAMPLE_IS_OK: &str =
    "ok: pack \"Firefly Marsh\" by Blastgrid, 1 arena, 1 campaign, 1 cup, 3 pictures, 1 track";

fn files_in(folder: &Path) -> Files {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

fn example() -> Files {
    files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/pack"))
}

/// A pack of one arena, with these files as well.
fn small(more: &[(&str, &[u8])]) -> Files {
    let usual = [("pack.ron", MANIFEST.as_bytes()), ("arenas/one.ron", ARENA.as_bytes())];
    usual.iter().chain(more).map(|&(name, bytes)| (name.into(), bytes.into())).collect()
}

fn zipped(files: &Files, method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Home {
    fn put(&self, name: &str, bytes: &[u8]) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn put_folder(&self, folder: &str, files: &Files) -> &Self {
        files.iter().for_each(|(name, bytes)| _ = self.put(&format!("{folder}/{name}"), bytes));
        self
    }

    fn put_zip(&self, name: &str, files: &Files) -> &Self {
        self.put(name, &zipped(files, CompressionMethod::Deflated))
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let Ran { code, err, .. } = self.run(line);
        assert!(code == 1 && err.contains(cause), "{line}: wanted `{cause}`, got {code}: {err}");
    }
}

fn home() -> Home {
    Home::with(&[])
}

#[test]
fn the_example_is_checked_zipped_installed_and_played_by_name() {
    let home = home();
    let Ran { out, err, .. } = home.put_folder("work", &example()).succeeds("pack work");
    assert!(out.contains(EXAMPLE_IS_OK) && err.is_empty(), "{out}{err}");
    let first = fs::read(home.0.path().join("firefly-marsh.zip")).unwrap();
    home.succeeds("pack work");
    assert!(first == fs::read(home.0.path().join("firefly-marsh.zip")).unwrap());

    home.refuses("sim battle --arena bog", "none of the arenas has that name");
    home.succeeds("install firefly-marsh.zip");
    assert!(files_in(&home.0.path().join("packs/firefly-marsh")) == example());
    for line in ["battle --arena bog", "battle --arena Firefly-Marsh/Bog", "campaign night-walk"] {
        home.succeeds(&format!("sim {line} --time 5"));
    }
    home.refuses("sim battle --arena firefly-marsh/boog", "did you mean `bog`");
    // The cup is found and loaded, and then wants a window.
    for name in ["marsh-cup", "firefly-marsh/marsh-cup", "taster"] {
        home.refuses(&format!("cup {name}"), "`blastgrid sim` plays without one");
    }
    home.refuses("cup marsh-cap", "did you mean `marsh-cup`");
    assert_eq!(home.run("cup marsh-cup --players 5").code, 2);
}

#[test]
fn a_zip_is_used_where_it_lies() {
    let home = home();
    home.put_zip("packs/any name.ZIP", &example()).put_zip("there.zip", &example());
    home.succeeds("sim battle --arena firefly-marsh/bog --time 5");
    home.succeeds("check there.zip/cups/marsh-cup.ron");
    assert_eq!(
        Level::load(home.0.path().join("there.zip/arenas/bog.ron")).unwrap().name,
        "The Bog"
    );
}

#[test]
fn zips_as_people_make_them_install_the_same_files() {
    let renames: [fn(&str) -> String; 5] = [
        |name| format!("My Pack v2/{name}"),
        |name| format!("Desktop/marsh/{name}"),
        |name| format!("marsh/{name}").replace('/', "\\"),
        |name| format!("./{name}"),
        |name| name.replace("pack.ron", "Pack.RON").replace("tiles/", "Tiles/"),
    ];
    for rename in renames {
        let mut files: Files =
            example().into_iter().map(|(name, it)| (rename(&name), it)).collect();
        for clutter in ["__MACOSX/marsh/._pack.ron", "arenas/._bog.ron", ".DS_Store", "Thumbs.db"] {
            files.insert(rename(clutter), b"\0\x05\x16\x07".into());
        }
        let home = home();
        let ran = home.put_zip("a.zip", &files).succeeds("install a.zip");
        assert_eq!(ran.err, "", "{}", rename("pack.ron"));
        assert!(files_in(&home.0.path().join("packs/firefly-marsh")) == example());
    }
}

#[test]
fn letter_case_and_the_ways_of_windows_make_no_difference() {
    let windows = |(name, bytes): (String, Vec<u8>)| match String::from_utf8(bytes.clone()) {
        Ok(text) => (name.to_uppercase(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        Err(_) => (name.to_uppercase(), bytes),
    };
    let mut files: Files = example().into_iter().map(windows).collect();
    let cup = r#"(matches: [(arena: "..\\arenas\\Bog.ron")])"#;
    files.insert("CUPS/MARSH-CUP.RON".into(), cup.into());
    let home = home();
    home.put_folder("packs/unzipped/marsh", &files).put_zip("a.zip", &files);
    for pack in ["packs/unzipped", "a.zip"] {
        let Ran { out, err, .. } = home.succeeds(&format!("check {pack}"));
        assert!(out.contains(EXAMPLE_IS_OK) && err.is_empty(), "{out}{err}");
    }
    home.succeeds("sim battle --arena bog --time 5");
}

#[test]
fn installing_over_a_changed_pack_keeps_the_old_one() {
    let home = home();
    home.put_zip("a.zip", &small(&[])).succeeds("install a.zip");
    assert!(!home.succeeds("install a.zip").out.contains("kept"));
    home.put("packs/mine/arenas/two.ron", ARENA.as_bytes());
    assert!(home.succeeds("install a.zip").out.contains("kept"));
    let packs = home.0.path().join("packs");
    assert!(files_in(&packs.join("mine")) == small(&[]));
    assert!(packs.join(".replaced/mine.old-1/arenas/two.ron").is_file());
    home.refuses("sim battle --arena two", "none of the arenas has that name");
}

#[test]
fn a_pack_takes_no_name_from_the_game_or_the_user() {
    let broken = [("arenas/rink.ron", &b"(map:"[..]), ("arenas/own.ron", b"(map:")];
    let home = Home::with(&[("arenas/own.ron", ARENA)]);
    home.put_folder("packs/mine", &small(&broken)).put("packs/junk.zip", b"PK");
    home.succeeds("sim battle --arena rink --time 5");
    home.succeeds("sim battle --arena own --time 5");
    home.refuses("sim battle --arena mine/rink", "rink.ron");
    home.refuses("sim battle --arena junk", "the zip cannot be read");
}

#[test]
fn an_arena_called_pack_is_still_an_arena() {
    let home = Home::with(&[("pack.ron", ARENA), ("arenas/a.ron", ARENA)]);
    assert_eq!(home.succeeds("check pack.ron arenas/a.ron").out.matches("ok: arena").count(), 2);
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let moth = &example()["monsters/moth.png"];
    for (name, bytes, cause) in [
        ("pack.ron", &br#"(version: 2, name: "A")"#[..], "update Blastgrid"),
        ("pack.ron", b"(version: 1)", "a pack needs a name"),
        ("pack.ron", br#"(name: "Con")"#, "not every system allows the name `con`"),
        ("arenas/a.ron", br#"(tiles: "mud", map: ["1#2"])"#, "add tiles/mud.png to the pack"),
        ("arenas/a.ron", br#"(tiles: "frost", map: ["1#2"])"#, "theme: frost"),
        ("arenas/a.ron", br#"(music: "bos", map: ["1#2"])"#, "did you mean `boss`"),
        ("arenas/a.ron", b"(stages: [()])", "belongs in the folder campaigns"),
        ("arenas/a?.ron", ARENA.as_bytes(), "not every system allows `?`"),
        ("tiles/mud.png", moth, "the picture is 32x16, and a row of 12 tiles is 192x16"),
        ("images/bomber.png", moth, "did you mean `bombers`"),
        ("items/a.png", b"GIF89a and so on", "not a PNG"),
        ("music/a.ogg", b"ID3 and so on", "not Ogg Vorbis"),
    ] {
        let home = home();
        home.put_zip("a.zip", &small(&[(name, bytes)]));
        for line in ["check a.zip", "pack a.zip", "install a.zip"] {
            home.refuses(line, cause);
        }
        assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 1, "{cause}");
    }
    let home = Home::with(&[("bare/arenas/a.ron", ARENA), ("bare/b", ""), ("old.zip", "precious")]);
    home.refuses("pack bare", "a pack needs a file pack.ron");
    home.put_folder("work", &small(&[])).refuses("pack work -o old.zip", "is there already");
}

#[test]
fn what_would_never_show_gets_a_warning() {
    let moth = &example()["monsters/moth.png"];
    let more = [
        ("arenas/one.ron", &include_bytes!("../../../levels/arenas/duel.ron")[..]),
        ("monsters/moth.png", moth),
        ("monsters/crab.png", moth),
        ("music/a.mp3", b""),
        ("README.md", b""),
    ];
    let home = home();
    let Ran { err, .. } = home.put_folder("work", &small(&more)).succeeds("check work");
    assert!(
        err.contains("no level of the pack uses `moth`") && err.contains("only .ogg files"),
        "{err}"
    );
    assert_eq!(err.matches("warning").count(), 2, "{err}");
}

#[test]
fn the_shipped_files_are_written_out_as_a_pack_that_passes() {
    let home = home();
    home.succeeds("export start");
    home.refuses("export start", "not empty");
    let start = home.0.path().join("start");
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(files_in(&start.join("arenas")) == files_in(&shipped.join("levels/arenas")));
    assert!(files_in(&start.join("music")) == files_in(&shipped.join("assets/music")));
    // 20 monsters, 5 bosses, 28 items, the tiles and floors of 7 themes, and 9 sheets.
    let Ran { out, err, .. } = home.succeeds("check start");
    assert!(out.contains("76 pictures") && err.is_empty(), "{out}{err}");
}

#[test]
fn a_version_1_manifest_opens_whole() {
    let manifest = fs::read(fixture("pack-v1.ron")).unwrap();
    let home = home();
    let Ran { out, .. } =
        home.put_zip("a.zip", &small(&[("pack.ron", &manifest)])).succeeds("install a.zip");
    for part in [
        "\"Friday's Pack, No. 2\" by The Friday club",
        "What we play on Fridays.",
        "friday-s-pack-no-2/one",
    ] {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn a_replay_needs_no_pack_and_does_not_say_where_it_was() {
    let home = home();
    home.put_folder("secret-place", &example());
    home.succeeds(
        "sim battle --arena secret-place/arenas/bog.ron --time 5 --wins 1 --record a.bgr",
    );
    fs::remove_dir_all(home.0.path().join("secret-place")).unwrap();
    fs::copy(fixture("pack-replay-v2.bgr"), home.0.path().join("old.bgr")).unwrap();
    for name in ["a.bgr", "old.bgr"] {
        home.succeeds(&format!("replay --verify {name}"));
        let replay = format!("{:?}", Replay::load(home.0.path().join(name)).unwrap());
        assert!(replay.contains("firefly-marsh") && !replay.contains("secret-place"));
    }
}

#[test]
fn the_usual_slips_are_named_with_their_mends() {
    let home = home();
    let gum = br#"(map: ["1.#.2"], monster_kinds: [(id: "gum", score: 1, speed: 1)])"#;
    let warned = home.put_folder("bare", &small(&[("arenas/gum.ron", gum)])).succeeds("check bare");
    assert!(warned.err.contains("add monsters/gum.png"), "{}", warned.err);
    home.refuses("check bare/arenas", "give it a pack.ron");
    home.refuses("install bare/arenas/one.ron", "One level goes in arenas or campaigns");
    home.put("bare/arenas/one.ron", br#"(map: ["1.#.2"], tiles: "candy.png")"#);
    home.refuses("check bare", "leave the ending out");
    // With this one, there are more arenas than a message has room for.
    home.put("arenas/one-more-with-a-long-name.ron", ARENA.as_bytes());
    home.refuses("sim battle --arena qqq", " more");
}
