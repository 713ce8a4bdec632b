//! The binary as a process among others: in a pipe, under signals, on a terminal, on a full disk.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::{Child, ChildStdout, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use super::{Home, Ran};

/// Runs a command on a terminal of its own. Its first argument lists, in JSON, pairs of a text to
/// wait for and the keys to type then; a number in place of the keys is seconds to do nothing.
const TERMINAL: &str = r#"
import json, os, pty, signal, sys, time
signal.alarm(120)
steps: list = json.loads(sys.argv[1])
child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[2], sys.argv[2:])
unmatched: bytes = b""
while True:
    try:
        shown: bytes = os.read(terminal, 4096)
    except OSError:
        break
    if not shown:
        break
    sys.stdout.buffer.write(shown)
    sys.stdout.flush()
    # A line editor asks where the cursor is.
    os.write(terminal, b"\x1b[1;1R" * shown.count(b"\x1b[6n"))
    unmatched += shown
    while steps and steps[0][0].encode() in unmatched:
        awaited, keys = steps.pop(0)
        unmatched = unmatched[unmatched.index(awaited.encode()) + len(awaited):]
        os.write(terminal, keys.encode()) if isinstance(keys, str) else time.sleep(keys)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"#;

/// It is killed when dropped.
pub struct Running {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Home {
    pub fn start(&self, line: &str) -> Running {
        let mut child =
            self.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Running { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// With stdout a pipe whose reader has gone.
    pub fn run_unread(&self, line: &str) -> Ran {
        let (_, writer) = std::io::pipe().unwrap();
        Ran::of(self.command(line).stdout(writer))
    }

    /// After a line of shell, such as one that sets a limit.
    pub fn run_after(&self, shell: &str, line: &str) -> Ran {
        Ran::of(&mut self.under("sh", ["-c", &format!("{shell}; \"$@\"; exit $?"), "sh"], line))
    }

    /// Stdout and stderr are both in `out`. See [`TERMINAL`] for the `steps`.
    pub fn run_on_terminal(&self, line: &str, steps: serde_json::Value) -> Ran {
        let mut python = self.under("python3", ["-c", TERMINAL, &steps.to_string()], line);
        Ran::of(python.env("TERM", "xterm").env("HOME", self.0.path()).env_remove("NO_COLOR"))
    }

    fn under(&self, program: &str, arguments: [&str; 3], line: &str) -> Command {
        let (ours, mut outer) = (self.command(line), Command::new(program));
        outer.args(arguments).arg(ours.get_program()).args(ours.get_args());
        outer.current_dir(self.0.path()).env("BLASTGRID_HOME", self.0.path());
        outer
    }
}

impl Running {
    /// Reads on to the first line that holds `text`, and returns it.
    pub fn line_with(&mut self, text: &str) -> String {
        let mut lines = (&mut self.out).lines().map(Result::unwrap);
        lines.find(|line| line.contains(text)).unwrap_or_else(|| panic!("no line has {text}"))
    }

    pub fn await_file(&mut self, home: &Home, name: &str) {
        while !home.0.path().join(name).exists() {
            assert_eq!(self.child.try_wait().unwrap(), None);
            sleep(Duration::from_millis(10));
        }
    }

    /// Sends a signal and waits. The result is the signal that it died of, if any.
    pub fn end_with(mut self, signal: i32) -> Option<i32> {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.child.wait().unwrap().signal()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
