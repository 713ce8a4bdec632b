//! The turn-based rules, on boards small enough to follow by hand.

use blastgrid::{
    contest::{
        Action::{self, Bomb, Move, Pass},
        Board, Layout, LayoutError, PowerUp, Square,
    },
    grid::{
        Cell,
        Dir::{Down, Left, Right, Up},
        Stream,
    },
};
use proptest::prelude::*;

use crate::determinism::seeded;

fn board(rows: &[&str]) -> Board {
    Board::new(&Layout::from_rows(rows).unwrap(), 2, 1).unwrap()
}

fn play(board: &mut Board, turns: &[[Action; 2]]) {
    turns.iter().for_each(|actions| board.step(actions));
}

fn places(board: &Board) -> Vec<(i32, i32)> {
    board.players().iter().map(|player| (player.cell.x, player.cell.y)).collect()
}

fn survivors(board: &Board) -> Vec<usize> {
    board.survivors().collect()
}

/// The first seed's board on which the wall at `cell` hides `kind`.
fn hiding(rows: &[&str], cell: Cell, kind: PowerUp) -> Board {
    let mut boards =
        (0..).map(|seed| Board::new(&Layout::from_rows(rows).unwrap(), 2, seed).unwrap());
    boards.find(|board| board.squares()[cell] == Square::Soft(Some(kind))).unwrap()
}

#[test]
fn a_bomb_laid_on_turn_t_explodes_at_the_end_of_t_plus_3_and_is_given_back() {
    let mut board = board(&["1....2"]);
    let timers: Vec<_> = [Bomb, Move(Right), Move(Right), Move(Right)]
        .map(|action| {
            board.step(&[action]);
            (board.bombs().first().map(|bomb| bomb.timer), board.players()[0].bombs)
        })
        .into();
    assert_eq!(timers, [(Some(3), 0), (Some(2), 0), (Some(1), 0), (None, 1)]);
    assert_eq!((survivors(&board), board.flames().len()), (vec![0, 1], 3));
    // The blast lasted that turn only.
    board.step(&[Move(Left)]);
    assert_eq!((survivors(&board), board.flames().len()), (vec![0, 1], 0));
}

#[test]
fn walls_and_bombs_block_a_move_and_players_do_not() {
    let mut board = board(&["%12.", "#.#."]);
    play(&mut board, &[[Move(Left), Move(Down)], [Move(Up), Pass]]);
    assert_eq!(places(&board), [(1, 0), (2, 0)]);
    play(&mut board, &[[Move(Right), Move(Left)]]);
    assert_eq!(places(&board), [(2, 0), (1, 0)]);
    // The new bomb was not on the board that the mover was shown.
    play(&mut board, &[[Bomb, Move(Right)]]);
    assert_eq!(places(&board), [(2, 0), (2, 0)]);
    play(&mut board, &[[Move(Right), Bomb], [Move(Left), Pass]]);
    assert_eq!((places(&board), board.bombs().len()), (vec![(3, 0), (2, 0)], 1));
}

#[test]
fn a_chain_goes_off_at_once_and_every_blast_sees_the_walls_standing() {
    let mut board = board(&["21%%.", "..###", "#.###"]);
    play(
        &mut board,
        &[[Pass, Bomb], [Pass, Move(Down)], [Move(Left), Move(Right)], [Bomb, Move(Down)]],
    );
    // The bomb just laid at (1,0) is set off by the one at (0,0); both stop at the wall at (2,0).
    assert!(board.bombs().is_empty());
    assert!(!matches!(board.squares()[Cell::new(2, 0)], Square::Soft(_)));
    assert!(matches!(board.squares()[Cell::new(3, 0)], Square::Soft(_)));
    // Only the second bomb reaches (1,2).
    assert_eq!((places(&board), survivors(&board)), (vec![(1, 0), (1, 2)], vec![]));
    let beyond = |flame: &&_| matches!(flame, blastgrid::contest::Flame { owner: 1, tile, .. } if tile.cell.x == 2);
    assert_eq!(board.flames().iter().filter(beyond).count(), 1, "a blast passes through a bomb");
}

#[test]
fn two_on_one_cell_both_lay_their_bombs_and_both_get_the_power_up() {
    let mut board = hiding(&["%1.", "#2.", "#.."], Cell::new(0, 0), PowerUp::Fire);
    play(&mut board, &[[Pass, Move(Up)], [Bomb, Bomb]]);
    assert_eq!(board.bombs().iter().map(|bomb| bomb.owner).collect::<Vec<_>>(), [0, 1]);
    let together =
        |board: &mut Board, actions: &[Action]| actions.iter().for_each(|&a| board.step(&[a, a]));
    together(&mut board, &[Move(Right), Move(Down), Pass]);
    assert_eq!(board.squares()[Cell::new(0, 0)], Square::PowerUp(PowerUp::Fire));
    // A blast leaves it alone.
    together(&mut board, &[Move(Up), Bomb, Move(Down), Move(Left), Pass]);
    assert!(board.flames().iter().any(|flame| flame.tile.cell == Cell::new(0, 0)));
    together(&mut board, &[Move(Up), Move(Left)]);
    assert_eq!(
        board.players().iter().map(|p| (p.bombs, p.radius)).collect::<Vec<_>>(),
        [(1, 3); 2]
    );
    assert_eq!(board.squares()[Cell::new(0, 0)], Square::Floor);
}

