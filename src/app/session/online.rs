//! Being in a room: hearing from it, and beginning its games.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicU32},
};

use bevy::prelude::*;

use super::{Live, Sessions, Setup};
use crate::{
    app::{
        input::Device,
        state::{Play, Route},
        widgets::capital,
    },
    net::{
        Emote, Fixture, Guest, Invitation, MachineId, News, Report, Room, Roster, Start, Ticket,
    },
    sim::FPS,
};

pub(super) fn plugin(app: &mut App) {
    let hearing = hear_the_room.before(super::step::step).run_if(resource_exists::<Company>);
    app.init_resource::<Visitor>().add_message::<Emoted>().add_systems(FixedUpdate, hearing);
}

/// This machine's place in a room. Removing it leaves the room, or closes it.
#[derive(Resource)]
pub(crate) struct Online {
    pub(in crate::app) guest: Guest,
    /// If this machine is the host.
    pub(in crate::app) room: Option<Room>,
    pub(in crate::app) invitation: Invitation,
    pub plan: Option<Plan>,
    /// Those of its players, as the lobby last had them.
    pub(in crate::app) devices: Vec<Device>,
    /// What came while a start was waited for.
    unheard: Vec<News>,
}

/// The game that the command line has opened a room for.
pub(crate) struct Plan {
    pub setup: Setup,
    /// It starts by itself once so many have come.
    pub guests: Option<u8>,
}

/// What outlasts a visit to a room, so that coming back is as if one had stayed.
#[derive(Resource, Default)]
pub(crate) struct Visitor {
    pub ticket: Option<Ticket>,
    /// As in [`Setup`], for the games of a guest.
    pub record: Option<PathBuf>,
    pub recorded: Arc<AtomicU32>,
    /// The command line prints each game with it.
    pub report: Option<Report>,
    /// A job that reads a replay through holds a share of it. There is only one at a time, or a host
    /// could fill the memory with them.
    pub reading: Arc<()>,
}

/// What is known of the room. Unlike [`Online`], it changes only when there is news.
#[derive(Resource)]
pub(in crate::app) struct Company {
    pub invitation: Invitation,
    pub roster: Roster,
    /// What the host has lined up. The host itself is not told.
    pub bill: Option<Fixture>,
}

#[derive(Message)]
pub(in crate::app) struct Emoted(pub MachineId, pub Emote);

impl Company {
    pub fn of(online: &Online) -> Self {
        let (invitation, roster) = (online.invitation.clone(), online.guest.roster().clone());
        Self { invitation, roster, bill: None }
    }

    pub fn is_host(&self) -> bool {
        self.roster.you == MachineId::HOST
    }
}

impl Online {
    pub fn visiting(invitation: Invitation, guest: Guest) -> Self {
        Self { guest, room: None, invitation, plan: None, devices: Vec::new(), unheard: Vec::new() }
    }

    pub fn hosting(room: Room, guest: Guest) -> Self {
        let online = Self::visiting(room.invitation.clone(), guest);
        Self { room: Some(room), ..online }
    }

    /// Has the host begin `live`'s game, and returns that as this machine is to follow it.
    pub(super) fn start(&mut self, live: &Live) -> Result<Start, String> {
        let room = self.room.as_ref().ok_or("Only the host starts a game.")?;
        let mut players = self.guest.players().to_vec();
        players.resize(live.setup.own_players.unwrap_or(live.humans()), default());
        self.guest.set_players(players);
        let fixture = live.setup.fixture_of(live.game.config().clone());
        let number = room.host().start(fixture).map_err(|error| error.problems[0].to_string())?;
        // It has been sent already, so this takes no time.
        for _ in 0..FPS {
            let mut started = None;
            for news in self.guest.listen() {
                match news {
                    News::Start(start) if start.number == number => started = Some(*start),
                    News::Start(_) => {}
                    other => self.unheard.push(other),
                }
            }
            if let Some(start) = started {
                return Ok(start);
            }
        }
        Err(capital(&self.guest.trouble().map(ToString::to_string).unwrap_or_default()))
    }
}

/// Takes in the room's news. A game that the host sends is gone to at once.
fn hear_the_room(
    mut sessions: Sessions,
    mut company: ResMut<Company>,
    mut route: Route,
    mut emotes: MessageWriter<Emoted>,
) {
    let Some(online) = sessions.online.as_deref_mut() else { return };
    let mut all = std::mem::take(&mut online.unheard);
    all.extend(online.guest.listen());
    let roster = online.guest.roster();
    if *roster != company.roster {
        company.roster = roster.clone();
    }
    for news in all {
        match news {
            News::Bill(bill) => company.bill = bill.map(|bill| *bill),
            News::Emote(from, emote) => _ = emotes.write(Emoted(from, emote)),
            News::Start(start) => {
                if sessions.follow(*start) {
                    route.jump(Play::Running);
                }
            }
        }
    }
}
