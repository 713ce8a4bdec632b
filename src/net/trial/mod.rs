//! A full room on a bad fake network, for the tests and the benchmark. It is no stable interface.

pub(super) mod network;
pub(super) mod party;
mod referee;

use std::time::Duration;

use self::{
    network::Weather,
    party::{CODE, Party},
    referee::Referee,
};
use super::{Fixture, MOST_MACHINES as MACHINES, Player, Statistics};
use crate::{
    grid::Stream,
    level,
    sim::{
        FPS,
        config::{SEAT_LIMIT, Seat},
    },
};

/// On each machine.
const PLAYERS: usize = SEAT_LIMIT / MACHINES;

pub(super) const BAD_WEATHER: Weather = Weather {
    round_trip: Duration::from_millis(150),
    jitter: Duration::from_millis(15),
    lost: 5,
    held_up: 2,
};

/// In turn, and one every [`BETWEEN_OUTAGES`] ticks: one that presses are made through, one for which
/// a bot stands in, and one that ends the connection.
const OUTAGE_MILLISECONDS: [u64; 3] = [400, 2500, 7000];
const BETWEEN_OUTAGES: u64 = 30 * FPS as u64;

/// What a trial has counted.
#[derive(Debug, Default)]
#[allow(missing_docs)]
pub struct Findings {
    pub rounds: usize,
    pub frames: u64,
    /// Sealed frames on all machines, and those whose hash was not the host's.
    pub compared: u64,
    pub differing: u64,
    pub resyncs: u32,
    /// Frames for which a guest's intents came late. The host's own are left out.
    pub late: u64,
    /// Presses that were sealed, those that never were, and those sealed that nobody made.
    pub presses: u64,
    pub lost: u64,
    pub doubled: u64,
    pub outages: usize,
    pub rejoins: usize,
    pub longest_rollback: usize,
    /// The mean of a guest's, both ways together and with the packets' headers.
    pub bytes_a_second: f64,
}

impl Findings {
    /// Of the guests' intents.
    pub fn late_share(&self) -> f64 {
        self.late as f64 / (self.frames * (MACHINES as u64 - 1)) as f64
    }
}

/// Short rounds of 16 people.
fn fixture(seed: u64) -> Fixture {
    let level = level::arena("ring-road").expect("it is shipped");
    let mut config = level.config.clone();
    (config.seed, config.seats) = (seed, vec![Seat::human(); SEAT_LIMIT]);
    if let Some(battle) = config.battle_mut() {
        (battle.intro_seconds, battle.result_seconds) = (0.5, 0.5);
        (battle.wins, battle.time, battle.sudden_death) = (2, 15.0, None);
    }
    Fixture::new(&level, config)
}

struct Trial {
    party: Party,
    referee: Referee,
    dice: Stream,
    ticks: u64,
    /// The machine that has this turn's outage.
    victim: usize,
    /// What went over cables that are no more.
    bytes: u64,
}

/// Plays at least `rounds` with 8 machines, whose clocks are up to 1% off the host's.
pub fn run(seed: u64, rounds: usize) -> Findings {
    let mut party = Party::new(BAD_WEATHER, seed, vec![Player::default(); PLAYERS]);
    let mut referee = Referee::new(seed);
    for index in 1..MACHINES {
        let mut machine = party.dial(CODE, index as u64, vec![Player::default(); PLAYERS]);
        machine.rate = [0.99, 1.01, 1.0][index % 3];
        party.machines.push(machine);
        // One after another, so that their seats are in their order.
        (0..FPS).for_each(|_| party.tick(&mut referee));
    }
    let dice = Stream::new(seed, "outages");
    let mut trial = Trial { party, referee, dice, ticks: 0, victim: 1, bytes: 0 };
    while trial.referee.findings.rounds < rounds {
        trial.play_match(seed.wrapping_add(trial.ticks), rounds);
    }
    let cables = trial.party.machines.iter().filter_map(|machine| machine.cable.as_ref());
    let bytes = trial.bytes + cables.map(|cable| cable.bytes()).sum::<u64>();
    let seconds = trial.ticks as f64 / f64::from(FPS) * (MACHINES - 1) as f64;
    Findings { bytes_a_second: bytes as f64 / seconds, ..trial.referee.findings }
}

impl Trial {
    fn play_match(&mut self, seed: u64, rounds: usize) {
        self.party.host.start(fixture(seed)).expect("its config is valid");
        self.referee.next_game();
        let wanted = rounds - self.referee.findings.rounds;
        while let Some(game) = self.party.host.game() {
            if game.phase().is_final() || game.rounds().len() >= wanted {
                self.referee.findings.rounds += game.rounds().len();
                break;
            }
            self.ticks += 1;
            self.make_trouble();
            self.party.tick(&mut self.referee);
        }
        (0..MACHINES).for_each(|index| self.count(index));
    }

    /// Adds up what a machine has to say of the present game, before that or the machine goes.
    fn count(&mut self, index: usize) {
        let (machine, findings) = (&self.party.machines[index], &mut self.referee.findings);
        let Some(follower) = &machine.follower else { return };
        let statistics = Statistics::of(&machine.guest, &follower.prediction);
        findings.late += if index > 0 { statistics.late_inputs.into() } else { 0 };
        findings.resyncs += statistics.resyncs;
        findings.longest_rollback = findings.longest_rollback.max(statistics.longest_rollback);
    }

    /// Presses that are made once a bot has a seat are void, so none are made round a long outage.
    fn make_trouble(&mut self) {
        let turn = (self.ticks / BETWEEN_OUTAGES) as usize;
        let length = Duration::from_millis(OUTAGE_MILLISECONDS[turn % OUTAGE_MILLISECONDS.len()]);
        let (second, victim) = (self.ticks % BETWEEN_OUTAGES / u64::from(FPS), self.victim);
        let machine = &self.party.machines[victim];
        match second {
            _ if !self.ticks.is_multiple_of(FPS.into()) => {}
            1 => self.victim = 1 + self.dice.below(MACHINES - 1),
            2 => self.referee.is_quiet[victim] = length.as_secs() > 0,
            3 => {
                machine.cable.iter().for_each(|cable| cable.cut_for(length));
                self.referee.findings.outages += 1;
            }
            10 if machine.guest.trouble().is_some() => {
                self.bytes += machine.cable.as_ref().map_or(0, |cable| cable.bytes());
                let (rate, players) = (machine.rate, machine.guest.players().to_vec());
                self.count(victim);
                self.party.machines[victim] = self.party.dial(CODE, victim as u64, players);
                self.party.machines[victim].rate = rate;
                self.referee.findings.rejoins += 1;
            }
            14 => self.referee.is_quiet[victim] = false,
            _ => {}
        }
    }
}
