//! What loads but plays badly.

use crate::{
    grid::{Cell, Chance, Grid, Mark, Stream, Template, Tile, cast_blast, distances},
    sim::{
        config::{BattleConfig, Config, Counts, Density, Mode, Problem},
        field::blast::meets,
    },
};

/// The warnings for a valid config. `asked` is the items that the file itself lists.
pub(super) fn find(config: &Config, asked: &Counts) -> Vec<Problem> {
    let mut found = Vec::new();
    match &config.mode {
        Mode::Battle(battle) => {
            check_map("map", &battle.map, battle.density > 0.0, config, &mut found);
            found.extend(too_many_items(battle, asked));
        }
        Mode::Campaign(campaign) => {
            let stages = campaign.stages.iter().enumerate();
            let maps = stages.map(|(index, stage)| (format!("stages[{index}].map"), &stage.map));
            for (field, rows) in maps.chain([("map".into(), &campaign.map)]) {
                let blocks = campaign.density != Density::Share(0.0);
                rows.iter().for_each(|rows| check_map(&field, rows, blocks, config, &mut found));
            }
        }
    }
    found
}

fn check_map(
    field: &str,
    rows: &[String],
    maybes_are_soft: bool,
    config: &Config,
    found: &mut Vec<Problem>,
) {
    let Ok(map) = Template::parse(rows) else { return };
    let tiles =
        map.roll(Chance::new(f64::from(u8::from(maybes_are_soft))), &mut Stream::new(0, "worst"));
    let mut warn = |cell: Cell, message: String, help: &str| {
        let problem = Problem::new(format!("{field}[{}]", cell.y), message);
        found.push(Problem { column: Some(cell.x as usize), help: Some(help.into()), ..problem });
    };
    for (&start, number) in map.starts().iter().zip(1..) {
        let reach = distances(&tiles, &[start], |cell| tiles.tile(cell) != Tile::Hard);
        let cut_off = |&cell: &Cell| reach[cell].is_none();
        if map.starts().len() > 1
            && map.starts().iter().filter(|&&other| other != start).all(cut_off)
        {
            let message =
                format!("no other start can reach start {number}, even through soft blocks");
            warn(start, message, "open a way through the hard blocks");
        }
        if !can_survive_first_bomb(&tiles, start, config) {
            let message = format!("start {number} may have nowhere to hide from its first bomb");
            warn(start, message, "clear a tile round a corner, with . or x");
        }
        let goals = [Mark::Exit, Mark::PowerUp, Mark::Monster]
            .into_iter()
            .flat_map(|mark| map.cells_marked(mark));
        for cell in
            goals.filter(|cell| number == 1 && config.campaign().is_some() && cut_off(cell)).take(5)
        {
            warn(
                cell,
                "start 1 cannot reach this, even through soft blocks".into(),
                "open a way through the hard blocks",
            );
        }
    }
}

fn can_survive_first_bomb(tiles: &Grid<Tile>, start: Cell, config: &Config) -> bool {
    let loadout = config.rules.start;
    let walkable = |cell| {
        tiles.tile(cell) == Tile::Floor || (loadout.wallpass && tiles.tile(cell) == Tile::Soft)
    };
    let room = distances(tiles, &[start], walkable).cells_where(Option::is_some);
    let leaves_cover = |&bomb: &Cell| {
        let mut covered = 0;
        let meet = |cell| meets(tiles.tile(cell), false, loadout.pierce);
        cast_blast(bomb, loadout.range, meet, |tile| {
            covered += usize::from(room.contains(&tile.cell))
        });
        covered < room.len()
    };
    !config.rules.self_harm || loadout.flamepass || room.iter().any(leaves_cover)
}

fn too_many_items(battle: &BattleConfig, asked: &Counts) -> Option<Problem> {
    let map = Template::parse(&battle.map).ok()?;
    let sure = map
        .marks()
        .cells_where(|mark| matches!(mark, Mark::Soft | Mark::Exit | Mark::PowerUp))
        .len();
    let blocks =
        sure as u64 + (map.cells_marked(Mark::Maybe).len() as f64 * battle.density).round() as u64;
    let message = format!(
        "{} items are asked for, and there are about {blocks} blocks to hide them",
        asked.total()
    );
    let help = Some("ask for fewer or add blocks; as it is, each round hides a sample".into());
    (asked.total() > blocks).then(|| Problem { help, ..Problem::new("items", message) })
}
