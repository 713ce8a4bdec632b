//! A host and its guests on the fake network, each ticking by a clock of its own.

use std::time::Duration;

use super::network::{Cable, Clock, Weather};
use crate::{
    game::Game,
    net::{
        Code, Follower, Guest, News, Player, Ticket, Way, host::Host, link::local_pair, rows::Row,
    },
    sim::{Event, FPS},
};

pub(in crate::net) const CODE: Code = Code { secret: 7, way: Way::Address };

pub(in crate::net) struct Party {
    pub clock: Clock,
    pub host: Host,
    /// The first is the host's own.
    pub machines: Vec<Visitor>,
    weather: Weather,
    seed: u64,
    host_is_due: Duration,
}

pub(in crate::net) struct Visitor {
    pub guest: Guest,
    pub follower: Option<Follower>,
    /// The host's own machine has none.
    pub cable: Option<Cable>,
    /// Of its clock, against the host's.
    pub rate: f64,
    /// Whether it has stopped ticking, as a window may.
    pub is_frozen: bool,
    due: Duration,
}

/// Plays the machines' parts, and looks on. Machines are counted from 0.
pub(in crate::net) trait Director {
    fn intents(&mut self, machine: usize, game: u32, step: u64) -> Row;
    fn host_has_ticked(&mut self, _host: &Host) {}
    fn sealed(&mut self, _machine: usize, _game: u32, _sealed: &Game) {}
    fn shown(&mut self, _machine: usize, _events: Vec<Event>) {}
    fn news(&mut self, _machine: usize, _news: &News) {}
}

impl Party {
    pub fn new(weather: Weather, seed: u64, players: Vec<Player>) -> Self {
        let (clock, machines, host_is_due) = Default::default();
        let mut party = Self { clock, host: Host::new(CODE), machines, weather, seed, host_is_due };
        let [near, far] = local_pair();
        party.host.answer(far);
        party.machines.push(party.visitor(Guest::new(near, CODE, Ticket(0), players), None));
        party
    }

    fn visitor(&self, guest: Guest, cable: Option<Cable>) -> Visitor {
        Visitor { guest, follower: None, cable, rate: 1.0, is_frozen: false, due: self.clock.now() }
    }

    /// A machine that has dialled the host. Put it among the `machines`.
    pub fn dial(&mut self, code: Code, ticket: u64, players: Vec<Player>) -> Visitor {
        self.seed = self.seed.wrapping_add(1);
        let (cable, [near, far]) = Cable::lay(&self.clock, self.weather, self.seed);
        self.host.answer(far);
        self.visitor(Guest::new(near, code, Ticket(ticket), players), Some(cable))
    }

    /// Runs to the host's next tick.
    pub fn tick(&mut self, director: &mut impl Director) {
        let tick = Duration::from_secs(1) / FPS;
        self.host_is_due += tick;
        while let Some((index, machine)) = (self.machines.iter_mut().enumerate())
            .filter(|(_, machine)| machine.due < self.host_is_due)
            .min_by_key(|(_, machine)| machine.due)
        {
            self.clock.set(machine.due);
            if !machine.is_frozen {
                machine.tick(index, director);
            }
            machine.due += tick.div_f64(machine.rate * machine.guest.speed());
        }
        self.clock.set(self.host_is_due);
        self.host.tick();
        director.host_has_ticked(&self.host);
    }
}

impl Visitor {
    fn tick(&mut self, index: usize, director: &mut impl Director) {
        for news in self.guest.listen() {
            director.news(index, &news);
            if let News::Start(start) = news {
                self.follower = Some(Follower::new(*start, self.follower.take()));
            }
        }
        let Some(follower) = &mut self.follower else { return self.guest.send(|_| Row::new()) };
        let number = follower.number;
        follower.play_sealed(&mut self.guest, |sealed| {
            director.sealed(index, number, sealed);
            true
        });
        let shown = follower.predict(&mut self.guest, |step| director.intents(index, number, step));
        director.shown(index, shown);
    }
}
