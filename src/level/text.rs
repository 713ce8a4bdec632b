//! Reading text files as people save them, and showing their text safely.

use std::{fs::File, io::Read, path::Path};

/// Level files over this size are refused unread.
pub(crate) const MAX_BYTES: u64 = 1 << 20;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. The error is the cause, in words.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<String, String> {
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
    decode(&bytes)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    const BINARY: &str = "this is a binary file, not text";
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty()).ok_or(BINARY)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(BINARY.into()),
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let valid = &bytes[..error.utf8_error().valid_up_to()];
            let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
            format!("line {line} is neither UTF-8 nor UTF-16: save the file as UTF-8")
        })?,
    };
    if text.contains('\0') {
        return Err(BINARY.into());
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
