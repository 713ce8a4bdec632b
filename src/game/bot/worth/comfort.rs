//! Which safe tiles are good to stay on.

use crate::{
    game::bot::{
        forecast::doom::Doom,
        situation::{Situation, pursuit::Pursuit},
    },
    grid::{Cell, Dir, Tile},
    sim::{BomberView, FPS, Floor, MonsterView, danger::NEVER, floor::Mover},
};

/// How good a tile is to stay on, from 0 to 1. No tile in reach outlasts `last_doom`.
pub(crate) fn comfort(situation: &Situation, cell: Cell, last_doom: u32) -> f32 {
    let mut comfort = 1.0;
    // A remote bomb that is still arming goes off that much later.
    let soon = FPS + situation.view.board.rules.remote_arming;
    if let Some(fired) = &situation.fired
        && situation.outlook_of(situation.me, fired).deadline(cell) < soon
    {
        // On the bomb it is at least safe from monsters; beside it, it is only cut off.
        comfort *= if situation.danger.bomb_until(cell) == NEVER { 1e-4 } else { 1e-10 };
    }
    // Inside a block it cannot lay a bomb to keep a monster off.
    let seeps_in = |monster: &MonsterView| {
        monster.species.wallpass && monster.walker.cell().distance(cell) <= 6
    };
    if situation.view.board.tiles.tile(cell) == Tile::Soft
        && situation.view.monsters.iter().any(seeps_in)
    {
        comfort *= 0.01;
    }
    // Skating to and fro leaves its hands nothing to spare.
    let board = &situation.view.board;
    if board.floors.at(cell) == Floor::Ice
        && cell.neighbours().iter().all(|&side| board.tiles.tile(side) == Tile::Floor)
    {
        comfort *= 0.2;
    }
    if situation.keeps_the_peace && situation.opponents().any(|it| it.cell().distance(cell) <= 3) {
        comfort *= 0.05;
    }
    if let Some(Doom { strands: doom, .. }) = &situation.doom {
        let behind = last_doom.saturating_sub(doom[cell]) as f32;
        let haste = (behind / (doom[cell] as f32 + 1.0)).min(100.0);
        comfort /= 1.0 + haste * haste * if situation.skill.trap { 4.0 } else { 0.05 };
    }
    let is_menaced =
        || situation.opponents().any(|o| o.cell().distance(cell) <= 4 && o.spare_bombs > 0);
    if situation.pursuit == Pursuit::Flee || (situation.skill.trap && is_menaced()) {
        let is_open = |&side: &Cell| {
            situation.danger.opens(side) == 0
                && situation.danger.bomb_until(side) == 0
                && situation.view.board.floors.admits(side, Mover::Careful)
        };
        // By the number of ways out.
        comfort *=
            [0.02, 0.05, 0.7, 1.0, 1.0][cell.neighbours().into_iter().filter(is_open).count()];
    }
    // Two who hide on one tile die of one blast.
    if !situation.skill.trap && situation.opponents().any(|it| it.cell().distance(cell) <= 1) {
        comfort *= 0.2;
    }
    // With every way out about to burn, any bomb that is sent after it is one too many.
    let is_near = |opponent: &BomberView| opponent.cell().distance(cell) <= 7;
    let is_a_way_out =
        |&side: &Cell| situation.danger.opens(side) == 0 && situation.danger.is_clear(side);
    if situation.skill.search > 0
        && !cell.neighbours().iter().any(is_a_way_out)
        && situation.opponents().any(is_near)
    {
        comfort *= 0.1;
    }
    let is_raining = board.bombs.iter().any(|bomb| bomb.owner.is_none());
    if situation.skill.search > 0 && (is_raining || situation.opponents().any(is_near)) {
        comfort *= elbow_room(situation, cell, is_raining);
    }
    if is_raining && situation.opponents().any(|it| it.cell().distance(cell) <= 2) {
        comfort *= 0.1;
    }
    // The crown's wearer cannot be caught from a safe distance.
    if situation.skill.trap && !matches!(situation.pursuit, Pursuit::Chase(_)) {
        let crowds = |o: &BomberView| {
            o.cell().distance(cell) <= if o.loadout.remote { 4 } else { 1 } && situation.is_armed(o)
        };
        comfort *= if situation.opponents().any(crowds) { 0.1 } else { 1.0 };
    }
    comfort
}

/// How much room there is to dodge a bomb that nobody can foresee, within two tiles in line.
fn elbow_room(situation: &Situation, cell: Cell, is_raining: bool) -> f32 {
    let (tiles, danger) = (&situation.view.board.tiles, &situation.danger);
    let is_open = |&side: &Cell| tiles.tile(side) == Tile::Floor && danger.bomb_until(side) == 0;
    let lane = |dir| (1..=2).map(move |reach| cell.steps(dir, reach)).take_while(is_open);
    let (mut doomed, mut clear) = (0, 0);
    for side in Dir::ALL.into_iter().flat_map(lane) {
        match danger.burns(side).any(|burn| burn.starts > 0) {
            true => doomed += 1,
            false => clear += 1,
        }
    }
    let cramped = if is_raining { 4 - clear.min(4) } else { 0 };
    0.65_f32.powi(doomed + cramped)
}
