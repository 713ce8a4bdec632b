//! Items on the floor, and the marks that a password can put on the blocks that hide one.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, sprite, tinted_sprite};
use crate::{
    app::{
        assets::{Decal, Picture, item_look, palette},
        saved::Settings,
        session::Session,
        state::ShowsGame,
    },
    sim::{
        FPS,
        config::Effect,
        field::{Block, Item},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (copy_items, copy_hiding_places).in_set(Draw::Copy))
        .add_systems(Update, (animate_items, place_marks).in_set(Draw::Animate));
}

/// Gives each uncovered item an entity.
fn copy_items(session: Res<Session>, mut items: Counterparts<Item>) {
    let field = session.game().field();
    items.update(field.items().map(|item| (item.id, item.clone())), |_| {
        let look = (sprite(Picture::Decal(Decal::Spark)), Spot::default());
        (Name::new("Item"), DespawnOnExit(ShowsGame), look)
    });
}

/// Makes items glint, opens the exit, and fades an item that is about to vanish.
fn animate_items(
    session: Res<Session>,
    settings: Res<Settings>,
    mut items: Query<(&Item, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let game = session.game();
    let glint = settings.flashing && game.steps() % 40 < 8;
    let is_door_open = game.stage().is_some_and(|stage| stage.door_open);
    for (item, mut picture, mut sprite, mut spot) in &mut items {
        let (usual, tint) = item_look(game.config(), &item.traits.kind, glint);
        let kind = game.config().item_kinds.iter().find(|kind| kind.id == item.traits.kind);
        let is_open_exit = is_door_open && kind.is_some_and(|kind| kind.effect == Effect::Exit);
        let open_exit = is_open_exit.then(|| Picture::item("exit-open", glint)).flatten();
        picture.set_if_neq(open_exit.unwrap_or(usual));
        let is_fading = item.until.is_some_and(|until| until < game.field().now() + 2 * FPS);
        sprite.color = tint.with_alpha(if is_fading { 0.6 } else { 1.0 });
        spot.set_if_neq(Spot::on(item.cell, Depth::Item));
    }
}

/// Gives a mark to each block that hides something, if the campaign asks for that.
fn copy_hiding_places(session: Res<Session>, mut blocks: Counterparts<Block>) {
    let (config, field) = (session.game().config(), session.game().field());
    let wants_marks = config.campaign().is_some_and(|campaign| campaign.progress.mark_hidden);
    let hiding = field.blocks().take_while(|_| wants_marks).filter(|block| block.hidden.is_some());
    blocks.update(hiding.map(|block| (block.id, block.clone())), |_| {
        let look = (tinted_sprite(Picture::Decal(Decal::Cursor), palette::GOLD), Spot::default());
        (Name::new("Hiding place"), DespawnOnExit(ShowsGame), look)
    });
}

/// Puts each mark on its block.
fn place_marks(mut marks: Query<(&Block, &mut Spot), Changed<Block>>) {
    for (block, mut spot) in &mut marks {
        *spot = Spot::on(block.cell, Depth::Marking);
    }
}
