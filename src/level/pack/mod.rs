//! Packs: a folder or a zip of levels, with pictures and music of their own. See `docs/packs.md`.
//!
//! A pack's level is known by a path like any other. In a zip, that path leads through the zip as
//! if it were a folder: `marsh.zip/arenas/bog.ron`.

mod archive;
mod folder;
mod listing;
mod manifest;
pub(crate) mod ogg;
pub(crate) mod picture;
pub(crate) mod review;
mod section;
pub(crate) mod shipped;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use self::{archive::Archive, manifest::Manifest};
pub(crate) use self::{
    listing::{Entry, Listing},
    manifest::MANIFEST,
    section::Section,
};
use super::{Document, Report, load, text};
use crate::sim::config::Id;

/// Where packs are installed, in the user's data.
pub(crate) const FOLDER: &str = "packs";

/// A pack as it is now. To see later changes, open it again.
#[derive(Debug)]
pub(crate) struct Pack {
    /// Its folder, or its zip.
    pub root: PathBuf,
    pub manifest: Manifest,
    archive: Option<Arc<Archive>>,
    files: OnceLock<Result<Listing, Report>>,
    art: OnceLock<Result<Listing, Report>>,
}

impl Pack {
    /// Whether `path` is meant as a pack: a zip, a manifest, or a folder that has one.
    pub fn is_at(path: &Path) -> bool {
        if path.is_dir() {
            folder::root_at(path).is_some()
        } else {
            is_zip(path) || is_manifest(path)
        }
    }

    /// The same, or a folder among the installed packs, which can be meant as nothing else.
    pub(super) fn is_meant(path: &Path) -> bool {
        Self::is_at(path) || path.is_dir() && path.parent().is_some_and(|it| it.ends_with(FOLDER))
    }

    /// Opens a zip, a folder, or the folder of a manifest. Only the manifest is read.
    pub fn open(path: &Path) -> Result<Arc<Self>, Report> {
        let fail = |cause: String| Report::whole(&path.to_string_lossy(), cause);
        let (root, archive) = match path.parent() {
            _ if path.is_dir() => {
                (folder::root_at(path).ok_or_else(manifest::missing).map_err(fail)?, None)
            }
            Some(parent) if is_manifest(path) => (Path::new(".").join(parent), None),
            _ => (path.to_owned(), Some(Archive::open(path).map_err(fail)?)),
        };
        let name = match archive {
            Some(_) => MANIFEST.into(),
            None => folder::manifest_in(&root).ok_or_else(manifest::missing).map_err(fail)?,
        };
        let (manifest, files, art) = Default::default();
        let pack = Self { root, manifest, archive, files, art };
        let manifest = Manifest::decode(&pack.parse(&name, &pack.path(&name))?)?;
        Ok(Arc::new(Self { manifest, ..pack }))
    }

    /// The pack that a level's path leads into, if it does, and the level's name in it.
    pub fn around(path: &Path) -> Result<Option<(Arc<Self>, String)>, Report> {
        let Ok(path) = std::path::absolute(path) else { return Ok(None) };
        // A `..` has no file name, and what comes before it is not above the level.
        let above = path.ancestors().skip(1).map_while(|it| Some((it.parent()?, it.file_name()?)));
        for (root, name) in above {
            let holds_levels =
                Section::named(&name.to_string_lossy()).is_some_and(Section::holds_levels);
            let is_pack = || match folder::manifest_in(root) {
                Some(name) => is_manifest(&root.join(name)),
                None => is_zip(root) && root.is_file(),
            };
            if holds_levels && is_pack() {
                return Ok(Some((Self::open(root)?, folder::name_in(root, &path))));
            }
        }
        Ok(None)
    }

    /// Every folder and zip among the user's packs, in order, whether or not it opens.
    pub fn installed(data: &Path) -> Vec<PathBuf> {
        let entries = data.join(FOLDER).read_dir().into_iter().flatten().flatten();
        let seen =
            entries.filter(|entry| !listing::is_clutter(&entry.file_name().to_string_lossy()));
        let mut paths: Vec<_> =
            seen.map(|entry| entry.path()).filter(|path| path.is_dir() || is_zip(path)).collect();
        paths.sort();
        paths
    }

