//! What a legend places, and the seats of an arena.

use blastgrid::{
    game::Game,
    level::Level,
    sim::{
        Floor,
        config::{Config, Legend, Seat},
    },
};

use crate::scene::{Scene, battle, cell};

fn load(text: &str) -> Config {
    Level::parse("test", text).unwrap_or_else(|report| panic!("{report}")).config
}

#[test]
fn placed_items_and_monsters_come_on_top_of_the_counts() {
    let fields = r#"monsters: {"ballom": 1}, legend: {"K": (item: "kick"), "k": (item: "punch"),
        "C": (block: soft, item: "full-fire"), "Q": (monster: "minvo")}"#;
    let mut config = battle(&["1KkC%#Qe"], fields);
    config.battle_mut().unwrap().items.set("bomb", 5);
    let s = Scene::new(config);
    let field = s.field();
    let lying = [1, 2].map(|x| field.item_at(cell(x, 0)).unwrap().traits.kind.as_str());
    let hidden = field.blocks().map(|block| block.hidden.as_ref().unwrap().kind.as_str());
    assert_eq!((lying, hidden.collect()), (["kick", "punch"], vec!["full-fire", "bomb"]));
    assert_eq!(s.living_monsters(), ["minvo", "ballom"]);
    assert_eq!(s.monsters().next().unwrap().walker.cell(), cell(6, 0));
}

#[test]
fn a_placed_bomb_is_lit_when_play_starts_or_its_block_is_gone() {
    let mut s =
        Scene::battle(&["b..B.#1"], r#"legend: {"b": (bomb: 3), "B": (bomb: 1, block: soft)}"#);
    assert_eq!(s.row(0), "o..%.#.");
    assert_eq!(s.through(150).row(0), "***&.#.");
    assert_eq!(s.through(400).frames("exploded"), [150, 180 + 150]);
}

#[test]
fn a_monster_under_a_block_comes_out_when_that_is_gone() {
    let mut s = Scene::battle(&["Q.#1"], r#"legend: {"Q": (block: soft, monster: "ballom")}"#);
    assert!(s.bomb(1, 0, 1, 0).through(29).living_monsters().is_empty());
    assert_eq!(s.run(99).living_monsters(), ["ballom"]);
}

#[test]
fn a_floor_under_a_block_does_nothing_until_it_is_bare_and_hides_no_item_in_a_hole() {
    let fields = r#"rules: (start: (wallpass: true)), legend: {"T": (block: soft, floor: hole)}"#;
    let mut config = battle(&["1T..."], fields);
    config.battle_mut().unwrap().items.set("bomb", 5);
    let mut s = Scene::new(config);
    assert!(s.field().blocks().all(|block| block.hidden.is_none()));
    assert!(s.walk(blastgrid::grid::Dir::Right, 16).run(9).p(1).alive());
}

#[test]
fn sixteen_bombers_start_where_the_legend_says_and_some_share_a_tile() {
    let config = load(
        r#"(map: ["123456789", "A...B...C"], players: 16,
            legend: {"A": (start: 10), "B": (start: [11, 12, 13, 14, 15]), "C": (start: [16])})"#,
    );
    let game = Game::new(config).unwrap();
    let places: Vec<i32> = game.bombers().map(|bomber| bomber.cell().x).collect();
    assert_eq!(places, [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 4, 4, 4, 4, 4, 8]);
}

#[test]
fn teams_go_by_seat_and_later_seats_play_alone() {
    let teams = |config| Game::new(config).unwrap().bombers().map(|b| b.team).collect::<Vec<_>>();
    let mut config = load(r#"(map: ["1234567"], teams: [2, 2, 6, 6, 2])"#);
    assert_eq!(teams(config.clone()), [2, 2, 6, 6, 2]);
    config.seats = vec![Seat::human(); 7];
    config.seats[0].team = Some(9);
    assert_eq!(teams(config), [9, 2, 6, 6, 2, 1, 3]);
}

#[test]
fn each_of_several_arenas_has_its_own_legend() {
    let mut config = battle(&["1@2"], "intro_seconds: 0");
    let mut legend = Legend::default();
    legend.set('@', legend.meaning('~').unwrap());
    let arena = config.battle_mut().unwrap();
    (arena.other_maps, arena.other_legends) = (vec![vec!["1@2".into()]], vec![legend]);
    let floors = (0..8).map(|seed| {
        config.seed = seed;
        let game = Game::new(config.clone()).unwrap();
        (game.arena_index(), game.field().floors().at(cell(1, 0)) == Floor::Ice)
    });
    assert_eq!(std::collections::BTreeSet::from_iter(floors), [(0, false), (1, true)].into());
}

#[test]
fn a_stage_lays_its_legend_over_the_campaigns() {
    let config = load(
        r#"(legend: {"K": (item: "kick"), "F": (item: "fire")},
            stages: [(map: ["1KF~D"], legend: {"F": (item: "bomb")})])"#,
    );
    let s = Scene::new(config);
    let field = s.field();
    let lying: Vec<_> = field.items().map(|item| item.traits.kind.as_str()).collect();
    assert_eq!((lying, field.floors().at(cell(3, 0))), (vec!["kick", "bomb"], Floor::Ice));
}

#[test]
fn the_exit_is_never_hidden_where_it_could_be_lost() {
    let mut config = load(
        r#"(legend: {"T": (block: soft, floor: hole), "C": (block: soft, item: "kick"),
            "H": (block: soft, closes: 9)}, stages: [(map: ["T1CH%O%"])])"#,
    );
    for seed in 0..12 {
        config.seed = seed;
        let game = Game::new(config.clone()).unwrap();
        let field = game.field();
        assert_eq!(
            field.block_at(cell(4, 0)).unwrap().hidden.as_ref().unwrap().kind.as_str(),
            "exit"
        );
    }
}

#[test]
fn a_co_op_start_is_never_put_on_a_legends_tile() {
    let mut config =
        load(r#"(legend: {"T": (block: maybe, floor: hole)}, stages: [(map: ["T1>.D"])])"#);
    config.seats = vec![Seat::human(); 2];
    assert_eq!(Game::new(config).unwrap().starts(), [cell(1, 0), cell(3, 0)]);
}
