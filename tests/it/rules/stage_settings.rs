//! A stage's own clock, blocks, items, exit and rules.

use blastgrid::{
    game::{Game, Recording},
    grid::{Dir::*, Tile},
    sim::{Phase, config::Config},
    store::Replay,
};
use serde_json::json;

use super::lair::load;
use crate::scene::{Scene, cell};

/// Three stages with no exit, of which the second has the fields `own`. Each has one `post`, walled
/// in on the first tile, and its bomber starts on the third.
fn config(own: &str, fields: &str) -> Config {
    let common = "needs_exit: false, monsters: {post: 1}";
    let map = if fields.contains("map:") { "" } else { r#"map: ["e#1....."],"# };
    load(&format!(
        "(monster_kinds: [(id: post, score: 100, speed: 0.1)], {map}
        stages: [({common}), ({common}, {own}), ({common})], {fields})"
    ))
}

/// Clears the stage, and stands at the start of what follows.
fn next(s: &mut Scene) -> &mut Scene {
    s.bomb(0, 0, 1, 0).until("go")
}

/// What `read` finds in each of the three stages. In the second, it must find the same after a
/// death, after a restore from either neighbour, and in a game that is resumed from a save.
fn by_stage<T: PartialEq + std::fmt::Debug>(
    config: Config,
    read: impl Fn(&mut Scene) -> T,
) -> [T; 3] {
    let mut s = Scene::new(config.clone());
    let first = s.snapshot();
    let second = next(&mut s).snapshot();
    let save = s.progress().unwrap();
    let third = next(&mut s).snapshot();
    let mut restored = |snapshot| {
        s.restore(snapshot).unwrap();
        s.events.clear();
        read(&mut s)
    };
    let found = [&first, &second, &third].map(&mut restored);
    assert_eq!(restored(&second), found[1], "after a restore from the next stage");

    let mut s = Scene::new(config.clone());
    assert_eq!(read(next(&mut s)), found[1], "in straight play");
    s.restore(&second).unwrap();
    s.field_mut().schedule_wall(cell(2, 0), Tile::Hard, 0);
    s.until("go").events.clear();
    assert_eq!(read(&mut s), found[1], "after a death");

    let mut resumed = config;
    resumed.campaign_mut().unwrap().progress = save;
    assert_eq!(read(&mut Scene::new(resumed)), found[1], "from a save");
    found
}

#[test]
fn a_stage_has_its_own_clock_or_none_and_difficulty_scales_it() {
    let clocks = |own, fields| by_stage(config(own, fields), |s| s.time_left());
    assert_eq!(clocks("time: 5", "time: 10"), [Some(600), Some(300), Some(600)]);
    assert_eq!(clocks("time: 0", "time: 10"), [Some(600), None, Some(600)]);
    assert_eq!(clocks("time: 10", "time: 0, difficulty: easy"), [None, Some(900), None]);
}

#[test]
fn its_own_clock_brings_the_flood() {
    let mut s = Scene::new(config("time: 1", "time: 0"));
    assert!(!next(&mut s).run(59).stage().unwrap().flooded && s.flood().is_some());
    assert!(s.run(1).stage().unwrap().flooded);
    assert_eq!(s.fields("released", "from"), json!(["timeout"]));
}

