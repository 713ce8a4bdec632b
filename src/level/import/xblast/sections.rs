//! A level's sections and keys. It looks like INI, but whatever fits no rule is a comment.

use std::{collections::HashMap, str::FromStr};

use crate::{
    grid::Cell,
    level::import::{arena::Arena, read::quoted},
};

const REQUIRED: [&str; 7] = ["info", "map", "player", "func", "bombs", "shrink", "graphics"];

pub(super) struct Sections<'a>(HashMap<&'a str, HashMap<&'a str, &'a str>>);

impl<'a> Sections<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut sections: HashMap<_, HashMap<_, _>> = HashMap::new();
        let mut current = None;
        for line in text.lines() {
            if let Some(rest) = line.trim_start().strip_prefix('[') {
                let name = rest.split(']').next().unwrap_or_default();
                current = Some(sections.entry(name).or_default());
            } else if let Some((section, (key, value))) = current.as_mut().zip(line.split_once('='))
            {
                section.insert(key, value.trim());
            }
        }
        match REQUIRED.into_iter().find(|name| !sections.contains_key(name)) {
            Some(name) => Err(format!("it has no section [{name}], which an XBlast level needs")),
            None => Ok(Self(sections)),
        }
    }

    /// A key's value, unless that is empty.
    pub fn get(&self, section: &str, key: &str) -> Option<&'a str> {
        self.0.get(section)?.get(key).copied().filter(|value| !value.is_empty())
    }

    pub fn required(&self, section: &str, key: &str) -> Result<&'a str, String> {
        self.get(section, key).ok_or_else(|| {
            format!("[{section}] has no `{key}=`, in that letter case and with no spaces")
        })
    }

    /// A number that has a default. Like the game, we go on without one that cannot be read.
    pub fn number<T: FromStr>(&self, section: &str, key: &str, arena: &mut Arena) -> Option<T> {
        let value = self.get(section, key)?;
        value.parse().inspect_err(|_| lacks(arena, "unreadable", key, value)).ok()
    }

    /// A value such as `3 11`.
    pub fn cell(&self, section: &str, key: &str) -> Option<Cell> {
        let mut numbers = self.get(section, key)?.split_whitespace().map(str::parse);
        Some(Cell::new(numbers.next()?.ok()?, numbers.next()?.ok()?))
    }
}

/// Notes what the arena lacks in the file's own words, as in `bomb type: default=napalm`.
pub(super) fn lacks(arena: &mut Arena, kind: &str, key: &str, value: &str) {
    arena.lacks(kind, format_args!("{key}={}", quoted(value).trim_matches('`')));
}
