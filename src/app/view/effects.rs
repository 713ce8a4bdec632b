//! Shake, particles and pop-ups, which come from the game's events. They are cosmetic, and capped.

use bevy::prelude::*;

use super::{Depth, Draw, Pinned, Spot, pinned, point, tinted_sprite};
use crate::{
    app::{
        assets::{Decal, PackArt, Picture, palette},
        saved::Settings,
        session::{GameEvent, Session},
        state::ShowsGame,
        widgets::{Layer, clip, disease_name, item_name, label},
    },
    grid::Cell,
    sim::{
        EventKind,
        config::{Effect, Goal, Id},
    },
};

const MOST_PARTICLES: usize = 240;
const MOST_POPUPS: usize = 12;
const PARTICLE_SECONDS: f32 = 0.5;
const POPUP_SECONDS: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shake>()
        .add_systems(Update, (expire, shake, spawn_particles, spawn_popups).in_set(Draw::Copy))
        .add_systems(Update, (fly, float_up).in_set(Draw::Animate));
}

/// How far the camera trembles, in art pixels.
#[derive(Resource, Default)]
pub(super) struct Shake(f32);

impl Shake {
    pub fn offset(&self, time: &Time) -> Vec2 {
        let clock = time.elapsed_secs_wrapped();
        vec2((clock * 83.0).sin(), (clock * 61.0).cos()) * self.0
    }
}

#[derive(Component, Deref, DerefMut)]
struct Lifetime(Timer);

fn lasting(seconds: f32) -> impl Bundle {
    (Lifetime(Timer::from_seconds(seconds, TimerMode::Once)), DespawnOnExit(ShowsGame))
}

#[derive(Component)]
struct Particle {
    /// In tiles a second.
    velocity: Vec2,
}

#[derive(Component)]
struct Popup;

/// Despawns what has had its time, and everything when a new stage or round begins.
fn expire(
    time: Res<Time>,
    mut events: MessageReader<GameEvent>,
    mut entities: Query<(Entity, &mut Lifetime)>,
    mut commands: Commands,
) {
    let begins =
        events.read().filter(|it| matches!(it.0.kind, EventKind::Begin { .. })).count() > 0;
    for (entity, mut lifetime) in &mut entities {
        if lifetime.tick(time.delta()).is_finished() || begins {
            commands.entity(entity).despawn();
        }
    }
}

/// Lets the shake die down, and renews it at each blow.
fn shake(
    mut events: MessageReader<GameEvent>,
    session: Res<Session>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut shake: ResMut<Shake>,
) {
    let blows = events.read().map(|event| match event.0.kind {
        _ if !settings.shake || session.is_demo() => 0.0,
        EventKind::Crushed => 0.9,
        EventKind::Exploded { .. } => 1.3,
        EventKind::Enraged { .. } => 3.0,
        EventKind::EnemyDied { ref kind, .. } if is_boss(kind, &session) => 6.0,
        EventKind::BomberDied { .. } | EventKind::Spared { .. } => 2.2,
        _ => 0.0,
    });
    shake.0 = blows.fold((shake.0 - time.delta_secs() * 7.0).max(0.0), f32::max);
}

fn is_boss(id: &Id, session: &Session) -> bool {
    session.game().config().monster_kinds.iter().any(|kind| kind.id == *id && kind.boss)
}

/// The particles of an event: their picture, colour, number, and speed in tiles a second.
fn burst(
    event: &EventKind,
    session: &Session,
    pack: &PackArt,
) -> Option<(Picture, Color, usize, f32)> {
    use EventKind::*;
    let (crumb, spark) = (Picture::Decal(Decal::Crumb), Picture::Decal(Decal::Spark));
    Some(match *event {
        Exploded { .. } => (crumb, palette::GOLD, 5, 3.5),
        SoftHit { .. } => (crumb, pack.colours(session.theme())[1], 6, 2.2),
        Crushed => (crumb, palette::SOFT, 6, 2.5),
        ItemHit { destroyed: true, .. } | Fizzled { .. } => {
            (Picture::Puff(0), palette::DIM, 1, 0.0)
        }
        BomberDied { seat, .. } | Spared { seat } => (spark, session.seat_colour(seat), 10, 3.0),
        Picked { .. } | DoorOpen | Secret { .. } => (spark, palette::TEXT, 6, 1.8),
        Crowned { .. } => (spark, palette::GOLD, 10, 2.6),
        Warped { seat, .. } | Respawned { seat } | Boarded { seat } => {
            (spark, session.seat_colour(seat), 8, 2.0)
        }
        Mounted { .. } | Dismounted { .. } => (crumb, palette::TEXT, 10, 2.6),
        EnemyDied { ref kind, .. } if is_boss(kind, session) => (spark, palette::GOLD, 80, 9.0),
        Wounded { .. } => (spark, palette::TEXT, 10, 3.5),
        Enraged { .. } => (spark, palette::BAD, 20, 5.0),
        Stunned { .. } => (spark, palette::GOLD, 5, 2.0),
        Opened | Regrown | Shoved { .. } => (crumb, palette::SOFT, 4, 1.6),
        Lobbed { .. } | Dashed { .. } => (Picture::Puff(0), palette::SOFT, 2, 0.8),
        _ => return None,
    })
}

