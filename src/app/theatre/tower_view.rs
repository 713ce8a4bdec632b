//! Draws a floor of the tower, and what happens on it in a turn.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    TowerShow,
    reel::{During, OfThisTurn, Reel, is_new_turn},
    tower::{BOTTOM, IMPACT, TOP},
};
use crate::{
    app::{
        assets::{Icon, Picture, TowerArt, palette},
        state::{AppSystems, Screen},
        view::{Depth, Framing, Ground, Pinned, Spot, pinned, point, shadow, sprite},
        widgets::{Layer, label, row, stat},
        window::WindowSize,
    },
    grid::{Cell, Dir, Grid, Tile},
    level::Theme,
    tower::{Ability, Deed, Kind, Unit},
};

/// A small floor is not blown up beyond this many tiles to the window.
const LEAST_SPAN: Vec2 = vec2(10.0, 4.0);
/// The point of a turn by which the blows' marks have gone.
const SETTLED: f32 = 0.8;
/// In art pixels.
const HEALTH_BAR: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    let spawn = (spawn_units, spawn_deeds, spawn_figures).run_if(is_new_turn);
    let animate = (move_units, move_missiles, age_fires, move_figures);
    let describe = (spawn, animate).chain().in_set(AppSystems::Describe);
    app.add_systems(
        Update,
        (aim.in_set(AppSystems::Aim), describe).run_if(in_state(Screen::Tower)),
    );
}

/// An index into the room's units.
#[derive(Component)]
struct UnitSprite(usize);

/// It flies to its aim by the impact, rising by `arc` art pixels on the way.
#[derive(Component)]
struct Missile {
    from: Vec2,
    to: Vec2,
    arc: f32,
}

#[derive(Component)]
struct Fire;

/// A health bar or a number, at `offset` from a unit. It rises by `rise` after the impact.
#[derive(Component)]
struct Figure {
    unit: usize,
    offset: Vec2,
    rise: f32,
}

/// The wall takes the first row and column of what is drawn.
fn place(cell: Cell) -> Vec2 {
    point(cell) + 1.0
}

/// Sets the ground, and fits it between the bars.
fn aim(
    show: Res<TowerShow>,
    reel: Res<Reel>,
    window: Res<WindowSize>,
    mut ground: ResMut<Ground>,
    mut framing: ResMut<Framing>,
) {
    let room = show.room(&reel);
    let mut tiles = Grid::new(room.width + 2, room.height + 2, Tile::Hard);
    for cell in tiles.cells().filter(|cell| !room.is_wall(Cell::new(cell.x - 1, cell.y - 1))) {
        tiles[cell] = Tile::Floor;
    }
    ground.set_if_neq(Ground::new(Theme::Ruins, &tiles));
    let between = Rect::from_corners(
        vec2(0.0, TOP) * window.scale,
        window.pixels - vec2(0.0, BOTTOM) * window.scale,
    );
    // Half of the outer wall may be cut off, for a larger scale.
    let span = (ground.size() - 1.0).max(LEAST_SPAN);
    framing.set_if_neq(Framing::centred(ground.size(), span, between));
}

/// Where a unit is at this moment: it walks, or lunges at what it reaches for.
fn position(show: &TowerShow, reel: &Reel, index: usize) -> Vec2 {
    let (before, deeds, after) = show.turn(reel);
    let walked = reel.between(0.0, IMPACT);
    let at = place(before.units[index].cell).lerp(place(after.units[index].cell), walked);
    let lunge = deeds.iter().find_map(|deed| match *deed {
        Deed::Aims { unit, action, aim, .. } if unit == index => {
            let reaches = ![Ability::Shoot, Ability::Detonate].contains(&action.ability);
            reaches.then_some(place(aim) - at)
        }
        _ => None,
    });
    at + lunge.unwrap_or_default() * 0.3 * (reel.between(IMPACT - 0.2, IMPACT + 0.2) * PI).sin()
}

