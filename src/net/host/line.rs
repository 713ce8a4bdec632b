//! The host's end of a guest's link, and what it has said there.
//!
//! It sends the newest state and not each change, and only while the guest is heard. So nothing
//! piles up for a window that has stopped reading.

use std::sync::Arc;

use super::{inbox::Inbox, sealer::Sealer};
use crate::{
    net::{
        Fixture, Roster,
        link::Link,
        protocol::{
            FromHost, GuestBeat, HostBeat, IDLE_BEAT, MOST_DATAGRAMS, decode, encode, parcel,
        },
    },
    sim::FPS,
};

// In ticks.
const SILENCE: u32 = FPS;
const ROSTER_EVERY: u64 = 6;
const BILL_EVERY: u64 = 12;
const BETWEEN_REPAIRS: u64 = FPS as u64;
/// A longer game is dearer to send, so each so many of its steps add a tick to that.
const STEPS_A_TICK: u64 = 500;

/// A guest who lacks more rows than this gets the game as it stands instead.
const FAR_BEHIND: u64 = 30 * FPS as u64;

pub(super) struct Line {
    pub link: Box<dyn Link>,
    pub inbox: Inbox,
    pub ping: u16,
    /// Ticks since its last datagram. `None` before the first.
    silent_for: Option<u32>,
    roster: Option<Roster>,
    bill: Option<Arc<Option<Fixture>>>,
    /// The game that it was last sent, how many it has been sent, and how many ticks ago.
    game: Option<u32>,
    starts: u32,
    started_for: u64,
    /// The first row that it lacks. `None` until it has read the last of the `starts`.
    lacks: Option<u64>,
    is_astray: bool,
}

impl Line {
    pub fn new(link: Box<dyn Link>) -> Self {
        Self {
            link,
            inbox: Inbox::default(),
            ping: 0,
            silent_for: None,
            roster: None,
            bill: None,
            game: None,
            starts: 0,
            started_for: 0,
            lacks: None,
            is_astray: false,
        }
    }

    pub fn is_heard(&self) -> bool {
        self.silent_for.is_some_and(|ticks| ticks < SILENCE)
    }

    /// Whether it has the game that it was last sent.
    pub fn has_started(&self) -> bool {
        self.lacks.is_some()
    }

    /// Reads a tick's datagrams, and says whether there were any. `sealed` is the next step to be sealed.
    pub fn listen(&mut self, sealed: u64) -> bool {
        self.silent_for = self.silent_for.map(|ticks| ticks.saturating_add(1));
        self.started_for = self.started_for.saturating_add(1);
        for _ in 0..MOST_DATAGRAMS {
            let Some(bytes) = self.link.next_datagram() else { break };
            let Some(beat) = decode::<GuestBeat>(&bytes) else { continue };
            self.silent_for = Some(0);
            if beat.starts == self.starts && self.game.is_some() {
                self.lacks = self.lacks.max(Some(u64::from(beat.lacks).min(sealed)));
                self.is_astray |= beat.is_astray;
                self.inbox.receive(&beat.intents, sealed);
            }
        }
        self.silent_for == Some(0)
    }

    /// Sends whatever is due in the tick `now`.
    pub fn speak(
        &mut self,
        now: u64,
        roster: impl FnOnce() -> Roster,
        bill: Option<&Arc<Option<Fixture>>>,
        sealer: Option<&Sealer>,
    ) {
        if now.is_multiple_of(FPS.into()) || self.roster.is_none() {
            self.ping = self.link.round_trip().as_millis().min(u16::MAX.into()) as u16;
        }
        let wants_start = sealer.filter(|sealer| self.wants_start(sealer));
        let is_roster_due = now.is_multiple_of(ROSTER_EVERY) && self.is_heard();
        if is_roster_due || wants_start.is_some() || self.roster.is_none() {
            self.send_roster(roster());
        }
        if let Some(sealer) = wants_start {
            self.send_start(sealer);
        }
        if !self.is_heard() {
            return;
        }
        if let Some(bill) = bill.filter(|_| now.is_multiple_of(BILL_EVERY)) {
            self.send_bill(bill);
        }
        let beat = match sealer.zip(self.lacks) {
            Some((sealer, first)) => {
                let (lacks, late) = (self.inbox.lacks() as u32, self.inbox.late);
                HostBeat { lacks, late, ..sealer.beat(first) }
            }
            None if now.is_multiple_of(IDLE_BEAT) => HostBeat::default(),
            None => return,
        };
        self.link.send_datagram(encode(&beat));
    }

    fn wants_start(&self, sealer: &Sealer) -> bool {
        let pause = BETWEEN_REPAIRS + sealer.game.steps() / STEPS_A_TICK;
        let needs_repair = |lacks| self.is_astray || lacks + FAR_BEHIND < sealer.game.steps();
        self.is_heard()
            && (self.game != Some(sealer.number)
                || (self.lacks.is_some_and(needs_repair) && self.started_for >= pause))
    }

    pub fn send_roster(&mut self, roster: Roster) {
        if self.roster.as_ref() != Some(&roster) {
            self.link.send(parcel(FromHost::Roster(roster.clone())));
            self.roster = Some(roster);
        }
    }

    pub fn send_start(&mut self, sealer: &Sealer) {
        self.game = Some(sealer.number);
        self.link.send(sealer.start());
        self.starts += 1;
        (self.started_for, self.lacks, self.is_astray) = (0, None, false);
    }

    /// What it says about an earlier game no longer counts.
    pub fn forget_game(&mut self) {
        (self.game, self.lacks, self.inbox) = (None, None, Inbox::default());
    }

    fn send_bill(&mut self, bill: &Arc<Option<Fixture>>) {
        if self.bill.replace(bill.clone()).is_none_or(|sent| !Arc::ptr_eq(&sent, bill)) {
            let bill = bill.clone();
            self.link.send(Box::new(move || {
                encode(&FromHost::Bill((*bill).as_ref().map(Fixture::pack)))
            }));
        }
    }
}
