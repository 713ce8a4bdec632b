//! Stdout for a command that has files to save: losing its reader must not lose them.

use std::io::{self, Write};

use super::Failure;

pub(super) struct Outlet<'a> {
    out: &'a mut dyn Write,
    has_files_to_save: bool,
    /// The write that failed. Nothing is written after it.
    failure: Option<io::Error>,
}

impl<'a> Outlet<'a> {
    /// Runs `work`. With files to save, a failed write is reported once the work is done; without,
    /// it stops the work.
    pub fn run(
        out: &'a mut dyn Write,
        has_files_to_save: bool,
        work: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut outlet = Self { out, has_files_to_save, failure: None };
        work(&mut outlet)?;
        outlet.failure.map_or(Ok(()), |error| Err(error.into()))
    }

    pub fn is_read(&self) -> bool {
        self.failure.is_none()
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if !self.has_files_to_save {
            return write(self.out);
        } else if self.is_read() {
            self.failure = write(self.out).err();
        }
        Ok(())
    }
}

impl Write for Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}
