//! Goals, carts and hearts in files.

use blastgrid::{
    level::{self, Level},
    sim::config::{BattleConfig, Goal, Hearts, Revenge},
};

use super::{
    errors,
    unused::{arena, expect},
};

fn load(fields: &str) -> BattleConfig {
    Level::parse("test.ron", &arena(fields)).unwrap().config.battle().unwrap().clone()
}

#[test]
fn a_file_names_its_goal_its_carts_and_its_hearts() {
    let plain = load("");
    assert_eq!((plain.goal, plain.revenge), (Goal::Survival, Revenge::Off));
    assert_eq!((plain.hearts, plain.target), (Hearts::Everyone(0), None));
    for (word, revenge) in [("off", Revenge::Off), ("on", Revenge::On), ("Super", Revenge::Super)] {
        assert_eq!(load(&format!("revenge: {word}")).revenge, revenge);
    }
    let crown = load("goal: crown, target: 5, hearts: [2, 0]");
    assert_eq!((crown.goal, crown.target, crown.sudden_death), (Goal::Crown, Some(5), None));
    assert_eq!(
        (crown.hearts, load("hearts: 3").hearts),
        (Hearts::BySeat(vec![2, 0]), Hearts::Everyone(3))
    );
}

#[test]
fn the_library_drops_sudden_death_and_the_target_with_a_new_goal() {
    let mut config = level::battle();
    let battle = config.battle_mut().unwrap();
    battle.target = Some(3);
    battle.set_goal(Goal::Paint);
    assert_eq!((battle.sudden_death, battle.target), (None, None));
    battle.set_goal(Goal::Survival);
    assert_eq!(*battle, BattleConfig::default());
}

#[test]
fn each_mistake_is_named_by_its_field() {
    for (fields, named) in [
        ("goal: crwon", "crown"),
        ("revenge: always", "super"),
        ("goal: paint, time: 0", "time: paint needs a clock"),
        ("goal: holdout, time: 0", "time: holdout needs a clock"),
        ("goal: deathmatch, target: 0", "target: "),
        ("goal: deathmatch, teams: [1, 1]", "teams: a battle needs at least two teams"),
        ("goal: deathmatch, players: 1", "players: "),
        ("hearts: 10", "hearts: "),
        ("hearts: -1", "0 to 9"),
        ("hearts: 1.5", "0 to 9"),
        ("hearts: [1, 10]", "hearts[1]: "),
        ("goal_rules: (respawn_seconds: 0)", "goal_rules.respawn_seconds: "),
        ("goal_rules: (crown_speed: 2)", "goal_rules.crown_speed: "),
        ("goal_rules: (cart_reach: 1)", "goal_rules.cart_reach: "),
        ("overtime: 5", "overtime"),
    ] {
        let found = errors(&arena(fields));
        assert!(found.len() == 1 && found[0].contains(named), "{fields}: {found:#?}");
    }
    let misplaced = Level::parse("test.ron", &arena("overtime: 5")).unwrap_err().to_string();
    assert!(misplaced.contains("goal_rules: (overtime: ...)"), "{misplaced}");
}

#[test]
fn what_the_goal_has_no_use_for_is_named() {
    expect([
        (arena("goal: deathmatch, target: 3, time: 0, hearts: 1"), &[]),
        (arena("goal: holdout, players: 1, enemy_distance: 3"), &[]),
        (arena("revenge: super, goal_rules: (cart_range: 3, safe_seconds: 1)"), &[]),
        (arena("goal: paint, target: 3"), &["target: "]),
        (arena("goal: holdout, teams: [1, 2]"), &["teams: "]),
        (arena("goal: crown, draw_window: 1"), &["draw_window: "]),
        (arena("goal: crown, revenge: on"), &["revenge: "]),
    ]);
}
