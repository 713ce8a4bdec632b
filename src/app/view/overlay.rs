//! F3: the danger map, and each bot's path and reason.

use bevy::prelude::*;

use super::{Depth, Draw, Spot, pinned, tinted_sprite};
use crate::{
    app::{
        assets::{Decal, Picture, palette},
        input::{Hotkey, Hotkeys},
        session::Session,
        state::ShowsGame,
        widgets::{Layer, label},
    },
    sim::{DangerMap, DangerOptions},
};

const SOON: Color = Color::srgb(1.0, 0.1, 0.1);

pub(super) fn plugin(app: &mut App) {
    let is_on = |hotkeys: Res<Hotkeys>, mut on: Local<bool>| {
        *on ^= hotkeys.pressed(Hotkey::BotOverlay);
        *on
    };
    app.add_systems(Update, (clear, (show_danger, show_plans).run_if(is_on)).in_set(Draw::Copy));
}

/// It is a tool for looking into bots, so it is simply spawned anew on every frame.
#[derive(Component)]
#[require(DespawnOnExit::<ShowsGame>(ShowsGame))]
struct Overlay;

fn clear(overlay: Query<Entity, With<Overlay>>, mut commands: Commands) {
    overlay.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// Colours each threatened tile, from gold to red as its flame nears.
fn show_danger(session: Res<Session>, mut commands: Commands) {
    let board = session.game().field().board();
    let danger = DangerMap::new(&board, &DangerOptions::default());
    for cell in board.tiles.cells() {
        let Some(threat) = danger.threat(cell) else { continue };
        let wait = (threat.starts as f32 / board.rules.fuse as f32).min(1.0);
        let colour = SOON.mix(&palette::GOLD, wait).with_alpha(0.45);
        let square = tinted_sprite(Picture::Decal(Decal::Square), colour);
        commands.spawn((Overlay, square, Spot::on(cell, Depth::Air)));
    }
}

/// Marks each bot's path and target, and writes its reason under it.
fn show_plans(session: Res<Session>, mut commands: Commands) {
    let game = session.game();
    for bomber in game.bombers().filter(|bomber| bomber.alive()) {
        let Some(memory) = game.bot(bomber.seat).map(|bot| bot.memory()) else { continue };
        let colour = session.seat_colour(bomber.seat);
        let path = memory.path().map(|cell| (Decal::Spark, cell));
        for (decal, cell) in path.chain(memory.target().map(|cell| (Decal::Cursor, cell))) {
            let mark = tinted_sprite(Picture::Decal(decal), colour);
            commands.spawn((Overlay, mark, Spot::on(cell, Depth::Overlay)));
        }
        let (x, y) = bomber.pos().tiles();
        commands.spawn((
            Overlay,
            pinned(vec2(x as f32, y as f32 + 0.8), Layer::Reasons),
            children![label(format!("{:?}", memory.reason()), colour)],
        ));
    }
}
