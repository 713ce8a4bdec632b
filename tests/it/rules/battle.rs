use blastgrid::{
    game::Game,
    grid::{Dir::*, Tile},
    level,
    sim::{Phase, config::Seat},
};
use serde_json::json;

use crate::scene::{Scene, battle, cell};

#[test]
fn the_last_one_standing_takes_the_round_after_the_draw_window() {
    let mut s = Scene::battle(&["1.#2"], "wins: 2");
    s.bomb_of(Some(2), (1, 0), 1, 10).until("round-over");
    assert_eq!((s.frames("round-over"), s.rounds(), s.winner()), (vec![28], &[Some(2)][..], None));
    assert_eq!((s.p(2).tally.wins, s.p(2).tally.kills, s.p(1).tally.deaths), (1, 1, 1));
    assert_eq!((s.until("go").frames("begin"), s.frames("go")), (vec![208], vec![328]));
    assert!(s.p(1).alive());
    s.lay(1).until("match-over");
    assert_eq!((s.phase(), s.winner(), s.p(1).tally.suicides), (Phase::MatchOver, Some(2), 1));
}

#[test]
fn two_last_deaths_within_the_window_are_a_draw() {
    for (second, result) in [(28, None), (29, Some(2))] {
        let mut s = Scene::battle(&["1.#.2"], "");
        assert_eq!(s.bomb(1, 0, 1, 10).bomb(3, 0, 1, second).run(60).rounds(), [result]);
    }
}

#[test]
fn time_out_with_two_teams_alive_is_a_draw() {
    let mut s = Scene::battle(&["1#2"], "time: 2, sudden_death: off");
    assert_eq!((s.run(130).frames("round-over"), s.rounds()), (vec![119], &[None][..]));
}

#[test]
fn a_new_round_starts_from_the_starting_loadout() {
    let mut s = Scene::battle(&["1.#2"], "");
    assert_eq!(s.give("fire").bomb(3, 0, 1, 0).until("go").p(1).loadout.range, 2);
}

#[test]
fn a_team_wins_together_under_its_lowest_seat() {
    let mut config = battle(&["1#2#3#4"], "");
    config.pair_teams();
    let mut s = Scene::new(config);
    s.bomb(0, 0, 1, 0).bomb(2, 0, 1, 0).run(60).bomb(4, 0, 1, 0).until("round-over");
    assert_eq!(
        (s.rounds(), s.bombers().map(|b| b.tally.wins).collect::<Vec<_>>()),
        (&[Some(2)][..], vec![0, 1, 0, 1])
    );
}

#[test]
fn self_harm_and_team_harm_decide_whose_flames_kill() {
    for (own, team) in [(true, false), (false, true)] {
        let mut config =
            battle(&["213#4"], &format!("rules: (self_harm: {own}, team_harm: {team})"));
        config.pair_teams();
        let mut s = Scene::new(config);
        s.lay(1).through(150);
        assert_eq!([1, 2, 3].map(|seat| !s.p(seat).alive()), [own, true, team]);
    }
}

#[test]
fn a_team_mates_flame_does_not_hide_an_opponents() {
    let mut config = battle(&[".1.#2#3#4"], "");
    config.pair_teams();
    let mut s = Scene::new(config);
    s.bomb_of(Some(3), (0, 0), 1, 0).bomb_of(Some(2), (2, 0), 1, 0).run(1);
    assert_eq!(s.fields("bomber-died", "by"), json!([2]));
}

#[test]
fn pressure_blocks_spiral_in_clockwise_and_crush_the_invincible() {
    let rows = ["######", "#.%#.#", "#.12.#", "#....#", "######"];
    let mut s = Scene::battle(&rows, "time: 20, sudden_death: (at: 15)");
    s.give("invincible").until("round-over");
    assert_eq!((s.frames("hurry"), &s.frames("pressure")[..3]), (vec![300], &[330, 360, 390][..]));
    assert_eq!(s.fields("pressure", "x"), json!([1, 2, 4, 4, 4, 3, 2, 1, 1, 2]));
    assert_eq!(
        (s.fields("bomber-died", "cause"), s.rounds()),
        (json!(["crushed"]), &[Some(2)][..])
    );
}

#[test]
fn a_block_beside_a_walker_between_tiles_shoves_it_to_its_nearest_centre() {
    let mut s = Scene::battle(&["1.."], "");
    s.walk(Right, 20).field_mut().crush(cell(2, 0));
    assert_eq!((s.run(1).at(1), s.p(1).alive()), ((1.0, 0.0), true));
}

#[test]
fn a_short_clock_starts_the_spiral_at_a_third_and_it_still_fills_the_arena() {
    let mut s =
        Scene::battle(&["..........", ".12.......", ".........."], "time: 6, draw_window: 10");
    s.until("round-over");
    assert_eq!((s.frames("hurry"), s.frames("pressure").len()), (vec![240], 30));
    assert!(Scene::battle(&["1.2"], "time: 0").run(11_000).events.is_empty());
}

#[test]
fn the_classic_arena_hides_the_default_items_and_too_few_blocks_hide_a_sample() {
    let hidden = |game: &Game| {
        game.field()
            .blocks()
            .filter_map(|b| Some(b.hidden.clone()?.kind.to_string()))
            .collect::<Vec<_>>()
    };
    let classic = hidden(&Game::new(level::battle()).unwrap());
    let count = |kind: &str| classic.iter().filter(|found| *found == kind).count();
    assert_eq!(
        ["bomb", "fire", "speed", "kick", "punch", "skull", "pierce", "remote", "full-fire"]
            .map(count),
        [8, 8, 5, 2, 2, 2, 1, 1, 1]
    );
    let small = level::Level::parse("small", r#"(map: ["1.%%%.2"], items: {"bomb": 0})"#).unwrap();
    let sample = hidden(&Game::new(small.config).unwrap());
    assert!(sample.len() == 3 && !sample.contains(&"bomb".into()));
}

#[test]
fn nine_bombers_stand_on_their_starts_or_the_ones_they_ask_for() {
    let mut config = battle(&["123456789"], "");
    assert_eq!(config.seats, vec![Seat::human(); 9]);
    (config.seats[0].start, config.seats[8].start) = (Some(9), Some(1));
    assert_eq!(
        Scene::new(config).bombers().map(|b| b.cell().x).collect::<Vec<_>>(),
        [8, 1, 2, 3, 4, 5, 6, 7, 0]
    );
}

#[test]
fn monsters_in_battle_kill_and_score() {
    let mut s = Scene::battle(&["1e#2#e#3"], r#"monsters: {"ballom": 2}"#);
    s.bomb_of(Some(2), (5, 0), 1, 0).run(20);
    assert_eq!((s.p(1).alive(), s.p(2).tally.score), (false, 100));
}

#[test]
fn with_other_maps_no_arena_comes_twice_running() {
    let mut config =
        battle(&["1#2"], "time: 0.1, sudden_death: off, intro_seconds: 0, result_seconds: 0");
    config.battle_mut().unwrap().other_maps = vec![vec!["1##2".into()], vec!["1###2".into()]];
    let mut s = Scene::new(config);
    let widths: Vec<usize> = (0..20)
        .map(|_| s.until("begin").field().tiles().cells_where(|&t| t == Tile::Hard).len())
        .collect();
    assert!(
        widths.windows(2).all(|pair| pair[0] != pair[1])
            && (1..=3).all(|walls| widths.contains(&walls))
    );
}
