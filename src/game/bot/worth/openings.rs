//! When and where a monster with hit points, size or a weakness can be hurt.

use crate::{
    game::bot::{
        forecast::{
            halt::{body, radius},
            itinerary::{Leg, follow},
            walks::Visit,
        },
        situation::Situation,
    },
    grid::Cell,
    sim::{
        DangerMap, FPS, MonsterView, Senses, Step,
        config::{Attack, Weakness},
        danger::NEVER,
        mechanics::wounds,
    },
};

/// How many frames ahead it looks for an opening.
const FORESIGHT: u32 = 6 * FPS;

/// How many monsters one plan looks for openings in: bosses first, and then the nearest.
const WATCHED: usize = 4;

/// The frames by which it allows its timing to be out.
const SLACK: u32 = 3;

/// The frames, after it lays a remote bomb, on which it might fire it.
const REMOTE_MOMENTS: [u32; 4] = [FPS * 2 / 3, FPS, FPS * 3 / 2, 2 * FPS];

/// A square of tiles that may be open to attack for a while.
#[derive(Clone, Copy)]
struct Opening {
    centre: Cell,
    radius: i32,
    from: u32,
    until: u32,
    chance: f32,
}

impl Opening {
    fn covers(&self, cell: Cell) -> bool {
        (cell.x - self.centre.x).abs().max((cell.y - self.centre.y).abs()) <= self.radius
    }

    fn is_open(&self, frame: u32) -> bool {
        (self.from..self.until).contains(&frame)
    }
}

/// The openings of the monsters near a bot. Times are in frames from now.
#[derive(Default)]
pub(crate) struct Openings {
    /// Where and when a bomber's flame would hurt.
    to_flames: Vec<Opening>,
    /// Where and when a bomb that is laid would be swallowed, and hurt.
    to_meals: Vec<Opening>,
    /// How many hits the bombs that are out will score, on average.
    pub hits: f32,
}

impl Openings {
    /// With the bot on `stand`, the bombs of `walls` in the monsters' way, and the blasts of `flames`.
    pub fn new(situation: &Situation, stand: Cell, walls: &DangerMap, flames: &DangerMap) -> Self {
        let (view, mut openings) = (situation.view, Self::default());
        let mut fighters: Vec<_> = situation.fighters().collect();
        fighters.sort_by_key(|it| (!it.species.fight.is_boss, it.walker.cell().distance(stand)));
        let (has_bomb, bombers) = (|cell| walls.bomb_until(cell) > 0, [stand]);
        let senses = Senses {
            has_bomb: &has_bomb,
            floors: &view.board.floors,
            ..Senses::new(&view.board.tiles, &bombers)
        };
        for monster in fighters.into_iter().take(WATCHED) {
            let mut guard = Guard::of(monster);
            follow(monster, situation.now(), (&senses, walls), FORESIGHT, |leg| {
                if monster.species.fight.weakness == Weakness::Swallowing {
                    openings.add_meal(situation, monster, leg);
                    return true;
                }
                guard.note(monster, leg);
                openings.add_exposure(situation, monster, leg, &mut guard, flames)
            });
        }
        openings
    }

    /// Notes when flames hurt on this leg. False if a blast that is already coming ends the walk.
    fn add_exposure(
        &mut self,
        situation: &Situation,
        monster: &MonsterView,
        leg: Leg,
        guard: &mut Guard,
        flames: &DangerMap,
    ) -> bool {
        let (fight, Visit { cell, chance, .. }) = (&monster.species.fight, leg.visit);
        let is_for_strays = fight.weakness == Weakness::StrayBombs;
        for (mut from, until) in guard.gaps(monster, leg) {
            let burns = body(monster, cell).flat_map(|cell| flames.burns(cell));
            let hit = burns
                .filter(|burn| !burn.is_strike && (!is_for_strays || burn.owner.is_none()))
                .filter(|burn| burn.starts.max(from) < burn.ends.min(until))
                .map(|burn| burn.starts.max(from))
                .min();
            if let Some(hit) = hit {
                self.hits += chance;
                // Only a hit that is sure is worth planning the next one after.
                if chance < 1.0 || monster.hit_points <= 1 {
                    return false;
                }
                from = hit + fight.safety.max(situation.view.board.rules.flame);
                guard.drops = from;
            }
            if !is_for_strays && from < until {
                let radius = radius(monster);
                self.to_flames.push(Opening { centre: cell, radius, from, until, chance });
            }
        }
        true
    }

