//! Rooms on the fake network. `tests/it/online` has real processes and sockets.

mod door;
pub(crate) mod mutations;
mod play;
mod seats;

use std::time::Duration;

use super::{
    Fixture, Guest, News, Player, Start,
    rows::Row,
    trial::{
        BAD_WEATHER,
        network::{Cable, Weather},
        party::{CODE, Director, Party},
    },
};
use crate::{
    game::{Game, Recording},
    level::{self, Level},
    sim::{Event, FPS, Intent, config::Seat},
};

/// Three cells that no bomb reaches from another, and no clock.
const CELLS: &str = r#"(map: ["1.....#2.....#3....."], time: 0, intro_seconds: 0.5,
    result_seconds: 0.5, rules: (start: (bombs: 5)))"#;

fn fixture(text: &str) -> Fixture {
    let level = Level::parse("test", text).unwrap();
    Fixture::new(&level, level.config.clone())
}

fn bots(level: &Level, count: usize) -> Fixture {
    let mut config = level.config.clone();
    config.seats = vec![Seat::bot(level::profile("normal").unwrap()); count];
    Fixture::new(level, config)
}

fn ping(milliseconds: u64) -> Weather {
    Weather { round_trip: Duration::from_millis(milliseconds), ..Weather::default() }
}

fn named(name: &str) -> Vec<Player> {
    vec![Player { name: Some(name.into()), ..Player::default() }]
}

/// What the test has each machine hold, and what each has seen.
#[derive(Default)]
struct Hands {
    /// By machine. A press is made once.
    next: [Row; 9],
    shown: [Vec<Event>; 9],
    recordings: [Option<Recording>; 9],
    emotes: [usize; 9],
    bills: [Vec<Option<Fixture>>; 9],
}

impl Director for Hands {
    fn intents(&mut self, machine: usize, _: u32, _: u64) -> Row {
        let held = self.next[machine].iter().map(|intent| intent.held()).collect();
        std::mem::replace(&mut self.next[machine], held)
    }

    fn sealed(&mut self, machine: usize, _: u32, sealed: &Game) {
        self.recordings[machine].as_mut().unwrap().push(sealed);
    }

    fn shown(&mut self, machine: usize, events: Vec<Event>) {
        self.shown[machine].extend(events);
    }

    fn news(&mut self, machine: usize, news: &News) {
        match news {
            News::Start(start) => {
                let Start { fixture, .. } = &**start;
                self.recordings[machine] = Some(fixture.replay.recording.clone());
            }
            News::Emote(..) => self.emotes[machine] += 1,
            News::Bill(bill) => self.bills[machine].push(bill.as_deref().cloned()),
        }
    }
}

struct Scene {
    party: Party,
    hands: Hands,
    tickets: u64,
}

impl Scene {
    /// A room with one player at the host.
    fn new(weather: Weather) -> Self {
        let party = Party::new(weather, 1, vec![Player::default()]);
        let mut scene = Self { party, hands: Hands::default(), tickets: 0 };
        scene.hold(0, Intent::default()).seconds(0.2);
        scene
    }

    /// The same with a guest, in a game.
    fn playing(weather: Weather, fixture: Fixture) -> Self {
        let mut scene = Self::new(weather);
        scene.join(named("Ada"));
        scene.party.host.start(fixture).unwrap();
        scene.seconds(4.0);
        scene
    }

    /// A new machine dials, and has had its answer when this returns its number.
    fn join(&mut self, players: Vec<Player>) -> usize {
        let index = self.dial(players);
        self.seconds(2.0);
        index
    }

    fn dial(&mut self, players: Vec<Player>) -> usize {
        let index = self.party.machines.len();
        self.hands.next[index] = vec![Intent::default(); players.len()];
        self.tickets += 1;
        let machine = self.party.dial(CODE, self.tickets, players);
        self.party.machines.push(machine);
        index
    }

    fn hold(&mut self, machine: usize, intent: Intent) -> &mut Self {
        self.hands.next[machine] = vec![intent];
        self
    }

    fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.party.tick(&mut self.hands));
        self
    }

    fn seconds(&mut self, seconds: f64) -> &mut Self {
        self.ticks((seconds * f64::from(FPS)) as u32)
    }

    fn guest(&mut self, machine: usize) -> &mut Guest {
        &mut self.party.machines[machine].guest
    }

    fn cable(&self, machine: usize) -> &Cable {
        self.party.machines[machine].cable.as_ref().unwrap()
    }

    fn game(&self) -> &Game {
        self.party.host.game().unwrap()
    }

    fn sealed(&mut self, machine: usize) -> &mut Game {
        &mut self.party.machines[machine].follower.as_mut().unwrap().game
    }

    fn shown(&self, machine: usize) -> &Game {
        self.party.machines[machine].follower.as_ref().unwrap().prediction.game()
    }

    fn trouble(&mut self, machine: usize) -> String {
        self.guest(machine).trouble().map(ToString::to_string).unwrap_or_default()
    }

    /// Checks that a machine's replay is whole, verifies, and leads to its sealed game, which is
    /// less than half a second behind the host's.
    fn assert_follows(&mut self, machine: usize) {
        let recording = self.hands.recordings[machine].clone().unwrap();
        assert!(recording.is_whole() && recording.steps() + 30 > self.game().steps());
        let mut playback = crate::game::Playback::new(recording).unwrap();
        assert_eq!(playback.verify(), Ok(()));
        assert_eq!(playback.game().hash(), self.sealed(machine).hash());
        assert!(!self.guest(machine).is_astray());
    }
}
