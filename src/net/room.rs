//! Opening and joining a real room. The host runs on a thread of its own, so that it keeps time
//! whatever becomes of its window.

use std::{
    sync::{Arc, Mutex, MutexGuard, Weak},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rand::{TryRng, rngs::SysRng};

use super::{
    Guest, Invitation, Player, Reach, Trouble,
    host::Host,
    link::{local_pair, lock},
    wire::{self, Door},
};
use crate::{game::MAX_CATCH_UP, sim::FPS};

/// By this a host knows a machine that comes back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ticket(pub(super) u64);

impl Ticket {
    pub fn fresh() -> Result<Self, Trouble> {
        random().map(Self)
    }
}

fn random() -> Result<u64, Trouble> {
    SysRng.try_next_u64().map_err(|error| Trouble::Network(error.to_string()))
}

/// Dropping it tells the guests, and closes its sockets.
pub(crate) struct Room {
    pub invitation: Invitation,
    /// `None` only while it is dropped.
    host: Option<Arc<Mutex<Host>>>,
    thread: Option<JoinHandle<()>>,
}

impl Room {
    /// Returns it with the guest of the host's own `players`. It waits for at most 5 seconds.
    pub fn open(reach: &Reach, players: Vec<Player>) -> Result<(Self, Guest), Trouble> {
        let (invitation, door) = wire::open(reach, random()?)?;
        let (mut room, guest) = Self::without_a_door(invitation, players)?;
        let host = room.host.as_ref().map_or(Weak::new(), Arc::downgrade);
        let thread = thread::Builder::new().name("host".into()).spawn(move || run(&host, door));
        room.thread = Some(thread.map_err(|error| Trouble::Network(error.to_string()))?);
        Ok((room, guest))
    }

    /// A room that nothing ticks or brings links to, but its owner.
    pub fn without_a_door(
        invitation: Invitation,
        players: Vec<Player>,
    ) -> Result<(Self, Guest), Trouble> {
        let [near, far] = local_pair();
        let mut host = Host::new(invitation.code);
        let mut guest = Guest::new(near, invitation.code, Ticket::fresh()?, players);
        host.answer(far);
        // Its own machine comes in before any other can.
        while !guest.is_admitted() {
            host.tick();
            guest.listen();
            guest.trouble().cloned().map_or(Ok(()), Err)?;
        }
        Ok((Self { invitation, host: Some(Arc::new(Mutex::new(host))), thread: None }, guest))
    }

    pub fn host(&self) -> MutexGuard<'_, Host> {
        lock(self.host.as_ref().expect("it is there until the room is dropped"))
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.host().close();
        self.host = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn run(host: &Weak<Mutex<Host>>, mut door: Door) {
    let mut metronome = Metronome::default();
    while let Some(shared) = host.upgrade() {
        let mut host = lock(&shared);
        door.next_caller().into_iter().for_each(|link| host.answer(link));
        host.tick();
        drop(host);
        metronome.wait(1.0);
    }
}

/// Dials a room, and waits to be let in. A room that is not there takes under 5 seconds.
pub(crate) fn join(
    invitation: &Invitation,
    ticket: Ticket,
    players: Vec<Player>,
) -> Result<Guest, Trouble> {
    let mut guest = Guest::new(wire::dial(invitation)?, invitation.code, ticket, players);
    let mut metronome = Metronome::default();
    // The host says no more than who is there, until it hears a datagram.
    while !guest.is_admitted() {
        metronome.wait(1.0);
        guest.listen();
        guest.trouble().cloned().map_or(Ok(()), Err)?;
    }
    Ok(guest)
}

/// Paces a loop at 60 ticks a second.
pub(crate) struct Metronome {
    due: Instant,
}

impl Default for Metronome {
    fn default() -> Self {
        Self { due: Instant::now() }
    }
}

impl Metronome {
    /// Sleeps until the next tick, which comes sooner at a `speed` over 1.
    pub fn wait(&mut self, speed: f64) {
        let tick = Duration::from_secs(1).div_f64(f64::from(FPS) * speed);
        let now = Instant::now();
        self.due += tick;
        if self.due + tick * MAX_CATCH_UP < now {
            self.due = now;
        }
        thread::sleep(self.due.saturating_duration_since(now));
    }
}