    /// Where the installed pack with this id is. One that does not open goes by its file's name.
    pub fn find(id: &Id, data: &Path) -> Option<PathBuf> {
        let by_name =
            |path: &Path| Id::from(&*path.file_stem().unwrap_or_default().to_string_lossy());
        let id_of = |path: &Path| Self::open(path).map_or_else(|_| by_name(path), |pack| pack.id());
        Self::installed(data).into_iter().find(|path| id_of(path) == *id)
    }

    /// The paths of the levels of one section, in order.
    pub fn levels(&self, section: Section) -> Result<Vec<PathBuf>, Report> {
        Ok(self.files()?.of(section).map(|entry| self.path(&entry.name)).collect())
    }

    /// What replays and the command line call it, and the name of its folder once it is installed.
    pub fn id(&self) -> Id {
        self.manifest.id()
    }

    /// All its files, if they keep to the limits.
    pub fn files(&self) -> Result<&Listing, Report> {
        self.list(&self.files, |_| true)
    }

    /// Its pictures and sounds. Finding them costs nothing for its levels, which may be thousands.
    pub fn art(&self, section: Section) -> Result<impl Iterator<Item = &Entry>, Report> {
        Ok(self.list(&self.art, |section| !section.holds_levels())?.of(section))
    }

    fn list<'a>(
        &'a self,
        known: &'a OnceLock<Result<Listing, Report>>,
        wanted: fn(Section) -> bool,
    ) -> Result<&'a Listing, Report> {
        if let Some(archive) = &self.archive {
            return Ok(&archive.listing);
        }
        let list = || folder::list(&self.root, wanted).map_err(|cause| self.error("", cause));
        known.get_or_init(list).as_ref().map_err(Report::clone)
    }

    /// The path of one of its files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.components().chain(Path::new(name).components()).collect()
    }

    /// A file's bytes. Nothing outside the pack can be reached this way.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Report> {
        let bytes = match &self.archive {
            Some(archive) => archive.read(name),
            None => folder::read(&self.root, name),
        };
        bytes.map_err(|cause| self.error(name, cause))
    }

    /// One of its levels, parsed. Messages call it `file`.
    pub(super) fn document(self: &Arc<Self>, name: &str, file: &Path) -> Result<Document, Report> {
        Ok(Document { pack: Some(self.clone()), ..self.parse(name, file)? })
    }

    fn parse(&self, name: &str, file: &Path) -> Result<Document, Report> {
        let text = text::decode(&self.read(name)?).map_err(|cause| self.error(name, cause))?;
        Document::parse(&file.to_string_lossy(), &text)
    }

    /// The arena at a path that is written in one of its cups, from that cup's folder.
    pub(super) fn follow(&self, cup: &Path, written: &str) -> Result<PathBuf, Report> {
        let fail = |cause: &str| Report::whole(written, cause);
        let [root, cup] = [&self.root, cup].map(|it| std::path::absolute(it).unwrap_or_default());
        let name = listing::follow(&format!("{}/..", folder::name_in(&root, &cup)), written)
            .ok_or_else(|| {
                fail("this leads out of the pack, which reads nothing outside itself")
            })?;
        let entry = self.files()?.get(&name).filter(|it| it.section == Some(Section::Arenas));
        Ok(self.path(&entry.ok_or_else(|| fail("the pack has no such arena"))?.name))
    }

    /// An error about one of its files or, with no name, about the whole of it.
    pub fn error(&self, name: &str, cause: impl Into<String>) -> Report {
        Report::whole(&self.path(name).to_string_lossy(), cause)
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn is_manifest(path: &Path) -> bool {
    // A level or a bot of the user's may have been called so since before there were packs.
    let is_something_else = || {
        let text = text::read(path, text::MAX_BYTES).unwrap_or_default();
        Document::parse("", &text).is_ok_and(|document| {
            load::is_profile(&document) || ["map", "stages"].iter().any(|field| document.has(field))
        })
    };
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
        && (path.is_symlink() || !is_something_else())
}
