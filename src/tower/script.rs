//! A warrior's program, running: a Ruby script behind the adapter, or anything that speaks the protocol.

use std::{
    io::{self, IsTerminal},
    path::Path,
    time::{Duration, Instant},
};

use super::{
    ability::Action,
    protocol::{self, Request},
    room::Room,
};
use crate::process::{LaunchError, Launcher, Program, signals};

/// One program for `ruby -e`, so that nothing is written to disk.
const ADAPTER: &str = concat!(
    include_str!("ruby/engine.rb"),
    include_str!("ruby/ruby_warrior.rb"),
    include_str!("ruby/generator.rb"),
    include_str!("ruby/debugger.rb"),
    include_str!("ruby/libraries.rb"),
    include_str!("ruby/main.rb"),
);

/// How long a program that hangs has to say where.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// How long a turn may take while a person is at its debugger: a year.
const DEBUGGING: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// It plays any number of floors, one after another.
pub(crate) struct Script {
    program: Program,
    /// For a whole turn.
    timeout: Duration,
    is_debugged: bool,
}

impl Script {
    /// The error is the cause, in words.
    pub fn start(script: &Path, timeout: Duration) -> Result<Self, String> {
        let launcher = launcher(script).map_err(|error| error.to_string())?;
        let program = Program::start(&launcher);
        let program =
            program.map_err(|error| format!("`{}` could not start: {error}", script.display()))?;
        Ok(Self { program, timeout, is_debugged: false })
    }

    /// Answers its questions until it acts. The error is what went wrong with it.
    pub(super) fn choose(&mut self, room: &Room) -> Result<Option<Action>, String> {
        let (mut deadline, mut line) = (self.deadline(), protocol::prompt(room));
        loop {
            self.program.send(&line);
            let Some(request) = self.next_line(deadline) else { return Err(self.silence()) };
            match protocol::read(room, &request)? {
                Request::Answer(answer) => line = answer.to_string(),
                Request::Act(action) => return Ok(action),
                Request::Debugger(is_open) => {
                    self.is_debugged = is_open && is_on_terminal();
                    signals::lend_keyboard(self.is_debugged);
                    line = self.is_debugged.to_string();
                    if is_on_terminal() {
                        deadline = self.deadline();
                    }
                }
            }
        }
    }

    /// What it has printed since the last call.
    pub(super) fn take_output(&mut self) -> String {
        self.program.take_log()
    }

    fn deadline(&self) -> Instant {
        Instant::now() + if self.is_debugged { DEBUGGING } else { self.timeout }
    }

    fn next_line(&mut self, deadline: Instant) -> Option<String> {
        let in_time =
            Instant::now() < deadline && Program::wait(&mut [&mut self.program], deadline);
        in_time.then(|| self.program.line())?
    }

    /// Why no line came.
    fn silence(&mut self) -> String {
        if let Some(ending) = self.program.ending() {
            return format!("the program {ending} before the floor was over");
        }
        self.program.interrupt();
        let deadline = Instant::now() + LAST_WORDS;
        let place = std::iter::from_fn(|| self.next_line(deadline))
            .find_map(|line| protocol::reported_error(&line));
        format!(
            "the turn took more than {} s, so the program was stopped (--timeout gives it longer)\n{}",
            self.timeout.as_secs_f64(),
            place
                .as_deref()
                .unwrap_or("look for an endless loop, or an answer that is not flushed"),
        )
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        self.program.finish();
        signals::lend_keyboard(false);
    }
}

fn is_on_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn launcher(script: &Path) -> Result<Launcher, LaunchError> {
    let is_ruby = script.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rb"));
    let Some(name) = script.file_name().filter(|_| is_ruby && script.is_file()) else {
        return Launcher::find(script);
    };
    let mut ruby =
        ["-E", "UTF-8", "-e", ADAPTER, "--"].into_iter().fold(Launcher::ruby()?, Launcher::with);
    ruby.folder = script.parent().filter(|folder| !folder.as_os_str().is_empty()).map(Into::into);
    Ok(ruby.with(if is_on_terminal() { "terminal" } else { "pipe" }).with(name))
}