fn look(unit: &Unit) -> Picture {
    Picture::Tower(match (unit.traits.kind, unit.facing.dir()) {
        (Kind::Warrior, Dir::Down) => TowerArt::WarriorDown,
        (Kind::Warrior, Dir::Up) => TowerArt::WarriorUp,
        (Kind::Warrior, _) => TowerArt::WarriorRight,
        (Kind::Sludge, _) => TowerArt::Sludge,
        (Kind::ThickSludge, _) => TowerArt::ThickSludge,
        (Kind::Archer, _) => TowerArt::Archer,
        (Kind::Wizard, _) => TowerArt::Wizard,
        (Kind::Captive, _) => TowerArt::Captive,
    })
}

/// Spawns the stairs, and each unit as it is before the impact and after it.
fn spawn_units(show: Res<TowerShow>, reel: Res<Reel>, mut commands: Commands) {
    let (before, _, after) = show.turn(&reel);
    let stairs = sprite(Picture::Tower(TowerArt::Stairs));
    commands.spawn((OfThisTurn, stairs, Spot::new(place(before.stairs), Depth::Item)));
    for index in (0..before.units.len()).filter(|&index| before.units[index].on_floor) {
        let end = if after.units[index].on_floor { f32::INFINITY } else { SETTLED };
        for (unit, time) in
            [(&before.units[index], 0.0..IMPACT), (&after.units[index], IMPACT..end)]
        {
            let mut entity = commands.spawn((
                During(time),
                UnitSprite(index),
                sprite(look(unit)),
                Spot::default(),
            ));
            if unit.on_floor {
                entity.with_child(shadow());
            }
            if unit.bound && unit.health > 0 {
                let in_front = Transform::from_xyz(0.0, 0.0, 1.0);
                entity.with_child((sprite(Picture::Tower(TowerArt::Ropes)), in_front));
            }
        }
    }
}

