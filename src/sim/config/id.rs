//! Names of item and monster kinds.

use std::{fmt, sync::Arc};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The name of a kind. Letter case does not matter, and `_` is the same as `-`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Id(Arc<str>);

impl Id {
    /// The name, in lower case and with `-`.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self(name.trim().to_lowercase().replace('_', "-").into())
    }
}

impl From<String> for Id {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.as_str().into()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// How many of each kind, in the order they were listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Counts(IndexMap<Id, u32>);

impl Counts {
    /// Sets one kind's count. A kind with 0 does not appear in the game.
    pub fn set(&mut self, kind: impl Into<Id>, count: u32) {
        self.0.insert(kind.into(), count);
    }

    /// One kind's count.
    pub fn get(&self, kind: impl Into<Id>) -> u32 {
        self.0.get(&kind.into()).copied().unwrap_or(0)
    }

    /// Every kind with its count.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, u32)> {
        self.0.iter().map(|(kind, &count)| (kind, count))
    }

    /// The sum of all counts.
    pub fn total(&self) -> u64 {
        self.0.values().map(|&count| u64::from(count)).sum()
    }
}

impl<K: Into<Id>> FromIterator<(K, u32)> for Counts {
    fn from_iter<I: IntoIterator<Item = (K, u32)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(kind, count)| (kind.into(), count)).collect())
    }
}
