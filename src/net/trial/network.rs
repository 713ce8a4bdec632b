//! A fake network: seeded, and with a clock that moves only when it is told to.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::{
    grid::Stream,
    net::link::{Closed, Link, Parcel, lock},
};

/// What IPv4, UDP and QUIC add to each packet, with its acknowledgement, in bytes.
const OVERHEAD: u64 = 70;
/// How fast a long message crosses, in bytes a second.
const THROUGHPUT: f64 = 500e3;
/// A cable that is cut for longer is closed.
const TIME_OUT: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Default)]
pub(in crate::net) struct Weather {
    pub round_trip: Duration,
    /// Each way, a packet is up to this much early or late.
    pub jitter: Duration,
    /// In a hundred packets: those that are lost, and those that are held up by three frames.
    pub lost: usize,
    pub held_up: usize,
}

/// The time, shared by all cables.
#[derive(Clone, Default)]
pub(in crate::net) struct Clock(Arc<Mutex<Duration>>);

impl Clock {
    pub fn now(&self) -> Duration {
        *lock(&self.0)
    }

    pub fn set(&self, now: Duration) {
        *lock(&self.0) = now;
    }
}

/// One connection. Its owner can cut it, and see or change what is on it.
#[derive(Clone)]
pub(in crate::net) struct Cable(Arc<Mutex<Wires>>);

/// It is given each packet, with whether that is on its way to the guest.
pub(in crate::net) type Tap = Box<dyn FnMut(&mut Vec<u8>, bool) + Send>;

struct Wires {
    clock: Clock,
    weather: Weather,
    dice: Stream,
    /// To the guest, and to the host.
    ways: [Way; 2],
    cut: std::ops::Range<Duration>,
    bytes: u64,
    tap: Option<Tap>,
}

#[derive(Default)]
struct Way {
    /// `None` is the closing.
    messages: VecDeque<(Duration, Option<Vec<u8>>)>,
    /// By the time of arrival, and then by the bytes so far.
    datagrams: BTreeMap<(Duration, u64), Vec<u8>>,
}

impl Cable {
    /// Returns it with the guest's end and the host's.
    pub fn lay(clock: &Clock, weather: Weather, seed: u64) -> (Self, [Box<dyn Link>; 2]) {
        let (ways, cut, bytes, tap) = Default::default();
        let (clock, dice) = (clock.clone(), Stream::new(seed, "cable"));
        let cable =
            Self(Arc::new(Mutex::new(Wires { clock, weather, dice, ways, cut, bytes, tap })));
        let end = |side| -> Box<dyn Link> { Box::new(End { cable: cable.clone(), side }) };
        let ends = [end(0), end(1)];
        (cable, ends)
    }

    pub fn cut_for(&self, length: Duration) {
        let mut wires = lock(&self.0);
        wires.cut = wires.clock.now()..wires.clock.now() + length;
    }

    /// Both ways together.
    pub fn bytes(&self) -> u64 {
        lock(&self.0).bytes
    }

    #[cfg(test)]
    pub fn tap(&self, tap: Tap) {
        lock(&self.0).tap = Some(tap);
    }
}

impl Wires {
    fn happens(&mut self, in_a_hundred: usize) -> bool {
        self.dice.below(100) < in_a_hundred
    }

    fn one_way(&mut self) -> Duration {
        let Weather { round_trip, jitter, held_up, .. } = self.weather;
        let wait = Duration::from_millis(if self.happens(held_up) { 50 } else { 0 });
        round_trip / 2 + jitter * self.dice.below(201) as u32 / 100 - jitter + wait
    }

    fn carry(&mut self, bytes: &mut Vec<u8>, to: usize) {
        self.bytes += bytes.len() as u64 + OVERHEAD;
        self.tap.iter_mut().for_each(|tap| tap(bytes, to == 0));
    }

    fn has_timed_out(&self) -> bool {
        self.clock.now().min(self.cut.end) > self.cut.start + TIME_OUT
    }

    /// A message that is lost is sent again, and holds up those behind it.
    fn post(&mut self, message: Option<Vec<u8>>, to: usize) {
        let length = message.as_ref().map_or(0, Vec::len) as f64;
        let mut due = self.clock.now().max(self.cut.end) + self.one_way();
        while self.happens(self.weather.lost) {
            due += self.weather.round_trip;
        }
        self.ways[to]
            .messages
            .push_back((due + Duration::from_secs_f64(length / THROUGHPUT), message));
    }
}

struct End {
    cable: Cable,
    side: usize,
}

impl Link for End {
    fn send(&mut self, message: Parcel) {
        let (mut wires, mut bytes) = (lock(&self.cable.0), message());
        wires.carry(&mut bytes, 1 - self.side);
        wires.post(Some(bytes), 1 - self.side);
    }

    fn next_message(&mut self) -> Result<Option<Vec<u8>>, Closed> {
        let mut wires = lock(&self.cable.0);
        let now = wires.clock.now();
        if wires.has_timed_out() {
            return Err(Closed::Gone);
        }
        let next = wires.ways[self.side].messages.pop_front_if(|(due, _)| *due <= now);
        next.map(|(_, message)| message.ok_or(Closed::Gone)).transpose()
    }

    fn send_datagram(&mut self, mut bytes: Vec<u8>) {
        let mut wires = lock(&self.cable.0);
        let (now, lost) = (wires.clock.now(), wires.weather.lost);
        wires.carry(&mut bytes, 1 - self.side);
        if !wires.happens(lost) && !wires.cut.contains(&now) && !wires.has_timed_out() {
            let key = (now + wires.one_way(), wires.bytes);
            wires.ways[1 - self.side].datagrams.insert(key, bytes);
        }
    }

    fn next_datagram(&mut self) -> Option<Vec<u8>> {
        let mut wires = lock(&self.cable.0);
        let now = wires.clock.now();
        let first = wires.ways[self.side].datagrams.first_entry()?;
        (first.key().0 <= now).then(|| first.remove())
    }

    fn round_trip(&self) -> Duration {
        lock(&self.cable.0).weather.round_trip
    }
}

impl Drop for End {
    fn drop(&mut self) {
        lock(&self.cable.0).post(None, 1 - self.side);
    }
}
