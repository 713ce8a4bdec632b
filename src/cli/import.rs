//! `blastgrid import`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use indexmap::IndexMap;
use walkdir::{DirEntry, WalkDir};

use super::{Failure, counted, outlet::Outlet, tell, write_json};
use crate::{
    level::{
        import::{Origin, is_arena},
        text::shown,
    },
    store::{
        self,
        imported::{Imported, Importer},
    },
};

/// A folder with more files and folders under it is refused: it is surely the wrong one.
const MOST_ENTRIES: usize = 100_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Arenas of Granatier (.xml), XBlast TNT (.xal), BomberClone (.map), Bombermaaan (.txt) or
    /// Atomic Bomberman (.sch), or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to write the arenas [default: a folder for each game, under your own arenas]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let mut importer = match (&args.out, store::data_folder()) {
        (Some(folder), _) if folder.exists() && !folder.is_dir() => {
            return Err(Failure::Run(format!("--out {}: this is not a folder", shown(folder))));
        }
        (Some(folder), _) => Importer::into_folder(folder),
        (None, Some(data)) => Importer::for_user(&data),
        (None, None) => {
            return Err(Failure::Run("you have no folder for arenas: give --out".into()));
        }
    };
    // A file that is named twice, as by itself and in its folder, is imported once.
    let sources: IndexMap<_, _> = args.paths.iter().flat_map(|path| sources_in(path)).collect();
    Outlet::run(out, true, |out| {
        let (mut whole, mut partial, mut failed) = (0, 0, 0);
        for (source, found) in &sources {
            let result = found.clone().and_then(|()| importer.import(source));
            match &result {
                Ok(imported) if imported.dropped.is_empty() => whole += 1,
                Ok(_) => partial += 1,
                Err(_) => failed += 1,
            }
            if args.json { print_json(source, result, out) } else { print(source, result, out) }?;
            out.flush()?;
        }
        if !args.json && sources.len() > 1 {
            let arenas = counted(whole + partial, "arena");
            writeln!(out, "{arenas}: {whole} whole, {partial} with something left out")?;
            out.flush()?;
        }
        match failed {
            0 => Ok(()),
            _ if sources.len() == 1 && !args.json => Err(Failure::Told),
            _ => {
                let files = counted(sources.len(), "file");
                Err(Failure::Run(format!("{failed} of {files} could not be imported")))
            }
        }
    })
}

/// `path` itself, or the arenas under it, in order. What cannot be listed comes with the cause.
fn sources_in(path: &Path) -> Vec<(PathBuf, Result<(), String>)> {
    if !path.is_dir() {
        let found = path.metadata().map(drop).map_err(|error| format!("cannot read it: {error}"));
        return vec![(path.into(), found)];
    }
    let refused = |cause: String| vec![(path.into(), Err(cause))];
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let entries: Vec<_> = walk.take(MOST_ENTRIES + 1).collect();
    if entries.len() > MOST_ENTRIES {
        return refused(format!("it holds over {MOST_ENTRIES} files: name a folder within it"));
    }
    let source = |entry: walkdir::Result<DirEntry>| match entry.map(DirEntry::into_path) {
        Ok(file) => (!file.is_dir() && is_arena(&file)).then_some((file, Ok(()))),
        Err(error) => {
            let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
            Some((error.path().unwrap_or(path).into(), Err(format!("cannot list it: {cause}"))))
        }
    };
    let sources: Vec<_> = entries.into_iter().filter_map(source).collect();
    if sources.is_empty() {
        return refused(format!("it holds no arena. Those end in {}", Origin::endings()));
    }
    sources
}

fn print(
    source: &Path,
    result: Result<Imported, String>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    match result {
        Ok(Imported { arena, is_new, dropped }) => {
            let note = if is_new { "" } else { " (there already)" };
            writeln!(out, "{} -> {}{note}", shown(source), shown(&arena))?;
            dropped.iter().try_for_each(|thing| writeln!(out, "  left out {thing}"))?;
        }
        Err(cause) => tell(Failure::about(source, cause)),
    }
    Ok(())
}

fn print_json(
    source: &Path,
    result: Result<Imported, String>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    #[derive(serde::Serialize, Default)]
    struct Line {
        source: String,
        arena: Option<String>,
        dropped: Vec<String>,
        error: Option<String>,
    }
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let line = Line { source: text(source), ..Line::default() };
    let line = match result {
        Ok(Imported { arena, dropped, .. }) => Line { arena: Some(text(&arena)), dropped, ..line },
        Err(cause) => Line { error: Some(cause), ..line },
    };
    write_json(out, &line)
}
