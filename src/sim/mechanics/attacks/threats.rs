//! What announced moves and flying shots are about to hit. The window marks it, and bots avoid it.

use bevy_ecs::prelude::*;

use super::{
    Acting, Step,
    aim::{lane, mouthful},
    volley,
};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        FPS, Pos, TILE, Walker,
        actors::{Life, Roster},
        config::{Attack, Rulebook},
        field::TileIndex,
        mechanics::{
            shots::{SHOT_REACH, Shots, lets_shots_through},
            wounds::body,
        },
        monster::Monster,
    },
};

/// For how long the place where a monster turns up counts as struck. After that it is just there.
const ARRIVAL: u32 = FPS / 3;

/// A tile that a monster's move is aimed at. Times are in frames from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Menace {
    /// The tile.
    pub cell: Cell,
    /// What is coming.
    pub attack: Attack,
    /// The first frame on which it strikes there.
    pub starts: u32,
    /// The first frame after that.
    pub ends: u32,
    /// While its warning lasts, the frame of the field on which that began.
    pub(crate) announced: Option<u32>,
}

impl Menace {
    /// Whether the strike itself kills. A bomb that comes down has its fuse yet to burn.
    pub fn is_deadly(&self) -> bool {
        !matches!(self.attack, Attack::LayBombs | Attack::EatBombs | Attack::Shield)
    }
}

/// Something that sets off from `pos` in `delay` frames, and kills within `reach`.
struct Run {
    pos: Pos,
    dir: Dir,
    speed: i32,
    reach: i32,
    delay: u32,
}

impl Run {
    /// When it is near enough to `cell` to hit somebody anywhere on that tile.
    fn passes(&self, cell: Cell, attack: Attack) -> Option<Menace> {
        let (centre, (dx, dy)) = (Pos::centre(cell), self.dir.delta());
        let ahead = (centre.x - self.pos.x) * dx + (centre.y - self.pos.y) * dy;
        let frames = |units: i32| self.delay + (units.max(0) / self.speed) as u32;
        let reach = self.reach + TILE / 2;
        (ahead + reach > 0).then(|| Menace {
            cell,
            attack,
            starts: frames(ahead - reach),
            ends: frames(ahead + reach) + 1,
            announced: None,
        })
    }
}

pub(crate) fn menaces(world: &World, rules: &Rulebook) -> Vec<Menace> {
    let mut all = Vec::new();
    if !rules.has_fighters() {
        return all;
    }
    let index = world.resource::<TileIndex>();
    let shot = |run: Run, all: &mut Vec<Menace>| {
        let cells = lane(run.pos.cell(), run.dir, |cell| lets_shots_through(index, cell));
        all.extend(
            [run.pos.cell()]
                .into_iter()
                .chain(cells)
                .filter_map(|cell| run.passes(cell, Attack::Shoot)),
        );
    };
    for flying in &world.resource::<Shots>().0 {
        shot(
            Run {
                pos: flying.pos,
                dir: flying.dir,
                speed: flying.speed,
                reach: SHOT_REACH,
                delay: 0,
            },
            &mut all,
        );
    }
    for parts in
        world.resource::<Roster>().monsters.iter().filter_map(|&it| world.get_entity(it).ok())
    {
        let Ok((monster, walker, life, acting)) =
            parts.get_components::<(&Monster, &Walker, &Life, &Acting)>()
        else {
            continue;
        };
        let is_coming = life.alive() && acting.step != Step::Dazed;
        let Some(spec) = acting.spec(monster, rules).filter(|_| is_coming) else { continue };
        let (species, attack) = (&rules.monsters[usize::from(monster.kind)], spec.attack);
        let left = acting.until.saturating_sub(index.now);
        let delay = if acting.step == Step::Warning { left } else { 0 };
        let run = |dir, reach| Run { pos: walker.pos, dir, speed: spec.speed, reach, delay };
        let at = |starts: u32| {
            move |cell| Menace { cell, attack, starts, ends: starts + ARRIVAL, announced: None }
        };
        let bodies =
            |fight| acting.cells.iter().flat_map(move |&cell| body(Pos::centre(cell), fight));
        let first = all.len();
        match attack {
            Attack::Charge => {
                let mut cells: Vec<Cell> = bodies(&species.fight).collect();
                cells.sort_unstable();
                cells.dedup();
                let run = run(walker.facing, rules.bomber.touch + species.fight.overhang());
                all.extend(cells.into_iter().filter_map(|cell| run.passes(cell, attack)));
            }
            Attack::Leap => {
                let lands = if acting.step == Step::Warning { left + spec.frames } else { left };
                all.extend(bodies(&species.fight).map(at(lands)));
            }
            Attack::Shoot => volley(walker.facing, spec.count)
                .for_each(|dir| shot(run(dir, SHOT_REACH), &mut all)),
            Attack::Summon | Attack::Split => {
                all.extend(bodies(&rules.monsters[usize::from(spec.monster)].fight).map(at(left)));
            }
            Attack::LayBombs => all.extend(acting.cells.iter().copied().map(at(left))),
            Attack::EatBombs => all.extend(mouthful(walker.cell(), &spec, species).map(at(left))),
            Attack::Shield => {}
        }
        let announced = (acting.step == Step::Warning).then_some(acting.since);
        all[first..].iter_mut().for_each(|menace| menace.announced = announced);
    }
    all.retain(|menace| index.tiles.get(menace.cell).is_some_and(|&tile| tile != Tile::Hard));
    all
}
