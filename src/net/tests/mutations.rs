//! Seeded damage to everything that crosses the network. Nothing may panic.
//!
//! `BLASTGRID_MUTATIONS` multiplies the number of tries, for a longer search.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::*;
use crate::{
    game::Snapshot,
    grid::{Dir, Stream},
    level::cup::Standing,
    net::{
        Emote, Prediction, Ticket,
        protocol::{decode, encode},
    },
    sim::config::Goal,
};

pub(crate) fn tries(usual: u64) -> u64 {
    usual * std::env::var("BLASTGRID_MUTATIONS").map_or(1, |times| times.parse().unwrap())
}

fn damage_bytes(bytes: &mut Vec<u8>, dice: &mut Stream) {
    for _ in 0..=dice.below(3) {
        let place = dice.below(bytes.len() + 1);
        match (dice.below(6), bytes.get_mut(place)) {
            (0, _) => bytes.truncate(place),
            // In postcard these are the largest numbers of 16, 28 and 32 bits.
            (1, Some(_)) => {
                let large: [&[u8]; 3] =
                    [&[255, 255, 3], &[255, 255, 255, 127], &[255, 255, 255, 255, 15]];
                bytes.splice(place..=place, dice.pick(&large).unwrap().iter().copied());
            }
            (2, Some(_)) => _ = bytes.remove(place),
            (3, Some(byte)) => *byte ^= 1 << dice.below(8),
            (_, Some(byte)) => *byte = dice.pick(&[0, 1, 2, 16, 17, 127, 255]).unwrap(),
            (_, None) => bytes.push(dice.below(256) as u8),
        }
    }
}

/// Each try damages a few packets of a visit in which every kind of message is sent.
#[test]
fn no_damaged_message_or_datagram_panics_either_side_or_stops_the_others() {
    let level = level::arena("duel").unwrap();
    let matches = vec![("Duel".into(), Goal::Survival, 1)];
    let cup =
        Standing { name: "Cup".into(), points: vec![3, 1], matches, index: 0, earlier: vec![] };
    let game = Fixture { cup: Some(cup), ..bots(&level, 2) };
    for seed in 0..tries(150) {
        let mut s = Scene::new(ping(0));
        s.party.host.announce(Some(game.clone()));
        let (cable, [near, far]) = Cable::lay(&s.party.clock, ping(0), seed);
        let (mut dice, is_on) = (Stream::new(seed, "damage"), Arc::new(AtomicBool::new(false)));
        let (switch, odds) = (is_on.clone(), [2, 10, 60][seed as usize % 3]);
        cable.tap(Box::new(move |bytes, _| {
            if switch.load(Ordering::Relaxed) && dice.below(odds) == 0 {
                damage_bytes(bytes, &mut dice);
            }
        }));
        s.party.host.answer(far);
        let victim = s.dial(Vec::new());
        let turn = seed / 3 % 5;
        is_on.store(turn == 0, Ordering::Relaxed);
        *s.guest(victim) = Guest::new(near, CODE, Ticket(99), named("Ada"));
        s.hold(victim, Intent::walk(Dir::Up).with_bomb());
        let acts: [&dyn Fn(&mut Scene); 5] = [
            &|_| {},
            &|s| s.guest(victim).set_players(named("Bo")),
            &|s| _ = s.party.host.start(game.clone()).unwrap(),
            &|s| s.guest(victim).emote(Emote::Hello),
            &|s| _ = s.seconds(3.5),
        ];
        for (act, nth) in acts.into_iter().zip(0..) {
            is_on.store(nth >= turn, Ordering::Relaxed);
            act(&mut s);
            s.ticks(20);
        }
        s.assert_follows(0);
        s.party.host.close();
        s.ticks(3);
    }
}

/// The pointers to all that is in `value`, by their kind: a pointer with no places in lists.
fn list_parts(value: &Value, pointer: &str, kind: &str, parts: &mut BTreeMap<String, Vec<String>>) {
    let children: Vec<(String, &str, &Value)> = match value {
        Value::Object(fields) => {
            fields.iter().map(|(name, it)| (name.clone(), &**name, it)).collect()
        }
        Value::Array(list) => {
            list.iter().zip(0..).map(|(it, nth)| (nth.to_string(), "", it)).collect()
        }
        _ => Vec::new(),
    };
    for (step, name, child) in children {
        let (pointer, kind) = (format!("{pointer}/{step}"), format!("{kind}/{name}"));
        list_parts(child, &pointer, &kind, parts);
        if !child.is_object() {
            parts.entry(kind).or_default().push(pointer);
        }
    }
}

/// Copies of `sound` with one thing changed that can still be read. Every kind of part is as
/// likely as any other, or the tiles would get nearly all of the damage.
pub(crate) fn damaged<T>(sound: &T, count: usize, dice: &mut Stream) -> Vec<T>
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let (mut value, mut parts) = (serde_json::to_value(sound).unwrap(), BTreeMap::new());
    list_parts(&value, "", "", &mut parts);
    let attempt = || {
        let (kind, pointers) = parts.iter().nth(dice.below(parts.len())).unwrap();
        let pointer = &pointers[dice.below(pointers.len())];
        let part = value.pointer_mut(pointer).unwrap();
        let before = part.clone();
        damage_part(part, kind.contains("registered"), dice);
        let copy = T::deserialize(&value).ok().filter(|copy| copy != sound);
        *value.pointer_mut(pointer).unwrap() = before;
        copy
    };
    std::iter::repeat_with(attempt).flatten().take(count).collect()
}

