//! A place in a list of turns, which time and the player move.

use std::ops::Range;

use bevy::prelude::*;

use crate::app::{
    state::{AppSystems, Screen},
    widgets::{Seek, Transport},
};

/// How many turns a press seeks while playing.
const LEAP: u64 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, clear_turn.in_set(AppSystems::Aim).run_if(is_new_turn)).add_systems(
        Update,
        show_in_time.in_set(AppSystems::Present).run_if(resource_exists::<Reel>),
    );
    for screen in [Screen::Contest, Screen::Tower] {
        app.add_systems(OnEnter(screen), start).add_systems(OnExit(screen), (clear_turn, stop));
    }
}

#[derive(Resource, Default)]
pub(super) struct Reel {
    /// The state that is shown, or that the turn being shown leads to.
    pub state: usize,
    /// How far that turn has got: at 1 it is done. It runs on while there is no next turn.
    pub progress: f32,
    /// `progress` a frame ago, so that a sound plays once.
    before: f32,
    /// The state whose entities are spawned.
    spawned: Option<usize>,
}

/// On an entity that is spawned for one turn, and goes with it.
#[derive(Component, Default)]
pub(super) struct OfThisTurn;

/// On an entity that is seen only during this part of its turn.
#[derive(Component)]
#[require(OfThisTurn)]
pub(super) struct During(pub Range<f32>);

impl Reel {
    /// Plays on by `turns`, as far as the state `last`, and tells the bar where that is.
    pub fn advance(&mut self, turns: f32, last: usize, transport: &mut Transport) {
        self.before = self.progress;
        if transport.paused {
            self.progress = self.progress.max(1.0);
            self.before = self.progress;
        } else {
            // Time spent waiting for a turn is not made up for by skipping it.
            let waited = self.progress >= 1.0;
            self.progress += turns * transport.speed;
            while self.progress > 1.0 && self.state < last {
                self.state += 1;
                self.before = 0.0;
                self.progress = if waited { 0.0 } else { self.progress - 1.0 };
            }
        }
        transport.at = self.state as u64;
        transport.length = last as u64;
    }

    /// Whether the turn passed this point in this frame.
    pub fn passed(&self, point: f32) -> bool {
        (self.before..self.progress).contains(&point)
    }

    /// How far the turn is from `start` to `end`, from 0 to 1.
    pub fn between(&self, start: f32, end: f32) -> f32 {
        ((self.progress - start) / (end - start)).clamp(0.0, 1.0)
    }

    pub fn rests_on(&self, state: usize) -> bool {
        self.state == state && self.progress >= 1.0
    }
}

/// The condition for spawning a turn's entities, in [`AppSystems::Describe`].
pub(super) fn is_new_turn(reel: Option<Res<Reel>>) -> bool {
    reel.is_some_and(|reel| reel.spawned != Some(reel.state))
}

/// The observer for the bar.
pub(super) fn seek(seek: On<Seek>, transport: Res<Transport>, mut reel: ResMut<Reel>) {
    reel.state = seek.step.min(transport.length) as usize;
    reel.progress = 1.0;
    reel.before = 1.0;
}

fn start(mut commands: Commands) {
    commands.insert_resource(Reel::default());
    commands.insert_resource(Transport::leaping(LEAP));
}

fn stop(mut commands: Commands) {
    commands.remove_resource::<Reel>();
}

fn clear_turn(entities: Query<Entity, With<OfThisTurn>>, mut commands: Commands) {
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// Shows each of the turn's entities in its time.
fn show_in_time(mut reel: ResMut<Reel>, mut entities: Query<(&During, &mut Visibility)>) {
    reel.spawned = Some(reel.state);
    for (during, mut visibility) in &mut entities {
        let is_due = during.0.contains(&reel.progress);
        visibility.set_if_neq(if is_due { Visibility::Inherited } else { Visibility::Hidden });
    }
}
