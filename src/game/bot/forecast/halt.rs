//! Where a monster's announced move will leave it standing.

use crate::{
    grid::Cell,
    sim::{
        DangerMap, MonsterView, Pos, Step,
        config::{Attack, MoveSpec},
    },
};

/// Times are in frames from now. The monster is dazed from the one until the other.
#[derive(Clone, Copy)]
pub(crate) struct Halt {
    pub cell: Cell,
    pub arrives: u32,
    pub leaves: u32,
}

impl Halt {
    /// `None` if it is making no move. `danger` has the bombs that may cut a charge short.
    pub fn of(monster: &MonsterView, now: u32, danger: &DangerMap) -> Option<Self> {
        let (deed, spec) = (monster.deed?, monster.turn?.spec);
        let (here, left) = (monster.walker.cell(), deed.until.saturating_sub(now));
        let warning = if deed.step == Step::Warning { left } else { 0 };
        let (cell, arrives) = match (deed.step, deed.attack, deed.to) {
            (Step::Dazed, ..) => return Some(Self { cell: here, arrives: 0, leaves: left }),
            (_, Attack::Charge, Some(to)) => end_of_charge(monster, &spec, to, warning, danger),
            (Step::Warning, Attack::Leap, Some(to)) => (to, left + spec.frames),
            (_, _, to) => (to.unwrap_or(here), left),
        };
        Some(Self { cell, arrives, leaves: arrives + spec.daze })
    }
}

/// The tile on which a charge stops, and when.
fn end_of_charge(
    monster: &MonsterView,
    spec: &MoveSpec,
    to: Cell,
    warning: u32,
    danger: &DangerMap,
) -> (Cell, u32) {
    let (from, dir) = (monster.walker.pos, monster.walker.facing);
    let reaches = |cell| {
        let centre = Pos::centre(cell);
        warning + (centre.x.abs_diff(from.x) + centre.y.abs_diff(from.y)) / spec.speed as u32
    };
    let mut cell = from.cell();
    for _ in 0..cell.distance(to) {
        if danger.bomb_until(cell.step(dir)) > reaches(cell) {
            break;
        }
        cell = cell.step(dir);
    }
    (cell, reaches(cell))
}

/// The tiles that a monster's body covers when it is on `centre`. Some may be off the map.
pub(crate) fn body(monster: &MonsterView, centre: Cell) -> impl Iterator<Item = Cell> + use<> {
    let radius = radius(monster);
    (-radius..=radius)
        .flat_map(move |y| (-radius..=radius).map(move |x| Cell::new(centre.x + x, centre.y + y)))
}

/// How many tiles its body reaches on each side of its own.
pub(crate) fn radius(monster: &MonsterView) -> i32 {
    i32::from(monster.species.fight.size / 2)
}
