//! A child and everything that it starts, so that all can be stopped: when it is dropped, and when
//! a signal ends this process.

use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
    waitpgid, waitpid,
};

use super::pipes::Pipes;

/// Descendants inherit this variable, which gives away those that leave the process group.
const MARK: &str = "BLASTGRID_FAMILY";

struct Registry {
    living: Vec<Family>,
    started: u64,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { living: Vec::new(), started: 0 });

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, PartialEq)]
struct Family {
    /// It leads a process group, and is not reaped before the end, so its id cannot be reused.
    leader: Pid,
    mark: String,
}

/// Stops the family when dropped.
pub struct Guard(Family);

pub fn start(mut command: Command) -> io::Result<(Pipes, Guard)> {
    // Held until the child is listed, so that a signal cannot come between.
    let mut registry = registry();
    // Orphans then become our children, and can be waited for.
    #[cfg(target_os = "linux")]
    if registry.started == 0 {
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }
    registry.started += 1;
    let mark = format!("{}-{}", std::process::id(), registry.started);
    let child = command.env(MARK, &mark).process_group(0).spawn()?;
    let family = Family { leader: Pid::from_child(&child), mark };
    registry.living.push(family.clone());
    drop(registry);
    let guard = Guard(family);
    Ok((Pipes::of(child)?, guard))
}

/// Stops every family, and says whether there was any. While the hold is kept, none can be started
/// or dropped.
pub fn stop_all() -> (impl Sized, bool) {
    let hold = registry();
    hold.living.iter().for_each(Family::stop);
    let had_any = !hold.living.is_empty();
    (hold, had_any)
}

impl Guard {
    /// How the child ended, if it has.
    pub fn ending(&self) -> Option<String> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(self.0.leader), peek).ok()??;
        Some(match status.terminating_signal() {
            Some(signal) => format!("was killed by signal {signal}"),
            None => format!("exited with status {}", status.exit_status()?),
        })
    }

    pub fn terminate_leader(&self) {
        let _ = kill_process(self.0.leader, Signal::TERM);
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut registry = registry();
        registry.living.retain(|family| *family != self.0);
        self.0.stop();
    }
}

impl Family {
    fn stop(&self) {
        // The rounds are counted, in case strays breed as fast as they are found.
        const ROUNDS: usize = 8;
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = kill_process(self.leader, Signal::KILL);
        let _ = waitpid(Some(self.leader), WaitOptions::empty());
        while waitpgid(self.leader, WaitOptions::empty()).is_ok() {}
        for _ in 0..ROUNDS {
            let mut strays = self.strays();
            strays.retain(|&stray| kill_process(stray, Signal::KILL).is_ok());
            if strays.is_empty() {
                break;
            }
            strays.into_iter().for_each(|stray| _ = waitpid(Some(stray), WaitOptions::empty()));
        }
    }

    /// The processes that carry the mark. Without Linux's `/proc`, none are found.
    fn strays(&self) -> Vec<Pid> {
        let wanted = format!("{MARK}={}", self.mark);
        let marked = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let variables = fs::read(entry.path().join("environ")).ok()?;
            variables.split(|&byte| byte == 0).any(|pair| pair == wanted.as_bytes()).then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(marked).collect()
    }
}