    /// Notes when a bomb must be laid to be eaten on this leg.
    fn add_meal(&mut self, situation: &Situation, monster: &MonsterView, leg: Leg) {
        let (fight, Visit { cell, enters, leaves, chance }) = (&monster.species.fight, leg.visit);
        let fuse = situation.view.board.rules.fuse;
        let (spec, from, until) = match (leg.strike, &fight.moves[..]) {
            (Some((spec, strikes)), _) if spec.attack == Attack::EatBombs => {
                (spec, (strikes + SLACK).saturating_sub(fuse), strikes.saturating_sub(SLACK))
            }
            // With no other move, it eats whenever it is rested and a bomb is in reach.
            (None, &[spec]) if spec.attack == Attack::EatBombs => {
                let rested = match monster.deed.zip(monster.turn) {
                    Some((deed, _)) => {
                        let daze = if deed.step == Step::Dazed { 0 } else { spec.daze };
                        deed.until.saturating_sub(situation.now()) + daze + fight.rest
                    }
                    None => monster.turn.map_or(fight.rest, |turn| turn.rest),
                };
                if leaves <= rested {
                    return;
                }
                // A bomb that is laid while it rests must last until it has eaten.
                let soonest = (rested + spec.warning + SLACK).saturating_sub(fuse);
                (spec, if enters <= rested { soonest } else { enters }, leaves)
            }
            _ => return,
        };
        let radius = i32::from(spec.range + (fight.size - 1) / 2);
        let meal = Opening { centre: cell, radius, from, until, chance };
        // One meal is one hit, however many bombs are in it.
        let lasts = |cell| situation.danger.bomb_until(cell) > until + SLACK;
        if situation.bombs.iter().any(|bomb| meal.covers(bomb.cell) && lasts(bomb.cell)) {
            self.hits += chance;
        } else {
            self.to_meals.push(meal);
        }
    }

    /// How many hits the bot's bomb would score, if it laid it on `centre` on the frame `laid`.
    pub fn chance(&self, situation: &Situation, centre: Cell, laid: u32) -> f32 {
        let meals = self.to_meals.iter().filter(|meal| meal.is_open(laid) && meal.covers(centre));
        let fed: f32 = meals.map(|meal| meal.chance).sum();
        if self.to_flames.is_empty() {
            return fed;
        }
        let mut cross = Vec::with_capacity(16);
        situation.blast_from(centre, |cell| cross.push(cell));
        let burnt_on = |after: &u32| -> f32 {
            let open = self.to_flames.iter().filter(|opening| opening.is_open(laid + after));
            let burnt = open.filter(|opening| cross.iter().any(|&cell| opening.covers(cell)));
            burnt.map(|opening| opening.chance).sum()
        };
        let rules = &situation.view.board.rules;
        // Another bomb's flame may set it off before its time.
        let flames = situation.danger.burns(centre).filter(|it| !it.is_strike && it.ends > laid);
        let chained = flames.map(|burn| burn.starts.saturating_sub(laid)).min().unwrap_or(NEVER);
        let blast = rules.fuse.min(chained);
        let ends = [blast + SLACK, blast + rules.flame.saturating_sub(SLACK)];
        let moments = if situation.me.next_bomb.remote { &REMOTE_MOMENTS[..] } else { &ends };
        fed + moments.iter().map(burnt_on).fold(0.0, f32::max)
    }

    /// Whether a blast on the tiles that are `burnt` is likely to hurt if it is kept for later.
    pub fn is_worth_waiting_for(&self, burnt: &[Cell]) -> bool {
        let is_sure = |opening: &&Opening| opening.chance > 0.5;
        self.to_flames.iter().filter(is_sure).any(|it| burnt.iter().any(|&cell| it.covers(cell)))
    }
}

/// When flames glance off a monster, as far as its moves have been followed.
struct Guard {
    /// The end of its safety after a hit, and of its present shield.
    drops: u32,
    /// The frames of a shield that is still to come, or of the company that it will summon.
    rises: (u32, u32),
}

impl Guard {
    fn of(monster: &MonsterView) -> Self {
        Self { drops: monster.immune.max(monster.shield), rises: (NEVER, NEVER) }
    }

    /// Takes in the move of `leg`, if that will guard it.
    fn note(&mut self, monster: &MonsterView, leg: Leg) {
        // What it has done already shows in the monster itself.
        let Some((spec, strikes @ 1..)) = leg.strike else { return };
        let lasts = match spec.attack {
            Attack::Shield => spec.frames,
            Attack::Summon if monster.species.fight.weakness == Weakness::Alone => FORESIGHT,
            _ => return,
        };
        self.rises = (self.rises.0.min(strikes), strikes + lasts);
    }

    /// The stretches of a leg in which flames hurt.
    fn gaps(&self, monster: &MonsterView, leg: Leg) -> impl Iterator<Item = (u32, u32)> + use<> {
        let Visit { enters, leaves, .. } = leg.visit;
        let (from, until) = match (monster.species.fight.weakness, leg.strike) {
            (Weakness::Dazed, Some((spec, dazed))) => (dazed, leaves.min(dazed + spec.daze)),
            (Weakness::Dazed, None) => (0, 0),
            _ if monster.is_guarded => (0, 0),
            _ => (enters, leaves),
        };
        let from = from.max(self.drops);
        let gaps = [(from, until.min(self.rises.0)), (from.max(self.rises.1), until)];
        gaps.into_iter().filter(|(from, until)| from < until)
    }
}

/// Whether a bomber's flame on one of the tiles that are `burnt` would hurt it at once.
pub(crate) fn is_exposed(monster: &MonsterView, burnt: impl Fn(Cell) -> bool) -> bool {
    let fight = &monster.species.fight;
    if fight.is_plain() {
        return monster.immune == 0 && burnt(monster.walker.cell());
    }
    let is_aloft =
        monster.deed.is_some_and(|deed| deed.attack == Attack::Leap && deed.step == Step::Striking);
    monster.immune.max(monster.shield) == 0
        && !monster.is_guarded
        && !is_aloft
        && fight.weakness != Weakness::StrayBombs
        && wounds::body(monster.walker.pos, fight).any(burnt)
}
