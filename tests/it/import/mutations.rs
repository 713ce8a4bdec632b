//! Damaged samples: each is imported or refused, and whatever is written can be played.

use std::fs;

use blastgrid::grid::Stream;

use super::*;

const MUTANTS_A_SAMPLE: usize = 150;

/// Values at and past the limits, and words that change what the rest of a file means.
const VALUES: [&str; 22] = [
    "",
    "0",
    "1",
    "-1",
    "15",
    "100",
    "255",
    "32767",
    "2147483647",
    "-2147483648",
    "4294967295",
    "99999999999999999999",
    "0.999",
    "NaN",
    "7 6",
    "14 12",
    "down",
    "spiralPlus",
    "savageCompound",
    "outwardSpiral",
    "mini",
    "\"é\\",
];

fn mutate(bytes: &mut Vec<u8>, luck: &mut Stream) {
    let at = luck.below(bytes.len());
    let ends = |stops: &[u8]| {
        bytes[at..].iter().position(|byte| stops.contains(byte)).map_or(bytes.len(), |run| at + run)
    };
    match luck.below(8) {
        0 => bytes[at] = luck.below(256) as u8,
        1 | 2 => bytes[at] = bytes[luck.below(bytes.len())],
        3 => _ = bytes.drain(at..ends(b"\n")),
        4 => _ = bytes.splice(at..at, bytes[at..ends(b"=")].repeat(luck.below(40))),
        5 if luck.below(4) == 0 => bytes.truncate(at),
        _ => {
            let start = (ends(b"=,\"") + 1).min(bytes.len());
            let length = bytes[start..].iter().take_while(|byte| !b",\"\n".contains(byte)).count();
            bytes.splice(start..start + length, luck.pick(&VALUES).unwrap().bytes());
        }
    }
    bytes.push(b'\n');
}

#[test]
fn no_mutation_breaks_the_importer_or_gives_an_arena_that_fails_its_check() {
    let (home, luck) = (Home::with(&[]), &mut Stream::new(19, "mutations"));
    let mut mutant = |name: String, text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        (0..=luck.below(3)).for_each(|_| mutate(&mut bytes, luck));
        fs::write(home.0.path().join(&name), bytes).unwrap();
        name
    };
    let mut names = Vec::new();
    for number in 0..MUTANTS_A_SAMPLE {
        names.extend(SAMPLES.map(|(name, text)| mutant(format!("{number}-{name}"), text)));
        if number % 5 == 0 {
            mutant(format!("{number}-ledge.desktop"), LEDGE_ABOUT);
        }
    }
    let ran = home.run(&format!("import --json {}", names.join(" ")));
    let lines = lines(&ran.out);
    assert_eq!((ran.code, lines.len()), (1, names.len()), "{}", ran.err);
    for line in &lines {
        match line["arena"].as_str() {
            Some(arena) => assert!(Level::load(arena).is_ok(), "{line}"),
            // A reader that lets through what cannot be played has missed a limit.
            None => {
                assert!(!line["error"].as_str().unwrap().contains("cannot be played"), "{line}")
            }
        }
    }
    // Both outcomes must be common for every game, or the test would prove little.
    for (name, _) in SAMPLES {
        let own = lines.iter().filter(|line| line["source"].as_str().unwrap().ends_with(name));
        let imported = own.filter(|line| line["error"].is_null()).count();
        assert!((10..MUTANTS_A_SAMPLE).contains(&imported), "{name}: {imported}");
    }
}