/// Throws out each event's particles.
fn spawn_particles(
    mut events: MessageReader<GameEvent>,
    (session, pack): (Res<Session>, Res<PackArt>),
    particles: Query<(), With<Particle>>,
    mut thrown: Local<u16>,
    mut commands: Commands,
) {
    let mut room = MOST_PARTICLES.saturating_sub(particles.count());
    for GameEvent(event) in events.read() {
        let Some(((picture, colour, count, speed), cell)) =
            burst(&event.kind, &session, &pack).zip(event.cell)
        else {
            continue;
        };
        for _ in 0..count.min(room) {
            room -= 1;
            // The golden angle spreads any number of them evenly, with no need of dice.
            *thrown = (*thrown + 1) % 1000;
            let turn = f32::from(*thrown);
            let velocity = Vec2::from_angle(turn * 2.4) * speed * (0.5 + (turn * 0.37).fract());
            commands.spawn((
                Name::new("Particle"),
                Particle { velocity },
                tinted_sprite(picture, colour),
                Spot::on(cell, Depth::Air),
                lasting(PARTICLE_SECONDS),
            ));
        }
    }
}

/// Moves particles in an arc, and thins smoke out.
fn fly(time: Res<Time>, mut particles: Query<(&Particle, &Lifetime, &mut Spot, &mut Picture)>) {
    for (particle, lifetime, mut spot, mut picture) in &mut particles {
        let life = lifetime.fraction();
        spot.at += particle.velocity * time.delta_secs();
        spot.lift = 32.0 * life * (1.0 - life);
        if matches!(*picture, Picture::Puff(_)) {
            picture.set_if_neq(Picture::Puff(((life * 4.0) as u32).min(3)));
        }
    }
}

/// Writes points, diseases and monsters' moods where they came, and names those who turn up.
fn spawn_popups(
    session: Res<Session>,
    mut events: MessageReader<GameEvent>,
    popups: Query<(), With<Popup>>,
    mut commands: Commands,
) {
    // It floats up, and must neither leave the window nor hide a cart on the top edge.
    let near = |cell: Cell| match cell.y {
        ..=0 => point(cell) + vec2(0.0, 1.8),
        _ => point(cell) - vec2(0.0, 0.5),
    };
    let mut room = MOST_POPUPS.saturating_sub(popups.count());
    for GameEvent(event) in events.read() {
        let (words, colour) = match event.kind {
            EventKind::Infected { disease, .. } => {
                (format!("{}!", disease_name(disease)), palette::DISEASE)
            }
            EventKind::Respawned { seat } | EventKind::Boarded { seat }
                if session.is_human(seat) =>
            {
                (session.seat_name(seat), session.seat_colour(seat))
            }
            EventKind::EnemyDied { by: Some(seat), .. }
                if session.goal() == Some(Goal::Holdout) =>
            {
                ("+1".into(), session.seat_colour(seat))
            }
            EventKind::Deflected { .. } => ("No effect".into(), palette::DIM),
            EventKind::Enraged { .. } => ("Enraged!".into(), palette::BAD),
            EventKind::Secret { .. } => ("A secret!".into(), palette::GOLD),
            EventKind::Picked { ref kind, points, effect, .. }
                if session.game().stage().is_some() && effect != Effect::Prize =>
            {
                let name = clip(&item_name(session.game().config(), kind), 20);
                (if points > 0 { format!("{name} {points}") } else { name }, palette::TEXT)
            }
            EventKind::Picked { points: points @ 1.., .. }
            | EventKind::EnemyDied { points: points @ 1.., .. } => {
                (points.to_string(), palette::TEXT)
            }
            _ => continue,
        };
        if let Some(cell) = event.cell.filter(|_| room > 0) {
            room -= 1;
            commands.spawn((
                Name::new("Pop-up"),
                Popup,
                pinned(near(cell).max(Vec2::splat(0.5)), Layer::Popups),
                lasting(POPUP_SECONDS),
                children![label(words, colour)],
            ));
        }
    }
}

/// Raises a pop-up by half a tile, and then holds it still to be read.
fn float_up(time: Res<Time>, mut popups: Query<(&Lifetime, &mut Pinned), With<Popup>>) {
    for (lifetime, mut pinned) in &mut popups {
        if lifetime.elapsed_secs() < 0.5 {
            pinned.0.y -= time.delta_secs();
        }
    }
}
