//! The bots that a user can name.

use std::path::Path;

use crate::{
    contest::builtin::Level,
    process::{LaunchError, Launcher},
    sim::config::suggestion,
};

/// A bot, as the user named it.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Program(Launcher),
    Builtin(Level),
    Human,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EntrantError {
    #[error("there is no built-in bot `{0}`; {help}", help = suggestion(.0, &Level::NAMES))]
    Builtin(String),
    #[error("{0}; for the built-in bot, write builtin:{1}")]
    Unprefixed(LaunchError, String),
    #[error(transparent)]
    Launch(#[from] LaunchError),
}

impl Entrant {
    pub fn find(text: &Path) -> Result<Self, EntrantError> {
        let name = text.to_string_lossy().into_owned();
        let kind = match name.strip_prefix("builtin:") {
            Some(level) => {
                Kind::Builtin(Level::named(level).ok_or(EntrantError::Builtin(level.into()))?)
            }
            None if name == "human" => Kind::Human,
            None => {
                Kind::Program(Launcher::find(text).map_err(|error| match Level::named(&name) {
                    Some(_) => EntrantError::Unprefixed(error, name.clone()),
                    None => error.into(),
                })?)
            }
        };
        Ok(Self { name, kind })
    }
}