/// The sections of a snapshot are lists of bytes.
fn damage_part(part: &mut Value, is_bytes: bool, dice: &mut Stream) {
    const EDGES: [i64; 12] =
        [0, 1, 2, -1, 17, 127, 255, 65_535, 1 << 24, 1 << 28, -1 << 28, 0xffff_ffff];
    const NAMES: [&str; 8] = ["up", "left", "", "fire", "round-over", "clear", "playing", "floor"];
    match part {
        Value::Array(list) if is_bytes => {
            let mut bytes: Vec<u8> = serde_json::from_value(list.clone().into()).unwrap();
            damage_bytes(&mut bytes, dice);
            *part = bytes.into();
        }
        Value::Array(list) if !list.is_empty() => match (dice.below(list.len()), dice.below(3)) {
            (place, 0) => _ = list.remove(place),
            (place, 1) => list.push(list[place].clone()),
            _ => list.clear(),
        },
        Value::Bool(flag) => *flag ^= true,
        Value::String(name) => *name = dice.pick(&NAMES).unwrap().into(),
        Value::Number(number) if dice.below(3) == 0 => {
            *part = number.as_i64().unwrap_or(0).saturating_add(dice.below(9) as i64 - 4).into();
        }
        _ if dice.below(8) == 0 => *part = dice.pick(&[None, Some(u64::MAX)]).unwrap().into(),
        _ => *part = dice.pick(&EDGES).unwrap().into(),
    }
}

/// Games in which every mechanic is at work.
pub(crate) fn busy_games() -> Vec<Game> {
    let with_goal = |goal| {
        let mut level = level::arena("classic").unwrap();
        level.config.battle_mut().unwrap().set_goal(goal);
        level.config.battle_mut().unwrap().revenge = crate::sim::config::Revenge::On;
        bots(&level, 4)
    };
    let arenas = level::shipped_arenas().into_iter().map(|it| bots(&level::arena(it).unwrap(), 2));
    let stages = level::shipped_campaigns().into_iter().flat_map(|name| {
        let level = level::shipped_campaign(name).unwrap();
        let count = level.config.campaign().unwrap().stages.len() as u32;
        (1..=count).rev().step_by(3).take(8).map(move |stage| {
            let mut level = level.clone();
            level.config.campaign_mut().unwrap().progress.stage = stage;
            bots(&level, 2)
        })
    });
    let all = Goal::ALL.map(with_goal).into_iter().chain(arenas).chain(stages);
    all.map(|fixture| Game::new(fixture.config().clone()).unwrap()).collect()
}

/// Does with a snapshot all that a guest would. False if it is refused.
fn play_on(config: &crate::sim::config::Config, snapshot: &Snapshot, dice: &mut Stream) -> bool {
    let mut game = Game::without_bots(config.clone()).unwrap();
    if game.restore_received(snapshot).is_err() {
        return false;
    }
    let _ = Prediction::new(&game);
    for _ in 0..12 {
        let intent = |_| {
            let [bomb, action, bomb_held] = [(); 3].map(|()| dice.below(3) == 0);
            Intent { bomb, action, bomb_held, ..Intent::walk(dice.pick(&Dir::ALL)) }
        };
        let row: Row = config.seats.iter().map(intent).collect();
        (0..20).for_each(|_| _ = game.step_with(&row));
        let _ = (game.hash(), game.stage(), game.progress(), game.winner(), game.time_left());
        let _ = (game.bombers().count(), game.monsters().count(), game.coming_blocks().count());
    }
    true
}

#[test]
fn no_damaged_snapshot_panics_a_guest() {
    let mut games = busy_games();
    let (mut accepted, mut refused, count) = (0, 0, games.len());
    for seed in 0..tries(250) {
        let dice = &mut Stream::new(seed, "snapshot");
        let game = &mut games[seed as usize % count];
        if game.phase().is_final() {
            *game = Game::new(game.config().clone()).unwrap();
        }
        (0..229).for_each(|_| game.step());
        game.drain_events();
        let sound = game.snapshot_without_bots();
        assert!(play_on(game.config(), &sound, dice), "seed {seed}: a sound one is refused");
        let mut all = damaged(&sound, 16, dice);
        let mut bytes = encode(&sound);
        damage_bytes(&mut bytes, dice);
        all.extend(decode::<Snapshot>(&bytes));
        for snapshot in all {
            let is_accepted = play_on(game.config(), &snapshot, dice);
            *if is_accepted { &mut accepted } else { &mut refused } += 1;
        }
    }
    assert!(accepted > 1000 && refused > 500, "{accepted} accepted, {refused} refused");
}

/// Damage to its bytes would stop at the replay's checksum, so this is done to what they hold.
#[test]
fn no_damaged_level_panics_a_guest() {
    let (games, mut accepted) = (busy_games(), 0);
    let level = level::arena("duel").unwrap();
    for seed in 0..tries(50) {
        let dice = &mut Stream::new(seed, "level");
        for config in damaged(games[seed as usize % games.len()].config(), 12, dice) {
            let Ok(fixture) = Fixture::new(&level, config).pack().unpack() else { continue };
            let game = fixture.game().unwrap();
            accepted += u32::from(play_on(game.config(), &game.snapshot_without_bots(), dice));
        }
    }
    assert!(accepted > 100, "{accepted}");
}
