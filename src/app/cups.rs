//! The cups on offer, and saving one that a player has made.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use ron::{extensions::Extensions, ser::PrettyConfig};

use super::background::{Background, Lazy};
use crate::{
    level::{
        Report,
        catalog::Source,
        cup::{Cup, CupFile},
    },
    store,
};

const FOLDER: &str = "cups";

/// A cup's file, which is read when a menu shows it.
pub(super) struct CupEntry {
    pub source: Source,
    data: Option<PathBuf>,
    cup: Lazy<Result<Arc<Cup>, Report>>,
}

impl CupEntry {
    pub fn all(data: Option<&Path>) -> Vec<Self> {
        let entry = |source| Self { source, data: data.map(PathBuf::from), cup: Lazy::default() };
        Cup::all(data).into_iter().map(entry).collect()
    }

    pub fn cup(&self) -> &Result<Arc<Cup>, Report> {
        self.cup.now(|| load(&self.source, self.data.as_deref()))
    }

    /// `None` while it is being read.
    pub fn cup_soon(&self, background: &Background) -> Option<&Result<Arc<Cup>, Report>> {
        let (source, data) = (self.source.clone(), self.data.clone());
        self.cup.soon(background, move || load(&source, data.as_deref()))
    }
}

pub(super) fn load(source: &Source, data: Option<&Path>) -> Result<Arc<Cup>, Report> {
    Cup::load(source, data).map(Arc::new)
}

/// Writes a new file that is named after the cup, and replaces none.
pub(super) fn save(cup: &CupFile, data: &Path) -> io::Result<PathBuf> {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    // The ending also keeps it from being a name that Windows reserves.
    let stem = format!(
        "{}-cup",
        cup.name.to_lowercase().trim_end_matches(" cup").chars().map(plain).collect::<String>()
    );
    let names =
        (1..).map(|nth| if nth == 1 { format!("{stem}.ron") } else { format!("{stem}-{nth}.ron") });
    let mut paths = names.map(|name| data.join(FOLDER).join(name));
    let path = paths.find(|path| !path.exists()).expect("the names never run out");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let style = PrettyConfig::new().depth_limit(2).compact_arrays(false);
    let text = options.to_string_pretty(cup, style).map_err(io::Error::other)?;
    store::write_atomically(&path, format!("{text}\n").as_bytes()).map(|()| path)
}
