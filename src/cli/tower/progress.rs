//! Adding a pass to a profile that another `tower play` may have changed in the meantime.

use std::path::Path;

use super::readme;
use crate::{
    cli::Failure,
    level::text::shown,
    process::signals,
    store::Lock,
    tower::{Attempt, Profile, Tower},
};

const REPLACED: &str = "The profile was replaced during this climb, so nothing is saved.";

/// Saves what `attempts` earned for `begun`, the profile as it was before them. Returns what to say.
pub(super) fn save(
    dir: &Path,
    begun: &Profile,
    tower: &Tower,
    attempts: &[Attempt],
) -> Result<String, Failure> {
    let totals: Vec<u32> = attempts.iter().map(|attempt| attempt.score().total).collect();
    signals::undisturbed(|| match begun.floor(tower) {
        Some(_) => advance(dir, begun, tower, totals[0]),
        None => finish_epic(dir, begun, totals),
    })
}

fn advance(dir: &Path, begun: &Profile, tower: &Tower, total: u32) -> Result<String, Failure> {
    let mut refusal = None;
    let now = update(dir, begun, |now| {
        if !now.continues(begun) {
            refusal = Some(REPLACED);
        } else if now.cleared > begun.cleared {
            refusal = Some("This floor was passed during this climb, so it does not count again.");
        } else {
            now.cleared += 1;
            now.score = now.score.saturating_add(total);
        }
    })?;
    if let Some(refusal) = refusal {
        return Ok(refusal.into());
    }
    write_readme(dir)?;
    let (score, readme) = (now.score, shown(&readme::path(dir)));
    let next = match now.floor(tower) {
        Some(floor) => format!("Floor {floor} is open. Read {readme} for what waits there."),
        None => format!("That was the top floor! Epic mode is open: read {readme}."),
    };
    Ok(format!("Score so far: {score}\n{next}"))
}

fn finish_epic(dir: &Path, begun: &Profile, totals: Vec<u32>) -> Result<String, Failure> {
    let sum = |totals: &[u32]| totals.iter().copied().map(u64::from).sum::<u64>();
    let score = sum(&totals);
    let mut said = format!("Epic score: {score}");
    update(dir, begun, |now| {
        if !now.continues(begun) {
            said += &format!("\n{REPLACED}");
        } else if now.best_epic.is_empty() || score > sum(&now.best_epic) {
            said += " (your best)";
            now.best_epic = totals;
        } else {
            said += &format!(" (your best is {})", sum(&now.best_epic));
        }
    })?;
    Ok(said)
}

fn update(
    dir: &Path,
    begun: &Profile,
    change: impl FnOnce(&mut Profile),
) -> Result<Profile, Failure> {
    let unsaved = |error| Failure::about(&Profile::path(dir), format!("cannot save it: {error}"));
    begun.update(dir, change).map_err(unsaved)
}

/// For the profile as it is now, so that a slower run cannot set the README back.
fn write_readme(dir: &Path) -> Result<(), Failure> {
    let turn = Lock::take(&Profile::path(dir));
    let _turn = turn.map_err(|error| Failure::unsaved(&readme::path(dir), error))?;
    let (profile, tower) = Profile::load(dir)?;
    readme::write(dir, &profile, &tower)?.iter().for_each(|aside| readme::tell_of(aside));
    Ok(())
}
