//! Diseases: a skull gives one, touch spreads it, and it passes.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::Dir,
    sim::{
        BomberView, EventKind, TILE, Transit, Walker,
        actors::{Life, Roster, Streams},
        bomber::{Bomber, Modifiers, pickups},
        config::{BomberRules, Checker, Effect, Rulebook, Rules},
        event::Events,
        frame::{FramePlan, FrameSet},
        registry::{Carrier, Registrations},
        units::units,
    },
};

/// What a skull does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Disease {
    /// Walks at `slow_speed`.
    Slow,
    /// Walks at `fast_speed`.
    Fast,
    /// Walks the opposite way to the one held.
    Reverse,
    /// Lays bombs whenever it can.
    Diarrhea,
    /// Cannot lay bombs.
    Constipation,
    /// Lays bombs with a fraction of the fuse.
    ShortFuse,
    /// Lays bombs of range 1.
    LowPower,
}

/// A disease and how long it has to run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sickness {
    /// Which.
    pub disease: Disease,
    /// Frames left.
    pub left: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct DiseaseRules {
    diseases: Vec<Disease>,
    frames: u32,
    spreads: bool,
    slow_speed: i32,
    fast_speed: i32,
    /// In [`TILE`]ths of the fuse.
    short_fuse: u32,
}

impl DiseaseRules {
    pub fn check(config: &BomberRules, checker: &mut Checker) -> Self {
        if config.diseases.is_empty() {
            checker.fail("diseases", "a skull needs at least one disease to give");
        }
        Self {
            diseases: config.diseases.clone(),
            frames: checker.duration("disease_seconds", config.disease_seconds, 3600.0),
            spreads: config.spread_disease,
            slow_speed: checker.speed("slow_speed", config.slow_speed, 0.25),
            fast_speed: checker.speed("fast_speed", config.fast_speed, 0.25),
            short_fuse: units(checker.number("short_fuse", config.short_fuse, 0.01, 1.0)) as u32,
        }
    }
}

pub(super) struct Diseases;

impl Mechanic for Diseases {
    fn register(&self, state: &mut Registrations) {
        // Format 1 has a place for it.
        state.component::<Sickness>("sickness", Carrier::Bombers).unhashed();
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        let systems = (recover, catch_from_skulls, spread, show_symptoms);
        frame.add(FrameSet::AfterItems, systems.run_if(anyone_may_be_sick));
    }
}

fn anyone_may_be_sick(sick: Query<(), With<Sickness>>, events: Res<Events>) -> bool {
    !sick.is_empty() || pickups(&events, Effect::Skull).next().is_some()
}

/// Counts each sickness down, and ends those that have run out.
fn recover(mut sick: Query<(Entity, &mut Sickness)>, mut commands: Commands) {
    for (entity, mut sickness) in &mut sick {
        sickness.left = sickness.left.saturating_sub(1);
        if sickness.left == 0 {
            commands.entity(entity).remove::<Sickness>();
        }
    }
}

/// Gives whoever has just picked a skull up a random disease, in place of any that they had.
fn catch_from_skulls(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut streams: ResMut<Streams>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let rules = &rules.bomber.disease;
    for pickup in pickups(&events, Effect::Skull).collect::<Vec<_>>() {
        let seat = pickup.seat;
        if let Some((entity, disease)) = roster.seat(seat).zip(streams.luck.pick(&rules.diseases)) {
            commands.entity(entity).insert(Sickness { disease, left: rules.frames });
            events.emit_at(pickup.cell, EventKind::Infected { seat, disease, by: None });
        }
    }
}

type CanCatchIt = (Without<Sickness>, Without<Transit>);

/// Copies a sickness to the healthy who touch its carrier. The copy keeps the time that is left,
/// so both recover together and neither infects the other again.
fn spread(
    rules: Res<Rules>,
    roster: Res<Roster>,
    sick: Query<(&Bomber, &Walker, &Life, &Sickness), Without<Transit>>,
    healthy: Query<(Entity, &Bomber, &Walker, &Life), CanCatchIt>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    if !rules.bomber.disease.spreads {
        return;
    }
    for (entity, &Bomber { seat, .. }, walker, life) in healthy.iter_many(&roster.bombers) {
        let touching = sick.iter_many(&roster.bombers).find(|(_, other, other_life, _)| {
            other_life.alive() && other.pos.within(walker.pos, rules.bomber.touch)
        });
        if let Some((carrier, .., &sickness)) = touching.filter(|_| life.alive()) {
            commands.entity(entity).insert(sickness);
            let (disease, by) = (sickness.disease, Some(carrier.seat));
            events.emit_at(walker.cell(), EventKind::Infected { seat, disease, by });
        }
    }
}

/// Changes how the sick walk and lay in the next frame.
fn show_symptoms(rules: Res<Rules>, mut sick: Query<(&Sickness, &mut Modifiers)>) {
    let (fuse, rules) = (rules.field.fuse, &rules.bomber.disease);
    for (sickness, mut modifiers) in &mut sick {
        match sickness.disease {
            Disease::Slow => modifiers.speed = Some(rules.slow_speed),
            Disease::Fast => modifiers.speed = Some(rules.fast_speed),
            Disease::Reverse => modifiers.reversed = true,
            Disease::Diarrhea => modifiers.must_lay = true,
            Disease::Constipation => modifiers.cannot_lay = true,
            Disease::LowPower => modifiers.range = Some(1),
            Disease::ShortFuse => {
                let rounded = (fuse * rules.short_fuse + TILE as u32 / 2) / TILE as u32;
                modifiers.fuse = Some(rounded.max(1));
            }
        }
    }
}

/// What a bot must know. The other symptoms show in the view's speed, bomb and spare bombs.
impl BomberView {
    /// Whether it has this disease.
    pub fn has(&self, disease: Disease) -> bool {
        self.sickness.is_some_and(|sickness| sickness.disease == disease)
    }

    /// The direction to hold in order to go toward `dir`.
    pub(crate) fn key_for(&self, dir: Dir) -> Dir {
        if self.has(Disease::Reverse) { dir.opposite() } else { dir }
    }

    /// Whether it lays bombs whatever it presses.
    pub(crate) fn must_lay(&self) -> bool {
        self.has(Disease::Diarrhea)
    }
}
