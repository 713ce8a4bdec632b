//! Who is let in, what they are told, and how much they may say.

use super::*;
use crate::net::{
    Code, Emote, MachineId, Way,
    protocol::{Version, decode, encode},
};

#[test]
fn a_ninth_machine_is_told_that_the_room_is_full() {
    let mut s = Scene::new(BAD_WEATHER);
    let troubles = [(); 8].map(|()| s.join(Vec::new())).map(|machine| s.trouble(machine));
    assert_eq!(troubles[..7], [""; 7]);
    assert_eq!(troubles[7], "the room is full: it takes 8 machines");
}

#[test]
fn a_locked_room_lets_in_only_those_who_dropped_out_of_it() {
    let mut s = Scene::playing(ping(50), fixture(CELLS));
    s.party.host.is_locked = true;
    s.party.machines.pop();
    let stranger = s.seconds(1.0).join(named("Ada"));
    assert_eq!(s.trouble(stranger), "the host has locked the room");
    s.party.machines[1] = s.party.dial(CODE, 1, named("Ada"));
    assert!(s.seconds(2.0).guest(1).roster().is_locked && s.game().bot(2).is_none());
}

#[test]
fn a_removed_guest_is_told_and_stays_out() {
    let mut s = Scene::playing(ping(50), fixture(CELLS));
    s.party.host.remove(MachineId(1));
    assert_eq!(s.seconds(1.0).trouble(1), "the host has removed you from the room");
    assert!(s.game().bot(2).is_some());
    s.party.machines[1] = s.party.dial(CODE, 1, named("Ada"));
    assert_eq!(s.seconds(1.0).trouble(1), "the host has removed you from the room");
}

#[test]
fn a_host_that_closes_the_room_leaves_its_guests_a_replay() {
    let mut s = Scene::playing(BAD_WEATHER, fixture(CELLS));
    s.party.host.close();
    assert_eq!(s.ticks(25).trouble(1), "the host has closed the room");
    assert!(s.hands.recordings[1].as_ref().unwrap().steps() > 180);
}

#[test]
fn knowing_the_hosts_key_is_not_enough_without_its_code() {
    let mut s = Scene::new(ping(50));
    let caller = s.party.dial(Code::new(8, Way::Address), 1, Vec::new());
    s.party.machines.push(caller);
    assert_eq!(s.seconds(1.0).trouble(1), "this is not the room's code");
}

#[test]
fn another_version_is_named_as_text() {
    let ours = env!("CARGO_PKG_VERSION");
    for (release, words) in [
        ("9.0\x1b[2J", format!("(9.0\\u{{1b}}[2J, and yours is {ours})")),
        (ours, format!("(another build of {ours})")),
    ] {
        let mut s = Scene::new(ping(50));
        let (cable, [near, far]) = Cable::lay(&s.party.clock, ping(50), 1);
        cable.tap(Box::new(move |bytes, _| {
            if decode(bytes).as_ref() == Some(Version::ours()) {
                *bytes = encode(&Version { protocol: 1, release: release.into(), rules: 0 });
            }
        }));
        s.party.host.answer(far);
        let mut guest = Guest::new(near, CODE, crate::net::Ticket(1), Vec::new());
        s.seconds(1.0);
        guest.listen();
        assert!(guest.trouble().unwrap().to_string().contains(&words), "{:?}", guest.trouble());
        assert_eq!(s.guest(0).roster().machines.len(), 1);
    }
}

#[test]
fn a_name_with_a_control_code_or_too_many_players_is_refused() {
    let mut s = Scene::new(ping(50));
    for players in [named("\x1b[2J"), named(&"a".repeat(33)), vec![Player::default(); 17]] {
        let caller = s.join(players.clone());
        let renamed = s.join(Vec::new());
        s.guest(renamed).set_players(players);
        for machine in [caller, renamed] {
            assert_eq!(
                s.seconds(0.5).trouble(machine),
                "the host could not read what this machine sent"
            );
        }
    }
    assert_eq!(s.guest(0).roster().machines.len(), 1);
}

#[test]
fn a_flood_of_emotes_comes_through_as_one_a_second() {
    let mut s = Scene::playing(ping(0), fixture(CELLS));
    (0..10_000).for_each(|_| s.guest(1).emote(Emote::Oops));
    assert_eq!(s.seconds(2.5).hands.emotes[0], 3);
}

#[test]
fn the_hosts_level_reaches_the_lobby_and_is_held_to_a_files_limits() {
    let mut s = Scene::new(ping(50));
    s.party.host.announce(Some(fixture(CELLS)));
    let guest = s.join(Vec::new());
    s.party.host.announce(Some(bots(&Level::parse("cells", CELLS).unwrap(), 4)));
    assert_eq!(s.seconds(1.0).hands.bills[guest], [Some(fixture(CELLS)), None], "4 do not fit");

    let spoilt = |change: fn(&mut crate::sim::config::Config)| {
        let level = Level::parse("cells", CELLS).unwrap();
        let mut config = level.config.clone();
        change(&mut config);
        Fixture::new(&level, config).pack().unpack().unwrap_err().to_string()
    };
    assert!(spoilt(|it| it.bombs.fuse = -1.0).contains("fuse"));
    assert!(spoilt(|it| it.item_kinds[0].name = Some("a".repeat(61))).contains("is too long"));
    assert!(spoilt(|it| it.item_kinds = vec![it.item_kinds[0].clone(); 300]).contains("200 kinds"));
}
