//! The bytes that the first release hashed, field by field. Stored replays hold those hashes, so
//! nothing here may ever be added, removed or moved.
//!
//! A field that one of these types gains later is found by its name, and hashed in a section.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;

use crate::{
    grid::{Cell, Dir, Grid, Stream, Tile},
    sim::{
        Phase, Pos, ReleaseSource, Sickness, Tally, Walker,
        actors::{BySeat, Life, Roster, Streams},
        battle::BattleState,
        bomber::{self, Bomber, Powers},
        campaign::{Attempt, CampaignState, Feats, Releases},
        config::{Disease, Id, ItemTraits, Loadout},
        digest::{Digest, fields_besides},
        field::{Block, Bomb, Field, Flame, FlameShape, Item, Motion},
        mechanics::survival::DrawWindow,
        monster::{self, Combos, Monster, MonsterState},
        phase::Clock,
    },
};

/// The length of format 1's lists by seat.
const SEATS: usize = 9;

pub(super) trait Format1 {
    fn write(&self, out: &mut Digest);
}

/// Hashes the fields that `$value` has besides those named. They are looked for only once.
macro_rules! newer_fields {
    ($out:ident, $value:expr, $($known:ident),*) => {{
        static NEWER: OnceLock<Vec<String>> = OnceLock::new();
        let newer = NEWER.get_or_init(|| fields_besides($value, &[$(stringify!($known)),*]));
        $out.newer_fields($value, newer);
    }};
}

/// Structs, with the fields that format 1 has. Those marked `unhashed` are only there to be read.
macro_rules! structs {
    ($($type:ident { $($field:ident),* } $(unhashed { $($unhashed:ident),* })?;)*) => {$(
        impl Format1 for $type {
            fn write(&self, out: &mut Digest) {
                $(self.$field.write(out);)*
                newer_fields!(out, self, $($field),* $($(, $unhashed)*)?);
            }
        }
    )*};
}

/// Types that are written whole. Their enums may gain variants at the end, and nothing else.
macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Format1 for $type {
            fn write(&self, out: &mut Digest) {
                out.plain(self);
            }
        }
    )*};
}

plain!(bool, u8, u16, u32, u64, usize, Id, Cell, Dir, Pos, Stream, Grid<Tile>, Combos);
plain!(Phase, Motion, FlameShape, Disease, (u32, Cell, ReleaseSource));

structs! {
    Clock { steps, phase, since, until, played };
    Streams { layout, monsters, luck };
    Block { id, cell, hidden, burns_until, lit_by } unhashed { lit_by_seat };
    Bomb { id, cell, range, owner, pierce, remote, due, group, triggered, motion } unhashed { laid };
    Flame { id, cell, owner, group, dir, shape, until } unhashed { lit };
    Item { id, cell, traits, until, opened_by };
    ItemTraits { kind, burnable, blocks_flame } unhashed { follows_rules };
    Bomber { id, seat };
    Walker { pos, facing, moving, stepped_off };
    Loadout { bombs, range, speed, wallpass, bombpass, flamepass, remote, kick, punch, pierce };
    Sickness { disease, left };
    Tally { score, kills, wins, deaths, suicides };
    Life { died };
    Monster { id, kind, immune_until };
    MonsterState { monster, walker, life };
    BattleState { rounds, arena };
    CampaignState { stage, bonus, lives, cleared, secret_found, attempt };
    Attempt { exit, door_open, power_up_hidden, releases, feats };
    Releases { pending, groups };
    Feats { kills, blocks, blasts, exit_hits, corners, walked };
}

pub(super) fn write(world: &World, out: &mut Digest) {
    world.resource::<Clock>().write(out);
    world.resource::<Streams>().write(out);
    write_field(world, out);
    write_bombers(world, out);
    write_list(monster::states(world), out);
    world.resource::<Combos>().write(out);
    let battle = world.get_resource::<BattleState>();
    battle.write(out);
    if battle.is_some() {
        world.resource::<DrawWindow>().closes.write(out);
    }
    world.get_resource::<CampaignState>().write(out);
}

