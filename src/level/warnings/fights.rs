//! Monsters' moves, weaknesses and sizes.

use super::{InPlay, Review};
use crate::{
    grid::{Cell, Grid, Mark, Tile},
    sim::{
        Pos,
        config::{Attack, MapSpec, MonsterKind, Move, Species, Weakness},
    },
};

/// Adds the kinds that those in play summon or split into, in any phase, and the bombs they lay.
pub(super) fn add_offspring(in_play: &mut InPlay, review: &Review) {
    let mut unseen: Vec<u16> = in_play.monsters.iter().copied().collect();
    while let Some(kind) = unseen.pop() {
        let fight = &review.compiled.monsters[usize::from(kind)].fight;
        in_play.lobs |= fight.moves.iter().any(|it| it.attack == Attack::LayBombs);
        let calls =
            fight.moves.iter().filter(|it| matches!(it.attack, Attack::Summon | Attack::Split));
        let offspring = calls.map(|it| it.monster).chain(fight.next_phase.map(|(_, kind)| kind));
        unseen.extend(offspring.filter(|&kind| in_play.monsters.insert(kind)));
    }
    in_play.stray_bombs |= in_play.lobs;
}

pub(super) fn check_kind(field: &str, kind: &MonsterKind, in_play: &InPlay, review: &mut Review) {
    let has_moves = !kind.moves.is_empty() || kind.phases.iter().any(|it| it.moves.is_some());
    review.no_effect(!has_moves, &[&format!("{field}.rest")], "it has no moves");
    let is_frail = kind.hit_points.unwrap_or(1) == 1;
    review.no_effect(is_frail, &[&format!("{field}.safe_seconds")], "its first hit kills it");
    check_phase(field, &kind.moves, Some(kind.weakness), in_play, review);
    for (index, phase) in kind.phases.iter().enumerate() {
        let moves = phase.moves.as_deref().unwrap_or_default();
        check_phase(&format!("{field}.phases[{index}]"), moves, phase.weakness, in_play, review);
    }
}

fn check_phase(
    field: &str,
    moves: &[Move],
    weakness: Option<Weakness>,
    in_play: &InPlay,
    review: &mut Review,
) {
    if let Some(split) = moves.iter().position(|it| it.attack == Attack::Split) {
        let too_late = [format!("[{split}].daze"), format!("[{}]", split + 1)];
        for name in too_late {
            review.no_effect(true, &[&format!("{field}.moves{name}")], "it has split by then");
        }
    } else if weakness == Some(Weakness::StrayBombs) && !in_play.stray_bombs {
        review.warn(
            &format!("{field}.weakness"),
            "nothing brings a bomb with no owner, so nothing can hurt it",
            "give it the move lay-bombs",
        );
    }
}

/// Warns of the big ones among the `listed` monsters, and those of the legend, that the map in
/// `field` is too tight for.
pub(super) fn check_sizes(field: &str, map: &MapSpec, listed: &[(u16, u32)], review: &mut Review) {
    let rules = review.compiled.clone();
    let species = |kind: u16| &rules.monsters[usize::from(kind)];
    let each_listed = listed.iter().flat_map(|&(kind, count)| (0..count).map(move |_| kind));
    let placed = map.contents.iter().filter_map(|&(cell, held)| Some((held.monster?, cell)));
    let mut big: Vec<u16> =
        each_listed.clone().chain(placed.clone().map(|(kind, _)| kind)).collect();
    big.retain(|&kind| species(kind).fight.size > 1);
    big.sort_unstable();
    big.dedup();
    if big.is_empty() {
        return;
    }
    let widest = widest_space(&map.opened());
    for Species { id, fight, .. } in big.into_iter().map(species) {
        let size = fight.size;
        if size > widest {
            let message = format!(
                "`{id}` is {size} tiles across, and the map has no {size}x{size} space without \
                 hard blocks"
            );
            let help = "take pillars out: it would reach through them";
            review.warn_once(field, None, message, help);
        }
    }
    for (kind, cell) in each_listed.zip(map.cells_marked(Mark::Monster)).chain(placed) {
        let Species { id, fight, .. } = species(kind);
        let reach = rules.bomber.touch + fight.overhang();
        let is_covered = |&start: &Cell| Pos::centre(cell).within(Pos::centre(start), reach);
        if let Some(start) = map.starts().iter().position(is_covered).filter(|_| fight.size > 1) {
            let message = format!("`{id}` is so big that it touches start {} from here", start + 1);
            let row = format!("{field}[{}]", cell.y);
            review.warn_once(&row, Some(cell.x as usize), message, "move them apart");
        }
    }
}

/// The side of the largest square with no hard block in it.
fn widest_space(tiles: &Grid<Tile>) -> u8 {
    // For each tile, the side of the largest square that has it as its bottom right corner.
    let mut sides = tiles.like(0u8);
    for cell @ Cell { x, y } in tiles.cells().filter(|&cell| tiles[cell] != Tile::Hard) {
        let side = |x, y| sides.get(Cell::new(x, y)).copied().unwrap_or(0);
        sides[cell] = side(x - 1, y).min(side(x, y - 1)).min(side(x - 1, y - 1)).saturating_add(1);
    }
    sides.values().iter().copied().max().unwrap_or(0)
}
