//! The four games besides XBlast.

use super::*;

#[test]
fn granatier_keeps_its_floors_and_an_open_edge_gets_holes() {
    let ledge = import_among(&[("ledge.xml", LEDGE), ("ledge.desktop", LEDGE_ABOUT)]).unwrap();
    // The far start is second. Missing tiles are hard, and surplus ones are cut.
    assert_eq!(
        ledge.battle().map,
        [
            "OOOOOOOOOOO",
            "O#########O",
            "O#1.3%?~M.O",
            "O#.#.%%%%#O",
            "O#urdlO%%#O",
            "O#.%%%%.2#O",
            "O#########O",
            "OOOOOOOOOOO",
        ]
    );
    let Level { name, author, description, config, .. } = &ledge.level;
    assert_eq!([name, author, description], ["The Ledge", "Blastgrid's tests", "Mind the \"gap\""]);
    assert_eq!((config.rules.speed, config.rules.start.range, ledge.battle().wins), (2.0, 1, 5));
    // 11.74 blocks: 5% for each good item, and 10% for skulls. One more life is for resurrecting.
    assert_eq!(ledge.items(), "bomb 1, fire 1, kick 1, life 2, skull 1, speed 1, throw 1");
    assert_eq!(ledge.dropped, [""; 0]);
}

#[test]
fn granatier_finds_its_name_by_file_name_and_repeats_a_row_for_a_blank_one() {
    let xml =
        r#"<Arena rowCount="4" colCount="4"><Row>====</Row><Row>=p_=</Row><Row>  </Row></Arena>"#;
    let pit = import_among(&[("ledge.xml", xml), ("other.desktop", LEDGE_ABOUT)]).unwrap();
    assert_eq!(pit.battle().map, ["####", "#1.#", "#2.#", "####"]);
    assert_eq!(pit.level.name, "The Ledge");
    assert_eq!(import("ledge.xml", xml).level.name, "ledge");
    let lone = import("lone.xml", &changed(xml, "<Row>  </Row>", ""));
    assert_eq!(lone.tile(1, 1), "start 1 and 2");
}

#[test]
fn bomberclone_digs_its_starts_and_scales_its_items() {
    let cellar = import("cellar.map", CELLAR);
    assert_eq!(
        cellar.battle().map,
        ["#########", "#1.%%%.3#", "#.#%#%#.#", "#%%%%%%%#", "#.#%#%#.#", "#4.%%%.2#", "#########"]
    );
    // Times 63/425, rounded up: 3 bombs, 2 fires, 1 skull, 4 mixed, 1 of each push, and the usual
    // 3 line bombs make 1.
    assert_eq!(cellar.items(), "bomb 4, fire 3, kick 2, line 1, rubber 1, skull 2, speed 1");
    assert_eq!((cellar.level.config.bombs.fuse, cellar.battle().time), (4.0, 600.0));
    assert_eq!(cellar.level.description, "A cellar with no floor.");
    assert_eq!(cellar.dropped, [""; 0]);
}

#[test]
fn bomberclone_takes_further_starts_only_from_open_floor() {
    let rows = ["###############", "#@@@@@@  @@@@@#", "#@@@@@@ @@@@@@#", "#@@@@@@@@@@@@@#", "###"];
    let hall = import("hall.map", &rows.join("\n"));
    assert_eq!(hall.battle().map[1..3], ["#1.%%%%..%%%.3#", "#.%%%%%5%%%%%.#"]);
    assert_eq!(hall.battle().map[4], "###############");
}

#[test]
fn bombermaaan_keeps_placed_items_arrows_and_skills() {
    let market = import("market.TXT", MARKET);
    assert_eq!(market.battle().map[1..3], ["#1..%%%%%%%..3#", "#.#.#?#?#?#.#.#"]);
    let places = [(2, 4), (4, 4), (6, 4), (8, 4), (10, 4), (12, 4), (3, 6), (6, 6), (9, 6)];
    assert_eq!(
        places.map(|(x, y)| market.at(x, y).item.unwrap().to_string()),
        ["bomb", "fire", "speed", "kick", "punch", "throw", "remote", "skull", "invincible"]
    );
    assert_eq!(market.battle().map[8..10], ["#..r...d......#", "#..u...l......#"]);
    assert_eq!(market.items(), "bomb 3, invincible 1, speed 2");
    let config = &market.level.config;
    let start = config.rules.start;
    assert_eq!((start.bombs, start.range, start.speed, start.punch), (2, 9, 1, true));
    assert_eq!(market.battle().hearts, blastgrid::sim::config::Hearts::Everyone(2));
    let shield = config.item_kinds.iter().find(|kind| kind.id.as_str() == "invincible").unwrap();
    assert_eq!((shield.seconds, market.battle().density), (Some(15.0), 0.5));
    assert_eq!(market.level.author, "Blastgrid's tests");
    assert_eq!(market.level.description, "Stalls: all in a row");
    assert_eq!(market.dropped, ["item: strong-or-weak"]);
}