fn write_field(world: &World, out: &mut Digest) {
    let field = Field::of(world);
    let index = field.index();
    index.now.write(out);
    index.last_id.write(out);
    index.tiles.write(out);
    write_list(field.blocks(), out);
    write_list(field.burning_blocks().map(|block| block.cell), out);
    write_list(field.bombs(), out);
    write_list(field.flames(), out);
    write_list(field.items(), out);
    index.actors.write(out);
}

fn write_bombers(world: &World, out: &mut Digest) {
    let entities = &world.resource::<Roster>().bombers;
    entities.len().write(out);
    for (state, &entity) in bomber::states(world).zip(entities) {
        let powers: &Powers = &state.powers;
        state.bomber.write(out);
        state.walker.write(out);
        powers.loadout.write(out);
        powers.invincible.write(out);
        powers.spare_lives.write(out);
        world.get::<Sickness>(entity).write(out);
        powers.items.write(out);
        newer_fields!(out, powers, loadout, invincible, spare_lives, items);
        state.tally.write(out);
        state.life.write(out);
    }
}

fn write_list<T: Format1>(values: impl Iterator<Item = T>, out: &mut Digest) {
    values.collect::<Vec<T>>().write(out);
}

impl<T: Format1> Format1 for &T {
    fn write(&self, out: &mut Digest) {
        T::write(self, out);
    }
}

impl<T: Format1> Format1 for Option<T> {
    fn write(&self, out: &mut Digest) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}

impl<T: Format1> Format1 for Vec<T> {
    fn write(&self, out: &mut Digest) {
        self.len().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}

/// Format 1 has nine seats whoever plays. Those after them get sections.
impl<T: Format1 + Default + PartialEq + serde::Serialize> Format1 for BySeat<T> {
    fn write(&self, out: &mut Digest) {
        let default = T::default();
        (0..SEATS).for_each(|place| self.0.get(place).unwrap_or(&default).write(out));
        for (place, value) in self.0.iter().enumerate().skip(SEATS) {
            if *value != default {
                out.section("seat", place, value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::*;

    #[derive(Serialize)]
    struct Released {
        bombs: u8,
    }

    #[derive(Default, Serialize)]
    struct Grown {
        glove: bool,
        bombs: u8,
        stun: Option<u32>,
        age: u32,
    }

    structs! {
        Released { bombs };
        Grown { bombs } unhashed { age };
    }

    fn hash(value: &impl Format1) -> u64 {
        let mut digest = Digest::default();
        value.write(&mut digest);
        digest.finish()
    }

    #[test]
    fn a_new_field_changes_the_hash_only_when_it_is_used() {
        let released = hash(&Released { bombs: 3 });
        let grown = || Grown { bombs: 3, ..Grown::default() };
        assert_eq!(hash(&grown()), released);
        assert_eq!(hash(&Grown { age: 7, ..grown() }), released);
        let gloved = hash(&Grown { glove: true, ..grown() });
        let stunned = hash(&Grown { stun: Some(1), ..grown() });
        assert!(gloved != released && stunned != released && gloved != stunned);
    }

    #[test]
    fn it_matters_which_of_two_has_the_new_field() {
        let pair = |first, second| {
            hash(&Vec::from([first, second].map(|glove| Grown { glove, ..Grown::default() })))
        };
        assert_ne!(pair(true, false), pair(false, true));
    }

    #[test]
    fn a_list_by_seat_is_nine_long_and_later_seats_count_too() {
        let by_seat = |seat, value| {
            let mut list = BySeat::<u8>::default();
            *list.seat_mut(seat) = value;
            hash(&list)
        };
        assert_eq!(by_seat(2, 5), crate::sim::digest::fnv(&[0, 5, 0, 0, 0, 0, 0, 0, 0]));
        assert_eq!(by_seat(16, 0), by_seat(1, 0));
        assert_ne!(by_seat(16, 5), by_seat(15, 5));
    }
}
