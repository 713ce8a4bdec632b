//! Children on Windows: job objects, a thread for each pipe, and the console's Ctrl-C.

pub(super) mod family;
pub(super) mod interrupts;
pub(super) mod pipes;
