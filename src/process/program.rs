//! A running child and its three pipes, served from one thread.

use std::{
    io::{self, ErrorKind, Read, Write},
    process::Stdio,
    time::{Duration, Instant},
};

use super::{
    Launcher,
    log::Log,
    signals,
    system::{family, pipes::Pipes},
};

/// A longer line loses its middle.
const LONGEST_LINE: usize = 16 << 10;
/// What a pipe holds, and so the most that one call reads from it.
const PIPE_BYTES: u64 = 64 << 10;
/// An exit goes unheard while the child's own children hold its pipes, so it is looked for this often.
const GLANCE: Duration = Duration::from_millis(20);
/// The pipes close a moment before the exit can be seen.
const EXIT_DELAY: Duration = Duration::from_millis(200);
/// How long a dismissed child has to exit.
const FAREWELL: Duration = Duration::from_millis(250);

/// Dropping it kills the child and all that the child started.
pub(crate) struct Program {
    family: family::Guard,
    pipes: Pipes,
    unsent: Vec<u8>,
    received: Vec<u8>,
    log: Log,
    ending: Option<String>,
    farewell: Option<Instant>,
}

impl Program {
    pub fn start(launcher: &Launcher) -> io::Result<Self> {
        let mut command = launcher.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Children are in groups of their own, so the terminal's Ctrl-C does not reach them.
        signals::watch()?;
        let (pipes, family) = family::start(command)?;
        let (unsent, received, log, ending, farewell) = Default::default();
        Ok(Self { family, pipes, unsent, received, log, ending, farewell })
    }

    /// False, and nothing is sent, if the child has left so much unread that the last line is
    /// still waiting.
    pub fn send(&mut self, line: &str) -> bool {
        self.write();
        let room = self.unsent.is_empty();
        if room {
            self.unsent.extend(line.as_bytes());
            self.unsent.push(b'\n');
            self.write();
        }
        room
    }

    /// The next line of stdout, trimmed, if it has come.
    pub fn line(&mut self) -> Option<String> {
        let length = self.received.iter().position(|&byte| byte == b'\n')?;
        // PowerShell and .NET open their output with a byte-order mark.
        let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&self.received[..length]);
        let line = line.trim().to_owned();
        self.received.drain(..=length);
        Some(line)
    }

    /// Drops the whole lines that have come, and returns the first.
    pub fn skip_lines(&mut self) -> Option<String> {
        self.read_output();
        let first = self.line()?;
        self.received.drain(..self.unfinished_line_start());
        Some(first)
    }

    /// How the child ended, once there is no line left to take.
    pub fn ending(&self) -> Option<&str> {
        self.ending.as_deref().filter(|_| !self.has_line())
    }

    /// What it has written to stderr since the last call, up to its last line of stdout at least.
    pub fn take_log(&mut self) -> String {
        self.read_log();
        self.log.take()
    }

    /// Ends its input, which tells it to exit.
    pub fn dismiss(&mut self) {
        self.pipes.stdin = None;
        self.farewell.get_or_insert_with(|| Instant::now() + FAREWELL);
    }

    /// Dismisses it, gives it a moment to exit by itself, and returns the rest of its log.
    pub fn finish(&mut self) -> String {
        self.dismiss();
        let deadline = self.farewell.unwrap_or_else(Instant::now);
        while Self::wait(&mut [self], deadline)
            && self.skip_lines().is_some()
            && Instant::now() < deadline
        {}
        self.take_log()
    }

    /// Asks it to stop, which it may answer with last words.
    pub fn interrupt(&self) {
        self.family.terminate_leader();
    }

    /// Serves the pipes until one of `programs` has a line or has ended, or `deadline` passes.
    /// It returns whether one has.
    pub fn wait(programs: &mut [&mut Self], deadline: Instant) -> bool {
        loop {
            // Read before the clock is believed: an answer must not be late because we were busy.
            let left = deadline.saturating_duration_since(Instant::now());
            programs.iter_mut().for_each(|program| program.serve());
            let news = programs.iter().any(|p| p.has_line() || p.ending.is_some());
            if news || left.is_zero() {
                return news;
            }
            let pipes = programs.iter().map(|it| (&it.pipes, !it.unsent.is_empty()));
            Pipes::sleep(pipes, left.min(GLANCE));
        }
    }

    fn serve(&mut self) {
        self.write();
        // Asked first, so that all it wrote before it ended is read below.
        let exit = self.family.ending();
        if cfg!(windows) && exit.is_some() && self.ending.is_none() {
            self.await_last_output();
        }
        self.read_output();
        self.read_log();
        if self.ending.is_none() && (exit.is_some() || self.pipes.stdout.is_none()) {
            self.ending = exit.or_else(|| self.await_exit());
            if self.received.last().is_some_and(|&last| last != b'\n') {
                self.received.push(b'\n');
            }
        }
    }

    fn await_exit(&mut self) -> Option<String> {
        let deadline = Instant::now() + EXIT_DELAY;
        while self.family.ending().is_none() && Instant::now() < deadline {
            self.read_log();
            std::thread::sleep(Duration::from_micros(200));
        }
        self.family.ending().or(Some("closed its output".into()))
    }

    /// On Windows, what it wrote last may still be on its way from another thread.
    fn await_last_output(&mut self) {
        let deadline = Instant::now() + EXIT_DELAY;
        let is_open = |pipes: &Pipes| pipes.stdout.is_some() || pipes.stderr.is_some();
        while is_open(&self.pipes) && Instant::now() < deadline {
            read_available(&mut self.pipes.stdout, &mut self.received);
            self.received.truncate(PIPE_BYTES as usize);
            self.read_log();
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn write(&mut self) {
        let Some(stdin) = self.pipes.stdin.as_mut().filter(|_| !self.unsent.is_empty()) else {
            return self.unsent.clear();
        };
        match stdin.write(&self.unsent) {
            Ok(count) => _ = self.unsent.drain(..count),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => self.pipes.stdin = None,
        }
    }

    /// Nothing is read while a line waits, so a flood stays in the pipe.
    fn read_output(&mut self) {
        if !self.has_line() {
            self.received.truncate(LONGEST_LINE);
            read_available(&mut self.pipes.stdout, &mut self.received);
        }
    }

    fn read_log(&mut self) {
        let mut bytes = Vec::new();
        read_available(&mut self.pipes.stderr, &mut bytes);
        self.log.push(&bytes);
    }

    fn has_line(&self) -> bool {
        self.received.contains(&b'\n')
    }

    fn unfinished_line_start(&self) -> usize {
        self.received.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
    }
}

/// Closes the pipe at its end.
fn read_available(pipe: &mut Option<impl Read>, bytes: &mut Vec<u8>) {
    pipe.take_if(|pipe| match pipe.take(PIPE_BYTES).read_to_end(bytes) {
        Ok(count) => (count as u64) < PIPE_BYTES,
        Err(error) => error.kind() != ErrorKind::WouldBlock,
    });
}
