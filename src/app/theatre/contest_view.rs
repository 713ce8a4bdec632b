//! Draws a game of the bot arena, with the real-time game's art.

use bevy::prelude::*;

use super::{
    ContestShow,
    contest::BLAST,
    contest_panel::PANEL_WIDTH,
    reel::{During, Reel, is_new_turn},
};
use crate::{
    app::{
        assets::{Picture, Pose, TileArt, palette},
        state::{AppSystems, Screen},
        view::{
            Depth, Framing, Ground, JUST_IN_FRONT, Spot, dress_bomber, flame_spot, pinned, point,
            shadow, sprite, stand, tinted_sprite,
        },
        widgets::{Layer, TRANSPORT_HEIGHT, label},
        window::WindowSize,
    },
    contest::{Action, PowerUp, Square, protocol},
    grid::{Dir, Tile},
    level::Theme,
};

/// How many turns after the blast each picture of a flame gives way to the next.
const FLAME_AGES: [f32; 5] = [0.1, 0.3, 0.55, 0.8, 1.0];
/// In art pixels. On a smaller cell, a bomb's timer would hide what stands there.
const ROOM_FOR_A_TIMER: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    let spawn = (spawn_things, spawn_flames, spawn_players).run_if(is_new_turn);
    let describe = (spawn, (throb, age_flames, move_players)).chain().in_set(AppSystems::Describe);
    app.add_systems(
        Update,
        (aim.in_set(AppSystems::Aim), describe).run_if(in_state(Screen::Contest)),
    );
}

/// By seat, from 0.
#[derive(Component)]
struct Player(usize);

#[derive(Component)]
struct Throbbing;

#[derive(Component)]
struct Burning;

/// Sets the ground, and fits it beside the panel.
fn aim(
    show: Res<ContestShow>,
    reel: Res<Reel>,
    window: Res<WindowSize>,
    mut ground: ResMut<Ground>,
    mut framing: ResMut<Framing>,
) {
    let tiles = show.board(&reel).squares().map(|square| match square {
        Square::Hard => Tile::Hard,
        Square::Soft(_) => Tile::Soft,
        _ => Tile::Floor,
    });
    ground.set_if_neq(Ground::new(Theme::Meadow, &tiles));
    let room = Rect::from_corners(
        vec2(PANEL_WIDTH, 0.0) * window.scale,
        window.pixels - vec2(0.0, TRANSPORT_HEIGHT) * window.scale,
    );
    framing.set_if_neq(Framing::centred(ground.size(), ground.size(), room));
}

/// Spawns the power-ups and bombs of the board before the blast, and of the one after it.
fn spawn_things(
    show: Res<ContestShow>,
    reel: Res<Reel>,
    framing: Res<Framing>,
    window: Res<WindowSize>,
    mut commands: Commands,
) {
    let (before, after) = show.boards(&reel);
    for (board, time) in [(before, 0.0..BLAST), (after, BLAST..f32::INFINITY)] {
        for (cell, square) in board.squares().iter() {
            let Square::PowerUp(kind) = square else { continue };
            let name = if *kind == PowerUp::Bomb { "bomb" } else { "fire" };
            if let Some(picture) = Picture::item(name, false) {
                commands.spawn((
                    During(time.clone()),
                    sprite(picture),
                    Spot::on(cell, Depth::Item),
                ));
            }
        }
        for bomb in board.bombs() {
            let tint = if bomb.timer == 1 { palette::HOT } else { Color::WHITE };
            let look = tinted_sprite(Picture::Bomb { kind: 0, beat: 0 }, tint);
            let colour = palette::character_colour(bomb.owner as u8 + 1);
            let rim = tinted_sprite(Picture::BombRim(0), colour);
            commands.spawn((
                During(time.clone()),
                Throbbing,
                look,
                Spot::bomb(point(bomb.cell)),
                children![(Throbbing, rim, Transform::from_xyz(0.0, 0.0, JUST_IN_FRONT))],
            ));
            if framing.tile / window.scale >= ROOM_FOR_A_TIMER {
                commands.spawn((
                    During(time.clone()),
                    pinned(point(bomb.cell) + 0.33, Layer::Popups),
                    children![label(bomb.timer.to_string(), colour)],
                ));
            }
        }
    }
}

