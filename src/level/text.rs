//! Reading text files as people save them, and showing their text safely.

use std::{fs::File, io::Read, path::Path};

/// Level files over this size are refused unread.
pub(crate) const MAX_BYTES: u64 = 1 << 20;

/// Reads a file in the encoding of its byte-order mark, else UTF-8. The error is the cause, in words.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<String, String> {
    decode(&read_bytes(path, max_bytes)?)
}

/// Reads a regular file of up to `max_bytes`. The error is the cause, in words.
pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error: std::io::Error| format!("cannot read the file: {error}");
    // Opening a named pipe would wait for ever, so look before opening.
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return Err("this is a folder, not a file".into());
    } else if !metadata.is_file() {
        return Err("this is not a regular file".into());
    } else if metadata.len() > max_bytes {
        return Err(format!(
            "the file is {} bytes, and the limit is {} MiB",
            metadata.len(),
            max_bytes >> 20
        ));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_bytes).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(bytes)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if bytes.starts_with(b"BLASTGRID ") {
        return Err("this is a recorded game, which `blastgrid replay` opens".into());
    } else if bytes.starts_with(b"PK\x03\x04") {
        return Err("this is a zip: if it is a pack, `blastgrid install` takes it".into());
    } else if text.contains('\0') {
        return Err("the file holds zero bytes, so it is binary, or UTF-16 with no byte-order \
                    mark: save it as UTF-8"
            .into());
    } else if malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        return Err(format!(
            "line {line} is not valid {}: save the file as UTF-8",
            encoding.name()
        ));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// `text` with control characters escaped, so that a terminal shows them instead of obeying them.
pub(crate) fn printable(text: &str) -> String {
    let show =
        |ch: char| if ch.is_control() { ch.escape_default().to_string() } else { ch.to_string() };
    text.chars().map(show).collect()
}

/// The lines of a program's output, each made printable.
pub(crate) fn printable_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| printable(&line.replace('\t', "    ")))
}

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `2 matches`, `1 kill`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}