#[test]
fn bombermaaan_version_1_is_bare_rows_with_the_usual_items() {
    let inner = ["*-------------* ignored"; 9].join("\n");
    let text = format!("{0}\n*1  -------  2*\n* *-*-*-*-*-* *\n{inner}\n{0}", "*".repeat(15));
    let old = import("old.txt", &text);
    assert_eq!(
        old.items(),
        "bomb 11, fire 8, invincible 1, kick 2, punch 2, remote 2, skull 1, speed 7, throw 2"
    );
    assert_eq!(old.battle().map[3], "#%%%%%%%%%%%%%#");
    assert_eq!(old.dropped, ["item: strong-or-weak"]);
}

#[test]
fn a_scheme_changes_the_default_one() {
    let quarry = import("quarry.sch", QUARRY);
    let map = &quarry.battle().map;
    assert_eq!((map.len(), &map[0][..]), (13, "#################"));
    assert_eq!(map[2], "#?#?#?#?#?#?#?#?#");
    assert_eq!(map[6], "####.?????????###");
    let starts = [(1, 1), (14, 11), (15, 1), (7, 11)].map(|(x, y)| quarry.tile(x, y));
    assert_eq!(starts, ["start 1 and 3", "start 2", "start 4", "start 10"]);
    // Full fire's 2 tries make one. So do those of the random item, which is a bomb.
    assert_eq!(
        quarry.items(),
        "bomb 11, fire 4, full-fire 1, line 1, punch 2, remote 3, rubber 1, speed 8, throw 2"
    );
    let start = quarry.level.config.rules.start;
    assert_eq!((start.bombs, start.range, start.kick), (3, 2, true));
    assert_eq!((&quarry.level.name[..], quarry.battle().density), ("The Quarry (10)", 0.65));
    assert_eq!(quarry.dropped, [""; 0]);

    let odd = format!("{QUARRY}-P,6,1,0,0,0\n-P,7,1,0,0,0\n-S,9,1,1");
    assert_eq!(
        import("odd.sch", &odd).dropped,
        ["wall: a hard block on a start", "rule: starting with both grab and line"]
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (name, text, cause) in [
        ("a.xml", "<Theme/>".into(), "the XML's root is `Theme`"),
        ("a.xml", changed(LEDGE, "</Arena>", ""), "the XML cannot be read"),
        ("a.xml", changed(LEDGE, "\"6\"", "\"2000000000\""), "rowCount must be from 1 to 126"),
        ("a.xml", changed(LEDGE, "p", "_"), "the map has no start"),
        ("a.map", "{}".into(), "no line starts with `#`"),
        ("a.map", "###\n###".into(), "no room for a start"),
        ("a.map", "#".repeat(50), "BomberClone allows 49x31"),
        ("a.map", changed(CELLAR, "=20", "=many"), "bombs cannot be `many`"),
        ("a.txt", "Read me".into(), "row 0 has the unknown character `e`"),
        ("a.txt", changed(MARKET, "version=2", "version=3"), "this is version 3"),
        ("a.txt", changed(MARKET, "Width = 15", "Width = 17"), "Width must be 15"),
        ("a.txt", changed(MARKET, "  4*", " 4*"), "Line.01 has 14 characters"),
        ("a.txt", changed(MARKET, "Bombs = 3", "Bombs = 40"), "it has 51 items"),
        ("a.txt", changed(MARKET, "Bombs = 3", "Bombs 3"), "line 29 is no"),
        ("a.sch", "EESchema".into(), "no line starts with -V"),
        ("a.sch", changed(QUARRY, "-S,2,0,0", "-S,2,15,0"), "line 8: x must be from -15 to 14"),
        ("a.xal", changed(CANAL, "[graphics]", ""), "no section [graphics]"),
        ("a.xal", changed(CANAL, "range=", "Range="), "[player] has no `range=`"),
        ("a.xal", changed(CANAL, "_R_", "_?_"), "row06 has the unknown character `?`"),
        ("a.xal", changed(CANAL, "pos1=1 1", "pos1=15 13"), "no `pos1` that is on the map"),
        ("a.xal", " ".repeat((1 << 20) + 1), "the limit is 1 MiB"),
        ("a.png", String::new(), "no arena of a known game"),
    ] {
        let error = refusal(name, &text);
        assert!(error.contains(cause), "{error}");
    }
}
