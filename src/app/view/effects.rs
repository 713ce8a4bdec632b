//! Shake, particles and pop-ups. They are cosmetic, and capped.

use bevy::prelude::*;

use super::{Depth, Key, Lens, Painter, Stamp, shows_game};
use crate::{
    app::{
        AppSystems,
        art::{Frame, Mark, seat_colour, theme_colours},
        saved::Settings,
        session::{GameEvent, Session},
        ui::{Canvas, Layer, palette, row, small},
        window::Display,
    },
    sim::EventKind,
};

const MOST_PARTICLES: usize = 240;
const MOST_POPUPS: usize = 12;
const PARTICLE_SECONDS: f32 = 0.5;
const POPUP_SECONDS: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Effects>().add_systems(
        Update,
        (start, age, draw.run_if(shows_game)).chain().in_set(AppSystems::Describe),
    );
}

#[derive(Resource, Default)]
pub(super) struct Effects {
    /// In art pixels.
    tremor: f32,
    clock: f32,
    particles: Vec<Particle>,
    /// Each with its place in tiles, and its age.
    popups: Vec<(String, Color, Vec2, f32)>,
    count: u32,
}

struct Particle {
    id: u32,
    /// `None` is a puff of smoke.
    mark: Option<Mark>,
    colour: Color,
    from: Vec2,
    velocity: Vec2,
    age: f32,
}

impl Effects {
    pub fn shake(&self) -> Vec2 {
        vec2((self.clock * 83.0).sin(), (self.clock * 61.0).cos()) * self.tremor
    }

    fn burst(&mut self, mark: Option<Mark>, colour: Color, from: Vec2, count: usize, speed: f32) {
        for _ in 0..count.min(MOST_PARTICLES - self.particles.len()) {
            self.count = self.count.wrapping_add(1);
            // The golden angle spreads any number of them evenly, with no need of dice.
            let turn = (self.count % 1000) as f32;
            let velocity = Vec2::from_angle(turn * 2.4) * speed * (0.5 + (turn * 0.37).fract());
            self.particles.push(Particle {
                id: self.count,
                mark,
                colour,
                from,
                velocity,
                age: 0.0,
            });
        }
    }

    fn pop(&mut self, text: String, colour: Color, at: Vec2) {
        self.popups.drain(..self.popups.len().saturating_sub(MOST_POPUPS - 1));
        self.popups.push((text, colour, at, 0.0));
    }
}

fn start(
    mut events: MessageReader<GameEvent>,
    session: Res<Session>,
    settings: Res<Settings>,
    mut effects: ResMut<Effects>,
) {
    let mut tremor: f32 = 0.0;
    for GameEvent(event) in events.read() {
        let at = event.cell.map_or(Vec2::ZERO, |cell| vec2(cell.x as f32, cell.y as f32));
        match &event.kind {
            EventKind::Begin { .. } => *effects = Effects::default(),
            EventKind::Exploded { .. } => {
                effects.burst(Some(Mark::Crumb), palette::GOLD, at, 5, 3.5);
                tremor = tremor.max(1.3);
            }
            EventKind::SoftHit { .. } => {
                effects.burst(Some(Mark::Crumb), theme_colours(session.theme())[1], at, 6, 2.2)
            }
            EventKind::Crushed => {
                effects.burst(Some(Mark::Crumb), palette::SOFT, at, 6, 2.5);
                tremor = tremor.max(0.9);
            }
            EventKind::ItemHit { destroyed: true, .. } | EventKind::Fizzled { .. } => {
                effects.burst(None, palette::DIM, at, 1, 0.0)
            }
            EventKind::BomberDied { seat, .. } | EventKind::Spared { seat } => {
                effects.burst(Some(Mark::Spark), seat_colour(*seat), at, 10, 3.0);
                tremor = tremor.max(2.2);
            }
            EventKind::Picked { .. } | EventKind::DoorOpen | EventKind::Secret { .. } => {
                effects.burst(Some(Mark::Spark), palette::TEXT, at, 6, 1.8)
            }
            EventKind::Infected { disease, .. } => {
                let name = format!("{disease:?}").replace("tF", "t f").replace("wP", "w p");
                effects.pop(format!("{name}!"), seat_colour(6), at);
            }
            _ => {}
        }
        if let EventKind::Picked { points: points @ 1.., .. }
        | EventKind::EnemyDied { points: points @ 1.., .. } = event.kind
        {
            effects.pop(points.to_string(), palette::TEXT, at);
        }
    }
    if settings.shake && !session.is_demo() {
        effects.tremor = effects.tremor.max(tremor);
    }
}

fn age(time: Res<Time>, mut effects: ResMut<Effects>) {
    let delta = time.delta_secs();
    effects.clock = time.elapsed_secs_wrapped();
    effects.tremor = (effects.tremor - delta * 7.0).max(0.0);
    effects.particles.iter_mut().for_each(|particle| particle.age += delta);
    effects.particles.retain(|particle| particle.age < PARTICLE_SECONDS);
    effects.popups.iter_mut().for_each(|(.., age)| *age += delta);
    effects.popups.retain(|&(.., age)| age < POPUP_SECONDS);
}

fn draw(
    effects: Res<Effects>,
    (lens, display): (Res<Lens>, Res<Display>),
    mut painter: ResMut<Painter>,
    mut canvas: ResMut<Canvas>,
) {
    for particle in &effects.particles {
        let life = particle.age / PARTICLE_SECONDS;
        let frame = particle.mark.map_or(Frame::Puff((life * 4.0) as u32), Frame::Decal);
        let stamp = Stamp::new(frame, particle.from + particle.velocity * particle.age, Depth::Air);
        painter.draw(
            Key::Particle(particle.id),
            stamp.lifted(32.0 * life * (1.0 - life)).tinted(particle.colour),
        );
    }
    let popups = effects.popups.iter().map(|(text, colour, at, age)| {
        let point = lens.to_window(*at - vec2(0.0, 0.5 + age.min(0.5))) / display.scale;
        small(text).colour(*colour).pad(2.0, 0.0).fill(palette::VEIL).centred_on(point.round())
    });
    if !effects.popups.is_empty() {
        canvas.show(Layer::Popups, row(popups).full());
    }
}