#[test]
fn a_bomb_power_up_allows_a_second_bomb() {
    let mut board = hiding(&["%1.#2", "##.##"], Cell::new(0, 0), PowerUp::Bomb);
    for action in [Bomb, Move(Right), Bomb, Move(Down), Move(Up), Move(Left), Move(Left)] {
        assert!(board.bombs().len() < 2);
        board.step(&[action]);
    }
    [Bomb, Move(Right), Bomb].iter().for_each(|&action| board.step(&[action]));
    assert_eq!((board.bombs().len(), board.players()[0].bombs), (2, 0));
}

#[test]
fn the_usual_board_has_the_stated_walls_starts_and_shares() {
    let (mut free, mut soft, mut hidden) = (0, 0, [0, 0]);
    for seed in 0..400 {
        let board = Board::new(&Layout::classic(15).unwrap(), 4, seed).unwrap();
        assert_eq!(places(&board), [(1, 1), (13, 13), (13, 1), (1, 13)]);
        for (Cell { x, y }, &square) in board.squares().iter() {
            assert_eq!(
                square == Square::Hard,
                x % 14 == 0 || y % 14 == 0 || (x % 2 == 0 && y % 2 == 0)
            );
            assert_eq!(
                [board.squares()[Cell::new(14 - x, y)], board.squares()[Cell::new(x, 14 - y)]],
                [square; 2]
            );
            free += u32::from(square != Square::Hard && (4..=10).contains(&x));
            if let (Square::Soft(kind), 4..=10) = (square, x) {
                soft += 1;
                kind.iter().for_each(|&kind| hidden[usize::from(kind == PowerUp::Fire)] += 1);
            }
        }
    }
    let near =
        |count: u32, of: u32, share: f64| (f64::from(count) / f64::from(of) - share).abs() < 0.02;
    assert!(
        near(soft, free, 0.4) && hidden.iter().all(|&count| near(count, soft, 0.15)),
        "{free} {soft} {hidden:?}"
    );
}

#[test]
fn a_first_bomb_on_a_start_can_be_survived_at_any_size_and_density() {
    for size in [5, 7, 15, 127] {
        let mut layout = Layout::classic(size).unwrap();
        layout.density = 1.0;
        let mut board = Board::new(&layout, 2, 7).unwrap();
        play(
            &mut board,
            &[[Bomb, Pass], [Move(Right), Pass], [Move(Right), Pass], [Move(Down), Pass]],
        );
        assert_eq!((places(&board)[0], survivors(&board)), ((3, 2), vec![0, 1]), "{size}");
    }
    assert_eq!(
        [3, 14, 129].map(|size| Layout::classic(size).unwrap_err()),
        [3, 14, 129].map(LayoutError::Size)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn half_a_turn_of_the_board_and_the_moves_swaps_the_seats(seed: u64, half in 2..6u16) {
        let (size, mut dice) = (2 * half + 1, Stream::new(seed, "moves"));
        let turn_cell = |cell: Cell| Cell::new(i32::from(size) - 1 - cell.x, i32::from(size) - 1 - cell.y);
        let turn = |action| if let Move(dir) = action { Move(dir.opposite()) } else { action };
        let mut game = Board::new(&Layout::classic(size).unwrap(), 2, seed).unwrap();
        let mut turned = game.clone();
        for _ in 0..400 {
            let [first, second] = [(); 2].map(|()| dice.pick(Action::ALL).unwrap());
            let (mut next, mut next_turned) = (game.clone(), turned.clone());
            next.step(&[first, second]);
            next_turned.step(&[turn(second), turn(first)]);
            for (cell, square) in next.squares().iter() {
                prop_assert_eq!(square, &next_turned.squares()[turn_cell(cell)]);
            }
            for (a, b) in next.players().iter().zip(next_turned.players().iter().rev()) {
                prop_assert_eq!((turn_cell(a.cell), a.alive, a.bombs, a.radius), (b.cell, b.alive, b.bombs, b.radius));
            }
            let mut bombs: Vec<_> = next.bombs().iter().map(|b| (turn_cell(b.cell), 1 - b.owner, b.timer, b.radius)).collect();
            let mut twins: Vec<_> = next_turned.bombs().iter().map(|b| (b.cell, b.owner, b.timer, b.radius)).collect();
            bombs.sort();
            twins.sort();
            prop_assert_eq!(bombs, twins);
            // Turns that doom someone are compared and taken back, so that games get past their opening.
            if [0, 1].iter().all(|&seat| can_last(&next, seat)) {
                (game, turned) = (next, next_turned);
            }
        }
    }
}

fn can_last(board: &Board, seat: usize) -> bool {
    let lasts_after = |&action: &Action| {
        let mut next = board.clone();
        next.step(&[[action, Pass], [Pass, action]][seat]);
        can_last(&next, seat)
    };
    board.players()[seat].alive
        && (board.bombs().is_empty() || Action::ALL[..5].iter().any(lasts_after))
}
