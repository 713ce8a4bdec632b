//! Revenge carts, their riders, and where they aim.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, JUST_IN_FRONT, Spot, dress_bomber, sprite};
use crate::{
    app::{
        assets::{Decal, Picture, Pose, Prop},
        session::Session,
        state::ShowsGame,
    },
    grid::{Cell, Dir},
    sim::{Cart, mechanics::revenge::SHORTEST_LOB},
};

/// A rider who has to wait for its bomb.
const UNARMED: Color = Color::srgb(0.6, 0.6, 0.7);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (copy_riders, copy_sights).in_set(Draw::Copy))
        .add_systems(Update, (animate_riders, turn_carts, place_sights).in_set(Draw::Animate));
}

#[derive(Component, PartialEq)]
struct Rider {
    /// Its bomber's stable id.
    id: u32,
    seat: u8,
    cart: Cart,
    facing: Dir,
}

/// The child of a rider that is its cart.
#[derive(Component)]
struct Tub;

/// The tile on which a cart's bomb would come down.
#[derive(Component, PartialEq)]
struct Sight(Cell, Color);

fn copy_riders(session: Res<Session>, mut riders: Counterparts<Rider>) {
    let (game, field) = (session.game(), session.game().field());
    let riding = session.seats().filter_map(|seat| {
        let (cart, id) = (game.cart(seat)?, game.bomber(seat)?.id);
        Some((id, Rider { id, seat, cart, facing: cart.muzzle(field.tiles()).1 }))
    });
    riders.update(riding, |rider| {
        let tub = (
            Tub,
            sprite(Picture::Prop(Prop::CartDown)),
            Transform::from_xyz(0.0, -4.0, JUST_IN_FRONT),
        );
        (
            Name::new(format!("Cart {}", rider.seat)),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Bomber {
                character: session.character(rider.seat),
                pose: Pose::STANDING,
            }),
            Spot::default(),
            children![tub],
        )
    });
}

/// Faces each rider into the arena. At the top and the bottom it is kept inside the window.
fn animate_riders(
    session: Res<Session>,
    fixed: Res<Time<Fixed>>,
    mut riders: Query<(&Rider, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    for (rider, mut picture, mut sprite, mut spot) in &mut riders {
        let pose = Pose::Walk(rider.facing, 0);
        dress_bomber(session.character(rider.seat), pose, &mut picture, &mut sprite);
        sprite.color = if rider.cart.bomb.is_some() { UNARMED } else { Color::WHITE };
        let at = session.place(rider.id, rider.cart.pos, &fixed);
        *spot = Spot::new(at, Depth::Actor).lifted((10.0 * at.y - 3.0).min(7.0));
    }
}

fn turn_carts(
    riders: Query<&Rider>,
    mut tubs: Query<(&ChildOf, &mut Picture, &mut Sprite), With<Tub>>,
) {
    for (child_of, mut picture, mut sprite) in &mut tubs {
        let Ok(rider) = riders.get(child_of.parent()) else { continue };
        picture.set_if_neq(Picture::Prop(match rider.facing {
            Dir::Down => Prop::CartDown,
            Dir::Up => Prop::CartUp,
            Dir::Left | Dir::Right => Prop::CartRight,
        }));
        sprite.flip_x = rider.facing == Dir::Left;
    }
}

/// A person's sight shows whenever they could lob, and a bot's while it aims.
fn copy_sights(session: Res<Session>, mut sights: Counterparts<Sight>) {
    let (game, field) = (session.game(), session.game().field());
    let aiming = session.seats().filter_map(|seat| {
        let cart = game.cart(seat).filter(|cart| cart.bomb.is_none())?;
        let tiles = cart.aim.or(session.is_own(seat).then_some(SHORTEST_LOB))?;
        Some((seat.into(), Sight(cart.landing(tiles, field.tiles()), session.seat_colour(seat))))
    });
    sights.update(aiming, |_| {
        (
            Name::new("Sight"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Decal(Decal::Square)),
            Spot::default(),
            children![(sprite(Picture::Target), Transform::from_xyz(0.0, 0.0, 1.0))],
        )
    });
}

fn place_sights(mut sights: Query<(&Sight, &mut Sprite, &mut Spot), Changed<Sight>>) {
    for (&Sight(cell, colour), mut sprite, mut spot) in &mut sights {
        sprite.color = colour.with_alpha(0.6);
        *spot = Spot::on(cell, Depth::Marking);
    }
}
