//! A child and everything that it starts, in a job object. Windows itself ends the job when this
//! process goes, however that happens.

use std::{
    collections::BTreeMap,
    io,
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::pipes::Pipes;

/// `CREATE_NEW_PROCESS_GROUP`, which keeps the console's Ctrl-C from the child.
const OWN_GROUP: CreationFlags = CreationFlags(0x200);

/// By the id of the child, which is not reused while it is held here.
type Registry = BTreeMap<u32, Box<dyn ChildWrapper>>;

static REGISTRY: Mutex<Registry> = Mutex::new(BTreeMap::new());

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the family when dropped.
pub struct Guard(u32);

pub fn start(command: Command) -> io::Result<(Pipes, Guard)> {
    // Held until the child is listed, so that an interrupt cannot come between.
    let mut registry = registry();
    let mut command = CommandWrap::from(command);
    let mut child = command.wrap(OWN_GROUP).wrap(JobObject).wrap(KillOnDrop).spawn()?;
    let pipes = Pipes::of(child.as_mut())?;
    let id = child.id();
    registry.insert(id, child);
    Ok((pipes, Guard(id)))
}

/// Stops every family, and says whether there was any. While the hold is kept, none can be started
/// or dropped.
pub fn stop_all() -> (impl Sized, bool) {
    let mut hold = registry();
    let had_any = !hold.is_empty();
    hold.clear();
    (hold, had_any)
}

impl Guard {
    /// How the child ended, if it has.
    pub fn ending(&self) -> Option<String> {
        // The wrappers would wait for the whole job.
        let status = registry().get_mut(&self.0)?.inner_mut().inner_mut().try_wait().ok()??;
        Some(match status.code()? {
            // Such as 0xc0000005, by which a crash is known.
            code @ ..0 => format!("crashed with status {code:#x}"),
            code => format!("exited with status {code}"),
        })
    }

    /// Windows has no way to ask a program to stop, so it has no last words.
    pub fn terminate_leader(&self) {
        if let Some(child) = registry().get_mut(&self.0) {
            let _ = child.start_kill();
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        registry().remove(&self.0);
    }
}
