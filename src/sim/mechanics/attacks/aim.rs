//! What a move is aimed at. That is settled when it is announced, so a bomber can step aside.

use crate::{
    grid::{Cell, Dir, Stream, Tile, distances},
    sim::{
        config::{Attack, MoveSpec, Species},
        field::TileIndex,
        floor::Mover,
    },
};

/// How far from a bomber the bombs after the first come down, and from a monster those it calls.
const SCATTER: u32 = 3;

pub(super) fn can_stand(index: &TileIndex, cell: Cell) -> bool {
    index.tiles.tile(cell) == Tile::Floor
        && index.floors.admits(cell, Mover::Monster)
        && !index.has_solid_bomb(cell)
}

/// The tiles after `from` toward `dir`, for as long as they are open.
pub(super) fn lane(
    from: Cell,
    dir: Dir,
    is_open: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    (1..).map(move |tiles| from.steps(dir, tiles)).take_while(move |&cell| is_open(cell))
}

/// The way to face and the tiles to strike, or `None` if the move must wait for a better moment.
pub(super) fn aim(
    spec: &MoveSpec,
    species: &Species,
    from: Cell,
    prey: Cell,
    index: &TileIndex,
    dice: &mut Stream,
) -> Option<(Dir, Vec<Cell>)> {
    let ahead = |dir: &Dir| (prey.x - from.x) * dir.delta().0 + (prey.y - from.y) * dir.delta().1;
    let dir = Dir::ALL.into_iter().min_by_key(|dir| -ahead(dir))?;
    let aside = from.distance(prey) as i32 - ahead(&dir);
    // A boss does not wait to be lined up with.
    let is_lined_up = aside <= i32::from(species.fight.size / 2) || species.fight.is_boss;
    let count = usize::from(spec.count);
    let mut scattered = |round: Cell, is_fit: &dyn Fn(Cell) -> bool| {
        let reach = SCATTER as i32;
        let square = (-reach..=reach)
            .flat_map(|y| (-reach..=reach).map(move |x| Cell::new(round.x + x, round.y + y)));
        let mut cells: Vec<Cell> =
            square.filter(|&cell| cell.distance(round) <= SCATTER && is_fit(cell)).collect();
        dice.shuffle(&mut cells);
        cells
    };
    let cells = match spec.attack {
        Attack::Charge => {
            let lane: Vec<Cell> = lane(from, dir, |cell| can_stand(index, cell)).collect();
            (is_lined_up && !lane.is_empty()).then_some(lane)?
        }
        Attack::Shoot => (is_lined_up || spec.count == 4).then(Vec::new)?,
        Attack::Leap => {
            let near = scattered(prey, &|cell| can_stand(index, cell));
            vec![near.into_iter().min_by_key(|cell| cell.distance(prey))?]
        }
        Attack::LayBombs => {
            let mut near = scattered(prey, &|cell| {
                can_stand(index, cell) && index.floors.admits(cell, Mover::Bomb)
            });
            near.sort_by_key(|&cell| cell != prey);
            near.truncate(count);
            near
        }
        Attack::Summon | Attack::Split => {
            // One that came down in a sealed pocket could never be killed.
            let steps = distances(&index.tiles, &[from], |cell| index.tiles[cell] != Tile::Hard);
            let mut near = scattered(from, &|cell| {
                can_stand(index, cell) && steps[cell].is_some() && cell.distance(prey) > 1
            });
            // One that is summoned onto its summoner's tile is hidden there.
            near.retain(|&cell| cell != from || spec.attack == Attack::Split);
            near.sort_by_key(|cell| cell.distance(from).max(2));
            if near.is_empty() {
                near.push(from);
            }
            near.into_iter().cycle().take(count).collect()
        }
        Attack::EatBombs => {
            let has_a_meal = mouthful(from, spec, species).any(|cell| index.has_bomb(cell));
            (has_a_meal || species.fight.moves.len() > 1).then(Vec::new)?
        }
        Attack::Shield => Vec::new(),
    };
    Some((dir, cells))
}

/// The tiles from which a monster on `centre` swallows bombs: within its `range` of its body.
pub(super) fn mouthful(
    centre: Cell,
    spec: &MoveSpec,
    species: &Species,
) -> impl Iterator<Item = Cell> + use<> {
    let reach = i32::from(spec.range + (species.fight.size - 1) / 2);
    (-reach..=reach)
        .flat_map(move |y| (-reach..=reach).map(move |x| Cell::new(centre.x + x, centre.y + y)))
}
