//! The odds that a bomb catches a monster.

use crate::{
    game::bot::{
        forecast::walks::{Visit, foresee},
        sight::view::View,
        situation::Situation,
    },
    grid::{Cell, Grid},
    sim::{DangerMap, FPS, MonsterView, Senses, danger::NEVER},
};

/// The monsters that it hunts and that any flame kills. `openings.rs` has the odds for the others.
fn plain_prey<'a>(view: &'a View) -> impl Iterator<Item = &'a MonsterView<'a>> {
    view.hunted().filter(|monster| monster.species.fight.is_plain())
}

/// The delays, from the soonest that the bot could lay a bomb, for which its chances are worked out.
const DELAYS: usize = 6;
const DELAY: u32 = 24;

/// The chance of a monster on each tile when the bot's next bomb goes off.
pub(crate) struct Catches {
    /// An index into `chances`, whose first entry is all zeroes.
    places: Option<Grid<u16>>,
    chances: Vec<[f32; DELAYS]>,
}

impl Catches {
    pub fn new(situation: &Situation, rearmed: u32, prey: &[Cell]) -> Self {
        let (view, me) = (situation.view, situation.me);
        let (mut places, mut chances) = (None, vec![[0.0; DELAYS]]);
        let (fuse, span) = match me.loadout.remote {
            true => (0, 3 * FPS / 2),
            false => (view.board.rules.fuse, view.board.rules.flame.max(1)),
        };
        let blast = |delay: usize| rearmed + fuse + delay as u32 * DELAY;
        let has_bomb = |cell| situation.danger.bomb_until(cell) > 0;
        let senses = Senses {
            has_bomb: &has_bomb,
            floors: &view.board.floors,
            ..Senses::new(&view.board.tiles, &[])
        };
        for monster in plain_prey(view).filter(|monster| prey.contains(&monster.walker.cell())) {
            let places = places.get_or_insert_with(|| view.board.tiles.like(0));
            let visit = |Visit { cell, enters, leaves, chance }| {
                if leaves > blast(0) {
                    if places[cell] == 0 {
                        places[cell] = chances.len() as u16;
                        chances.push([0.0; DELAYS]);
                    }
                    let sums = &mut chances[usize::from(places[cell])];
                    for (sum, at) in sums.iter_mut().zip((0..).map(blast)) {
                        let overlap = leaves.min(at + span).saturating_sub(enters.max(at));
                        *sum += chance * overlap as f32 / span as f32;
                    }
                }
                situation.danger.is_safe(cell, enters, leaves, 0)
            };
            foresee(monster, &senses, blast(DELAYS - 1) + span, visit);
        }
        Self { places, chances }
    }

    #[inline]
    pub fn at(&self, cell: Cell, delay: u32) -> f32 {
        let place = self.places.as_ref().map_or(0, |places| usize::from(places[cell]));
        self.chances[place][(((delay + DELAY / 2) / DELAY) as usize).min(DELAYS - 1)]
    }
}

/// How many monsters the bomb of `danger`, laid where the bot is, would catch on average.
pub(crate) fn expected_catch(situation: &Situation, danger: &DangerMap, cross: &[Cell]) -> f32 {
    let (view, me, here) = (situation.view, situation.me, situation.me.cell());
    let blast = danger.bomb_until(here);
    // With no fuse, it may go off at any moment.
    let (from, to) = match me.next_bomb.remote || blast == NEVER {
        true => (if me.loadout.flamepass { 0 } else { FPS / 2 }, 2 * FPS),
        false => (blast, blast + view.board.rules.flame),
    };
    let has_bomb = |cell| danger.bomb_until(cell) > 0;
    let bombers = [here];
    let senses = Senses {
        has_bomb: &has_bomb,
        floors: &view.board.floors,
        ..Senses::new(&view.board.tiles, &bombers)
    };
    let mut caught = 0.0;
    let reach = u32::from(me.next_bomb.range) + 5;
    for monster in plain_prey(view).filter(|m| m.walker.cell().distance(here) <= reach).take(4) {
        foresee(monster, &senses, to, |Visit { cell, enters, leaves, chance }| {
            let burnt_first = !situation.danger.is_safe(cell, enters, leaves, 0);
            let hit =
                leaves > from && cross.contains(&cell) && (me.next_bomb.remote || !burnt_first);
            caught += if hit { chance } else { 0.0 };
            !hit && !burnt_first
        });
    }
    caught
}
