use blastgrid::grid::*;

use crate::scene::cell;

fn full(rows: &[impl AsRef<str>]) -> Grid<Tile> {
    Template::parse(rows).unwrap().roll(Chance::new(1.0), &mut Stream::new(0, "test"))
}

fn floor(tiles: &Grid<Tile>) -> Vec<(i32, i32)> {
    tiles.cells_where(|&tile| tile == Tile::Floor).iter().map(|at| (at.x, at.y)).collect()
}

#[test]
fn the_generator_makes_the_classic_template() {
    assert_eq!(
        classic_rows(7, 5, true, &Starts::Corners(4)),
        ["#######", "#1???3#", "#?#?#?#", "#4???2#", "#######"]
    );
    assert_eq!(classic_rows(5, 5, false, &Starts::At(vec![cell(2, 2)]))[2], "#?1?#");
}

#[test]
fn every_start_has_an_l_of_three() {
    assert_eq!(floor(&full(&classic_rows(7, 5, true, &Starts::TopLeft))), [(1, 1), (2, 1), (1, 2)]);
    assert_eq!(floor(&full(&["??1??", "#?#?#"])), [(1, 0), (2, 0), (3, 0), (1, 1)]);
}

#[test]
fn named_cells_and_x_stay_clear_and_the_rest_follow_the_density() {
    let mut map = Template::parse(&["x?%?"]).unwrap();
    map.keep_clear(&[cell(3, 0), cell(9, 9)]);
    assert_eq!(floor(&map.roll(Chance::new(1.0), &mut Stream::new(0, "test"))), [(0, 0), (3, 0)]);
    let open = Template::parse(&vec!["?".repeat(100); 100]).unwrap();
    let clear =
        floor(&open.roll(Chance::new(Template::DEFAULT_DENSITY), &mut Stream::new(0, "test")))
            .len();
    assert!((3850..4150).contains(&clear), "{clear}");
}

#[test]
fn the_shortest_path_breaks_ties_up_left_down_right_and_gives_up_at_its_limit() {
    let room = Grid::new(9, 9, ());
    let step = |to, limit| first_step(&room, cell(4, 4), to, limit, |_| true);
    assert_eq!(
        [cell(3, 3), cell(3, 5), cell(5, 5), cell(6, 4)].map(|to| step(to, 99)),
        [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(Some)
    );
    assert_eq!(step(cell(8, 8), 10), None);
}

#[test]
fn the_spiral_skips_hard_cells() {
    let order: Vec<_> =
        spiral(&full(&["...", "#.%", "..."])).iter().map(|at| (at.x, at.y)).collect();
    assert_eq!(order, [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (1, 1)]);
}

/// If a new `rand` samples differently, every replay breaks. The figures come from a separate
/// implementation of FNV-1a, SplitMix64 and xoshiro256++.
#[test]
fn random_streams_are_pinned() {
    let mut stream = Stream::new(1985, "layout");
    assert_eq!([(); 6].map(|()| stream.below(1000)), [684, 496, 580, 359, 242, 742]);
}
