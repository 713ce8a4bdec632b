//! Draws a floor of the tower, and what happens on it in a turn.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    TowerShow, point,
    tower::{BOTTOM, IMPACT, TOP},
};
use crate::{
    app::{
        AppSystems,
        art::{Frame, Icon, TowerArt},
        state::Screen,
        ui::{Canvas, El, Layer, palette, row, small, stat},
        view::{Depth, HOT, Key, Lens, Painter, Stamp, draw_ground},
        window::Display,
    },
    grid::{Cell, Dir, Grid, Tile},
    level::Theme,
    tower::{Ability, Deed, Kind, Unit},
};

/// The wall takes the first row and column of what is drawn.
const INSIDE: Vec2 = Vec2::ONE;
/// A small floor is not blown up beyond this many tiles to the window.
const LEAST_SPAN: Vec2 = vec2(10.0, 4.0);
/// The point of a turn by which the blows' marks have gone.
const SETTLED: f32 = 0.8;
const HEALTH_BAR: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    let draw = (draw_units, draw_deeds, show_figures).in_set(AppSystems::Describe);
    app.add_systems(
        Update,
        (draw_floor.in_set(AppSystems::Aim), draw).run_if(in_state(Screen::Tower)),
    );
}

fn place(cell: Cell) -> Vec2 {
    point(cell) + INSIDE
}

fn draw_floor(
    show: Res<TowerShow>,
    display: Res<Display>,
    mut lens: ResMut<Lens>,
    mut painter: ResMut<Painter>,
) {
    let room = show.room();
    let mut tiles = Grid::new(room.width + 2, room.height + 2, Tile::Hard);
    for cell in tiles.cells().filter(|cell| !room.is_wall(Cell::new(cell.x - 1, cell.y - 1))) {
        tiles[cell] = Tile::Floor;
    }
    let cells = vec2(tiles.width() as f32, tiles.height() as f32);
    let area = Rect::from_corners(
        vec2(0.0, TOP) * display.scale,
        display.size - vec2(0.0, BOTTOM) * display.scale,
    );
    *lens = Lens::framing(
        cells,
        (cells - 1.0).max(LEAST_SPAN),
        (cells - 1.0) / 2.0,
        area,
        display.size,
    );
    draw_ground(&mut painter, &lens, &tiles, Theme::Ruins, |_, _| None);
    painter.draw(
        Key::Overlay(0),
        Stamp::new(Frame::Tower(TowerArt::Stairs), place(room.stairs), Depth::Item),
    );
}

/// Where a unit is at this moment: it walks, or lunges at what it reaches for.
fn position(show: &TowerShow, index: usize) -> Vec2 {
    let (before, deeds, after) = show.turn();
    let at = place(before.units[index].cell)
        .lerp(place(after.units[index].cell), show.reel.between(0.0, IMPACT));
    let lunge = deeds.iter().find_map(|deed| match *deed {
        Deed::Aims { unit, action, aim, .. } if unit == index => {
            (![Ability::Shoot, Ability::Detonate].contains(&action.ability))
                .then_some(place(aim) - at)
        }
        _ => None,
    });
    at + lunge.unwrap_or_default()
        * 0.3
        * (show.reel.between(IMPACT - 0.2, IMPACT + 0.2) * PI).sin()
}

fn look(unit: &Unit) -> TowerArt {
    match (unit.traits.kind, unit.facing.dir()) {
        (Kind::Warrior, Dir::Down) => TowerArt::WarriorDown,
        (Kind::Warrior, Dir::Up) => TowerArt::WarriorUp,
        (Kind::Warrior, _) => TowerArt::WarriorRight,
        (Kind::Sludge, _) => TowerArt::Sludge,
        (Kind::ThickSludge, _) => TowerArt::ThickSludge,
        (Kind::Archer, _) => TowerArt::Archer,
        (Kind::Wizard, _) => TowerArt::Wizard,
        (Kind::Captive, _) => TowerArt::Captive,
    }
}

