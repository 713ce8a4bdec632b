//! The editor's form, and its campaigns.

use bevy::prelude::*;

use super::{EditorPage, Rig, Screen, editor_tools::editing, folder, runs::WALK};
use crate::{
    app::{
        editor::Editor,
        saved::{Records, Saves, Scores},
    },
    level::Level,
    sim::config::{Disease, Goal},
};

const ARENA: &str = "(\n    time: 45, // short\n    map: [\"1.3\", \"...\", \"4.2\"],\n)";

impl Rig {
    fn on(&mut self, label: &str) -> &mut Self {
        self.find(label, |rig| rig.tap(KeyCode::ArrowDown))
    }

    fn enter(&mut self, label: &str, text: &str) -> &mut Self {
        self.choose(label).write(text).tap(KeyCode::Enter)
    }

    fn level(&self) -> Level {
        let level = self.get::<Editor>().draft.level().clone();
        level.unwrap_or_else(|report| panic!("{report}"))
    }
}

#[test]
fn fields_of_every_shape_are_set_and_the_rest_of_the_file_stays() {
    let home = folder();
    let mut rig = editing(home.path(), ARENA);
    rig.tap(KeyCode::F4).enter("Author", "Wanda's \"dad\"").enter("Time", "90");
    rig.choose("Goal").choose("paint").choose("Teams");
    rig.choose("Add one").tap(KeyCode::ArrowRight).tap(KeyCode::Escape);
    rig.choose("Items").on("kick").tap(KeyCode::ArrowLeft).tap(KeyCode::Escape);
    rig.choose("Rules").choose("Start").choose("Punch");
    assert_eq!(
        rig.draft_text(),
        r#"(
    time: 90, // short
    author: "Wanda's \"dad\"",
    goal: paint,
    teams: [2, 2, 1, 2],
    items: {"kick": 1},
    rules: (start: (punch: true)),
    map: ["1.3", "...", "4.2"],
)"#
    );
    assert_eq!(rig.level().config.battle().unwrap().goal, Goal::Paint);
    assert!(!rig.tap(KeyCode::Delete).draft_text().contains("rules"));
    assert!(rig.control("z").draft_text().contains("punch: true"));
}

#[test]
fn a_number_steps_from_its_default_to_its_limit_and_a_bad_one_is_refused() {
    let home = folder();
    let mut rig = editing(home.path(), ARENA);
    assert_eq!(rig.tap(KeyCode::F4).on("Density").value(), "0.7");
    (0..9).for_each(|_| _ = rig.tap(KeyCode::ArrowRight));
    assert!(rig.shows("must be from 0 to 1") && rig.draft_text().contains("density: 1,"));
    assert_eq!(rig.control("z").draft_text(), ARENA, "the steps are undone as one");
    assert!(rig.enter("Density", "0,5").shows("Type a number"));
    assert_eq!((rig.screen(), rig.draft_text()), (EditorPage::Typing.into(), ARENA.into()));
    assert!(rig.tap(KeyCode::Escape).on("Map").tap(KeyCode::Delete).shows("cannot be left out"));
}

#[test]
fn a_list_that_is_changed_keeps_the_rest_of_its_default() {
    let home = folder();
    let mut rig = editing(home.path(), ARENA);
    rig.tap(KeyCode::F4).choose("Rules").choose("Diseases").tap(KeyCode::Delete);
    let diseases = rig.level().config.rules.diseases;
    assert!(diseases.len() == 6 && !diseases.contains(&Disease::Slow));
}

