//! What items make of a bomber, and what mechanics may change of that for a while.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Dir},
    sim::{
        config::{BomberSpec, Effect, Id, ItemSpec, Loadout, Rulebook},
        field::{Bomb, NewBomb, Passes},
        mechanics::{self, Layer},
        units::TOP_SPEED,
    },
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Powers {
    pub loadout: Loadout,
    pub invincible: u32,
    pub spare_lives: u8,
    /// The lasting items picked up this life, in order.
    pub items: Vec<Id>,
}

impl Powers {
    pub fn new(rules: &BomberSpec) -> Self {
        Self { loadout: rules.start, invincible: 0, spare_lives: 0, items: Vec::new() }
    }

    /// What `seat` starts each life of a battle with.
    pub fn in_battle(rules: &Rulebook, seat: u8) -> Self {
        Self { spare_lives: rules.seats[usize::from(seat) - 1].hearts, ..Self::new(&rules.bomber) }
    }

    /// Takes a lasting item. Those that are used up on the spot change nothing here.
    pub fn gain(&mut self, item: &ItemSpec, rules: &BomberSpec) {
        let loadout = &mut self.loadout;
        let raise = |level: &mut u8, most: u8| *level = level.saturating_add(item.amount).min(most);
        match item.effect {
            Effect::Bomb => raise(&mut loadout.bombs, rules.max_bombs),
            Effect::Fire => raise(&mut loadout.range, rules.max_range),
            Effect::Speed => raise(&mut loadout.speed, rules.max_speed_steps),
            Effect::FullFire => loadout.range = rules.max_range,
            Effect::Wallpass => loadout.wallpass = true,
            Effect::Bombpass => loadout.bombpass = true,
            Effect::Flamepass => loadout.flamepass = true,
            Effect::Pierce => loadout.pierce = true,
            effect => {
                if !mechanics::any(|mechanic| mechanic.grant(effect, loadout)) {
                    return;
                }
            }
        }
        self.items.push(item.traits.kind.clone());
    }

    /// The same without one of its lasting items, by its place in `items`.
    pub fn without(&self, index: usize, rules: &Rulebook) -> Self {
        let loadout = Loadout { mount: self.loadout.mount, ..rules.bomber.start };
        let mut powers = Self { loadout, items: Vec::new(), ..*self };
        let kept = self.items.iter().enumerate().filter(|&(place, _)| place != index);
        let kept = kept.filter_map(|(_, id)| rules.item(id));
        kept.for_each(|item| powers.gain(item, &rules.bomber));
        powers
    }

    /// The same items on top of the start that other `rules` give, as in a stage with its own.
    pub fn under(&self, rules: &Rulebook) -> Self {
        let mut powers = self.without(usize::MAX, rules);
        powers.loadout.mount |= rules.bomber.start.mount;
        powers
    }

    /// The starting powers and those items that outlast a death.
    pub fn after_death(&self, rules: &Rulebook) -> Self {
        let mut powers = Self::new(&rules.bomber);
        let kept = self.items.iter().filter_map(|id| rules.item(id)).filter(|i| i.keep_on_death);
        kept.for_each(|item| powers.gain(item, &rules.bomber));
        powers
    }
}

impl Loadout {
    /// What it walks through.
    pub fn passes(&self) -> Passes {
        Passes { walls: self.wallpass, bombs: self.bombpass }
    }

    /// Its owner in `seat`, about to lay a bomb on a field that has these.
    pub(crate) fn layer<'a>(
        self,
        seat: u8,
        bombs: impl Iterator<Item = &'a Bomb>,
        max_range: u8,
    ) -> Layer {
        let bombs_out = bombs.filter(|bomb| bomb.owner == Some(seat)).count();
        Layer { seat, loadout: self, bombs_out, max_range }
    }
}

/// How a bomber differs from its loadout in the coming frame. They are wiped on every frame, and a
/// mechanic sets them again in `FrameSet::AfterItems` for as long as it applies.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modifiers {
    /// Units a frame.
    pub speed: Option<i32>,
    /// It walks the opposite way to the one held.
    pub reversed: bool,
    /// It runs this way at this speed, whatever is held.
    #[serde(default)]
    pub rush: Option<(Dir, i32)>,
    pub must_lay: bool,
    pub cannot_lay: bool,
    /// Its keys and buttons do nothing. Floors still move it.
    #[serde(default)]
    pub cannot_act: bool,
    /// The range and the fuse of the bombs that it lays.
    pub range: Option<u8>,
    pub fuse: Option<u32>,
}

impl Modifiers {
    pub fn speed(&self, loadout: &Loadout, rules: &BomberSpec) -> i32 {
        let own = rules.speed + rules.speed_step * i32::from(loadout.speed);
        self.speed.unwrap_or(own.min(TOP_SPEED))
    }

    /// The bomb that `layer` would lay on `cell`.
    pub fn bomb(&self, layer: &Layer, cell: Cell) -> NewBomb {
        let Loadout { range, pierce, remote, .. } = layer.loadout;
        let mut bomb = NewBomb {
            owner: Some(layer.seat),
            pierce,
            remote,
            fuse: self.fuse,
            ..NewBomb::new(cell, range)
        };
        mechanics::each(|mechanic| mechanic.shape_bomb(&mut bomb, layer));
        NewBomb { range: self.range.unwrap_or(bomb.range), ..bomb }
    }

    /// How many more bombs `layer` may lay.
    pub fn spare_bombs(&self, layer: &Layer) -> u8 {
        let allowed = if self.cannot_lay { 0 } else { layer.loadout.bombs };
        usize::from(allowed).saturating_sub(layer.bombs_out) as u8
    }
}
