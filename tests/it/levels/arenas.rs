//! What the shipped arenas are, as a set.

use blastgrid::{
    level::{self, Level, Theme},
    sim::config::{BattleConfig, FloorKind, Meaning, Pattern, Seat},
};

use crate::scene::Scene;

fn arenas() -> Vec<Level> {
    level::shipped_arenas().into_iter().map(|name| level::arena(name).unwrap()).collect()
}

/// What each tile means, in reading order.
fn tiles(battle: &BattleConfig) -> Vec<Meaning> {
    battle.map.concat().chars().map(|mark| battle.legend.meaning(mark).unwrap()).collect()
}

#[test]
fn each_looks_the_same_from_the_opposite_corner() {
    for arena in arenas() {
        let tiles = tiles(arena.config.battle().unwrap());
        for (tile, opposite) in tiles.iter().zip(tiles.iter().rev()) {
            let mut turned = opposite.clone();
            turned.dir = opposite.dir.map(|dir| dir.opposite());
            assert_eq!(tile.start.len(), opposite.start.len(), "{}", arena.name);
            (turned.start, turned.link) = (tile.start.clone(), tile.link.clone());
            assert_eq!(*tile, turned, "{}", arena.name);
        }
    }
}

#[test]
fn between_them_they_use_every_floor_item_pattern_and_theme() {
    let arenas = arenas();
    let battles = || arenas.iter().map(|arena| arena.config.battle().unwrap());
    use FloorKind::*;
    for floor in [Belt, Arrow, Ice, Warp, Trampoline, Hole, Void, Mortar] {
        assert!(battles().flat_map(tiles).any(|tile| tile.floor == Some(floor)), "{floor:?}");
    }
    for item in ["throw", "line", "rubber", "power", "mine", "mount"] {
        assert!(battles().any(|battle| battle.items.get(item) > 0), "{item}");
        assert_eq!(BattleConfig::default().items.get(item), 0, "{item}");
    }
    use Pattern::*;
    for pattern in [Spiral, Rings, Rows, Columns, Outward, Rain] {
        let mut rules = battles().filter_map(|battle| battle.sudden_death);
        assert!(rules.any(|rule| rule.pattern == pattern), "{pattern:?}");
    }
    for theme in [Theme::Harbour, Theme::Arcade] {
        assert!(arenas.iter().any(|arena| arena.theme == Some(theme)), "{theme:?}");
    }
    assert_eq!(arenas.iter().filter(|arena| arena.config.seats.len() == 16).count(), 2);
}

#[test]
fn the_docs_list_each_with_its_size() {
    let page = include_str!("../../../docs/arenas.md");
    for (name, arena) in level::shipped_arenas().into_iter().zip(arenas()) {
        let map = &arena.config.battle().unwrap().map;
        assert!(page.contains(&format!("| `{name}` | {}x{} |", map[0].len(), map.len())), "{name}");
    }
}

#[test]
fn nobody_is_hit_in_the_first_three_seconds_where_bombs_fly_or_starts_are_close() {
    let mut played = 0;
    for Level { name, mut config, .. } in arenas() {
        if !(config.rules.start.punch || config.rules.start.throw || config.seats.len() == 16) {
            continue;
        }
        for (seed, bot) in (0..9).zip(["normal", "arcade", "easy"].into_iter().cycle()) {
            config.seed = seed;
            // Seat 1 stays a person who has not touched the keys yet.
            config.seats[1..].fill(Seat::bot(level::profile(bot).unwrap()));
            let mut s = Scene::new(config.clone());
            let hits = [s.run(180).frames("stunned"), s.frames("bomber-died")].concat();
            assert!(hits.is_empty(), "{name}, seed {seed}: {hits:?}");
        }
        played += 1;
    }
    assert!(played >= 4);
}
