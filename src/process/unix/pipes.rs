//! A child's three pipes, which never block.

use std::{
    io,
    os::fd::AsFd,
    process::{Child, ChildStderr, ChildStdin, ChildStdout},
    time::Duration,
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Each is `None` once it is closed.
pub struct Pipes {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

impl Pipes {
    pub(super) fn of(Child { stdin, stdout, stderr, .. }: Child) -> io::Result<Self> {
        let ends = [
            stdin.as_ref().map(AsFd::as_fd),
            stdout.as_ref().map(AsFd::as_fd),
            stderr.as_ref().map(AsFd::as_fd),
        ];
        ends.iter().flatten().try_for_each(|end| rustix::io::ioctl_fionbio(end, true))?;
        Ok(Self { stdin, stdout, stderr })
    }

    /// Sleeps for `longest` at most, until one of the children has written something, or has room
    /// for what is waiting to be sent to it. Each comes with whether anything is.
    pub fn sleep<'a>(children: impl Iterator<Item = (&'a Self, bool)>, longest: Duration) {
        let awaited = |(pipes, is_sending): (&'a Self, bool)| {
            let stdin = pipes.stdin.as_ref().filter(|_| is_sending);
            [
                stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
                pipes.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
                pipes.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            ]
        };
        let mut awaited = Vec::from_iter(children.flat_map(awaited).flatten());
        // An interrupted poll only costs another round.
        let _ = poll(&mut awaited, Timespec::try_from(longest).ok().as_ref());
    }
}
