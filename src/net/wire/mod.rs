//! The real network: QUIC through `iroh`, which encrypts, punches holes and falls back on a relay.
//!
//! Nothing here runs, and no socket is open, until a player hosts, joins or looks for rooms.

mod lan;
mod quic_link;
mod station;

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use argon2::Argon2;
use iroh::{EndpointAddr, RelayConfig, RelayUrl, SecretKey, defaults::prod};
use tokio::{
    sync::{Semaphore, mpsc},
    time::{timeout, timeout_at},
};

pub(crate) use self::lan::Nearby;
use self::{
    lan::Announcement,
    quic_link::QuicLink,
    station::{ALPN, Paths, Station},
};
use super::{
    Code, Invitation, MOST_MACHINES, Place, Reach, Trouble, Way,
    link::Link,
    protocol::{MOST_FROM_GUEST, MOST_FROM_HOST},
};
use crate::level::text::printable;

/// For opening or dialling a room. Left to itself, `iroh` would try for 30 seconds.
const PATIENCE: Duration = Duration::from_millis(4300);
/// Those of members and of callers together.
const MOST_CONNECTIONS: usize = 3 * MOST_MACHINES;

/// A code names one by its place here, so the list grows only at its end.
const PUBLIC_RELAYS: [fn() -> RelayConfig; 4] = [
    prod::default_na_east_relay,
    prod::default_na_west_relay,
    prod::default_eu_relay,
    prod::default_ap_relay,
];

/// Where a room's callers come in.
pub(super) struct Door {
    callers: mpsc::Receiver<QuicLink>,
    _announcement: Option<Announcement>,
    _station: Station,
}

impl Door {
    pub fn next_caller(&mut self) -> Option<Box<dyn Link>> {
        Some(Box::new(self.callers.try_recv().ok()?))
    }
}

fn network(error: impl std::error::Error) -> Trouble {
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    Trouble::Network(printable(&causes.last().map(ToString::to_string).unwrap_or_default()))
}

/// The host's key. Argon2 is slow on purpose, so that nobody can try every code against a public key.
fn key_of(code: Code) -> SecretKey {
    let mut key = [0; 32];
    Argon2::default()
        .hash_password_into(&code.secret.to_le_bytes(), b"blastgrid room", &mut key)
        .expect("these lengths are within Argon2's limits");
    SecretKey::from_bytes(&key)
}

fn relay_url(url: &str) -> Result<RelayUrl, Trouble> {
    url.parse().map_err(network)
}

/// Opens a room whose code is made from `random`.
pub(super) fn open(reach: &Reach, random: u64) -> Result<(Invitation, Door), Trouble> {
    let deadline = Instant::now() + PATIENCE;
    let public = PUBLIC_RELAYS.map(|relay| relay().url);
    let (way, paths) = match reach {
        Reach::Lan => (Way::Lan, Paths::Direct((Ipv4Addr::UNSPECIFIED, 0).into())),
        Reach::At(Place::Address(address)) => (Way::Address, Paths::Direct(*address)),
        Reach::At(Place::Relay(url)) => (Way::OwnRelay, Paths::Relayed(vec![relay_url(url)?])),
        Reach::PublicRelays => (Way::PublicRelay(0), Paths::Relayed(public.to_vec())),
    };
    let mut code = Code::new(random, way);
    let station = Station::open(Some(key_of(code)), &paths).map_err(|it| match (it, reach) {
        (Trouble::Network(cause), Reach::At(Place::Address(at))) => {
            Trouble::CannotListen(*at, cause)
        }
        (other, _) => other,
    })?;
    if matches!(paths, Paths::Relayed(_)) {
        let relay = station.settle_on_a_relay(&public, deadline)?;
        if let (Some(index), Way::PublicRelay(_)) = (public.iter().position(|it| *it == relay), way)
        {
            code.way = Way::PublicRelay(index as u8);
        }
    }
    let bound = station.endpoint.bound_sockets().first().copied();
    let place = match reach {
        Reach::At(Place::Address(_)) => {
            // The address of every interface is none to dial, so one of theirs is named.
            let own = station.endpoint.addr().ip_addrs().next().copied();
            bound.filter(|it| !it.ip().is_unspecified()).or(own).map(Place::Address)
        }
        Reach::At(relay) => Some(relay.clone()),
        Reach::Lan | Reach::PublicRelays => None,
    };
    if way == Way::Lan && station.endpoint.addr().ip_addrs().all(|it| it.ip().is_loopback()) {
        return Err(Trouble::NoLocalNetwork);
    }
    let announce = |bound: SocketAddr| Announcement::new(code, bound.port());
    let announcement = bound.filter(|_| way == Way::Lan).map(announce).transpose()?;
    let door = Door { callers: accept(&station), _announcement: announcement, _station: station };
    Ok((Invitation { code, place }, door))
}

