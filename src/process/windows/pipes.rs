//! A child's three pipes. On Windows they always block, so each is served by a thread, through a
//! short queue that does not.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel},
    thread,
    time::Duration,
};

use process_wrap::std::ChildWrapper;

/// A queue holds this many pieces of at most this many bytes.
const PIECES: usize = 16;
const PIECE_BYTES: usize = 4 << 10;

/// Each is `None` once it is closed. They wake the thread that made them, which must serve them.
pub struct Pipes {
    pub stdin: Option<Outgoing>,
    pub stdout: Option<Incoming>,
    pub stderr: Option<Incoming>,
}

impl Pipes {
    pub(super) fn of(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        Ok(Self {
            stdin: child.stdin().take().map(Outgoing::to).transpose()?,
            stdout: child.stdout().take().map(Incoming::from).transpose()?,
            stderr: child.stderr().take().map(Incoming::from).transpose()?,
        })
    }

    /// Sleeps for `longest` at most, until one of the children has written or read something.
    pub fn sleep<'a>(_: impl Iterator<Item = (&'a Self, bool)>, longest: Duration) {
        thread::park_timeout(longest);
    }
}

pub struct Outgoing(SyncSender<Vec<u8>>);

impl Outgoing {
    fn to(mut pipe: impl Write + Send + 'static) -> io::Result<Self> {
        let (queue, pieces) = sync_channel::<Vec<u8>>(PIECES);
        let server = thread::current();
        let write = move |piece: Vec<u8>| pipe.write_all(&piece).map(|()| server.unpark());
        thread::Builder::new().spawn(move || pieces.into_iter().try_for_each(write))?;
        Ok(Self(queue))
    }
}

impl Write for Outgoing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for piece in bytes.chunks(PIECE_BYTES) {
            match self.0.try_send(piece.into()) {
                Ok(()) => written += piece.len(),
                Err(_) if written > 0 => break,
                Err(TrySendError::Full(_)) => return Err(ErrorKind::WouldBlock.into()),
                Err(TrySendError::Disconnected(_)) => return Err(ErrorKind::BrokenPipe.into()),
            }
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Incoming {
    pieces: Receiver<Vec<u8>>,
    /// What is left of the last piece.
    rest: VecDeque<u8>,
}

impl Incoming {
    fn from(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let (queue, pieces) = sync_channel(PIECES);
        let server = thread::current();
        thread::Builder::new().spawn(move || {
            let mut piece = [0; PIECE_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut piece)
                && queue.send(piece[..length].to_vec()).is_ok()
            {
                server.unpark();
            }
            drop(queue);
            server.unpark();
        })?;
        Ok(Self { pieces, rest: VecDeque::new() })
    }
}

impl Read for Incoming {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() {
            match self.pieces.try_recv() {
                Ok(piece) => self.rest = piece.into(),
                Err(TryRecvError::Empty) => return Err(ErrorKind::WouldBlock.into()),
                Err(TryRecvError::Disconnected) => {}
            }
        }
        self.rest.read(bytes)
    }
}
