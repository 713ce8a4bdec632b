//! What a program writes to stderr, within a fixed amount of memory.

/// This much is kept from the start of a log, and as much again from its end.
const KEPT: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Log {
    bytes: Vec<u8>,
    dropped: usize,
}

impl Log {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(2 * KEPT);
        if excess > 0 {
            self.bytes.drain(KEPT..KEPT + excess);
            self.dropped += excess;
        }
    }

    /// The text so far. The log starts afresh.
    pub fn take(&mut self) -> String {
        let Self { mut bytes, dropped } = std::mem::take(self);
        if dropped > 0 {
            bytes.splice(KEPT..KEPT, format!("\n[{dropped} bytes left out]\n").into_bytes());
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
