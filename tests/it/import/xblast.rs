//! XBlast TNT. A round is 2,888 of its frames, at 20 a second.

use blastgrid::sim::config::{Collision, Pattern, RemoteMode};

use super::*;

fn canal_with(old: &str, new: &str) -> Imported {
    import("canal.xal", &changed(CANAL, old, new))
}

fn shrinking(name: &str) -> Imported {
    canal_with("type=spiral", &format!("type={name}"))
}

#[test]
fn the_map_and_the_rules_carry_over() {
    let canal = import("canal.xal", CANAL);
    assert_eq!(canal.dropped, [""; 0]);
    for (x, y, tile) in [
        // Five play, and reading stopped at the fifth start.
        (1, 1, "start 1 and 5"),
        (13, 11, "start 2"),
        (7, 7, "floor"),
        (2, 6, "void"),
        (6, 4, "item bomb"),
        (8, 4, "item fire"),
        (6, 8, "item skull"),
        (8, 6, "item remote"),
        (8, 8, "bomb of range 3"),
        // Drawn on frame 722 - 4, and deleted on 1,083.
        (7, 9, "closes at 35.9 s"),
        (7, 3, "opens at 54.15 s, closes at 35.9 s"),
        (6, 6, "hard block, opens at 54.15 s"),
        (3, 3, "floor"),
    ] {
        assert_eq!(canal.tile(x, y), tile, "at {x}, {y}");
    }
    let (bombs, rules) = (&canal.level.config.bombs, &canal.level.config.rules);
    assert_eq!(
        (bombs.fuse, bombs.on_wall, bombs.on_bomb, bombs.on_bomber),
        (1.6, Collision::Right, Collision::Knock, Collision::Through)
    );
    assert_eq!((rules.start.bombs, rules.start.range, rules.start.kick), (3, 4, true));
    assert_eq!((rules.speed, rules.max_range, rules.remote_mode), (2.5, 10, RemoteMode::All));
    assert_eq!((canal.battle().time, &canal.level.name[..]), (144.4, "The Canal"));
}

#[test]
fn chances_become_counts() {
    // Of 16 blocks: 16, 8 and 8 sixty-fourths, and the 32 that are left for lit bombs.
    let canal = import("canal.xal", CANAL);
    assert_eq!(canal.items(), "bomb 4, fire 2, remote 2");
    let tiles = (0..13).flat_map(|y| (0..15).map(move |x| (x, y)));
    let mined: Vec<_> =
        tiles.filter(|&(x, y)| canal.tile(x, y) == "soft block, bomb of range 3").collect();
    assert_eq!(mined.len(), 8);
    assert!(mined.iter().all(|&(x, y)| mined.contains(&(14 - x, 12 - y))));
    // The stack goes 16, 8, 16, which leaves nothing for range or the special item.
    assert_eq!(canal_with("probRange=13", "probRange=-13").items(), "bomb 4");
}

#[test]
fn a_special_item_that_does_nothing_is_a_dud() {
    for arena in [canal_with("extra=rc", ""), canal_with("key=rc", "")] {
        assert_eq!(
            (&arena.tile(8, 6)[..], &arena.items()[..]),
            ("item dud", "bomb 4, dud 2, fire 2")
        );
        assert_eq!(arena.dropped, [""; 0]);
    }
}

#[test]
fn spirals_and_rings_become_sudden_death() {
    // The spiral closes 74 open tiles from frame 1,444 to 1,444 + 4 * 79: one every 15.8 / 73 s.
    for (name, pattern, at, interval, depth) in [
        ("spiral", Pattern::Spiral, 72.42, 0.22, 2),
        ("compound2F", Pattern::Rings, 96.25, 24.05, 2),
    ] {
        let rule = shrinking(name).battle().sudden_death.unwrap();
        assert_eq!((rule.pattern, rule.depth), (pattern, Some(depth)), "{name}");
        assert_eq!((rule.at, rule.interval), (Some(at), Some(interval)), "{name}");
    }
    assert_eq!(shrinking("void").battle().sudden_death, None);
}

