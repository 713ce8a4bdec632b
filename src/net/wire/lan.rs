//! Rooms on the local network, over multicast DNS. A room's name there is its code.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use mdns_sd::{IfKind, Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::network;
use crate::net::{Code, Invitation, Place, Trouble};

const SERVICE: &str = "_blastgrid._udp.local.";
const MOST_ROOMS: usize = 64;
/// The news that is read at a time.
const MOST_EVENTS: usize = 64;

/// The thread of `mdns-sd` would outlive its handle.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self, Trouble> {
        let daemon = Self(ServiceDaemon::new().map_err(network)?);
        daemon.0.disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4]).map_err(network)?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    /// As it stops, it takes its room off the others' lists.
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(Duration::from_millis(200));
        }
    }
}

/// A room is announced for as long as this is kept.
pub(super) struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    pub fn new(code: Code, port: u16) -> Result<Self, Trouble> {
        let (name, daemon) = (code.to_string(), Daemon::start()?);
        let machine = format!("blastgrid-{name}.local.");
        let mut room =
            ServiceInfo::new(SERVICE, &name, &machine, (), port, None).map_err(network)?;
        // A random name clashes with none, so it need not wait to find out.
        room.set_requires_probe(false);
        daemon.0.register(room.enable_addr_auto()).map_err(network)?;
        Ok(Self { _daemon: daemon })
    }
}

/// Looks for rooms for as long as it is kept.
pub(crate) struct Nearby {
    events: Receiver<ServiceEvent>,
    rooms: BTreeMap<Code, SocketAddr>,
    _daemon: Daemon,
}

impl Nearby {
    pub fn look() -> Result<Self, Trouble> {
        let daemon = Daemon::start()?;
        let events = daemon.0.browse(SERVICE).map_err(network)?;
        Ok(Self { events, rooms: BTreeMap::new(), _daemon: daemon })
    }

    /// Those that are known by now.
    pub fn rooms(&mut self) -> Vec<Invitation> {
        let code_of = |name: &str| name.split('.').next()?.parse::<Code>().ok();
        for event in self.events.try_iter().take(MOST_EVENTS) {
            match event {
                ServiceEvent::ServiceResolved(room) if self.rooms.len() < MOST_ROOMS => {
                    let address = room.get_addresses_v4().into_iter().min();
                    let address = address.map(|ip| SocketAddr::from((ip, room.port)));
                    self.rooms.extend(code_of(&room.fullname).zip(address));
                }
                ServiceEvent::ServiceRemoved(_, name) => {
                    self.rooms.retain(|&code, _| Some(code) != code_of(&name));
                }
                _ => {}
            }
        }
        let invitation = |(&code, &at)| Invitation { code, place: Some(Place::Address(at)) };
        self.rooms.iter().map(invitation).collect()
    }
}

pub(super) fn find(code: Code, deadline: Instant) -> Result<SocketAddr, Trouble> {
    let mut nearby = Nearby::look()?;
    while Instant::now() < deadline {
        nearby.rooms();
        if let Some(&address) = nearby.rooms.get(&code) {
            return Ok(address);
        }
        thread::sleep(Duration::from_millis(20));
    }
    Err(Trouble::NotNearby)
}