#[test]
fn a_new_kind_and_a_new_tile_become_brushes() {
    let home = folder();
    let mut rig = editing(home.path(), ARENA);
    rig.tap(KeyCode::F4).choose("Monster kinds").enter("Add one", "wasp");
    rig.choose("Moves").choose("Add one").choose("Attack").choose("leap");
    (0..4).for_each(|_| _ = rig.tap(KeyCode::Escape));
    assert!(rig.choose("Legend").enter("Add a tile", "#").shows("has a meaning already"));
    rig.tap(KeyCode::Escape).enter("Add a tile", "{").choose("Monster").choose("wasp");
    rig.choose("Floor").choose("ice");
    (0..3).for_each(|_| _ = rig.tap(KeyCode::Escape));
    assert_eq!(rig.press_at(1, 1).rows()[1], ".{.");
    let config = rig.level().config;
    let tile = config.battle().unwrap().legend.meaning('{').unwrap();
    assert_eq!(tile.to_string(), "ice, monster wasp");
    assert_eq!(config.monster_kinds.last().unwrap().moves.len(), 1);
}

#[test]
fn a_mistake_in_a_file_is_shown_and_can_be_mended() {
    let home = folder();
    let mut rig = editing(home.path(), r#"(tme: 9, map: ["1.2"])"#);
    assert!(rig.tap(KeyCode::Escape).choose("Problems").shows("Did you mean `time`"));
    rig.tap(KeyCode::Escape).choose("Name, rules").choose("tme?");
    assert_eq!(rig.draft_text(), r#"(map: ["1.2"])"#);
}

#[test]
fn a_campaign_is_made_stage_by_stage() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.choose("Level editor").choose("New campaign");
    rig.tap(KeyCode::Escape).choose("Add a stage").write("D").press_at(5, 1).press_at(7, 1);
    rig.write("y").press_at(9, 5).tap(KeyCode::F4).enter("Label", "Den").choose("Move it earlier");
    rig.tap(KeyCode::Escape).control("s").write("Saga").tap(KeyCode::Enter);
    let saved = Level::load(home.path().join("campaigns/saga.ron")).unwrap();
    let [den, plain] = &saved.config.campaign().unwrap().stages[..] else { panic!() };
    assert_eq!((den.label.as_deref(), &plain.map), (Some("Den"), &None));
    assert!(den.map.as_ref().unwrap()[1].starts_with("#1???.?D??"));
    assert_eq!(den.legend.meaning('y').unwrap().to_string(), "monster minvo");

    assert!(rig.tap(KeyCode::PageDown).rows()[1].starts_with("#1????????"));
    assert_eq!(rig.tap(KeyCode::F5).game().stage().unwrap().number, 2);
}

#[test]
fn a_campaigns_playtest_leaves_no_save_score_or_record() {
    let home = folder();
    let mut rig = editing(home.path(), WALK);
    rig.tap(KeyCode::F5).reach_the_exit().frames(5);
    assert!(rig.game().score() > 0);
    assert_eq!(rig.tap(KeyCode::F5).screen(), Screen::Editor);
    assert!(*rig.get::<Saves>() == default() && *rig.get::<Scores>() == default());
    assert!(*rig.get::<Records>() == default());
}

#[test]
fn a_pad_sets_a_field_and_spells_a_name() {
    use GamepadButton::*;
    let home = folder();
    let mut rig = editing(home.path(), ARENA);
    let pad = rig.plug_in();
    rig.push(pad, Start).choose_with(pad, "Name, rules").choose_with(pad, "Name").push(pad, South);
    rig.push(pad, DPadLeft).push(pad, South);
    assert_eq!(rig.level().name, "A");
    assert_eq!(rig.push(pad, North).draft_text(), ARENA);
}

#[test]
fn stages_are_moved_in_their_list_and_a_problem_counts_them_from_one() {
    let home = folder();
    let mut rig = editing(home.path(), r#"(stages: [(lives: 1), (label: "B")])"#);
    assert!(rig.shows("there is no field `lives`"));
    rig.tap(KeyCode::Escape).choose("All stages").tap(KeyCode::ArrowRight);
    assert!(rig.focus_is_on("Stage 2"));
    assert_eq!(rig.draft_text(), r#"(stages: [(label: "B"), (lives: 1)])"#);
    assert!(editing(home.path(), "(stages: [(), (time: 9999)])").shows("Stage 2: time: must"));
}