/// Moves each unit, flashes it when it is hurt, and lets it go up in smoke or rise away.
fn move_units(
    show: Res<TowerShow>,
    reel: Res<Reel>,
    time: Res<Time>,
    mut units: Query<(&UnitSprite, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let (before, _, after) = show.turn(&reel);
    let fading = reel.between(IMPACT, SETTLED);
    for (&UnitSprite(index), mut picture, mut sprite, mut spot) in &mut units {
        let unit = &show.room(&reel).units[index];
        let at = position(&show, &reel, index);
        if unit.health <= 0 {
            picture.set_if_neq(Picture::Puff(((fading * 4.0) as u32).min(3)));
            *spot = Spot::new(at, Depth::Air);
            continue;
        }
        let is_hurt = after.units[index].health < before.units[index].health;
        let gone = if unit.on_floor { 0.0 } else { fading };
        sprite.color = match is_hurt && fading > 0.0 && fading < 0.5 {
            true => palette::HOT,
            false => Color::WHITE.with_alpha(1.0 - gone),
        };
        sprite.flip_x = unit.facing.dir() == Dir::Left;
        let breath = (time.elapsed_secs_wrapped() * 2.0 + index as f32 * 0.4) as u32 % 2 == 1;
        let lift = 2.0 + f32::from(breath && !unit.bound) + 10.0 * gone;
        *spot = Spot::new(at, Depth::Actor).lifted(lift);
    }
}

/// Spawns the turn's arrows, bolts, slashes, bombs and fires.
fn spawn_deeds(show: Res<TowerShow>, reel: Res<Reel>, mut commands: Commands) {
    let (room, deeds, _) = show.turn(&reel);
    let mut burning = Vec::new();
    for &deed in deeds {
        if let Deed::Explodes { .. } = deed {
            burning.extend(Grid::new(room.width, room.height, ()).cells());
        }
        let Deed::Aims { unit, action, aim, .. } = deed else { continue };
        let actor = room.units[unit];
        let pointed =
            Spot::new(place(aim), Depth::Air).pointing(actor.facing.turned(action.side).dir());
        let flight =
            |arc| (During(0.0..IMPACT), Missile { from: place(actor.cell), to: place(aim), arc });
        match action.ability {
            Ability::Shoot => {
                let is_wizard = actor.traits.kind == Kind::Wizard;
                let art = if is_wizard { TowerArt::Bolt } else { TowerArt::Arrow };
                commands.spawn((flight(0.0), sprite(Picture::Tower(art)), pointed));
            }
            Ability::Attack if actor.is_warrior() => {
                let slash = sprite(Picture::Tower(TowerArt::Slash));
                commands.spawn((During(IMPACT..IMPACT + 0.25), slash, pointed));
            }
            Ability::Detonate => {
                let bomb = sprite(Picture::Bomb { kind: 0, beat: 0 });
                commands.spawn((flight(9.0), bomb, Spot::new(place(aim), Depth::Air)));
                burning.extend(aim.neighbours().into_iter().chain([aim]));
            }
            _ => {}
        }
    }
    for cell in burning {
        let flame = sprite(Picture::Flame { shape: 0, age: 0 });
        commands.spawn((
            During(IMPACT..SETTLED),
            Fire,
            flame,
            Spot::new(place(cell), Depth::Flame),
        ));
    }
}

fn move_missiles(reel: Res<Reel>, mut missiles: Query<(&Missile, &mut Spot)>) {
    let flown = reel.between(0.0, IMPACT);
    for (missile, mut spot) in &mut missiles {
        spot.at = missile.from.lerp(missile.to, flown);
        spot.lift = missile.arc * (flown * PI).sin();
    }
}

fn age_fires(reel: Res<Reel>, mut fires: Query<&mut Picture, With<Fire>>) {
    let age = ((reel.between(IMPACT, SETTLED) * 5.0) as u32).min(4);
    fires.iter_mut().for_each(|mut fire| _ = fire.set_if_neq(Picture::Flame { shape: 0, age }));
}

/// Spawns health bars, fuses, and what each unit gains or loses in this turn.
fn spawn_figures(show: Res<TowerShow>, reel: Res<Reel>, mut commands: Commands) {
    let (before, _, after) = show.turn(&reel);
    for (room, time) in [(before, 0.0..IMPACT), (after, IMPACT..f32::INFINITY)] {
        for (index, unit) in room.units.iter().enumerate() {
            let figure = |offset, rise| {
                let figure = Figure { unit: index, offset, rise };
                (During(time.clone()), figure, pinned(Vec2::ZERO, Layer::Popups))
            };
            if unit.on_floor && unit.traits.health > 1 {
                commands.spawn((figure(vec2(0.0, 0.42), 0.0), children![health_bar(unit)]));
            }
            if let Some(fuse) = unit.fuse.filter(|_| unit.on_floor) {
                let fuse = (stat(Icon::Bomb, fuse.to_string()), BackgroundColor(palette::FOCUS));
                commands.spawn((figure(vec2(0.0, 0.38), 0.0), children![fuse]));
            }
            let change = unit.health - before.units[index].health;
            if change != 0 {
                let colour = if change > 0 { palette::GOOD } else { palette::BAD };
                // Within its own space, or it would seem to be the unit's above.
                let number = children![label(format!("{change:+}"), colour)];
                commands.spawn((figure(vec2(0.25, -0.15), 0.2), number));
            }
        }
    }
}

fn health_bar(unit: &Unit) -> impl Bundle + use<> {
    let share = unit.health as f32 / f32::from(unit.traits.health);
    let colour = if unit.is_warrior() { palette::GOOD } else { palette::BAD };
    let left = Node { width: px((HEALTH_BAR * share).ceil()), height: px(2), ..default() };
    let whole = Node {
        width: px(HEALTH_BAR + 2.0),
        padding: UiRect::all(px(1)),
        justify_content: JustifyContent::Start,
        ..row(0.0)
    };
    (whole, BackgroundColor(palette::INK), children![(left, BackgroundColor(colour))])
}

/// Keeps each figure with its unit.
fn move_figures(show: Res<TowerShow>, reel: Res<Reel>, mut figures: Query<(&Figure, &mut Pinned)>) {
    for (figure, mut pinned) in &mut figures {
        let risen = vec2(0.0, figure.rise * reel.between(IMPACT, SETTLED));
        pinned.0 = position(&show, &reel, figure.unit) + figure.offset - risen;
    }
}
