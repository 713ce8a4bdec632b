use blastgrid::{
    grid::{Cell, Dir, Grid, Stream, Tile},
    sim::{
        DangerMap, DangerOptions, Threat,
        config::{BombRules, Collision, FloorKind, ItemTraits, Legend, Meaning},
        field::{BombField, NewBomb},
    },
};
use proptest::prelude::*;

use crate::{
    determinism::seeded,
    scene::{Scene, cell},
};

/// A field in mid-play: flames, burning and sliding blocks, items, and bombs at rest, sliding and flying,
/// under any rules of collision, some of them rubber and some mines.
fn random_field(seed: u64) -> BombField {
    let dice = &mut Stream::new(seed, "field");
    let mut rules = BombRules::battle();
    (rules.chain_delay, rules.burn_seconds) =
        (dice.below(3) as f64 * 0.1, Some(0.1 + dice.below(8) as f64 * 0.1));
    (rules.items_stop_slides, rules.wrap_punch) = (dice.below(2) == 0, dice.below(2) == 0);
    use Collision::*;
    let mut collision =
        |own| dice.pick(&[Stop, Rebound, Explode, Left, Right, Random, own, own]).unwrap();
    (rules.on_wall, rules.on_bomb) = (collision(Stop), collision(Knock));
    let tiles = Grid::new(9, 7, ()).map(|()| {
        [Tile::Hard, Tile::Soft, Tile::Soft].get(dice.below(10)).copied().unwrap_or(Tile::Floor)
    });
    let mut field = BombField::with_rules(tiles, &rules).unwrap();
    if dice.below(3) > 0 {
        add_floors_and_walls(&mut field, dice);
    }
    for _ in 0..60 + dice.below(120) {
        let at = cell(dice.below(9) as i32, dice.below(7) as i32);
        let mut bomb = NewBomb::new(at, 1 + dice.below(4) as u8);
        (bomb.pierce, bomb.fuse) = (dice.below(4) == 0, Some(20 + dice.below(150) as u32));
        (bomb.rubber, bomb.mine) = (dice.below(4) == 0, dice.below(6) == 0);
        let mut item = ItemTraits::new("item");
        (item.burnable, item.blocks_flame) = (dice.below(3) > 0, dice.below(3) > 0);
        let bombs: Vec<Cell> = field.bombs().map(|bomb| bomb.cell).collect();
        let blocks: Vec<Cell> = field.blocks().map(|block| block.cell).collect();
        let (target, dir) = (dice.pick(&bombs).unwrap_or(at), Dir::ALL[dice.below(4)]);
        match dice.below(10) {
            0..3 => _ = field.place(bomb),
            3 => _ = field.drop_item(at, item, None),
            4..7 => _ = field.kick(target, dir, None),
            7 => _ = field.punch(target, dir, None),
            _ => _ = field.shove(dice.pick(&blocks).unwrap_or(at), dir, None),
        }
        field.step();
    }
    field
}

/// Floors of every kind, walls that open and close, and blocks that regrow.
fn add_floors_and_walls(field: &mut BombField, dice: &mut Stream) {
    let mut legend = Legend::default();
    let (mut belt, mut mortar) = (Meaning::default(), Meaning::default());
    (belt.floor, belt.dir) = (Some(FloorKind::Belt), dice.pick(&Dir::ALL));
    (belt.speed, mortar.floor) = (dice.pick(&[0.5, 7.0, 25.0]), Some(FloorKind::Mortar));
    (mortar.wait, mortar.seconds) = (Some(0.2), Some(0.3));
    legend.set('f', belt);
    legend.set('m', mortar);
    let (characters, share): (Vec<char>, _) = (legend.characters().collect(), dice.below(70));
    for at in field.tiles().cells() {
        if dice.below(100) < share {
            field.set_floor(at, legend.floor(dice.pick(&characters).unwrap()));
        }
    }
    for _ in 0..dice.below(30) {
        let at = cell(dice.below(9) as i32, dice.below(7) as i32);
        let becomes = dice.pick(&[Tile::Floor, Tile::Hard, Tile::Soft]).unwrap();
        field.schedule_wall(at, becomes, dice.below(350) as u32);
    }
    field.set_regrowth((dice.below(2) == 0).then(|| 1 + dice.below(60) as u32));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_map_agrees_with_the_engine_tile_by_tile_and_frame_by_frame(seed: u64) {
        let mut field = random_field(seed);
        let danger = DangerMap::new(&field.board(), &DangerOptions::default());
        for frame in 0..450 {
            field.step();
            for at in field.tiles().cells() {
                prop_assert_eq!(danger.is_safe(at, frame, frame, 0), field.flames_at(at).next().is_none(), "{:?} on frame {}", at, frame);
            }
        }
    }
}

#[test]
fn a_tile_that_burns_twice_is_not_safe_the_second_time() {
    let mut s = Scene::battle(&["...#1"], "");
    s.bomb(0, 0, 1, 10).bomb(2, 0, 1, 100);
    let danger = DangerMap::new(&s.field().board(), &DangerOptions::default());
    assert_eq!(
        danger.threats(cell(1, 0)).collect::<Vec<_>>(),
        [Threat { starts: 10, ends: 40 }, Threat { starts: 100, ends: 130 }]
    );
    assert!(
        danger.is_safe(cell(1, 0), 45, 94, 5)
            && !danger.is_safe(cell(1, 0), 45, 95, 5)
            && !danger.is_safe(cell(1, 0), 44, 94, 5)
    );
    assert!(danger.is_clear(cell(4, 0)) && !danger.is_clear(cell(1, 0)));
}

#[test]
fn remotes_depend_on_whose_view_it_is_and_imagined_bombs_chain() {
    let mut s = Scene::battle(&["1....."], "rules: (start: (remote: true))");
    let board = s.lay(1).run(1).field().board();
    let starts = |viewer, extra: &[NewBomb]| {
        let mut options = DangerOptions::default();
        (options.viewer, options.extra) = (Some(viewer), extra.to_vec());
        DangerMap::new(&board, &options).threat(cell(0, 0)).map(|threat| threat.starts)
    };
    assert_eq!(
        [starts(1, &[]), starts(2, &[]), starts(1, &[NewBomb::new(cell(2, 0), 2)])],
        [None, Some(36), Some(150)]
    );
}

#[test]
fn a_mine_is_a_threat_only_under_somebody_and_a_carried_bomb_is_none() {
    let starts = |s: &mut Scene| {
        let danger = DangerMap::new(&s.field().board(), &DangerOptions::default());
        danger.threat(cell(0, 0)).map(|threat| s.frame() + u64::from(threat.starts))
    };
    let mut s = Scene::battle(&["1....."], "rules: (start: (mine: true))");
    assert_eq!(starts(s.lay(1).run(1)), Some(90));
    assert_eq!(starts(s.walk(Dir::Right, 16)), None);
    let mut s = Scene::battle(&["1....."], "rules: (start: (throw: true))");
    assert_eq!(starts(s.lay(1).run(1)), Some(150));
    assert_eq!(starts(s.hold_bomb(None, true).run(1)), None);
}

#[test]
fn a_remote_is_no_threat_until_it_is_armed() {
    let mut s = Scene::battle(&["1."], "rules: (start: (remote: true)), bombs: (remote_arming: 2)");
    let danger = DangerMap::new(&s.lay(1).run(1).field().board(), &DangerOptions::default());
    assert_eq!(danger.threat(cell(0, 0)).map(|threat| threat.starts), Some(119));
}
