//! Children on Linux and macOS: process groups, `poll` and signals.

pub(super) mod family;
pub(super) mod interrupts;
pub(super) mod pipes;
