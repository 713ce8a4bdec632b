//! One 60 Hz frame, from top to bottom.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
};

use super::{
    battle, bomber, campaign,
    config::{ModeSpec, Rulebook},
    field, monster,
    phase::{self, field_is_live, playing},
    world,
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Frame;

/// The stages of a frame, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// Bots choose their intents.
    Drive,
    /// Intents are taken, and flames and burning blocks that are spent go.
    Open,
    /// Bombers lay, act and walk.
    Act,
    /// Bombs move and explode; monsters move.
    Field,
    /// Sudden death.
    Pressure,
    /// Who dies, and what the survivors take.
    Harm,
    /// The clocks move on.
    Count,
    /// The mode decides whether the stage or round is over.
    Judge,
    /// Pauses end, and the next frame's events begin.
    Close,
}

pub(crate) fn frame_schedule(rules: &Rulebook) -> Schedule {
    use Stage::*;
    let mut schedule = Schedule::new(Frame);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.configure_sets(
        (
            Drive.run_if(playing),
            Open,
            Act.run_if(playing),
            Field.run_if(field_is_live),
            Pressure.run_if(playing),
            Harm.run_if(field_is_live),
            Count,
            Judge.run_if(playing),
            Close,
        )
            .chain(),
    );
    schedule.add_systems((
        (bomber::take_intents, field::burn_out).chain().in_set(Open),
        (bomber::lay_bombs, bomber::use_actions, bomber::walk).chain().in_set(Act),
        (
            world::mark_actors,
            bomber::kick_bombs,
            field::move_bombs,
            field::explode_bombs,
            monster::roam,
        )
            .chain()
            .in_set(Field),
        (
            monster::suffer,
            bomber::suffer,
            bomber::settle_deaths,
            bomber::wear_off,
            bomber::pick_up_items,
            bomber::spread_diseases,
        )
            .chain()
            .in_set(Harm),
        (field::tick, phase::count_frame, monster::remove_remains).chain().in_set(Count),
        (phase::end_pauses, phase::close_frame).chain().in_set(Close),
    ));
    match rules.mode {
        ModeSpec::Battle(_) => schedule
            .add_systems((battle::drop_blocks.in_set(Pressure), battle::judge.in_set(Judge))),
        ModeSpec::Campaign(_) => schedule.add_systems(
            (campaign::release_monsters, campaign::watch_secret, campaign::judge)
                .chain()
                .in_set(Judge),
        ),
    };
    schedule
}
