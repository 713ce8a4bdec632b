//! A [`Link`] over a QUIC connection. Messages go on its one stream, each after its length.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
    time::Duration,
};

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    sync::mpsc::{self, error::TryRecvError},
    task::spawn_blocking,
    time::timeout,
};

use super::station::{Station, Writers};
use crate::net::link::{BACKLOG, Closed, Link, Parcel};

/// A peer that takes longer over one message, or over the last, is given up.
const LONGEST_WRITE: Duration = Duration::from_secs(60);
const LAST_WORDS: Duration = Duration::from_secs(1);

pub(super) struct QuicLink {
    connection: Connection,
    outbox: Option<mpsc::Sender<Parcel>>,
    inbox: mpsc::Receiver<Result<Vec<u8>, Closed>>,
    /// A guest's station serves this link alone. It is the last field, so it closes last.
    _station: Option<Station>,
}

impl QuicLink {
    /// Call it inside the runtime. No message of over `most_bytes` is read.
    pub fn new(
        connection: Connection,
        (send, receive): (SendStream, RecvStream),
        most_bytes: usize,
        writers: Writers,
    ) -> Self {
        let (outbox, parcels) = mpsc::channel(BACKLOG);
        // With room for so few, a peer can send no faster than it is read.
        let (arrivals, inbox) = mpsc::channel(2);
        tokio::spawn(write(connection.clone(), send, parcels, writers));
        tokio::spawn(read(receive, most_bytes, arrivals));
        Self { connection, outbox: Some(outbox), inbox, _station: None }
    }

    pub fn with_its_own(self, station: Station) -> Self {
        Self { _station: Some(station), ..self }
    }
}

async fn write(
    connection: Connection,
    mut stream: SendStream,
    mut parcels: mpsc::Receiver<Parcel>,
    writers: Writers,
) {
    let _writing = writers.read().await;
    while let Some(parcel) = parcels.recv().await {
        let Ok(bytes) = spawn_blocking(parcel).await else { break };
        let written = async {
            stream.write_u32_le(bytes.len() as u32).await.ok()?;
            stream.write_all(&bytes).await.ok()
        };
        if timeout(LONGEST_WRITE, written).await != Ok(Some(())) {
            break;
        }
    }
    // Closing would throw away what has not been acknowledged.
    if stream.finish().is_ok() {
        let _ = timeout(LAST_WORDS, stream.stopped()).await;
    }
    connection.close(0u32.into(), b"");
}

async fn read(
    mut stream: RecvStream,
    most_bytes: usize,
    arrivals: mpsc::Sender<Result<Vec<u8>, Closed>>,
) -> Option<()> {
    loop {
        let length = stream.read_u32_le().await.ok()? as usize;
        if length > most_bytes {
            return arrivals.send(Err(Closed::TooLarge)).await.ok();
        }
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).await.ok()?;
        arrivals.send(Ok(bytes)).await.ok()?;
    }
}

impl Link for QuicLink {
    fn send(&mut self, message: Parcel) {
        if self.outbox.take_if(|outbox| outbox.try_send(message).is_err()).is_some() {
            self.connection.close(0u32.into(), b"");
        }
    }

    fn next_message(&mut self) -> Result<Option<Vec<u8>>, Closed> {
        match self.inbox.try_recv() {
            Ok(arrival) => arrival.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Closed::Gone),
        }
    }

    fn send_datagram(&mut self, bytes: Vec<u8>) {
        let _ = self.connection.send_datagram(bytes.into());
    }

    fn next_datagram(&mut self) -> Option<Vec<u8>> {
        let next = pin!(self.connection.read_datagram());
        match next.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(bytes)) => Some(bytes.into()),
            _ => None,
        }
    }

    fn round_trip(&self) -> Duration {
        let paths = self.connection.paths();
        paths.iter().find(|path| path.is_selected()).map_or(Duration::ZERO, |path| path.rtt())
    }
}
