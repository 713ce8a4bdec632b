//! Revenge carts: the dead ride round the border, and lob bombs at the living.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Mechanic, respawn::Reviver, sudden_death::Timetable};
use crate::{
    grid::{Axis, Cell, Dir, Grid, Tile},
    sim::{
        EventKind, FPS, Pos, TILE, Walker,
        actors::{Life, Roster},
        battle::{self, BattleState},
        bomber::{Bomber, Control, deaths},
        config::{Revenge, Rulebook, Rules},
        event::Events,
        field::{Bomb, LiveField, Motion, NewBomb, TileIndex},
        frame::{FramePlan, FrameSet},
        phase::Clock,
        registry::{Carrier, Registrations},
    },
};

/// From a death to the cart, so that the death is seen and a late press lobs nothing.
const BOARDING: u32 = FPS;

/// How far a tap lobs.
pub(crate) const SHORTEST_LOB: u8 = 2;

/// For how long Bomb must be held for each tile more.
pub(crate) const FRAMES_A_TILE: u32 = 10;

/// This near a corner, holding the way along the next side takes a cart round it.
const CORNER_REACH: i32 = 3 * TILE;

/// A dead bomber's cart.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cart {
    /// Where it is, on the map's outermost tiles.
    pub pos: Pos,
    /// While Bomb is held, how many tiles in its bomb would come down.
    pub aim: Option<u8>,
    /// The id of its bomb, until that has gone. It cannot lob another meanwhile.
    pub bomb: Option<u32>,
    /// The frames for which Bomb has been held.
    held_for: u32,
}

/// The bottom right of the ring that carts ride.
pub(crate) fn far_corner(map: &Grid<Tile>) -> Pos {
    Pos::centre(Cell::new(map.width() - 1, map.height() - 1))
}

impl Cart {
    /// A cart on the side that is nearest to `cell`.
    fn beside(cell: Cell, map: &Grid<Tile>) -> Self {
        let (here, far) = (Pos::centre(cell), far_corner(map));
        let sides = [
            Pos { y: 0, ..here },
            Pos { y: far.y, ..here },
            Pos { x: 0, ..here },
            Pos { x: far.x, ..here },
        ];
        Self::at(sides.into_iter().min_by_key(|side| side.cell().distance(cell)).unwrap_or(here))
    }

    pub(crate) fn at(pos: Pos) -> Self {
        Self { pos, aim: None, bomb: None, held_for: 0 }
    }

    pub(crate) fn held_for(&self) -> u32 {
        self.held_for
    }

    /// The tile that it lobs from, and the way into the map. In a corner it takes the next column.
    pub(crate) fn muzzle(&self, map: &Grid<Tile>) -> (Cell, Dir) {
        let (cell, far) = (self.pos.cell(), far_corner(map));
        let inside = |at: i32, length: i32| at.min(length - 2).max(1).min(length - 1);
        if self.pos.y == 0 || self.pos.y == far.y {
            let dir = if self.pos.y == 0 { Dir::Down } else { Dir::Up };
            (Cell { x: inside(cell.x, map.width()), ..cell }, dir)
        } else {
            let dir = if self.pos.x == 0 { Dir::Right } else { Dir::Left };
            (Cell { y: inside(cell.y, map.height()), ..cell }, dir)
        }
    }

    /// Where a lob of `tiles` comes down. It stops short of the far side.
    pub(crate) fn landing(&self, tiles: u8, map: &Grid<Tile>) -> Cell {
        let (from, dir) = self.muzzle(map);
        let across = if dir.axis() == Axis::X { map.width() } else { map.height() };
        from.steps(dir, i32::from(tiles).min(across - 2).max(0))
    }

    /// Moves it along its side toward `dir`, or else toward a corner from which that way leads on.
    fn drive(&mut self, dir: Dir, speed: i32, map: &Grid<Tile>) {
        let (Pos { x, y }, far) = (self.pos, far_corner(map));
        let kept_on = |pos: Pos| Pos { x: pos.x.clamp(0, far.x), y: pos.y.clamp(0, far.y) };
        let (across, length, back, on) = match dir.axis() {
            Axis::X => (y, far.y, Dir::Up, Dir::Down),
            Axis::Y => (x, far.x, Dir::Left, Dir::Right),
        };
        let leads_on = kept_on(self.pos.moved(dir, speed)) != self.pos;
        let way =
            match (across, length - across) {
                (0, _) | (_, 0) => dir,
                (behind, ahead) if leads_on && behind.min(ahead) <= CORNER_REACH => {
                    if behind <= ahead { back } else { on }
                }
                _ => return,
            };
        self.pos = kept_on(self.pos.moved(way, speed));
    }
}

pub(super) struct Carts;

