//! The parts of a frame, and the plan to which rules add their systems.

use bevy_ecs::{
    prelude::*,
    schedule::{
        LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
    },
    system::ScheduleSystem,
};

/// The parts of a frame, in order. `schedule.rs` says when each runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum FrameSet {
    /// Intents are taken, and flames and burning blocks that are spent go.
    Open,
    /// Buttons: bombers lay and act.
    Press,
    /// Bombers walk.
    Walk,
    /// Floors move them, in a game that has any.
    Floors,
    /// The field learns where everyone stands.
    Stand,
    /// What comes of walking into a bomb.
    Bump,
    /// Bombs move and explode; monsters move.
    Field,
    /// The arena acts, as in sudden death.
    Arena,
    /// Bombers in a warp or a jump come down, if there are any.
    Land,
    /// Who dies.
    Harm,
    /// What comes of this frame's deaths.
    AfterDeaths,
    /// Timed powers wear off, and the survivors take items.
    Take,
    /// What comes of those items, and the `Modifiers` for the next frame.
    AfterItems,
    /// The clocks move on.
    Count,
    /// The goal or the campaign decides whether the round or stage is over.
    Judge,
    /// Pauses end, and the next frame's events begin.
    Close,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OneFrame;

/// The systems of a frame. They run one at a time: by set, and within a set in the order added.
#[derive(Default)]
pub(crate) struct FramePlan(Vec<(FrameSet, ScheduleConfigs<ScheduleSystem>)>);

impl FramePlan {
    /// Adds a system, or a tuple of them that runs from left to right.
    pub fn add<M>(&mut self, set: FrameSet, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.0.push((set, systems.chain().in_set(set)));
    }

    pub fn into_schedule(mut self) -> Schedule {
        let mut schedule = Schedule::new(OneFrame);
        schedule.set_executor(SingleThreadedExecutor::new());
        // Two systems in no fixed order would make the game differ from build to build.
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        });
        self.0.sort_by_key(|&(set, _)| set);
        let systems = self.0.into_iter().map(|(_, systems)| systems);
        if let Some(all) = systems.reduce(|earlier, later| (earlier, later).chain()) {
            schedule.add_systems(all);
        }
        schedule
    }
}
