//! Where there are no process groups, no child is started. The rest of the game still builds.

use std::{io, time::Instant};

use super::Launcher;

pub(crate) enum Program {}

impl Program {
    pub fn start(_: &Launcher) -> io::Result<Self> {
        Err(io::Error::other("running programs needs Linux, macOS or WSL"))
    }

    pub fn send(&mut self, _: &str) -> bool {
        match *self {}
    }

    pub fn line(&mut self) -> Option<String> {
        match *self {}
    }

    pub fn skip_lines(&mut self) -> Option<String> {
        match *self {}
    }

    pub fn ending(&self) -> Option<&str> {
        match *self {}
    }

    pub fn take_log(&mut self) -> String {
        match *self {}
    }

    pub fn dismiss(&mut self) {}

    pub fn finish(&mut self) -> String {
        match *self {}
    }

    pub fn interrupt(&self) {}

    pub fn wait(_: &mut [&mut Self], _: Instant) -> bool {
        false
    }
}
