//! A pack reads nothing outside itself, and keeps to its limits.

use std::{fs, io::Cursor};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{ARENA, Files, example, home, small, zipped};
use crate::cli::Home;

#[test]
fn a_zip_whose_names_lead_out_is_refused() {
    let home = home();
    let absolute = home.0.path().join("out.ron");
    for name in [
        "../out.ron",
        "arenas/../../out.ron",
        "..\\out.ron",
        "C:\\out.ron",
        absolute.to_str().unwrap(),
    ] {
        home.put_zip("a.zip", &small(&[(name, ARENA.as_bytes())]));
        home.refuses("install a.zip", "leads out of the pack");
        assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_link_in_a_zip_is_refused() {
    let plain = Cursor::new(zipped(&small(&[]), CompressionMethod::Stored));
    let mut zip = ZipWriter::new_append(plain).unwrap();
    zip.add_symlink("arenas/two.ron", "../../out.ron", SimpleFileOptions::default()).unwrap();
    home().put("a.zip", &zip.finish().unwrap().into_inner()).refuses("install a.zip", "is a link");
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_not_followed() {
    for (link, target, level) in [
        ("arenas/two.ron", "outside/two.ron", "arenas/two.ron"),
        ("arenas/more", "outside", "arenas/more/two.ron"),
        ("campaigns", "outside", "campaigns/two.ron"),
        ("pack.ron", "outside/pack.ron", "arenas/one.ron"),
    ] {
        let home = Home::with(&[("outside/two.ron", ARENA), ("outside/pack.ron", super::MANIFEST)]);
        home.put_folder("work", &small(&[]));
        let link = home.0.path().join("work").join(link);
        _ = fs::remove_file(&link);
        std::os::unix::fs::symlink(home.0.path().join(target), link).unwrap();
        home.refuses("pack work", "is a link");
        home.refuses(&format!("check work/{level}"), "is a link");
    }
}

#[test]
fn a_cup_has_only_its_packs_arenas_and_the_shipped_ones() {
    let home = Home::with(&[("arenas/own.ron", ARENA)]);
    let absolute = home.0.path().join("arenas/own.ron");
    for (arena, cause) in [
        ("../../arenas/own.ron", "leads out of the pack"),
        ("../../work/arenas/one.ron", "leads out of the pack"),
        (absolute.to_str().unwrap(), "leads out of the pack"),
        ("../pack.ron", "no such arena"),
        ("own", "none of the arenas has that name"),
    ] {
        let cup = format!("(matches: [(arena: {arena:?})])");
        home.put_folder("work", &small(&[("cups/a.ron", cup.as_bytes())]));
        home.refuses("check work", cause);
        home.refuses("check work/cups/a.ron", cause);
    }
    let cup = r#"(matches: [(arena: "one"), (arena: "../arenas/one.ron"), (arena: "duel")])"#;
    home.put("work/cups/a.ron", cup.as_bytes()).succeeds("check work work/cups/a.ron");
}

#[test]
fn one_file_too_many_is_refused() {
    let with = |count: usize, pattern: &str| -> Files {
        let names = (0..count).map(|nth| pattern.replace('#', &nth.to_string()));
        names.map(|name| (name, Vec::new())).chain(small(&[])).collect()
    };
    let home = home();
    let check = |files: &Files| home.put("a.zip", &zipped(files, CompressionMethod::Stored));
    check(&with(4_998, "#.txt")).succeeds("check a.zip");
    check(&with(4_999, "#.txt")).refuses("check a.zip", "at most 5000 files");
    check(&with(20_000, ".git/#")).refuses("check a.zip", "at most 5000 files");
    check(&with(501, "items/#.png")).refuses("check a.zip", "at most 500 pictures");
    check(&with(201, "cups/#.ron")).refuses("check a.zip", "at most 200 cups");
    check(&with(1, "arenas/2/3/4/5/6/7/8/9/#.ron")).refuses("check a.zip", "at most 8 deep");
    check(&with(1, "arenas/ONE.ron")).refuses("check a.zip", "one name on most systems");
}

#[test]
fn sizes_are_refused_before_anything_is_read() {
    // These files are all hole, and take no room on the disk.
    let with = |count: usize, name: &str, size: u64| {
        let home = home();
        home.put_folder("work", &small(&[]));
        for name in (0..count).map(|nth| name.replace('#', &nth.to_string())) {
            home.put(&name, b"");
            fs::File::create(home.0.path().join(name)).unwrap().set_len(size).unwrap();
        }
        home
    };
    with(1, "work/music/a.ogg", (32 << 20) + 1).refuses("check work", "the limit is 32 MiB");
    with(1, "work/items/a.png", (4 << 20) + 1).refuses("check work", "the limit is 4 MiB");
    with(8, "work/music/#.ogg", 32 << 20).refuses("check work", "at most 256 MiB");
    with(1, "a.zip", 1 << 30).refuses("install a.zip", "at most 256 MiB");
}

#[test]
fn a_file_that_unpacks_to_more_than_it_says_is_cut_short() {
    let mut zip = zipped(&small(&[("z.txt", &[b' '; 77_777])]), CompressionMethod::Deflated);
    let said = 77_777_u32.to_le_bytes();
    while let Some(at) = zip.windows(4).position(|four| four == said) {
        zip[at..at + 4].copy_from_slice(&10_u32.to_le_bytes());
    }
    home().put("a.zip", &zip).refuses("install a.zip", "z.txt");
}

#[test]
fn a_vast_picture_is_refused_by_its_header() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 60_000, 60_000).write_header().unwrap());
    let home = home();
    home.put_zip("a.zip", &small(&[("monsters/a.png", &header)]));
    home.refuses("check a.zip", "the picture is 60000x60000");
}

#[test]
fn a_track_that_asks_for_all_the_memory_is_refused() {
    let track = &example()["music/dusk.ogg"];
    let after = |mark: &[u8]| track.windows(7).position(|it| it == mark).unwrap() + 7;
    let vendor = after(b"\x03vorbis");
    // The count of comments, and the first codebook's dimensions and entries.
    for (at, length) in
        [(vendor + 4 + usize::from(track[vendor]), 4), (after(b"\x05vorbis") + 4, 5)]
    {
        let mut track = track.clone();
        track[at..at + length].fill(255);
        super::mutations::mend_ogg(&mut track);
        let home = home();
        home.put_zip("a.zip", &small(&[("music/a.ogg", &track)]));
        home.refuses("check a.zip", "its headers make no sense");
    }
}
