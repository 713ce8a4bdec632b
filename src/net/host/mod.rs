//! The room and its game, as the host keeps them. It is ticked 60 times a second.

mod door;
mod inbox;
mod line;
mod sealer;
mod seats;

use std::sync::Arc;

use self::{
    door::{Caller, send_away},
    line::Line,
    sealer::Sealer,
    seats::{Owners, Person},
};
use super::{
    Code, Emote, Fixture, Machine, MachineId, Player, Presence, Roster,
    link::BACKLOG,
    protocol::{FromGuest, FromHost, decode, parcel},
    roster,
    trouble::Farewell,
};
use crate::{
    game::{Game, Recording},
    sim::{
        FPS,
        config::{ConfigError, NAME_LIMIT},
    },
};

// In ticks.
const BETWEEN_EMOTES: u64 = FPS as u64;
/// How long the first row waits for a machine that is still fetching the game.
const START_WITHIN: u64 = 3 * FPS as u64;

#[derive(Default)]
pub(crate) struct Host {
    secret: u64,
    /// Ticks so far.
    now: u64,
    callers: Vec<Caller>,
    members: Vec<Member>,
    arrivals: u32,
    /// The tickets of those who may not come back.
    removed: Vec<u64>,
    pub is_locked: bool,
    bill: Arc<Option<Fixture>>,
    owners: Owners,
    sealer: Option<Sealer>,
    games: u32,
    started_at: u64,
}

#[derive(Default)]
struct Member {
    id: MachineId,
    ticket: u64,
    /// The ticket of the machine that it was, before another was taken for that.
    lent_by: Option<u64>,
    /// In ticks.
    came_at: u64,
    heard_at: u64,
    players: Vec<Player>,
    /// `None` while it is gone, and its seats are kept.
    line: Option<Line>,
    /// The tick before which its emotes are dropped.
    quiet_until: u64,
}

impl Host {
    pub fn new(code: Code) -> Self {
        Self { secret: code.secret, ..Self::default() }
    }

    pub fn tick(&mut self) {
        self.now += 1;
        self.hear_callers();
        self.hear_messages();
        let sealed = self.game().map_or(0, Game::steps);
        for member in &mut self.members {
            if member.line.as_mut().is_some_and(|line| line.listen(sealed)) {
                member.heard_at = self.now;
            }
        }
        self.recognise_a_restart();
        self.seal();
        self.members.retain(|member| member.line.is_some() || self.owners.has(member.id));
        let roster = self.roster();
        for (you, line) in lines(&mut self.members) {
            let bill = Some(&self.bill).filter(|_| you != MachineId::HOST);
            line.speak(self.now, || Roster { you, ..roster.clone() }, bill, self.sealer.as_ref());
        }
    }

    pub fn game(&self) -> Option<&Game> {
        Some(&self.sealer.as_ref()?.game)
    }

    /// Shows the guests what is to be played, or that nothing can be yet.
    pub fn announce(&mut self, bill: Option<Fixture>) {
        if *self.bill != bill {
            self.bill = Arc::new(bill.filter(|bill| bill.config().validate().is_ok()));
        }
    }

    /// Begins a game, and returns its number. Whoever had a seat in the one before keeps it.
    pub fn start(&mut self, mut fixture: Fixture) -> Result<u32, ConfigError> {
        // The host's own players may have changed in this very frame.
        (0..BACKLOG).for_each(|_| self.hear_messages());
        let mut config = fixture.config().clone();
        let mut owners = self.owners.clone();
        owners.line_up(&people(&self.members), &mut config);
        fixture.replay.recording = Recording::of_config(config);
        self.sealer = Some(Sealer::new(self.games + 1, fixture)?);
        (self.owners, self.games, self.started_at) = (owners, self.games + 1, self.now);
        let roster = self.roster();
        for (you, line) in lines(&mut self.members) {
            line.forget_game();
            if let Some(sealer) = &self.sealer
                && (line.is_heard() || you == MachineId::HOST)
            {
                line.send_roster(Roster { you, ..roster.clone() });
                line.send_start(sealer);
            }
        }
        Ok(self.games)
    }

    /// Goes back to the lobby, where seats are dealt afresh.
    pub fn end_game(&mut self) {
        (self.sealer, self.owners) = Default::default();
        lines(&mut self.members).for_each(|(_, line)| line.forget_game());
    }

    /// Makes a pause of the game last `ticks` longer.
    pub fn hold(&mut self, ticks: u32) {
        self.sealer.iter_mut().for_each(|sealer| sealer.held_for = ticks);
    }

