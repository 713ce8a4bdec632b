//! What loads, but has no effect, cannot fit, or plays badly.

mod arena;
mod campaign;
mod fights;
mod kinds;
mod legend;
mod maps;
mod reach;
mod rules;

use std::collections::HashSet;

use super::{Diagnostic, Level, Report, document::Document, locate::Locator};
use crate::sim::config::{Config, Mode, Problem, Rules};

/// The warnings for a file that gave this valid config, and the `earlier` ones from reading it.
pub(super) fn of_file(document: &Document, config: &Config, earlier: &[Problem]) -> Report {
    report(document, &[earlier, &find(document, config, &[])].concat())
}

/// See [`Level::warnings_under`].
pub(super) fn under_flags(
    level: &Level,
    config: &Config,
    flagged: &[String],
) -> (Report, Vec<Problem>) {
    let own = find(&level.document, &level.config, &[]);
    let own: HashSet<_> = own.iter().map(|problem| (&problem.field, problem.column)).collect();
    let (mut in_file, mut by_flags) = (level.overlong.clone(), Vec::new());
    // A flag that only leaves some of the file unused, as `--time 0` does, has done as it was asked.
    for problem in find(&level.document, config, flagged) {
        if is_flagged(flagged, &problem.field) {
            by_flags.push(problem);
        } else if own.contains(&(&problem.field, problem.column)) {
            in_file.push(problem);
        } else if problem.field.starts_with("sudden_death.") && is_flagged(flagged, "time") {
            by_flags.push(Problem { field: "time".into(), ..problem });
        }
    }
    (report(&level.document, &in_file), by_flags)
}

/// Whether a flag sets `field`, or something inside it.
fn is_flagged(flagged: &[String], field: &str) -> bool {
    let mut rests = flagged.iter().filter_map(|flagged| flagged.strip_prefix(field));
    rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn report(document: &Document, problems: &[Problem]) -> Report {
    let placed = document.locate(problems).into_iter();
    document.report(placed.map(|found| Diagnostic { warning: true, ..found }).collect())
}

fn find(document: &Document, config: &Config, flagged: &[String]) -> Vec<Problem> {
    let Ok(compiled) = config.compile() else { return Vec::new() };
    let mut review =
        Review { config, compiled, file: Locator::new(document), flagged, found: Vec::new() };
    let mut in_play = match &config.mode {
        Mode::Battle(battle) => arena::review(battle, &mut review),
        Mode::Campaign(campaign) => campaign::review(campaign, &mut review),
    };
    legend::add_to(&mut in_play, &review);
    fights::add_offspring(&mut in_play, &review);
    kinds::review(&in_play, &mut review);
    rules::review(&in_play, &mut review);
    review.found
}

/// The kinds that can appear in a game, as indexes into the config's.
#[derive(Default)]
struct InPlay {
    items: HashSet<u16>,
    monsters: HashSet<u16>,
    /// The items that are some stage's power-up.
    power_ups: HashSet<u16>,
    soft_blocks: bool,
    /// Floors that slide bombs, and that throw bombers as a punch does bombs.
    arrows: bool,
    jumps: bool,
    /// Whether a monster lobs bombs, and whether anything at all brings bombs with no owner.
    lobs: bool,
    stray_bombs: bool,
}

/// A valid config, what its author wrote, and the warnings so far.
struct Review<'a> {
    config: &'a Config,
    compiled: Rules,
    file: Locator<'a>,
    flagged: &'a [String],
    found: Vec<Problem>,
}

impl Review<'_> {
    /// Whether the file or a flag gives `field`. A default that goes unused is nobody's mistake.
    fn says(&mut self, field: &str) -> bool {
        is_flagged(self.flagged, field) || self.file.value(field).is_some()
    }

    fn warn(&mut self, field: &str, message: impl Into<String>, help: &str) -> &mut Problem {
        self.found.push_mut(Problem { help: Some(help.into()), ..Problem::new(field, message) })
    }

    /// The same for a map, which many stages may share.
    fn warn_once(&mut self, field: &str, column: Option<usize>, message: String, help: &str) {
        let problem = Problem { column, help: Some(help.into()), ..Problem::new(field, message) };
        if !self.found.contains(&problem) {
            self.found.push(problem);
        }
    }

    /// Warns of those of `fields` that are given, if they are `idle`.
    fn no_effect(&mut self, idle: bool, fields: &[&str], reason: &str) {
        for field in fields.iter().filter(|_| idle) {
            if self.says(field) {
                self.found.push(Problem::new(*field, format!("this has no effect, as {reason}")));
            }
        }
    }
}
