//! One 60 Hz frame, from top to bottom. The mechanics add their own systems to it.

use bevy_ecs::prelude::*;

use super::{
    Transit, actors, battle, bomber, campaign,
    config::{ModeSpec, Rulebook},
    event::anything_happened,
    field, floor,
    frame::{FramePlan, FrameSet::*},
    mechanics::MECHANICS,
    monster,
    phase::{self, field_is_live, pause_is_over, playing},
    scope::Scope,
    world,
};

/// The systems that run only when a condition holds. A set asks its condition once a frame, when
/// its first system is reached.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Only {
    WhilePlaying,
    WhileTheFieldIsLive,
    WithMonsters,
}

pub(crate) fn frame_schedule(rules: &Rulebook, scope: &Scope) -> Schedule {
    let mut frame = FramePlan::default();
    frame.add(Open, (bomber::take_intents, field::burn_out));
    frame.add(Press, (bomber::lay_bombs, bomber::use_actions));
    frame.add(Walk, bomber::walk);
    frame.add(Stand, actors::mark_actors);
    frame.add(Field, field::move_and_explode_bombs);
    if scope.has_monsters() {
        frame.add(Field, monster::roam.in_set(Only::WithMonsters));
        if rules.monsters.iter().any(|species| species.routine.is_some()) {
            frame.add(Field, monster::follow_routines.in_set(Only::WithMonsters));
        }
        frame.add(Harm, monster::suffer.in_set(Only::WithMonsters));
    }
    frame.add(Harm, bomber::suffer);
    frame.add(AfterDeaths, (bomber::record_deaths, bomber::scatter_items));
    frame.add(Take, (bomber::wear_off, bomber::pick_up_items.run_if(field::any_item_is_out)));
    frame.add(Count, (field::tick, phase::count_frame));
    if scope.has_monsters() {
        frame.add(Count, monster::remove_remains.in_set(Only::WithMonsters));
    }
    for mechanic in MECHANICS.iter().filter(|mechanic| mechanic.is_in(scope)) {
        mechanic.add_systems(&mut frame, rules);
    }
    // These come after the mechanics' own, so that they find bombers where the floors left them.
    let has_transits = scope.has_floors() || scope.has_mounts();
    if has_transits {
        frame.add(Floors, bomber::set_off);
        frame.add(Land, bomber::come_down);
        frame.add(AfterItems, bomber::hold_back);
    }
    match &*rules.mode {
        ModeSpec::Battle(_) => battle::add_systems(&mut frame),
        ModeSpec::Campaign(spec) => campaign::add_systems(&mut frame, spec),
    }
    frame.add(Close, (world::end_pauses.run_if(pause_is_over), phase::close_frame));

    let mut schedule = frame.into_schedule();
    schedule.configure_sets((
        (Press, Walk, Floors, Arena, Judge).in_set(Only::WhilePlaying),
        (Stand, Bump, Field, Land, Harm, AfterDeaths, Take, AfterItems)
            .in_set(Only::WhileTheFieldIsLive),
        Only::WhilePlaying.run_if(playing),
        Only::WhileTheFieldIsLive.run_if(field_is_live),
        Press.run_if(bomber::any_button_pressed),
        Bump.run_if(bomber::any_bomb_bumped),
        AfterDeaths.run_if(anything_happened),
    ));
    if scope.has_monsters() {
        schedule.configure_sets(Only::WithMonsters.run_if(monster::any_monsters));
    }
    if has_transits {
        schedule.configure_sets((
            Floors.run_if(floor::any_special_floor),
            Land.run_if(any_with_component::<Transit>),
        ));
    }
    schedule
}
