//! Who steers which seat.

use super::*;
use crate::{grid::Dir, sim::Phase};

fn names(game: &Game) -> Vec<Option<&str>> {
    game.config().seats.iter().map(|seat| seat.name.as_deref()).collect()
}

#[test]
fn guests_take_the_bots_seats_in_order_and_more_are_added_as_far_as_the_map_allows() {
    let mut s = Scene::new(ping(20));
    s.join([named("Ada"), named("Bo")].concat());
    s.join(Vec::new());
    s.join(named("Cy"));
    s.party.host.start(bots(&Level::parse("cells", CELLS).unwrap(), 2)).unwrap();
    assert_eq!(names(s.seconds(1.0).game()), [None, Some("Ada"), Some("Bo")]);
    assert_eq!(s.guest(1).roster().own_seats(), [Some(2), Some(3)]);
    assert_eq!(s.guest(3).roster().own_seats(), [None]);

    s.party.host.end_game();
    s.party.host.start(bots(&level::shipped_campaign("nes").unwrap(), 1)).unwrap();
    assert_eq!(names(s.game()), [None, Some("Ada"), Some("Bo"), Some("Cy")]);
}

#[test]
fn a_guest_steers_only_its_own_seats_whatever_it_sends() {
    let mut s = Scene::playing(ping(20), fixture(CELLS));
    let spectator = s.join(Vec::new());
    for machine in [1, spectator] {
        s.hands.next[machine] = vec![Intent::walk(Dir::Up); 16];
    }
    let held = Vec::from_iter(s.seconds(1.0).game().intents().map(|intent| intent.dir));
    assert_eq!(held[..2], [None, Some(Dir::Up)]);
    assert!(s.game().bot(3).is_some());
}

#[test]
fn a_latecomer_watches_and_takes_a_bots_seat_at_the_next_round() {
    let text = CELLS.replace("time: 0", "time: 10, sudden_death: off");
    let mut s = Scene::playing(BAD_WEATHER, fixture(&text));
    let late = s.join(named("Bo"));
    assert!(s.guest(late).is_watching() && s.game().bot(3).is_some());
    s.assert_follows(late);
    while s.game().rounds().is_empty() || s.game().phase() != Phase::Playing {
        s.ticks(1);
    }
    s.hold(late, Intent::walk(Dir::Up)).seconds(1.0);
    assert_eq!(s.guest(late).roster().own_seats(), [Some(3)]);
    assert!(s.game().bot(3).is_none() && s.game().intents().last().unwrap().dir == Some(Dir::Up));
    s.assert_follows(late);
}

#[test]
fn a_bot_has_a_dropped_seat_until_its_player_returns_with_or_without_a_restart() {
    let nameless = vec![Player::default()];
    for (ticket, players, gets_it) in
        [(1, named("Ada"), true), (9, nameless, true), (9, named("Eve"), false)]
    {
        let mut s = Scene::playing(ping(100), fixture(CELLS));
        s.cable(1).cut_for(Duration::from_secs(9));
        assert!(s.seconds(1.2).game().bot(2).is_some());
        assert!(s.seconds(3.5).trouble(1).contains("connection to the host is lost"));
        s.party.machines[1] = s.party.dial(CODE, ticket, players.clone());
        s.seconds(2.0).assert_follows(1);
        assert_eq!(s.game().bot(2).is_none(), gets_it, "{ticket}, {players:?}");
        assert_eq!(s.guest(1).players() == named("Ada"), gets_it);
    }
}

#[test]
fn a_restart_that_beats_the_time_out_is_recognised_and_a_mistake_about_one_is_undone() {
    let mut s = Scene::playing(ping(100), fixture(CELLS));
    let earlier = s.join(vec![Player::default()]);
    s.cable(1).cut_for(Duration::from_secs(9));
    let later = s.seconds(0.5).join(vec![Player::default()]);
    let seats = |s: &mut Scene| [1, earlier, later].map(|it| s.guest(it).roster().own_seats()[0]);
    assert_eq!(seats(s.seconds(3.0))[1..], [None, Some(2)]);
    s.party.machines[1] = s.party.dial(CODE, 1, named("Ada"));
    assert_eq!(seats(s.seconds(2.0)), [Some(2), None, None]);
    assert!(s.game().bot(2).is_none() && s.guest(later).players()[0].name.is_none());
    s.assert_follows(later);
}

#[test]
fn a_name_that_is_taken_gets_a_number() {
    let mut s = Scene::playing(ping(20), fixture(CELLS));
    s.join(named("Ada"));
    s.party.host.start(fixture(CELLS)).unwrap();
    assert_eq!(names(s.game()), [None, Some("Ada"), Some("Ada 2")]);
}

#[test]
fn the_next_match_keeps_everyones_seat_and_the_lobby_deals_them_afresh() {
    let mut s = Scene::playing(ping(20), fixture(CELLS));
    s.join(named("Bo"));
    s.party.host.start(fixture(CELLS)).unwrap();
    s.seconds(1.0).party.machines.remove(1);
    s.seconds(1.0).party.host.start(fixture(CELLS)).unwrap();
    assert_eq!(s.seconds(1.0).guest(1).roster().own_seats(), [Some(3)]);
    s.party.host.end_game();
    s.party.host.start(fixture(CELLS)).unwrap();
    assert_eq!(s.seconds(1.0).guest(1).roster().own_seats(), [Some(2)]);
}