#[test]
fn a_stage_has_its_own_density() {
    let config = config("density: 1", r#"density: 0, map: ["e#1..???", ".#.#####"]"#);
    assert_eq!(by_stage(config, |s| s.row(0)), [".#......", ".#...%%%", ".#......"]);
}

#[test]
fn a_stages_items_are_hidden_beside_its_power_up_as_far_as_there_are_blocks() {
    let hidden = |own| {
        by_stage(config(own, r#"map: ["e#1.%%%%"]"#), |s| {
            let field = s.field();
            let kinds = field.blocks().filter_map(|block| block.hidden.as_ref());
            let mut kinds: Vec<String> = kinds.map(|it| it.kind.to_string()).collect();
            kinds.sort_unstable();
            kinds.join(" ")
        })
    };
    assert_eq!(hidden("power_up: kick, items: {fire: 2}"), ["", "fire fire kick", ""]);
    assert_eq!(hidden("power_up: kick, items: {fire: 2, bomb: 9}")[1], "bomb fire fire kick");
}

#[test]
fn a_stage_has_its_own_legend() {
    let own = r#"map: ["e#1.K"], legend: {"K": (item: kick)}"#;
    let config = config(own, r#"map: ["e#1.K"], legend: {"K": (block: soft)}"#);
    assert_eq!(by_stage(config, |s| s.row(0)), [".#..%", ".#..i", ".#..%"]);
}

#[test]
fn a_stages_bombs_are_laid_over_the_files() {
    let config = config("bombs: (fuse: 1)", "bombs: (fuse: 2, flame_seconds: 0.25)");
    let found = by_stage(config, |s| {
        let start = s.frame();
        s.lay(1).run(1).walk(Right, 32).until("exploded");
        (s.frames("exploded").last().unwrap() - start, s.field().rules().flame())
    });
    assert_eq!(found, [(120, 15), (60, 15), (120, 15)]);
}

#[test]
fn its_bombs_say_whether_its_items_stop_flames() {
    let fields = r#"map: ["e#1...K."], legend: {"K": (item: kick)}"#;
    let config = config("bombs: (flame_stops_at_items: false)", fields);
    let rows = by_stage(config, |s| s.bomb(7, 0, 2, 0).run(1).row(0));
    assert_eq!(rows, [".#....**", ".#...***", ".#....**"]);
}

#[test]
fn a_stages_rules_lend_powers_and_set_limits_on_top_of_the_items_carried() {
    let own = "rules: (speed: 7.5, max_range: 2, start: (kick: true))";
    let mut config = config(own, "rules: (start: (bombs: 2))");
    config.campaign_mut().unwrap().progress.items = vec!["fire".into(); 3];
    let found = by_stage(config, |s| {
        let (speed, loadout) = (s.p(1).speed, s.p(1).loadout);
        (speed, loadout.range, loadout.kick, loadout.bombs)
    });
    assert_eq!(found, [(240, 4, false, 2), (480, 2, true, 2), (240, 4, false, 2)]);
}

#[test]
fn a_power_that_only_one_stage_has_works_there() {
    let mut s = Scene::new(config("rules: (start: (kick: true, mount: true))", ""));
    next(&mut s).bomb(3, 0, 1, 999).walk(Right, 4);
    assert_eq!((s.all("kicked").len(), s.p(1).mount.is_some()), (1, true));
}

#[test]
fn a_password_holds_nothing_that_a_stage_lends() {
    let mut s = Scene::new(config("rules: (start: (bombs: 5, remote: true))", ""));
    let password = next(&mut s).give("bomb").password().unwrap();
    assert_eq!((s.p(1).loadout.bombs, password.bombs, password.remote), (6, 2, false));
}

#[test]
fn a_bonus_stage_has_the_campaigns_rules_and_not_those_of_the_stage_before() {
    let own =
        "bonus: post, time: 9, bombs: (fuse: 1, flame_seconds: 1), rules: (start: (bombs: 5))";
    let fields = "bonus_time: 1, bonus_population: 0, bonus_flame_seconds: 0.25";
    let mut s = Scene::new(config(own, fields));
    let read = |s: &Scene| {
        let field = s.field();
        (field.rules().fuse(), field.rules().flame(), s.p(1).loadout.bombs, s.time_left().unwrap())
    };
    let stage = next(&mut s).snapshot();
    let bonus = next(&mut s).snapshot();
    assert_eq!(read(&s), (160, 15, 1, 60));
    assert_eq!(read(s.until("go")), (160, 28, 1, 12_000));
    for (snapshot, expected) in [(&stage, (60, 60, 5, 540)), (&bonus, (160, 15, 1, 60))].repeat(2) {
        s.restore(snapshot).unwrap();
        assert_eq!(read(&s), expected);
    }
}

#[test]
fn a_stage_with_no_exit_hides_none_and_is_not_won_by_the_dead() {
    let mut s = Scene::new(config("", r#"map: ["e#1.%%"]"#));
    assert!(s.field().blocks().all(|block| block.hidden.is_none()));
    s.bomb(0, 0, 1, 0).through(58).blast(1, None);
    assert_eq!((s.phase(), s.until("go").stage().unwrap().number), (Phase::Dying, 1));
}

#[test]
fn looks_and_stories_change_no_rule_and_a_replay_keeps_them() {
    let own = r#"world: "None", theme: Frost, music: boss, story: "One.\nTwo.""#;
    let told = Game::new(config(own, r#"opening: "Off", ending: "The end.""#)).unwrap();
    assert_eq!(told.hash(), Game::new(config("", "")).unwrap().hash());
    let file = Replay::new("Test", Recording::new(&told)).to_bytes();
    let replay = Replay::from_bytes(&file).unwrap();
    let campaign = replay.recording.config().campaign().unwrap();
    let stage = &campaign.stages[1];
    assert_eq!(
        json!([
            campaign.opening,
            stage.world,
            stage.theme,
            stage.music,
            stage.story,
            campaign.ending
        ]),
        json!(["Off", "None", "frost", "boss", "One.\nTwo.", "The end."])
    );
}
