//! Letting a machine in, or telling it why not.

use super::{Host, Member, line::Line};
use crate::{
    net::{
        MOST_MACHINES, MachineId, Player,
        link::Link,
        protocol::{FromGuest, FromHost, Version, decode, parcel},
        roster,
        trouble::Farewell,
    },
    sim::FPS,
};

/// The ticks that a caller has to say hello in.
const HELLO_WITHIN: u64 = 5 * FPS as u64;
const MOST_CALLERS: usize = 2 * MOST_MACHINES;

/// A link on which nobody has been let in yet.
pub(super) struct Caller {
    link: Box<dyn Link>,
    since: u64,
    has_our_version: bool,
}

pub(super) fn send_away(mut link: Box<dyn Link>, farewell: Farewell) {
    link.send(parcel(FromHost::Farewell(farewell)));
}

impl Host {
    /// Takes a new link. The first is that of the host's own players.
    pub fn answer(&mut self, mut link: Box<dyn Link>) {
        link.send(parcel(Version::ours()));
        if self.callers.len() < MOST_CALLERS {
            self.callers.push(Caller { link, since: self.now, has_our_version: false });
        } else {
            send_away(link, Farewell::Full);
        }
    }

    /// Reads a message of each caller. One with another version finds that out from ours.
    pub(super) fn hear_callers(&mut self) {
        for mut caller in std::mem::take(&mut self.callers) {
            match caller.link.next_message() {
                Ok(None) if self.now < caller.since + HELLO_WITHIN => self.callers.push(caller),
                Ok(Some(hello)) if caller.has_our_version => self.greet(caller.link, &hello),
                Ok(Some(version)) if decode(&version).as_ref() == Some(Version::ours()) => {
                    self.callers.push(Caller { has_our_version: true, ..caller });
                }
                _ => {}
            }
        }
    }

    fn greet(&mut self, link: Box<dyn Link>, hello: &[u8]) {
        let place = match decode(hello) {
            Some(FromGuest::Hello { secret, .. }) if secret != self.secret => {
                Err(Farewell::WrongCode)
            }
            Some(FromGuest::Hello { ticket, players, .. }) if roster::are_valid(&players) => {
                self.find_place(ticket, players)
            }
            _ => Err(Farewell::Unreadable),
        };
        match place {
            Ok(index) => self.members[index].line = Some(Line::new(link)),
            Err(farewell) => send_away(link, farewell),
        }
    }

    /// Its place among the members: its old one if it has been here, or else a new one.
    fn find_place(&mut self, ticket: u64, players: Vec<Player>) -> Result<usize, Farewell> {
        let known = self.members.iter().position(|member| member.ticket == ticket);
        let lent = self.members.iter().position(|member| member.lent_by == Some(ticket));
        let others = self.members.iter().filter(|it| it.line.is_some() && it.ticket != ticket);
        if self.removed.contains(&ticket) {
            return Err(Farewell::Removed);
        } else if self.is_locked && known.or(lent).is_none() {
            return Err(Farewell::Locked);
        } else if others.count() >= MOST_MACHINES {
            return Err(Farewell::Full);
        }
        let index = match (known, lent) {
            (Some(index), _) => index,
            (None, Some(lent)) => {
                // Whoever was taken for this machine was another, and goes back to watching.
                let Member { line, ticket: other, players, lent_by, .. } = &mut self.members[lent];
                let (line, nameless) = (line.take(), vec![Player::default(); players.len()]);
                let other = std::mem::replace(other, ticket);
                *lent_by = None;
                let newcomer = self.add_member(other);
                (self.members[newcomer].line, self.members[newcomer].players) = (line, nameless);
                lent
            }
            (None, None) => self.add_member(ticket),
        };
        self.set_players(index, players);
        Ok(index)
    }

    fn add_member(&mut self, ticket: u64) -> usize {
        let id = MachineId(self.arrivals);
        self.arrivals = self.arrivals.saturating_add(1);
        self.members.push(Member { id, ticket, came_at: self.now, ..Member::default() });
        self.members.len() - 1
    }

    /// A game that was started again has a new ticket, and has forgotten its names. So a nameless
    /// latecomer is taken for a machine with as many players that fell silent before it came.
    pub(super) fn recognise_a_restart(&mut self) {
        let is_nameless_latecomer = |it: &Member| {
            it.line.is_some()
                && !self.owners.has(it.id)
                && it.players.iter().all(|player| player.name.is_none())
        };
        let pair = self.members.iter().enumerate().find_map(|(index, new)| {
            let could_be_it = |old: &Member| {
                old.line.is_none()
                    && self.owners.has(old.id)
                    && old.heard_at <= new.came_at
                    && old.players.len() == new.players.len()
            };
            Some((index, self.members.iter().position(could_be_it)?))
                .filter(|_| is_nameless_latecomer(new))
        });
        if let Some((new, old)) = pair {
            let (line, ticket) = (self.members[new].line.take(), self.members[new].ticket);
            let old = &mut self.members[old];
            old.lent_by.get_or_insert(old.ticket);
            (old.line, old.ticket) = (line, ticket);
        }
    }
}