#[test]
fn other_shrinkings_become_timed_walls() {
    for (name, x, y, seconds) in [
        // A row every 262 frames.
        ("down", 1, 1, Some(13.0)),
        ("down", 1, 10, Some(131.0)),
        // Frame 1,444 in the middle of a side, and 16 more for each of the 6 steps to the corner.
        ("quad", 7, 1, Some(72.0)),
        ("quad", 1, 1, Some(77.0)),
        ("quad", 5, 5, None),
        // Rings 1 and 2 on frame 481, and ring 3 962 later.
        ("savageCompound", 1, 5, Some(24.0)),
        ("savageCompound", 2, 5, Some(24.0)),
        ("savageCompound", 3, 5, Some(72.0)),
        // Ring 5 ends on frame 1,083 - 300, and the outer lane stays.
        ("outwardSpiral", 5, 7, Some(39.0)),
        ("outwardSpiral", 1, 5, None),
    ] {
        let arena = shrinking(name);
        assert_eq!((arena.at(x, y).closes, arena.battle().sudden_death), (seconds, None), "{name}");
    }
}

#[test]
fn a_shrunk_tile_that_is_deleted_later_opens_again() {
    let arena =
        canal_with("time=0.375\nnumBlocks=2\npos000=7 3", "time=0.75\nnumBlocks=2\npos000=1 6");
    assert_eq!(arena.battle().sudden_death, None);
    // It is the sixth of the spiral: frame 1,464.
    assert_eq!(arena.tile(1, 6), "opens at 108.3 s, closes at 73 s");
    assert_eq!(arena.dropped, [""; 0]);
}

#[test]
fn all_that_is_in_play_and_missing_is_named() {
    for (old, new, dropped) in [
        ("special=napalm", "default=grenade", &["bomb type: default=grenade"][..]),
        ("special=napalm", "hidden=fungus", &["bomb type: hidden=fungus"]),
        ("range=4", "range=4\nspecialBombs=3", &["bomb type: special=napalm"]),
        (
            "extra=rc",
            "extra=specialBomb",
            &["item: extra=specialBomb", "bomb type: special=napalm"],
        ),
        ("extra=rc", "extra=holyGrail", &["item: extra=holyGrail"]),
        ("extra=rc", "extra=mayhem", &[]),
        ("=kick", "=kick airpump", &["power: initExtra=airpump"]),
        ("reviveExtra=kick", "", &["rule: reviveExtra=none"]),
        ("range=4", "range=4\ninitVirus=bomb\nreviveVirus=bomb", &["rule: initVirus=bomb"]),
        ("range=4", "range=0", &["rule: starting with range 0"]),
        ("range=4", "range=200", &[]),
        ("bombs=3", "bombs=0", &["rule: starting with 0 bombs"]),
        ("=clockwise", "=split", &["rule: wallClick=split"]),
        ("special=napalm", "haunt=fast\ndirection=up", &["rule: direction=up", "rule: haunt=fast"]),
        ("special=napalm", "nastyGentle=1\nnastyRange=2", &["rule: nasty walls, which fire bombs"]),
        ("special=napalm", "nastyGentle=1", &[]),
        ("probBomb=25", "extraDistribution=get", &["rule: extraDistribution=get"]),
        ("probBomb=25", "probBomb=lots", &["unreadable: probBomb=lots"]),
        ("=spiral", "=diag", &["shrink: type=diag"]),
        ("pos001=6 6", "pos001=4 4", &["wall: soft blocks that vanish at a set time"]),
        ("pos001=6 6", "pos001=2 6", &["floor: void that turns to floor"]),
        ("=spiral", "=quad", &["wall: closing a tile for the second time"]),
        ("pos2=13 11", "pos2=2 2", &["wall: a hard block on a start"]),
    ] {
        assert_eq!(canal_with(old, new).dropped, dropped, "{new}");
    }
}
