//! The `#!` line of an executable file, read as the system will read it.

use std::{fs::File, io::Read, path::Path};

use crate::level::text::printable;

/// As much as Linux reads.
const HEAD_BYTES: u64 = 256;
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

/// Why the system will not run a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error(
        "it has Windows line ends (CRLF), which spoil its `#!` line: save it with LF line ends"
    )]
    LineEnds,
    #[error("it begins with a byte-order mark, not `#!`: save it as UTF-8 with no mark")]
    ByteOrderMark,
    #[error(
        "its first line does not say what runs it: begin it with a `#!` line such as `#!/bin/sh`, \
         or quote a command that runs it"
    )]
    NoLine,
    #[error("its `#!` line names `{}`, which is not installed", printable(.0))]
    NoInterpreter(String),
    #[error("its `#!` line gives `env` several words, which needs `env -S`")]
    Unsplit,
}

/// How a file that the system will run begins.
#[derive(Debug, PartialEq)]
pub(super) enum Opening {
    Script {
        has_crlf: bool,
    },
    /// A compiled program, a file that may be run but not read, or anything on Windows.
    Binary,
}

pub(super) fn inspect(path: &Path) -> Result<Opening, Flaw> {
    let mut head = Vec::new();
    let read = |file: File| file.take(HEAD_BYTES).read_to_end(&mut head);
    if cfg!(windows) || File::open(path).and_then(read).is_err() {
        return Ok(Opening::Binary);
    }
    match head.strip_prefix(b"#!") {
        Some(rest) => {
            let rest = String::from_utf8_lossy(rest);
            let line = rest.split('\n').next().unwrap_or_default();
            check(line).map(|()| Opening::Script { has_crlf: line.ends_with('\r') })
        }
        None if BYTE_ORDER_MARKS.iter().any(|mark| head.starts_with(mark)) => {
            Err(Flaw::ByteOrderMark)
        }
        None if head.contains(&0) => Ok(Opening::Binary),
        None => Err(Flaw::NoLine),
    }
}

fn check(line: &str) -> Result<(), Flaw> {
    let words: Vec<&str> = line.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
    let Some((&first, arguments)) = words.split_first() else { return Err(Flaw::NoLine) };
    // The system does not look for the first word on the PATH.
    require(first, &Path::new(".").join(first))?;
    let has_crlf = line.ends_with('\r');
    match arguments {
        // Perl and Ruby overlook a carriage return after an option, but no shell does.
        _ if first.ends_with("sh") && has_crlf => Err(Flaw::LineEnds),
        _ if !first.ends_with("/env") => Ok(()),
        ["-S", name, ..] if !name.contains(['=', '$', '"', '\'']) && !name.starts_with('-') => {
            require(name.trim_end(), Path::new(name.trim_end()))
        }
        [option, ..] if option.starts_with('-') => Ok(()),
        [_, _, ..] if has_crlf => Err(Flaw::LineEnds),
        [_, _, ..] if cfg!(target_os = "linux") => Err(Flaw::Unsplit),
        [name, ..] => require(name, Path::new(name)),
        [] => Err(Flaw::NoLine),
    }
}

fn require(word: &str, program: &Path) -> Result<(), Flaw> {
    match which::which(program) {
        Ok(_) => Ok(()),
        Err(_) if word.contains('\r') => Err(Flaw::LineEnds),
        Err(_) => Err(Flaw::NoInterpreter(word.into())),
    }
}
