//! What the protocol needs of a network: one connection between two machines.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// Messages, or datagrams, that may wait for the other side to take them.
pub(super) const BACKLOG: usize = 64;

/// A message that is yet to be encoded. Packing a long game takes too long for the host's thread.
pub(crate) type Parcel = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// Why no more messages will come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Closed {
    Gone,
    /// The next one is over the limit.
    TooLarge,
}

/// No call waits. Dropping it delivers the messages that were sent, and then closes it.
pub(crate) trait Link: Send + Sync {
    /// Messages arrive whole and in order. The link closes if too many are left unread.
    fn send(&mut self, message: Parcel);
    fn next_message(&mut self) -> Result<Option<Vec<u8>>, Closed>;
    /// Datagrams may be lost, or overtake each other.
    fn send_datagram(&mut self, bytes: Vec<u8>);
    fn next_datagram(&mut self) -> Option<Vec<u8>>;
    fn round_trip(&self) -> Duration;
}

/// Two ends of a link inside this program, for the host's own players.
pub(crate) fn local_pair() -> [Box<dyn Link>; 2] {
    let [first, second]: [Arc<Mutex<Tray>>; 2] = Default::default();
    let near = Local { inbox: first.clone(), outbox: Some(second.clone()) };
    [Box::new(near), Box::new(Local { inbox: second, outbox: Some(first) })]
}

struct Local {
    inbox: Arc<Mutex<Tray>>,
    outbox: Option<Arc<Mutex<Tray>>>,
}

#[derive(Default)]
struct Tray {
    messages: VecDeque<Parcel>,
    datagrams: VecDeque<Vec<u8>>,
}

/// A panic on another thread has been reported there, and is not passed on.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link for Local {
    fn send(&mut self, message: Parcel) {
        self.outbox.take_if(|outbox| lock(outbox).messages.len() >= BACKLOG);
        if let Some(outbox) = &self.outbox {
            lock(outbox).messages.push_back(message);
        }
    }

    fn next_message(&mut self) -> Result<Option<Vec<u8>>, Closed> {
        let is_closed = Arc::strong_count(&self.inbox) == 1;
        let next = lock(&self.inbox).messages.pop_front();
        if next.is_none() && is_closed { Err(Closed::Gone) } else { Ok(next.map(|it| it())) }
    }

    fn send_datagram(&mut self, bytes: Vec<u8>) {
        if let Some(outbox) = &self.outbox {
            let datagrams = &mut lock(outbox).datagrams;
            datagrams.truncate(BACKLOG - 1);
            datagrams.push_front(bytes);
        }
    }

    fn next_datagram(&mut self) -> Option<Vec<u8>> {
        lock(&self.inbox).datagrams.pop_back()
    }

    fn round_trip(&self) -> Duration {
        Duration::ZERO
    }
}
