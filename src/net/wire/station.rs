//! An `iroh` endpoint, and the thread on which tokio runs it.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use iroh::{
    Endpoint, RelayMode, RelayUrl, SecretKey, Watcher,
    dns::DnsResolver,
    endpoint::{Builder, QuicTransportConfig, VarInt, presets},
};
use tokio::{
    runtime::{self, Handle},
    sync::{RwLock, oneshot},
    time::{timeout, timeout_at},
};

use super::{Trouble, network};

/// It never changes, so that two versions can still tell each other that they differ.
pub(super) const ALPN: &[u8] = b"blastgrid";

const KEEP_ALIVE: Duration = Duration::from_millis(500);
const IDLE_MILLISECONDS: u32 = 4000;
/// What a connection may hold unread, in bytes.
const STREAM_WINDOW: u32 = 256 << 10;
const DATAGRAM_BUFFER: usize = 16 << 10;
/// For the last messages to arrive, and then again for the closing.
const GOODBYE: Duration = Duration::from_millis(300);

/// All that a station may contact.
pub(super) enum Paths {
    /// No relay and no name server, from a socket at this address.
    Direct(SocketAddr),
    /// These relays, and whoever they put it in touch with.
    Relayed(Vec<RelayUrl>),
}

/// Each link's writer holds a share of it until its last message is out.
pub(super) type Writers = Arc<RwLock<()>>;

pub(super) struct Station {
    pub endpoint: Endpoint,
    pub runtime: Handle,
    writers: Writers,
    /// The thread ends when this is dropped.
    _running: oneshot::Sender<()>,
}

impl Station {
    /// With a `key` it is a host's, and takes calls.
    pub fn open(key: Option<SecretKey>, paths: &Paths) -> Result<Self, Trouble> {
        let tokio = runtime::Builder::new_current_thread().enable_all().build().map_err(network)?;
        let runtime = tokio.handle().clone();
        let (running, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("network".into());
        thread.spawn(move || _ = tokio.block_on(stopped)).map_err(network)?;
        let bind = async { configure(key, paths)?.bind().await.map_err(network) };
        let endpoint = runtime.block_on(bind)?;
        Ok(Self { endpoint, runtime, writers: Writers::default(), _running: running })
    }

    pub fn writers(&self) -> Writers {
        self.writers.clone()
    }

    pub fn has_a_relay(&self) -> bool {
        self.endpoint.home_relay_status().get().iter().any(|relay| relay.is_connected())
    }

    /// Waits to reach the nearest relay. It forgets the `others`, as the room's code names only one.
    pub fn settle_on_a_relay(
        &self,
        others: &[RelayUrl],
        deadline: Instant,
    ) -> Result<RelayUrl, Trouble> {
        let settle = async {
            timeout_at(deadline.into(), self.endpoint.online()).await.ok()?;
            let home = self.endpoint.home_relay_status().get().first()?.url().clone();
            for other in others.iter().filter(|&other| *other != home) {
                self.endpoint.remove_relay(other).await;
            }
            Some(home)
        };
        self.runtime.block_on(settle).ok_or(Trouble::NoRelay)
    }
}

impl Drop for Station {
    fn drop(&mut self) {
        self.runtime.block_on(async {
            let _ = timeout(GOODBYE, self.writers.write()).await;
            let _ = timeout(GOODBYE, self.endpoint.close()).await;
        });
    }
}

/// `presets::Minimal` looks nothing up and publishes nothing.
fn configure(key: Option<SecretKey>, paths: &Paths) -> Result<Builder, Trouble> {
    let limits = QuicTransportConfig::builder()
        .keep_alive_interval(KEEP_ALIVE)
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_MILLISECONDS).into()))
        .max_concurrent_bidi_streams(u32::from(key.is_some()).into())
        .max_concurrent_uni_streams(0u32.into())
        .stream_receive_window(STREAM_WINDOW.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER))
        .datagram_send_buffer_size(DATAGRAM_BUFFER);
    let mut builder = Endpoint::builder(presets::Minimal).transport_config(limits.build());
    if let Some(key) = key {
        builder = builder.secret_key(key).alpns(vec![ALPN.into()]);
    }
    // Left to itself, the resolver would fall back on public name servers.
    let names = DnsResolver::builder().disable_fallback();
    match paths {
        Paths::Direct(address) => {
            let builder = builder.dns_resolver(names.build()).relay_mode(RelayMode::Disabled);
            builder.clear_ip_transports().bind_addr(*address).map_err(network)
        }
        // Whoever reaches a relay on this machine has no shorter way here, so no port is opened.
        Paths::Relayed(relays) if relays.iter().all(is_on_this_machine) => Ok(builder
            .dns_resolver(names.build())
            .relay_mode(RelayMode::custom(relays.clone()))
            .clear_ip_transports()),
        Paths::Relayed(relays) => Ok(builder
            .dns_resolver(names.with_system_defaults().build())
            .relay_mode(RelayMode::custom(relays.clone()))),
    }
}

fn is_on_this_machine(relay: &RelayUrl) -> bool {
    let host = relay.host_str().unwrap_or_default().trim_matches(['[', ']', '.']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