impl Mechanic for Carts {
    fn register(&self, state: &mut Registrations) {
        state.component::<Cart>("cart", Carrier::Bombers);
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        let revenge = rules.battle().map_or(Revenge::Off, |battle| battle.revenge);
        if revenge != Revenge::Off {
            frame.add(FrameSet::Walk, (drive, lob).run_if(any_with_component::<Cart>));
            frame.add(FrameSet::Arena, come_and_go);
        }
        if revenge == Revenge::Super {
            frame.add(FrameSet::AfterDeaths, swap_back_in);
        }
    }
}

/// Gives the dead their carts, and takes them all away when sudden death starts.
fn come_and_go(
    (rules, state, clock): (Res<Rules>, Res<BattleState>, Res<Clock>),
    (roster, index): (Res<Roster>, Res<TileIndex>),
    bombers: Query<(Entity, &Bomber, &Walker, &Life, Has<Cart>)>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let is_too_late =
        Timetable::of(&rules, &state).is_some_and(|timetable| clock.played >= timetable.hurry);
    for (entity, bomber, walker, life, rides) in bombers.iter_many(&roster.bombers) {
        if rides && is_too_late {
            commands.entity(entity).remove::<Cart>();
        } else if !rides && !is_too_late && life.dead_for(index.now) >= Some(BOARDING) {
            let cart = Cart::beside(walker.cell(), &index.tiles);
            commands.entity(entity).insert(cart);
            events.emit_at(cart.pos.cell(), EventKind::Boarded { seat: bomber.seat });
        }
    }
}

/// Drives each cart the way that its rider holds.
fn drive(rules: Res<Rules>, index: Res<TileIndex>, mut carts: Query<(&Control, &mut Cart)>) {
    let speed = battle::spec(&rules).goal_rules.cart_speed;
    for (control, mut cart) in &mut carts {
        let before = cart.pos;
        for dir in [control.used.dir, control.used.older].into_iter().flatten() {
            if cart.pos == before {
                cart.drive(dir, speed, &index.tiles);
            }
        }
    }
}

/// Aims farther while Bomb is held, and lobs when it is let go.
fn lob(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut carts: Query<(&Bomber, &Control, &mut Cart)>,
    mut field: LiveField,
) {
    let figures = battle::spec(&rules).goal_rules;
    let mut by_seat = carts.iter_many_mut(&roster.bombers);
    while let Some((bomber, Control { used, .. }, mut cart)) = by_seat.fetch_next() {
        cart.bomb = cart.bomb.filter(|&id| field.bombs().any(|bomb| bomb.id == id));
        if cart.bomb.is_some() || !(used.bomb || used.bomb_held || cart.aim.is_some()) {
            continue;
        }
        let farther =
            (cart.held_for / FRAMES_A_TILE).min((figures.cart_reach - SHORTEST_LOB).into());
        let tiles = SHORTEST_LOB + farther as u8;
        if used.bomb_held {
            cart.aim = Some(tiles);
            cart.held_for = cart.held_for.saturating_add(1);
            continue;
        }
        let (from, dir) = cart.muzzle(field.tiles());
        // What was last shown, and not a tile more.
        let to = cart.landing(cart.aim.unwrap_or(tiles), field.tiles());
        let new = NewBomb { owner: Some(bomber.seat), ..NewBomb::new(to, figures.cart_range) };
        let (since, lands) = (field.now(), field.now() + field.rules().punch.frames);
        let motion = Motion::Flying { dir, from, since, lands, bounces: 0 };
        let bomb = field.place_in_the_air(new, |bomb| Bomb { motion, ..bomb });
        field.emit(from, EventKind::Lobbed { bomb, to });
        *cart = Cart { aim: None, bomb: Some(bomb), held_for: 0, ..*cart };
    }
}

/// Puts a rider who has killed an opponent in the victim's place.
fn swap_back_in(carts: Query<(), With<Cart>>, mut reviver: Reviver) {
    let mut swapped = Vec::new();
    for (victim, death) in deaths(reviver.field.events()) {
        let Reviver { rules, roster, actors, field, .. } = &reviver;
        let killer = death.by.filter(|&seat| rules.team(seat) != rules.team(victim));
        let Some(seat) = killer.filter(|seat| !swapped.contains(seat)) else { continue };
        let Some(rider) = roster.seat(seat).filter(|&entity| carts.contains(entity)) else {
            continue;
        };
        let Some(Ok((walker, _))) = roster.seat(victim).map(|entity| actors.get(entity)) else {
            continue;
        };
        // A victim with wallpass may have died inside a block.
        let place = Some(walker.cell()).filter(|&cell| field.tiles().tile(cell) == Tile::Floor);
        let nearest =
            || field.free_cells().into_iter().min_by_key(|cell| cell.distance(walker.cell()));
        let Some(cell) = place.or_else(nearest) else { continue };
        reviver.commands.entity(rider).remove::<Cart>();
        reviver.revive(seat, cell);
        swapped.push(seat);
    }
}