/// Spawns this turn's flames, and the blocks that they burn.
fn spawn_flames(show: Res<ContestShow>, reel: Res<Reel>, mut commands: Commands) {
    let (before, after) = show.boards(&reel);
    for tile in after.flames().iter().map(|flame| flame.tile) {
        let shape = tile.dir.map_or(0, |_| 1 + u32::from(tile.tip));
        let (picture, spot) = match before.squares()[tile.cell] {
            Square::Soft(_) => (
                Picture::Tile(Theme::Meadow, TileArt::Crumbling(0)),
                Spot::on(tile.cell, Depth::Block),
            ),
            _ => (Picture::Flame { shape, age: 0 }, flame_spot(tile.cell, tile.dir)),
        };
        commands.spawn((During(BLAST..BLAST + FLAME_AGES[4]), Burning, sprite(picture), spot));
    }
}

/// Spawns those who were alive when this turn began.
fn spawn_players(show: Res<ContestShow>, reel: Res<Reel>, mut commands: Commands) {
    for seat in show.boards(&reel).0.survivors() {
        commands.spawn((
            During(0.0..f32::INFINITY),
            Player(seat),
            sprite(Picture::Bomber { character: seat as u8 + 1, pose: Pose::STANDING }),
            Spot::default(),
            children![shadow()],
        ));
    }
}

fn throb(time: Res<Time>, mut bombs: Query<&mut Picture, With<Throbbing>>) {
    let beat = [2, 1, 0, 1][(time.elapsed_secs_wrapped() * 6.0) as usize % 4];
    for mut picture in &mut bombs {
        let is_rim = matches!(*picture, Picture::BombRim(_));
        picture.set_if_neq(if is_rim {
            Picture::BombRim(beat)
        } else {
            Picture::Bomb { kind: 0, beat }
        });
    }
}

fn age_flames(reel: Res<Reel>, mut flames: Query<&mut Picture, With<Burning>>) {
    let age = FLAME_AGES[..4].iter().filter(|&&end| reel.progress - BLAST >= end).count() as u32;
    for mut picture in &mut flames {
        let aged = match *picture {
            Picture::Flame { shape, .. } => Picture::Flame { shape, age },
            _ => Picture::Tile(Theme::Meadow, TileArt::Crumbling(age.min(3))),
        };
        picture.set_if_neq(aged);
    }
}

/// Walks each player to its next cell, and then lets it fall or cheer.
fn move_players(
    show: Res<ContestShow>,
    reel: Res<Reel>,
    time: Res<Time>,
    mut players: Query<(&Player, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let (before, after) = show.boards(&reel);
    let walked = reel.between(0.0, BLAST);
    let winner = show.verdict(&reel).and_then(|verdict| verdict.winner);
    for (&Player(seat), mut picture, mut sprite, mut spot) in &mut players {
        let (was, is) = (before.players()[seat], after.players()[seat]);
        let mut at = point(was.cell).lerp(point(is.cell), walked);
        // Those who share a cell stand a little apart, or one would hide the other.
        if after.survivors().any(|other| other != seat && after.players()[other].cell == is.cell) {
            at.x += walked * [-0.2, 0.2, -0.07, 0.07][seat];
        }
        let mut turns = show.broadcast.record.turns[..reel.state].iter().rev();
        let last_move = turns.find_map(|turn| match turn[seat].as_ref()?.action() {
            Action::Move(dir) => Some(dir),
            _ => None,
        });
        let pose = if !is.alive && walked == 1.0 {
            // The last to fall stay where they can be seen.
            Pose::Die(u32::from(reel.progress > 0.8))
        } else if winner == Some(protocol::name(seat)) {
            Pose::Cheer((time.elapsed_secs_wrapped() * 4.0) as u32 % 2)
        } else {
            let stride = if was.cell != is.cell && walked < 1.0 { 1 + after.tick() % 2 } else { 0 };
            Pose::Walk(last_move.unwrap_or(Dir::Down), stride)
        };
        dress_bomber(seat as u8 + 1, pose, &mut picture, &mut sprite);
        *spot = stand(at, pose);
    }
}
