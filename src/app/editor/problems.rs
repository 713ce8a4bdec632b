//! The page that gives the checker's errors and warnings in full.

use bevy::prelude::*;

use super::Editor;
use crate::{
    app::{
        assets::palette,
        state::EditorPage,
        widgets::{back_row, capital, clip, column, menu, page, paragraph, small, titled},
    },
    level::Diagnostic,
};

const WIDTH: f32 = 360.0;
/// As many problems as fit, with their words cut to three lines.
const MOST_SHOWN: usize = 5;
const LONGEST: usize = 260;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(EditorPage::Problems), spawn_problems);
}

/// A problem's message, with its stage counted from 1 as on the screen. That it is about the map
/// goes without saying beside the map.
pub(super) fn cause(problem: &Diagnostic) -> String {
    let in_stage = || {
        let (index, rest) = problem.message.strip_prefix("stages[")?.split_once(']')?;
        let number = index.parse::<usize>().ok()? + 1;
        Some((format!("Stage {number}: "), rest.trim_start_matches(['.', ':', ' '])))
    };
    let (stage, message) = in_stage().unwrap_or((String::new(), &problem.message));
    let about_map = message.strip_prefix("map").and_then(|rest| rest.split_once(": "));
    stage + about_map.map_or(message, |(_, cause)| cause)
}

/// Its message and its help, as a text.
pub(super) fn in_full(problem: &Diagnostic) -> (String, Color) {
    let help = problem.help.as_deref().map(|help| format!(". {}", capital(help)));
    let words = format!("{}{}", capital(&cause(problem)), help.unwrap_or_default());
    (clip(&words, LONGEST), if problem.warning { palette::GOLD } else { palette::BAD })
}

fn spawn_problems(editor: Res<Editor>, mut commands: Commands) {
    let problems = editor.draft.problems().diagnostics();
    let mut lines = Vec::from_iter(problems.iter().take(MOST_SHOWN).map(in_full));
    let summary = match (problems.first(), problems.len().saturating_sub(MOST_SHOWN)) {
        (None, _) => "The checker finds nothing wrong.".into(),
        (_, more @ 1..) => format!("There are {more} more, which blastgrid check lists."),
        (Some(first), _) if first.warning => "It can be played in spite of these.".into(),
        _ => "It can be saved, but not played until these are mended.".into(),
    };
    lines.push((summary, palette::SOFT));
    let line = |(words, colour)| (small(words), TextColor(colour), paragraph(WIDTH, Justify::Left));
    let body = children![
        (column(4.0), Children::spawn(SpawnIter(lines.into_iter().map(line)))),
        (menu(120.0), children![back_row()]),
    ];
    commands.spawn((
        page("Problems"),
        DespawnOnExit(EditorPage::Problems),
        children![titled("Problems", body)],
    ));
}