    /// Sends a guest away for good. Bots take its seats.
    pub fn remove(&mut self, id: MachineId) {
        for member in self.members.extract_if(.., |member| member.id == id) {
            self.removed.push(member.ticket);
            member.line.into_iter().for_each(|line| send_away(line.link, Farewell::Removed));
        }
        self.owners.release(id, 0);
    }

    pub fn close(&mut self) {
        let lines = self.members.drain(..).filter_map(|member| member.line);
        lines.for_each(|line| send_away(line.link, Farewell::Closed));
        self.callers.clear();
    }

    /// Reads one message of each member, which is all the rate that it gets.
    fn hear_messages(&mut self) {
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            let Some(line) = &mut member.line else { continue };
            match line.link.next_message().map(|bytes| bytes.map(|bytes| decode(&bytes))) {
                Ok(None) => {}
                Ok(Some(Some(FromGuest::Emote(emote)))) => self.pass_on(index, emote),
                Ok(Some(Some(FromGuest::Players(players)))) if roster::are_valid(&players) => {
                    self.set_players(index, players);
                }
                Ok(Some(_)) => {
                    let line = member.line.take();
                    line.into_iter().for_each(|line| send_away(line.link, Farewell::Unreadable));
                }
                Err(_) => member.line = None,
            }
        }
    }

    /// A name that is taken gets a number, as totals and the kill feed go by name.
    fn set_players(&mut self, index: usize, mut players: Vec<Player>) {
        self.members[index].players.clear();
        let others = self.members.iter().flat_map(|member| &member.players);
        let mut taken: Vec<String> = others.filter_map(|player| player.name.clone()).collect();
        for name in players.iter_mut().filter_map(|player| player.name.as_mut()) {
            let stem: String = name.chars().take(NAME_LIMIT - " 999".len()).collect();
            let mut number = 1;
            while taken.contains(name) {
                number += 1;
                *name = format!("{stem} {number}");
            }
            taken.push(name.clone());
        }
        self.owners.release(self.members[index].id, players.len());
        self.members[index].players = players;
    }

    fn pass_on(&mut self, index: usize, emote: Emote) {
        let from = &mut self.members[index];
        if self.now >= from.quiet_until {
            from.quiet_until = self.now + BETWEEN_EMOTES;
            let id = from.id;
            let listeners = lines(&mut self.members).filter(|(_, line)| line.is_heard());
            listeners.for_each(|(_, line)| line.link.send(parcel(FromHost::Emote(id, emote))));
        }
    }

    /// Seals a row, if one is due. A machine's intents reach only the seats that it owns.
    fn seal(&mut self) {
        let Some(sealer) = &mut self.sealer else { return };
        let step = sealer.game.steps();
        let is_awaited =
            |(id, line): (MachineId, &mut Line)| self.owners.has(id) && !line.has_started();
        let may_wait = step == 0 && self.now < self.started_at + START_WITHIN;
        if (may_wait && lines(&mut self.members).any(is_awaited)) || !sealer.is_due() {
            return;
        }
        let rows: Vec<_> = lines(&mut self.members)
            .filter_map(|(id, line)| Some((id, line.inbox.take(step)?)))
            .collect();
        for (seat, owner) in self.owners.seats() {
            let intent = owner.and_then(|Person { machine, index }| {
                rows.iter().find(|(id, _)| *id == machine)?.1.get(index).copied()
            });
            sealer.drive(seat, intent);
        }
        if sealer.seal() && step > 0 {
            self.owners.fill(&people(&self.members));
        }
    }

    fn roster(&self) -> Roster {
        let machine = |member: &Member| {
            let seat = |index| self.owners.seat_of(Person { machine: member.id, index });
            Machine {
                id: member.id,
                players: member.players.clone(),
                seats: (0..member.players.len()).map(seat).collect(),
                ping: member.line.as_ref().map_or(0, |line| line.ping),
                presence: match &member.line {
                    Some(line) if line.is_heard() => Presence::Here,
                    Some(_) => Presence::Silent,
                    None => Presence::Gone,
                },
            }
        };
        Roster {
            you: MachineId::HOST,
            machines: self.members.iter().map(machine).collect(),
            is_locked: self.is_locked,
            game: self.sealer.as_ref().map(|sealer| sealer.number),
        }
    }
}

fn lines(members: &mut [Member]) -> impl Iterator<Item = (MachineId, &mut Line)> {
    members.iter_mut().filter_map(|member| Some((member.id, member.line.as_mut()?)))
}

/// The players of the machines that are connected, in the order of their coming.
fn people(members: &[Member]) -> Vec<(Person, &Player)> {
    let mut people = Vec::new();
    for member in members.iter().filter(|member| member.line.is_some()) {
        let person = |(index, player)| (Person { machine: member.id, index }, player);
        people.extend(member.players.iter().enumerate().map(person));
    }
    people
}
