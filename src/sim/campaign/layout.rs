//! Laying a stage out: blocks, the exit, the power-up, bombers and monsters.

use bevy_ecs::prelude::*;

use super::{
    Attempt, CampaignState, follow_the_stage,
    quirks::{self, GuardedBlocks},
    rival, spec,
};
use crate::{
    grid::{Cell, Chance, Grid, Mark, Stream, Template, Tile, distances},
    sim::{
        EventKind, Phase, bomber,
        config::{DensitySpec, MapSpec, Rules},
        event::Events,
        field::{Block, Field},
        floor::Mover,
        mechanics::placed,
        monster,
        phase::Clock,
        registry::Registry,
    },
};

pub(super) fn begin_stage(world: &mut World, stream: &mut Stream) {
    Registry::start_stage(world);
    let rules_differ = follow_the_stage(world);
    let rules = world.resource::<Rules>().clone();
    let campaign = spec(&rules);
    let state = world.resource::<CampaignState>();
    let stage = state.stage_spec(&rules);
    let number = state.stage as u32 + 1;
    let bonus = state.horde(&rules);
    let map = state.map(&rules);

    let mut exit = None;
    let mut guarded = Vec::new();
    let mut field = Field::of(&mut *world);
    if bonus.is_some() {
        let tiles = map.marks().map(|mark| match mark {
            Mark::Hard => Tile::Hard,
            // Only a map that was drawn for the bonus stage keeps its blocks.
            Mark::Soft if stage.bonus_map.is_some() => Tile::Soft,
            _ => Tile::Floor,
        });
        field.lay_out_map(tiles, map, campaign.intro);
    } else {
        let wanted = [
            (Mark::Exit, stage.needs_exit.then_some(campaign.exit)),
            (Mark::PowerUp, stage.power_up),
        ];
        let (marks, kinds): (Vec<_>, Vec<_>) =
            wanted.iter().filter_map(|&(m, k)| Some((m, k?))).unzip();
        let mut tiles = roll(map, stage.density, number, stream);
        let places = hiding_places(map, &mut tiles, &marks, stream);
        exit = places.first().copied().filter(|_| stage.needs_exit);
        guarded.extend(places.iter().filter(|_| campaign.quirks.guard_hidden));
        field.lay_out_map(tiles, map, campaign.intro);
        for (cell, kind) in places.into_iter().zip(kinds) {
            let traits = &rules.items[usize::from(kind)].traits;
            if !field.hide_item(cell, traits.clone()) {
                field.drop_item(cell, traits.clone(), None);
            }
        }
    }
    let hides_power_up = |block: &Block| block.hidden.is_some() && Some(block.cell) != exit;
    let power_up_hidden = field.blocks().any(hides_power_up);
    if bonus.is_none() && !stage.items.is_empty() {
        let empty = field.blocks().filter(|block| block.hidden.is_none()).map(|block| block.cell);
        let mut cells: Vec<Cell> = empty.filter(|&cell| map.can_hide(cell)).collect();
        stream.shuffle(&mut cells);
        for (cell, &kind) in cells.into_iter().zip(&stage.items) {
            field.hide_item(cell, rules.items[usize::from(kind)].traits.clone());
        }
    }
    world.resource_mut::<CampaignState>().attempt =
        Attempt { exit, power_up_hidden, ..Attempt::default() };
    world.insert_resource(GuardedBlocks(guarded));
    quirks::set_flames(world);
    bomber::line_up(world, map.starts(), |_, powers, died| {
        if died {
            *powers = powers.after_death(&rules);
        } else if rules_differ {
            *powers = powers.under(&rules);
        }
        let carried = if campaign.quirks.carry_invincibility { powers.invincible } else { 0 };
        powers.invincible = carried.max(if bonus.is_some() { campaign.bonus_clock } else { 0 });
    });
    let horde = bonus.map(|kind| vec![(kind, campaign.bonus_population)]);
    let counts = horde.as_ref().unwrap_or(&stage.monsters);
    // A bonus stage on the campaign's map has its floors and walls, but none of its things.
    let is_borrowed = bonus.is_some() && stage.bonus_map.is_none();
    let placed = if is_borrowed { Vec::new() } else { placed::furnish(world, map, campaign.intro) };
    monster::populate(world, map, placed, counts, campaign.enemy_distance, stream);
    rival::place(world, &rules, stage.rival.as_ref().filter(|_| bonus.is_none()));
    world.resource_mut::<Clock>().enter(Phase::Intro, Some(campaign.intro));
    let label = if bonus.is_some() { &stage.bonus_label } else { &stage.label }.clone();
    let begin =
        EventKind::Begin { stage: Some(number), bonus: bonus.is_some(), round: None, label };
    world.resource_mut::<Events>().emit(begin);
}

fn roll(map: &Template, density: DensitySpec, stage: u32, stream: &mut Stream) -> Grid<Tile> {
    if let DensitySpec::Share(share) = density {
        return map.roll(share, stream);
    }
    let mut tiles = map.roll(Chance::default(), stream);
    let authored = tiles.cells_where(|&tile| tile == Tile::Soft).len();
    let mut maybes = map.cells_marked(Mark::Maybe);
    stream.shuffle(&mut maybes);
    for cell in maybes.into_iter().take((52 + 2 * stage as usize).saturating_sub(authored)) {
        tiles[cell] = Tile::Soft;
    }
    tiles
}

/// A different cell for each of `marks`, adding soft blocks where there are too few.
///
/// On a map with no room for a block, the cell is bare floor, as far from the start as can be.
fn hiding_places(
    map: &MapSpec,
    tiles: &mut Grid<Tile>,
    marks: &[Mark],
    stream: &mut Stream,
) -> Vec<Cell> {
    const BARE: u8 = 3;
    let is_open = |cell| tiles.tile(cell) != Tile::Hard && map.floors.admits(cell, Mover::Careful);
    let steps = distances(tiles, &map.starts()[..1], is_open);
    let mut closes = tiles.like(false);
    map.walls.coming().iter().for_each(|change| closes[change.cell] = true);
    let rank = |cell: Cell| match map.marks()[cell] {
        Mark::Exit | Mark::PowerUp => None,
        _ if closes[cell] || !map.can_hide(cell) => None,
        _ if tiles[cell] == Tile::Soft => Some((0, 0)),
        Mark::Maybe => Some((1, 0)),
        Mark::Floor => Some((2, 0)),
        _ => Some((BARE, u16::MAX - steps[cell]?)),
    };
    let reachable = steps.cells_where(Option::is_some);
    let mut ranked: Vec<_> = reachable.into_iter().filter_map(|c| Some((rank(c)?, c))).collect();
    stream.shuffle(&mut ranked);
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut spare = ranked.into_iter();
    let place = |&mark: &Mark| {
        map.cells_marked(mark).first().copied().or_else(|| {
            let ((rank, _), cell) = spare.next()?;
            if rank != BARE {
                tiles[cell] = Tile::Soft;
            }
            Some(cell)
        })
    };
    marks.iter().map_while(place).collect()
}
