//! The goal `paint`.

use crate::scene::{Scene, cell};

fn paint(row: &str, fields: &str) -> Scene {
    Scene::battle(&[row], &format!("goal: paint, {fields}"))
}

/// The top row, with the seat whose paint each tile shows.
fn painted(s: &Scene) -> String {
    let seat_at = |x| s.paint().find(|&(at, _)| at == cell(x, 0)).map(|(_, seat)| seat);
    let mark = |x| seat_at(x).map_or('.', |seat| char::from(b'0' + seat));
    (0..s.field().tiles().width()).map(mark).collect()
}

#[test]
fn flames_paint_what_they_cover_over_any_paint_before() {
    let mut s = paint("1#......#2", "");
    s.bomb_of(Some(1), (3, 0), 2, 0).run(40);
    assert_eq!((painted(&s).as_str(), s.all_points()), ("..1111....", vec![4, 0]));
    s.bomb_of(Some(2), (6, 0), 1, 0).run(1);
    assert_eq!((painted(&s).as_str(), s.all_points()), ("..111222..", vec![3, 3]));
}

#[test]
fn in_a_chain_each_bomb_paints_for_its_owner_and_nobodys_paints_nothing() {
    let mut s = paint("1#.......#2", "");
    s.bomb_of(Some(1), (3, 0), 1, 0).bomb_of(Some(2), (4, 0), 1, 99).bomb(5, 0, 3, 99).run(20);
    assert_eq!((s.all("exploded").len(), painted(&s).as_str()), (3, "..1222....."));
}

#[test]
fn the_floor_under_a_block_counts_once_the_block_has_burnt_away() {
    let mut s = paint("1#..%.#2", "");
    assert_eq!(s.bomb_of(Some(1), (3, 0), 2, 0).through(29).all_points(), [2, 0]);
    assert_eq!((s.run(1).all_points(), painted(&s).as_str()), (vec![3, 0], "..111..."));
}

#[test]
fn a_block_that_falls_or_grows_back_covers_the_paint() {
    let mut s = paint("1#..%.#2", "regrow: 1");
    assert_eq!(s.bomb_of(Some(1), (3, 0), 2, 0).until("regrown").all_points(), [2, 0]);
    let mut s = paint("1#..H.#2", r#"legend: {"H": (closes: 2)}"#);
    assert_eq!(s.bomb_of(Some(1), (3, 0), 2, 0).run(1).all_points(), [4, 0]);
    assert_eq!(s.until("closed").all_points(), [3, 0]);
}

#[test]
fn holes_and_void_take_no_paint() {
    let mut s = paint("1#.O._.#2", "");
    assert_eq!(painted(s.bomb_of(Some(1), (4, 0), 2, 0).run(1)), "..1.1.1..");
}

#[test]
fn a_death_wipes_that_bombers_paint_and_no_team_mates() {
    let mut s = paint("1#...#..#2#3", "teams: [1, 2, 1]");
    s.bomb_of(Some(1), (3, 0), 1, 0).bomb_of(Some(3), (6, 0), 1, 0).run(1);
    assert_eq!(s.blast(1, None).all_points(), [0, 0, 2]);
    assert_eq!(painted(s.until("respawned")), "......33....");
}

#[test]
fn the_blast_that_kills_its_owner_leaves_no_paint() {
    assert_eq!(paint("1..#2", "").blast(1, 1).all_points(), [0, 0]);
}

#[test]
fn the_team_with_most_floor_at_the_clock_wins_and_the_next_round_is_clean() {
    for (teams, winner) in [("[1, 2, 3]", 2), ("[1, 2, 1]", 1)] {
        let mut s = paint("1#..#...#..#2#3", &format!("time: 2, teams: {teams}"));
        s.bomb_of(Some(1), (2, 0), 1, 0).bomb_of(Some(2), (6, 0), 1, 0);
        s.bomb_of(Some(3), (9, 0), 1, 0).until("round-over");
        assert_eq!((s.frames("round-over"), s.rounds()), (vec![119], &[Some(winner)][..]));
        assert_eq!((s.until("go").paint().count(), s.all_points()), (0, vec![0; 3]));
    }
}