fn draw_units(show: Res<TowerShow>, time: Res<Time>, mut painter: ResMut<Painter>) {
    let ((before, _, after), fading) = (show.turn(), show.reel.between(IMPACT, SETTLED));
    for (index, unit) in
        show.room().units.iter().enumerate().filter(|&(index, _)| before.units[index].on_floor)
    {
        let mut draw = |part, stamp| painter.draw(Key::Thing(index as u32, part), stamp);
        let at = position(&show, index);
        if unit.health <= 0 {
            (fading < 1.0)
                .then(|| draw(0, Stamp::new(Frame::Puff((fading * 4.0) as u32), at, Depth::Air)));
            continue;
        }
        let is_hurt =
            after.units[index].health < before.units[index].health && fading > 0.0 && fading < 0.5;
        let tint = if is_hurt {
            HOT
        } else {
            Color::WHITE.with_alpha(if unit.on_floor { 1.0 } else { 1.0 - fading })
        };
        let breath =
            !unit.bound && (time.elapsed_secs_wrapped() * 2.0 + index as f32 * 0.4) as u32 % 2 == 1;
        let lift = 2.0 + f32::from(breath) + if unit.on_floor { 0.0 } else { 10.0 * fading };
        let stamp =
            Stamp::new(Frame::Tower(look(unit)), at, Depth::Actor).lifted(lift).tinted(tint);
        draw(0, Stamp { flip: unit.facing.dir() == Dir::Left, ..stamp });
        if unit.on_floor {
            draw(1, Stamp::shadow(at).lifted(-5.0));
        }
        if unit.bound {
            draw(2, Stamp::new(Frame::Tower(TowerArt::Ropes), at, Depth::Air).lifted(lift));
        }
    }
}

fn draw_deeds(show: Res<TowerShow>, mut painter: ResMut<Painter>) {
    let (room, deeds, _) = show.turn();
    let (flight, fading) = (show.reel.between(0.0, IMPACT), show.reel.between(IMPACT, SETTLED));
    let mut keys = (0..).map(Key::Particle);
    let mut draw = |stamp| keys.next().into_iter().for_each(|key| painter.draw(key, stamp));
    let fire = |cell| {
        Stamp::new(
            Frame::Flame { shape: 0, age: (fading * 5.0) as u32 },
            place(cell),
            Depth::FlameCentre,
        )
    };
    let landed = flight == 1.0;
    for &deed in deeds.iter().filter(|_| fading < 1.0) {
        match deed {
            Deed::Explodes { .. } if landed => {
                Grid::new(room.width, room.height, ()).cells().map(fire).for_each(&mut draw)
            }
            Deed::Aims { unit, action, aim, .. } => {
                let actor = room.units[unit];
                let (dir, at) = (
                    actor.facing.turned(action.side).dir(),
                    place(actor.cell).lerp(place(aim), flight),
                );
                let pointed = |art| Stamp::new(Frame::Tower(art), at, Depth::Air).pointing(dir);
                match (action.ability, landed) {
                    (Ability::Shoot, false) if actor.traits.kind == Kind::Wizard => {
                        draw(pointed(TowerArt::Bolt))
                    }
                    (Ability::Shoot, false) => draw(pointed(TowerArt::Arrow)),
                    (Ability::Attack, true) if actor.is_warrior() && fading < 0.6 => {
                        draw(pointed(TowerArt::Slash))
                    }
                    (Ability::Detonate, false) => {
                        draw(
                            Stamp::new(Frame::Bomb { kind: 0, beat: 0 }, at, Depth::Air)
                                .lifted(9.0 * (flight * PI).sin()),
                        );
                    }
                    (Ability::Detonate, true) => {
                        aim.neighbours().into_iter().chain([aim]).map(fire).for_each(&mut draw)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

/// Health bars, fuses, and what each unit gained or lost in this turn.
fn show_figures(
    show: Res<TowerShow>,
    (lens, display): (Res<Lens>, Res<Display>),
    mut canvas: ResMut<Canvas>,
) {
    let (before, _, _) = show.turn();
    let mut figures = Vec::new();
    for (index, unit) in show.room().units.iter().enumerate() {
        let at = position(&show, index);
        let mut put = |figure: El, offset: Vec2| {
            figures.push(figure.centred_on((lens.to_window(at + offset) / display.scale).round()));
        };
        if unit.on_floor && unit.traits.health > 1 {
            let share = unit.health as f32 / f32::from(unit.traits.health);
            let colour = if unit.is_warrior() { palette::GOOD } else { palette::BAD };
            let left = row([]).size(vec2((HEALTH_BAR * share).ceil(), 2.0)).fill(colour);
            put(
                row([left])
                    .left()
                    .size(vec2(HEALTH_BAR + 2.0, 4.0))
                    .fill(palette::INK)
                    .edge(palette::INK),
                vec2(0.0, 0.42),
            );
        }
        if let Some(fuse) = unit.fuse.filter(|_| unit.on_floor) {
            put(stat(Icon::Bomb, fuse).pad(1.0, 0.0).fill(palette::FOCUS), vec2(0.0, 0.38));
        }
        let change = unit.health - before.units[index].health;
        if change != 0 {
            let figure = small(format!("{change:+}")).colour(if change > 0 {
                palette::GOOD
            } else {
                palette::BAD
            });
            put(
                figure.pad(2.0, 0.0).fill(palette::INK),
                // Within its own space, or it would seem to be the unit's above.
                vec2(0.25, -0.15 - 0.2 * show.reel.between(IMPACT, SETTLED)),
            );
        }
    }
    canvas.show(Layer::Popups, row(figures).full());
}
