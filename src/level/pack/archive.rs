//! A pack that is a zip. It is read where it lies, a file at a time.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use zip::{ZipArchive, ZipReadOptions, read::ZipArchiveMetadata, result::ZipError};

use super::{
    MANIFEST,
    listing::{self, Listing, MOST_BYTES, MOST_DEPTH, MOST_ENTRIES},
    manifest,
};

/// How much is read in search of the zip's table of contents. The longest that is allowed fits.
const MOST_TABLE_BYTES: u64 = 16 << 20;

/// Each level opens its pack, and thousands of them must not each read the table again.
static LATEST: Mutex<Option<Arc<Archive>>> = Mutex::new(None);

#[derive(Debug)]
pub(super) struct Archive {
    pub listing: Listing,
    path: PathBuf,
    /// The zip's date and size.
    version: (Option<SystemTime>, u64),
    table: Arc<ZipArchiveMetadata>,
    /// Each file's place in the table, by its name in the listing.
    places: HashMap<String, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Arc<Self>, String> {
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err("this is neither a folder nor a zip".into());
        } else if metadata.len() > MOST_BYTES + MOST_TABLE_BYTES {
            let (size, most) = (metadata.len() >> 20, MOST_BYTES >> 20);
            return Err(format!("a pack holds at most {most} MiB, and this has {size}"));
        }
        let version = (metadata.modified().ok(), metadata.len());
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) = latest().clone().filter(|it| it.path == path && it.version == version) {
            return Ok(same);
        }
        let table = read_table(path)?;
        let (listing, places) = list(&table)?;
        let archive = Arc::new(Self { listing, path: path.into(), version, table, places });
        Ok(latest().insert(archive).clone())
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let listed = self.listing.get(name).ok_or("the pack has no such file")?;
        let entry = self.table.entry(self.places[&listed.name]).map_err(damaged)?;
        if entry.encrypted() {
            return Err("the zip has a password: make it again without one".into());
        }
        let mut file = BufReader::new(File::open(&self.path).map_err(unreadable)?);
        let unpacked = entry.with_reader(&mut file, ZipReadOptions::new()).map_err(damaged)?;
        listing::read_sized(unpacked, listed.size)
    }
}

fn read_table(path: &Path) -> Result<Arc<ZipArchiveMetadata>, String> {
    let file = BufReader::new(File::open(path).map_err(unreadable)?);
    let mut rationed = Rationed { file, left: MOST_TABLE_BYTES };
    let table = ZipArchive::new(&mut rationed).map(|zip| zip.metadata());
    match table {
        Err(_) if rationed.left == 0 => Err(listing::too_many_entries()),
        Err(error) => Err(damaged(error)),
        Ok(table) if table.len() > MOST_ENTRIES => Err(listing::too_many_entries()),
        Ok(table) if table.has_duplicate_names() => Err("the zip has two files of one name".into()),
        Ok(table) => Ok(table),
    }
}

/// The pack is the folder of the topmost manifest, as people zip a folder as often as its contents.
fn list(table: &ZipArchiveMetadata) -> Result<(Listing, HashMap<String, usize>), String> {
    let mut files = Vec::new();
    for place in 0..table.len() {
        let entry = table.entry(place).map_err(damaged)?;
        let written = entry.name().map_err(damaged)?.into_owned();
        let climbs = written.split(['/', '\\']).any(|part| part == "..");
        let name = listing::follow("", &written)
            .filter(|_| !climbs)
            .ok_or_else(|| format!("{written} leads out of the pack"))?;
        if !entry.is_dir() && !name.split('/').any(listing::is_clutter) {
            files.push((name, place, entry));
        }
    }
    let top = top_folder(files.iter().map(|(name, ..)| name.as_str()))?.to_owned();
    let (mut found, mut places) = (Listing::default(), HashMap::new());
    for (name, place, entry) in files {
        let Some(name) = name.strip_prefix(&top) else {
            found.left_out.push(format!("../{name}"));
            continue;
        };
        if entry.is_symlink() {
            return Err(listing::link_refused(name));
        } else if listing::belongs(name) && name.matches('/').count() > MOST_DEPTH {
            return Err(listing::too_deep(name));
        }
        found.admit(name, entry.size(), entry.crc32().into())?;
        places.insert(name.into(), place);
    }
    Ok((found, places))
}

/// With its `/`, unless it is the zip's own top.
fn top_folder<'a>(names: impl Iterator<Item = &'a str>) -> Result<&'a str, String> {
    let folder_of_manifest = |name: &'a str| {
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        file.eq_ignore_ascii_case(MANIFEST).then(|| (folder.matches('/').count(), folder))
    };
    let mut folders: Vec<_> = names.filter_map(folder_of_manifest).collect();
    folders.sort();
    match folders[..] {
        [] => Err(manifest::missing()),
        [(depth, one), (same, other), ..] if depth == same && one != other => {
            Err(format!("the zip holds more than one pack, {one} and {other}: zip each by itself"))
        }
        [(_, folder), ..] => Ok(folder),
    }
}

fn unreadable(error: io::Error) -> String {
    format!("cannot read it: {error}")
}

fn damaged(error: ZipError) -> String {
    if matches!(error, ZipError::CompressionMethodNotSupported(_)) {
        return "the zip has an unusual compression: make it again with Deflate".into();
    }
    format!("the zip cannot be read ({error}): get it again, or make it with `blastgrid pack`")
}

/// A file that ends after `left` more bytes, wherever they are read from.
struct Rationed {
    file: BufReader<File>,
    left: u64,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.by_ref().take(self.left).read(buffer)?;
        self.left -= count as u64;
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
