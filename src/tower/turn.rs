//! The rules of one turn.

use super::{
    ability::{Ability, Action},
    deed::Deed,
    direction::Side,
    room::{RANGE, Room},
};

/// What a bomb deals to the space that it is thrown on, and to those next to that.
const BOMB: u16 = 8;
const BOMB_SPLASH: u16 = 4;
/// What an explosive deals to every unit.
const COLLAPSE: u16 = 100;

impl Room {
    /// Plays a turn in which the warrior has chosen `action`, and tells what happened.
    pub(super) fn step(&mut self, action: Option<Action>) -> Vec<Deed> {
        let choose = |unit| if unit == self.hero { action } else { self.instinct(unit) };
        let choices: Vec<Option<Action>> = (0..self.units.len()).map(choose).collect();
        let mut turn = Turn { room: self, deeds: Vec::new() };
        for (unit, choice) in choices.into_iter().enumerate() {
            turn.tick(unit);
            let state = turn.room.units[unit];
            match choice {
                _ if !state.on_floor || state.bound => {}
                Some(action) => turn.perform(unit, action),
                None if state.is_warrior() => turn.deeds.push(Deed::Waits { unit }),
                None => {}
            }
        }
        let deeds = turn.deeds;
        self.turns += 1;
        self.time_bonus = self.time_bonus.saturating_sub(1);
        deeds
    }

    fn instinct(&self, unit: usize) -> Option<Action> {
        let traits = self.units[unit].traits;
        let (ability, range) =
            if traits.shoot.is_some() { (Ability::Shoot, RANGE) } else { (Ability::Attack, 1) };
        let sees_warrior = |&&side: &&Side| self.first_unit(unit, side, range) == Some(self.hero);
        traits.watches.iter().find(sees_warrior).map(|&side| Action { ability, side })
    }
}

struct Turn<'a> {
    room: &'a mut Room,
    deeds: Vec<Deed>,
}

impl Turn<'_> {
    fn tick(&mut self, unit: usize) {
        let state = &mut self.room.units[unit];
        let Some(left) = state.fuse.as_mut().filter(|_| state.on_floor) else { return };
        *left -= 1;
        match *left {
            0 => self.explode(unit),
            left => self.deeds.push(Deed::Ticks { unit, left }),
        }
    }

    fn perform(&mut self, unit: usize, action @ Action { ability, side }: Action) {
        let actor = self.room.units[unit];
        let range = if ability == Ability::Shoot { RANGE } else { 1 };
        let target = self.room.first_unit(unit, side, range);
        let target =
            target.filter(|&target| ability != Ability::Rescue || self.room.units[target].bound);
        let deed = match ability {
            Ability::Walk => self.walk(unit, side, target),
            Ability::Rest => self.rest(unit),
            Ability::Pivot => {
                self.room.units[unit].facing = actor.facing.turned(side);
                Deed::Pivots { unit, side, facing: actor.facing.turned(side) }
            }
            _ => {
                let aim =
                    target.map_or(actor.reach(side, range), |target| self.room.units[target].cell);
                Deed::Aims { unit, action, aim, target }
            }
        };
        self.deeds.push(deed);
        match (ability, target) {
            (Ability::Attack, Some(target)) => {
                let power = actor.traits.attack;
                self.strike(
                    unit,
                    target,
                    if side == Side::Backward { power.div_ceil(2) } else { power },
                );
            }
            (Ability::Shoot, Some(target)) => {
                self.strike(unit, target, actor.traits.shoot.unwrap_or(0))
            }
            (Ability::Bind, Some(target)) => self.room.units[target].bound = true,
            (Ability::Rescue, Some(target)) => self.rescue(unit, target),
            (Ability::Detonate, _) => self.detonate(unit, side),
            _ => {}
        }
    }

    fn walk(&mut self, unit: usize, side: Side, obstacle: Option<usize>) -> Deed {
        let aim = self.room.units[unit].reach(side, 1);
        if !self.room.is_empty(aim) {
            return Deed::Aims {
                unit,
                action: Action { ability: Ability::Walk, side },
                aim,
                target: obstacle,
            };
        }
        self.room.units[unit].cell = aim;
        Deed::Walks { unit, side }
    }

    fn rest(&mut self, unit: usize) -> Deed {
        let state = &mut self.room.units[unit];
        let full = i32::from(state.traits.health);
        let gained = ((full + 5) / 10).min(full - state.health);
        state.health += gained;
        Deed::Rests { unit, gained, health: state.health }
    }

    fn rescue(&mut self, unit: usize, target: usize) {
        let freed = &mut self.room.units[target];
        freed.bound = false;
        if let Some(points) = freed.traits.rescue_points {
            freed.on_floor = false;
            self.deeds.push(Deed::Escapes { unit: target });
            self.earn(unit, points);
        }
    }

    fn detonate(&mut self, unit: usize, side: Side) {
        let thrower = self.room.units[unit];
        let (centre, way) = (thrower.reach(side, 1), thrower.facing.turned(side));
        let splash = [Side::Right, Side::Left, Side::Forward, Side::Backward];
        let splash = splash.map(|side| (centre.step(way.turned(side).dir()), BOMB_SPLASH));
        for (cell, damage) in [(centre, BOMB)].into_iter().chain(splash) {
            match self.room.unit_at(cell).filter(|_| self.room.units[unit].on_floor) {
                Some(target) if self.room.units[target].fuse.is_some() => self.explode(target),
                Some(target) => self.strike(unit, target, damage),
                None => {}
            }
        }
    }

    fn explode(&mut self, unit: usize) {
        self.deeds.push(Deed::Explodes { unit });
        for victim in 0..self.room.units.len() {
            if self.room.units[victim].on_floor {
                self.hurt(victim, COLLAPSE);
            }
        }
    }

    fn strike(&mut self, unit: usize, target: usize, damage: u16) {
        self.hurt(target, damage);
        let victim = self.room.units[target];
        if !victim.on_floor {
            self.earn(unit, victim.traits.health);
        }
    }

    fn hurt(&mut self, unit: usize, damage: u16) {
        let victim = &mut self.room.units[unit];
        victim.health -= i32::from(damage);
        (victim.bound, victim.on_floor) = (false, victim.health > 0);
        self.deeds.push(Deed::Hurt { unit, damage, health: victim.health });
    }

    fn earn(&mut self, unit: usize, points: u16) {
        if unit == self.room.hero && self.room.warrior().on_floor {
            self.room.points += u32::from(points);
            self.deeds.push(Deed::Earns { unit, points });
        }
    }
}
