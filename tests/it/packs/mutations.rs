//! No change to a pack makes the game panic or hang.
//!
//! `PACK_MUTATIONS=N` tries N of each kind.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use zip::CompressionMethod;

use super::{Files, example, home, zipped};

const USUAL_COUNT: usize = 300;

/// The example, with its track cut to the headers and one page of sound.
fn short_example() -> Files {
    let mut files = example();
    let track = files.get_mut("music/dusk.ogg").unwrap();
    track.truncate(pages(track)[2].end);
    files
}

fn mutate(bytes: &mut Vec<u8>, dice: &mut Xoshiro256PlusPlus) {
    for _ in 0..dice.random_range(1..=3) {
        // Headers and tables are at the two ends.
        let (length, near) = (bytes.len().max(1), dice.random_range(0..bytes.len().clamp(1, 600)));
        let at = [near, length - 1 - near, dice.random_range(0..length)][dice.random_range(0..3)];
        let end = bytes.len().min(at + dice.random_range(1..=8));
        match dice.random_range(0..8) {
            0 => bytes.truncate(at),
            1 => _ = bytes.drain(at..end),
            2 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            3 => bytes[at..end].fill([0, 255][dice.random_range(0..2)]),
            4 => bytes[at..end].fill_with(|| dice.random()),
            _ => {
                bytes[at..end].iter_mut().take(1).for_each(|it| *it ^= 1 << dice.random_range(0..8))
            }
        }
    }
}

/// The whole pages that an Ogg file begins with.
fn pages(ogg: &[u8]) -> Vec<std::ops::Range<usize>> {
    let page_at = |start: usize| {
        let sizes = ogg.get(start + 27..start + 27 + usize::from(*ogg.get(start + 26)?))?;
        let end = start + 27 + sizes.iter().map(|&size| 1 + usize::from(size)).sum::<usize>();
        (end <= ogg.len()).then_some(start..end)
    };
    std::iter::successors(page_at(0), |page| page_at(page.end)).collect()
}

/// Puts the checksums right, so that the decoder goes on to meet the damage.
pub fn mend_ogg(ogg: &mut [u8]) {
    for page in pages(ogg) {
        let page = &mut ogg[page];
        page[22..26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ (0x04c1_1db7 * (sum >> 31));
        let sum =
            page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
}

fn mend_png(png: &mut [u8]) {
    let mut at = 8;
    while let Some(length) = png.get(at..at + 4) {
        let end = at + 8 + u32::from_be_bytes(length.try_into().unwrap()) as usize;
        if end + 4 > png.len() {
            return;
        }
        let mut sum = flate2::Crc::new();
        sum.update(&png[at + 4..end]);
        png[end..end + 4].copy_from_slice(&sum.sum().to_be_bytes());
        at = end + 4;
    }
}

/// Checks many zips in one run. Every one must get a verdict, and both verdicts must come up.
fn check_many(seed: u64, make: impl Fn(&mut Xoshiro256PlusPlus) -> Vec<u8>) {
    let count = std::env::var("PACK_MUTATIONS").map_or(USUAL_COUNT, |it| it.parse().unwrap());
    let (home, mut dice) = (home(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let names: Vec<String> = (0..count).map(|nth| format!("{nth}.zip")).collect();
    names.iter().for_each(|name| _ = home.put(name, &make(&mut dice)));
    let ran = home.run(&format!("check {}", names.join(" ")));
    let panics: Vec<_> = ran.err.lines().filter(|line| line.contains("panicked")).collect();
    assert!(panics.is_empty(), "{panics:#?}");
    let passed = ran.out.matches(": ok: pack").count();
    let verdict = format!("error: {} of {count} files cannot be played\n", count - passed);
    assert!(ran.err.ends_with(&verdict) && passed > 0, "{passed}: {:?}", ran.err.lines().last());
}

#[test]
fn no_damage_to_the_zip_panics() {
    let zip = zipped(&short_example(), CompressionMethod::Deflated);
    check_many(1, |dice| {
        let mut zip = zip.clone();
        mutate(&mut zip, dice);
        zip
    });
}

#[test]
fn no_damage_to_a_file_or_its_name_panics() {
    let example = short_example();
    check_many(2, |dice| {
        let mut files = example.clone();
        let mut name = files.keys().nth(dice.random_range(0..files.len())).unwrap().clone();
        let mut bytes = files.remove(&name).unwrap();
        if dice.random_ratio(1, 5) {
            let mut spelling = name.into_bytes();
            mutate(&mut spelling, dice);
            name = String::from_utf8_lossy(&spelling).into();
        } else {
            mutate(&mut bytes, dice);
        }
        if name.ends_with(".png") {
            mend_png(&mut bytes);
        }
        files.insert(name, bytes);
        zipped(&files, CompressionMethod::Stored)
    });
}

#[test]
fn no_damage_to_a_track_panics_even_with_its_checksums_right() {
    let track = &short_example()["music/dusk.ogg"];
    check_many(3, |dice| {
        let mut track = track.clone();
        mutate(&mut track, dice);
        mend_ogg(&mut track);
        zipped(&super::small(&[("music/title.ogg", &track)]), CompressionMethod::Stored)
    });
}