/// Answers each caller in a task of its own, so that a slow one holds nobody up.
fn accept(station: &Station) -> mpsc::Receiver<QuicLink> {
    let (admit, callers) = mpsc::channel(MOST_CONNECTIONS);
    let (endpoint, writers) = (station.endpoint.clone(), station.writers());
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    station.runtime.spawn(async move {
        while let Some(incoming) = endpoint.accept().await {
            // Dropping a caller refuses it.
            let Ok(place) = places.clone().try_acquire_owned() else { continue };
            let (admit, writers) = (admit.clone(), writers.clone());
            tokio::spawn(async move {
                let handshake = async {
                    let connection = incoming.await.ok()?;
                    Some((connection.accept_bi().await.ok()?, connection))
                };
                let Ok(Some((stream, connection))) = timeout(PATIENCE, handshake).await else {
                    return;
                };
                let link = QuicLink::new(connection.clone(), stream, MOST_FROM_GUEST, writers);
                let _ = admit.try_send(link);
                connection.closed().await;
                drop(place);
            });
        }
    });
    callers
}

pub(super) fn dial(invitation: &Invitation) -> Result<Box<dyn Link>, Trouble> {
    let deadline = Instant::now() + PATIENCE;
    let code = invitation.code;
    let host = EndpointAddr::new(key_of(code).public());
    let direct = |address: SocketAddr| {
        let paths = Paths::Direct((own_side_of(address.ip()), 0).into());
        (host.clone().with_ip_addr(address), paths, Trouble::NoAnswerAt(address))
    };
    let relayed = |url: RelayUrl| {
        (host.clone().with_relay_url(url.clone()), Paths::Relayed(vec![url]), Trouble::NoAnswer)
    };
    let (host, paths, silence) = match (&invitation.place, code.way) {
        (Some(Place::Address(address)), _) => direct(*address),
        (Some(Place::Relay(url)), _) => relayed(relay_url(url)?),
        (None, Way::Lan) => direct(lan::find(code, deadline)?),
        (None, Way::Address) => return Err(Trouble::NeedsAddress),
        (None, Way::OwnRelay) => return Err(Trouble::NeedsRelay),
        (None, Way::PublicRelay(index)) => {
            relayed(PUBLIC_RELAYS.get(usize::from(index)).ok_or(Trouble::NoAnswer)?().url)
        }
    };
    let station = Station::open(None, &paths)?;
    let call = async {
        let connection = station.endpoint.connect(host, ALPN).await.ok()?;
        let stream = connection.open_bi().await.ok()?;
        Some(QuicLink::new(connection, stream, MOST_FROM_HOST, station.writers()))
    };
    match station.runtime.block_on(async { timeout_at(deadline.into(), call).await }) {
        Ok(Some(link)) => Ok(Box::new(link.with_its_own(station))),
        _ if matches!(paths, Paths::Relayed(_)) && !station.has_a_relay() => Err(Trouble::NoRelay),
        _ => Err(silence),
    }
}

/// What to bind, to talk to `other`. For this machine itself, no other interface is opened.
fn own_side_of(other: IpAddr) -> IpAddr {
    match (other.is_ipv4(), other.is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
