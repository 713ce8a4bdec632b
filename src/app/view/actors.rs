//! Bombers and monsters, and where moving things are between two frames.

use bevy::prelude::*;

use super::{Depth, Key, Painter, Stamp};
use crate::{
    app::{
        art::{Frame, Icon, Mark, Pose, monster_look},
        saved::Settings,
        session::Session,
        ui::palette,
    },
    game::Game,
    sim::{
        BomberView, FPS, Phase, Pos, TILE,
        field::{Bomb, Motion},
    },
};

/// A move longer than this in one frame is a wrap or a respawn, and is not smoothed.
const JUMP: f32 = 1.5;

fn tiles(pos: Pos) -> Vec2 {
    vec2(pos.x as f32, pos.y as f32) / TILE as f32
}

/// On the ground: for a flying bomb, under it, and off the map while it wraps.
pub(super) fn bomb_position(bomb: &Bomb, now: u32) -> Pos {
    let centre = Pos::centre(bomb.cell);
    match bomb.motion {
        Motion::Resting => centre,
        Motion::Sliding { dir, offset, .. } => centre.moved(dir, offset),
        Motion::Flying { from, since, lands, .. } => {
            let (from, length) = (Pos::centre(from), (lands + 1 - since) as i32);
            let along = |from: i32, to: i32| {
                from + (to - from) * (now.saturating_sub(since) as i32).min(length) / length
            };
            Pos { x: along(from.x, centre.x), y: along(from.y, centre.y) }
        }
    }
}

/// Everything that moves, by stable id, in tiles.
pub(in crate::app) fn moving_things(game: &Game) -> impl Iterator<Item = (u32, Vec2)> {
    let field = game.field();
    let bombs: Vec<_> =
        field.bombs().map(|bomb| (bomb.id, bomb_position(bomb, field.now()))).collect();
    let bombers = game.bombers().map(|bomber| (bomber.id, bomber.pos()));
    let monsters = game.monsters().map(|monster| (monster.id, monster.walker.pos));
    bombers.chain(monsters).chain(bombs).map(|(id, pos)| (id, tiles(pos)))
}

/// Where to draw a thing that is now at `pos`: between the last two frames.
pub(in crate::app) fn place(session: &Session, fixed: &Time<Fixed>, id: u32, pos: Pos) -> Vec2 {
    let now = tiles(pos);
    let before = session.previous.get(&id).filter(|before| before.distance(now) < JUMP);
    before.map_or(now, |before| before.lerp(now, fixed.overstep_fraction()))
}

fn pose(bomber: &BomberView, game: &Game) -> Option<Pose> {
    if let Some(frames) = bomber.dead_for {
        return [0, 14, 30, 38, 46, 54]
            .iter()
            .rposition(|&start| frames >= start)
            .filter(|&frame| frame < 5)
            .map(|frame| Pose::Die(frame as u32));
    }
    let won = match game.phase() {
        Phase::RoundOver | Phase::MatchOver => game.rounds().last() != Some(&None),
        phase => matches!(phase, Phase::Clear | Phase::Ending | Phase::Complete),
    };
    // The stride goes by distance, so that faster bombers step faster.
    let stride =
        [1, 0, 2, 0][((bomber.pos().x + bomber.pos().y) / (TILE * 3 / 8)).rem_euclid(4) as usize];
    Some(match won {
        true => Pose::Cheer((game.steps() / 14 % 2) as u32),
        false => Pose::Walk(bomber.walker.facing, if bomber.walker.moving { stride } else { 0 }),
    })
}

pub(super) fn draw_bombers(
    session: Res<Session>,
    (settings, fixed): (Res<Settings>, Res<Time<Fixed>>),
    mut painter: ResMut<Painter>,
) {
    let (game, beat) = (session.game(), session.game().steps() as f32);
    for bomber in game.bombers() {
        let Some(pose) = pose(&bomber, game) else { continue };
        let at = place(&session, &fixed, bomber.id, bomber.pos());
        let mut draw = |part, stamp| painter.draw(Key::Thing(bomber.id, part), stamp);
        let pulse = if settings.flashing { (beat / 5.0).sin() * 0.5 + 0.5 } else { 0.7 };
        let mut tint = Color::WHITE;
        if bomber.alive() && bomber.sickness.is_some() {
            tint = tint.mix(&Color::linear_rgb(0.35, 0.1, 0.7), pulse);
            draw(
                2,
                Stamp::new(Frame::Icon(Icon::Skull), at, Depth::Air)
                    .lifted(21.0 + (beat / 9.0).sin()),
            );
        }
        if bomber.alive() && bomber.invincible > 0 {
            tint = tint.mix(&Color::linear_rgb(2.6, 2.2, 0.9), pulse);
            // The sparks thin out as it wears off.
            for spark in 0..(bomber.invincible / FPS + 1).min(3) as u8 {
                let orbit = Vec2::from_angle(beat / 9.0 + f32::from(spark) * 2.1) * 0.62;
                draw(
                    3 + spark,
                    Stamp::new(Frame::Decal(Mark::Spark), at + orbit, Depth::Air)
                        .tinted(palette::GOLD)
                        .lifted(3.0),
                );
            }
        }
        draw(0, Stamp::bomber(bomber.seat, pose, at).tinted(tint));
        draw(1, Stamp::shadow(at));
    }
}

pub(super) fn draw_monsters(
    session: Res<Session>,
    fixed: Res<Time<Fixed>>,
    mut painter: ResMut<Painter>,
) {
    const STRUCK: u32 = 24;
    let game = session.game();
    for monster in game.monsters() {
        let at = place(&session, &fixed, monster.id, monster.walker.pos);
        let beat = (game.steps() as u32 + monster.id * 5)
            * monster.species.speed().clamp(120, 240) as u32
            / 2200;
        let (frame, tint) = match monster.dead_for {
            None => monster_look(game.config(), monster.species.id(), beat % 2),
            Some(frames) if frames < STRUCK => {
                (monster_look(game.config(), monster.species.id(), 2).0, Color::WHITE)
            }
            Some(frames) if frames < 2 * STRUCK => {
                (Frame::Puff((frames - STRUCK) / 6), Color::WHITE)
            }
            Some(_) => continue,
        };
        let tint = tint.with_alpha(if monster.immune > 0 { 0.6 } else { 1.0 });
        painter.draw(
            Key::Thing(monster.id, 0),
            Stamp::new(frame, at, Depth::Actor).tinted(tint).lifted(1.0),
        );
        painter.draw(Key::Thing(monster.id, 1), Stamp::shadow(at));
    }
}
