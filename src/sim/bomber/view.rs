//! A bomber as others read it.

use bevy_ecs::prelude::*;

use super::{Bomber, Death, Modifiers, Powers, Tally, Transit};
use crate::{
    grid::Cell,
    sim::{
        Dash, Pos, Sickness, Walker,
        actors::{Life, Roster},
        config::{Loadout, Mount, Rules},
        field::{Board, Field, NewBomb},
        mechanics::stun::Stunned,
    },
};

/// A bomber, as anyone watching sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BomberView {
    /// Its stable id.
    pub id: u32,
    /// Its seat, from 1.
    pub seat: u8,
    /// Its team.
    pub team: u8,
    /// Where it is, the way it faces, and whether it is moving.
    pub walker: Walker,
    /// Frames since it died.
    pub dead_for: Option<u32>,
    /// How it died.
    pub death: Option<Death>,
    /// Its powers.
    pub loadout: Loadout,
    /// Its present speed, in units a frame.
    pub speed: i32,
    /// How many more bombs it may lay now.
    pub spare_bombs: u8,
    /// The bomb it would lay now, diseases counted.
    pub next_bomb: NewBomb,
    /// Frames of invincibility left.
    pub invincible: u32,
    /// Hits it will survive in battle.
    pub spare_lives: u8,
    /// Its disease.
    pub sickness: Option<Sickness>,
    /// Its record.
    pub tally: Tally,
    /// Its way through a warp or the air, during which `walker` stays where it set off.
    pub transit: Option<Transit>,
    /// Whether its keys and buttons do anything in the coming frame.
    pub can_act: bool,
    /// The id of the bomb that it carries.
    pub carrying: Option<u32>,
    /// Frames of stun left.
    pub stunned: u32,
    /// The creature that it rides. A hopper's jump is its `transit`.
    pub mount: Option<Mount>,
    /// Its dasher's dash, or the rest after one.
    pub dash: Option<Dash>,
}

impl BomberView {
    /// A living, healthy bomber of your own game, alone in its team. Change any field after.
    ///
    /// `speed` is in units a frame, and at least 1. Its spare bombs are those not on `board`. The
    /// greatest range is your game's to say, so a `power` bomb has the loadout's until you change it.
    pub fn new(seat: u8, walker: Walker, loadout: Loadout, speed: i32, board: &Board) -> Self {
        let plain = Modifiers::default();
        let layer = loadout.layer(seat, board.bombs.iter(), loadout.range);
        Self {
            id: seat.into(),
            seat,
            team: seat,
            walker,
            dead_for: None,
            death: None,
            loadout,
            speed: speed.max(1),
            spare_bombs: plain.spare_bombs(&layer),
            next_bomb: plain.bomb(&layer, walker.cell()),
            invincible: 0,
            spare_lives: 0,
            sickness: None,
            tally: Tally::default(),
            transit: None,
            can_act: true,
            carrying: None,
            stunned: 0,
            mount: None,
            dash: None,
        }
    }

    /// Whether it lives.
    pub fn alive(&self) -> bool {
        self.dead_for.is_none()
    }

    /// Where it is.
    pub fn pos(&self) -> Pos {
        self.walker.pos
    }

    /// Its nearest tile.
    pub fn cell(&self) -> Cell {
        self.walker.cell()
    }
}

pub(crate) fn view(world: &World, entity: Entity) -> Option<BomberView> {
    let parts = world.get_entity(entity).ok()?;
    let &Bomber { id, seat } = parts.get()?;
    let walker: Walker = *parts.get()?;
    let &Powers { loadout, invincible, spare_lives, .. } = parts.get()?;
    let modifiers: &Modifiers = parts.get()?;
    let rules = world.resource::<Rules>();
    let field = Field::of(world);
    let dead_for = parts.get::<Life>()?.dead_for(field.now());
    let stun = modifiers.cannot_act.then(|| parts.get::<Stunned>()).flatten();
    let mut carrying = None;
    let bombs = field.bombs().inspect(|bomb| {
        if bomb.carrier() == Some(seat) {
            carrying = Some(bomb.id);
        }
    });
    let layer = loadout.layer(seat, bombs, rules.bomber.max_range);
    Some(BomberView {
        id,
        seat,
        team: rules.team(seat)?,
        walker,
        dead_for,
        death: dead_for.and_then(|_| parts.get().copied()),
        loadout,
        speed: modifiers.speed(&loadout, &rules.bomber),
        spare_bombs: modifiers.spare_bombs(&layer),
        next_bomb: modifiers.bomb(&layer, walker.cell()),
        invincible,
        spare_lives,
        sickness: parts.get().copied(),
        tally: *parts.get()?,
        transit: modifiers.cannot_act.then(|| parts.get().copied()).flatten(),
        can_act: !modifiers.cannot_act,
        carrying,
        stunned: stun.map_or(0, |stun| stun.until.saturating_sub(field.now())),
        mount: loadout.mount.then(|| parts.get().copied()).flatten(),
        dash: loadout.mount.then(|| parts.get().copied()).flatten(),
    })
}

/// Every bomber, by seat.
pub(crate) fn views(world: &World) -> impl Iterator<Item = BomberView> {
    world.resource::<Roster>().bombers.iter().filter_map(|&entity| view(world, entity))
}
