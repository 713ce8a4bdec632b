//! Item kinds.

use serde::{Deserialize, Serialize};

use super::{BombRules, Checker, Config, FieldRules, Id};

/// What picking an item up does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// More bombs at once.
    Bomb,
    /// Longer arms.
    Fire,
    /// The longest arms.
    FullFire,
    /// Speed steps.
    Speed,
    /// Walk through soft blocks.
    Wallpass,
    /// Bombs wait for the action button.
    Remote,
    /// Walk through bombs.
    Bombpass,
    /// Flames do no harm.
    Flamepass,
    /// Neither flames nor monsters do harm, for a time.
    Invincible,
    /// Kick bombs.
    Kick,
    /// Punch bombs.
    Punch,
    /// Arms go through soft blocks.
    Pierce,
    /// A disease.
    Skull,
    /// A life in the campaign; in battle, a hit survived.
    Life,
    /// The way out of a stage. It is never picked up.
    Exit,
    /// Points and nothing else.
    Prize,
    /// Lift and throw bombs. It replaces `Line`.
    Throw,
    /// Lay every spare bomb in a row. It replaces `Throw`.
    Line,
    /// Bombs rebound when kicked.
    Rubber,
    /// The first bomb on the field has the greatest range.
    Power,
    /// The first bomb on the field is a mine.
    Mine,
    /// An egg that hatches a creature to ride.
    Mount,
}

/// A kind of item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ItemKind {
    /// Its name.
    pub id: Id,
    /// What it does.
    pub effect: Effect,
    /// How many steps it gives. Default: 1.
    pub amount: Option<u8>,
    /// How long invincibility lasts. Default: 30.
    pub seconds: Option<f64>,
    /// Whether it outlasts a death in the campaign. Default: for bomb, fire, speed and life.
    pub keep_on_death: Option<bool>,
    /// Whether blasts destroy it. Default: yes, but for exits and prizes.
    pub burnable: Option<bool>,
    /// Whether it stops arms. Default: if burnable, and `flame_stops_at_items`.
    pub blocks_flame: Option<bool>,
    /// The monster kind released in a stage that has it as the power-up.
    pub spawns: Option<Id>,
    /// What it scores in the campaign. Default: 1,000.
    pub points: Option<u32>,
    /// The shipped item whose picture it borrows. Default: that of its id, else of its effect.
    pub sprite: Option<Id>,
    /// A `#rrggbb` colour that multiplies the picture.
    pub tint: Option<String>,
    /// What players see it called. Default: its id.
    #[serde(default)]
    pub name: Option<String>,
}

impl Effect {
    /// Whether a bomber keeps it, as one of its items, after picking it up.
    pub(crate) fn lasts(self) -> bool {
        use Effect::*;
        !matches!(self, Invincible | Skull | Life | Exit | Prize | Mount)
    }
}

/// What the bomb field knows of an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ItemTraits {
    /// Its kind, which means nothing to the field.
    pub kind: Id,
    /// Whether blasts destroy it.
    pub burnable: bool,
    /// Whether it stops arms.
    pub blocks_flame: bool,
    /// Whether the field's `flame_stops_at_items` has a say. A kind has taken it into account.
    #[serde(default)]
    pub(crate) follows_rules: bool,
}

impl ItemTraits {
    /// An item that burns, and stops arms on a field with `flame_stops_at_items`.
    pub fn new(kind: impl Into<Id>) -> Self {
        Self { kind: kind.into(), burnable: true, blocks_flame: true, follows_rules: true }
    }

    /// What it becomes on a field with these rules.
    pub(crate) fn under(mut self, rules: &FieldRules) -> Self {
        if self.follows_rules && self.burnable {
            self.blocks_flame &= rules.flame_stops_at_items;
        }
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ItemSpec {
    pub traits: ItemTraits,
    pub effect: Effect,
    pub amount: u8,
    pub frames: u32,
    pub keep_on_death: bool,
    pub spawns: Option<u16>,
    pub points: u32,
}

impl ItemKind {
    /// A kind with every default.
    pub fn new(id: impl Into<Id>, effect: Effect) -> Self {
        Self {
            id: id.into(),
            effect,
            amount: None,
            seconds: None,
            keep_on_death: None,
            burnable: None,
            blocks_flame: None,
            spawns: None,
            points: None,
            sprite: None,
            tint: None,
            name: None,
        }
    }

    pub(crate) fn id(&self) -> &Id {
        &self.id
    }

    /// Its `spec` again, for a stage with `bombs` of its own.
    pub(super) fn under(&self, spec: &ItemSpec, bombs: &BombRules) -> ItemSpec {
        let mut spec = spec.clone();
        spec.traits.blocks_flame = self.blocks_flame_under(spec.traits.burnable, bombs);
        spec
    }

    fn blocks_flame_under(&self, burnable: bool, bombs: &BombRules) -> bool {
        self.blocks_flame.unwrap_or(burnable && bombs.flame_stops_at_items)
    }

    pub(super) fn check(&self, config: &Config, c: &mut Checker) -> ItemSpec {
        use Effect::*;
        c.line("name", self.name.as_deref());
        let burnable = self.burnable.unwrap_or(!matches!(self.effect, Exit | Prize));
        if burnable && self.effect == Exit {
            c.fail("burnable", "a stage whose exit burned could never be cleared");
        }
        let blocks_flame = self.blocks_flame_under(burnable, &config.bombs);
        let kept = matches!(self.effect, Bomb | Fire | Speed | Life);
        ItemSpec {
            traits: ItemTraits {
                kind: self.id.clone(),
                burnable,
                blocks_flame,
                follows_rules: false,
            },
            effect: self.effect,
            amount: c.whole("amount", self.amount.unwrap_or(1), 1, 99),
            frames: c.duration("seconds", self.seconds.unwrap_or(30.0), 3600.0),
            keep_on_death: self.keep_on_death.unwrap_or(kept),
            spawns: self.spawns.as_ref().map(|kind| c.monster("spawns", kind, config)),
            points: self.points.unwrap_or(1000),
        }
    }
}
