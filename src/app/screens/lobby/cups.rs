//! Choosing a cup, and making one.

use std::sync::Arc;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::Lobby;
use crate::{
    app::{
        assets::palette,
        background::{Background, Listing},
        catalog::{self, Catalog},
        cups::{self, CupEntry},
        notices::Notices,
        saved::Folders,
        state::{AppSystems, Cue, LobbyPage, Route},
        widgets::{
            Chosen, Named, PagedList, Spelling, Step, back_row, button, capital, cell, choice,
            clip, counted, cycle, menu, naming_page, page, paged_list, paragraph, row, show_values,
            shows, small, stepper, text, titled,
        },
    },
    level::{
        Report,
        catalog::Source,
        cup::{Cup, CupFile, CupMatch},
    },
    sim::config::Goal,
};

/// As many as the page can list. A file may have more.
const MOST_MADE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Cups(Listing::new(Vec::new())))
        .init_resource::<Draft>()
        .add_plugins(show_values::<Draft>)
        .add_systems(OnEnter(LobbyPage::Cups), spawn_list)
        .add_systems(OnEnter(LobbyPage::MakeCup), spawn_maker)
        .add_systems(OnEnter(LobbyPage::NameCup), spawn_naming)
        .add_systems(
            Update,
            fill_list.in_set(AppSystems::Screen).run_if(in_state(LobbyPage::Cups)),
        );
}

#[derive(Resource)]
struct Cups(Listing<Vec<CupEntry>>);

fn spawn_list(
    mut cups: ResMut<Cups>,
    folders: Res<Folders>,
    background: Res<Background>,
    mut commands: Commands,
) {
    const WIDTH: f32 = 280.0;
    let data = folders.data.clone();
    cups.0.refresh(&background, move || CupEntry::all(data.as_deref()));
    let about = small(
        "A cup is several matches. Each gives points by place, and the most points take the trophy.",
    );
    let body =
        children![(about, paragraph(WIDTH, Justify::Center)), (paged_list(WIDTH), observe(choose))];
    commands.spawn((page("Cups"), DespawnOnExit(LobbyPage::Cups), children![titled("Cups", body)]));
}

/// Describes the cups on show as their files are read. Making one comes last.
fn fill_list(list: Single<&mut PagedList>, mut cups: ResMut<Cups>, background: Res<Background>) {
    cups.0.catch_up();
    let describe = |index: usize| {
        let Some(entry) = cups.0.get(index) else { return ("Make a cup...".into(), String::new()) };
        let file_name = entry.source.short_name().to_string();
        match entry.cup_soon(&background) {
            Some(Ok(cup)) => (cup.file.name.clone(), counted(cup.arenas.len(), "match")),
            Some(Err(_)) => (file_name, "has mistakes".into()),
            None => (file_name, String::new()),
        }
    };
    PagedList::fill(&mut list.into_inner(), cups.0.len() + 1, describe);
}

fn choose(chosen: On<Chosen>, cups: Res<Cups>, mut entrance: Entrance) {
    match cups.0.get(chosen.index) {
        Some(entry) => entrance.enter(&entry.source, entry.cup()),
        None => entrance.route.open(LobbyPage::MakeCup),
    }
}

#[derive(bevy::ecs::system::SystemParam)]
struct Entrance<'w> {
    lobby: ResMut<'w, Lobby>,
    notices: ResMut<'w, Notices>,
    route: Route<'w>,
}

impl Entrance<'_> {
    /// Makes a cup what the lobby will start, or says what is wrong with it.
    fn enter(&mut self, source: &Source, cup: &Result<Arc<Cup>, Report>) {
        match cup {
            Ok(cup) => {
                self.lobby.cup = Some(cup.clone());
                self.route.jump(LobbyPage::Main);
            }
            Err(report) => {
                self.notices.warn(Notices::summary(source.short_name().as_str(), report))
            }
        }
    }
}

/// The cup that is being made, and the match that would be added next. It outlasts the page.
#[derive(Resource, Clone)]
struct Draft {
    /// Each with its arena's name.
    matches: Vec<(CupMatch, String)>,
    /// A catalog key, and its name.
    arena: (String, String),
    goal: Goal,
    wins: u32,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            matches: Vec::new(),
            arena: ("classic".into(), "Classic".into()),
            goal: default(),
            wins: 1,
        }
    }
}

/// A match of a cup, in a line.
pub(super) fn match_line(index: usize, arena: &str, goal: Goal, wins: u32) -> String {
    let wins = if wins > 1 { format!(", {wins} wins") } else { String::new() };
    format!("{}. {}: {}{wins}", index + 1, clip(arena, 16), goal.name())
}

fn spawn_maker(mut commands: Commands) {
    let arena = (text(""), shows(|draft: &Draft| clip(&draft.arena.1, 15)));
    let rows = children![
        (stepper(text("Arena"), arena), observe(step_arena)),
        choice("Goal", |draft: &mut Draft| &mut draft.goal, Goal::ALL, |goal| capital(goal.name())),
        choice("Wins needed", |draft: &mut Draft| &mut draft.wins, 1..=5, u32::to_string),
        (button("Add this match"), observe(add_match)),
        (
            button("Remove the last"),
            observe(|_: On<Activate>, mut draft: ResMut<Draft>| _ = draft.matches.pop())
        ),
        (button("Save the cup..."), observe(ask_for_a_name)),
        back_row(),
    ];
    let list = shows(|draft: &Draft| {
        let lines = draft.matches.iter().enumerate().map(|(index, (entry, arena))| {
            match_line(index, arena, entry.goal.unwrap_or_default(), entry.wins.unwrap_or(1))
        });
        let lines: Vec<String> = lines.collect();
        if lines.is_empty() { "No matches yet.".into() } else { lines.join("\n") }
    });
    let list = cell(170.0, Justify::Left, (small(""), TextColor(palette::GOLD), list));
    let sides = Node { height: px(112), align_items: AlignItems::Start, ..row(10.0) };
    let body = children![(sides, children![(menu(192.0), rows), list])];
    commands.spawn((
        page("Make a cup"),
        DespawnOnExit(LobbyPage::MakeCup),
        children![titled("Make a cup", body)],
    ));
}

fn step_arena(step: On<Step>, catalog: Res<Catalog>, mut draft: ResMut<Draft>) {
    let arenas = &catalog.arenas;
    let entry = &arenas[cycle(arenas.position(&draft.arena.0), step.by, arenas.len())];
    draft.arena = (catalog::key(&entry.source), entry.name());
}

fn add_match(
    _: On<Activate>,
    catalog: Res<Catalog>,
    mut draft: ResMut<Draft>,
    mut notices: ResMut<Notices>,
) {
    let (arena, name) = draft.arena.clone();
    let level = match catalog.arenas[catalog.arenas.position(&arena)].level() {
        Err(report) => return notices.warn(Notices::summary(&name, report)),
        Ok(_) if draft.matches.len() >= MOST_MADE => {
            return notices
                .warn(format!("A cup that is made here has at most {MOST_MADE} matches."));
        }
        Ok(level) => level,
    };
    let has_no_clock = level.config.battle().is_some_and(|battle| battle.time == 0.0);
    let time = (has_no_clock && draft.goal.needs_a_clock()).then_some(120.0);
    let entry = CupMatch { arena, goal: Some(draft.goal), wins: Some(draft.wins), time };
    draft.matches.push((entry, name));
}

fn ask_for_a_name(
    _: On<Activate>,
    draft: Res<Draft>,
    mut route: Route,
    mut cues: MessageWriter<Cue>,
) {
    if draft.matches.is_empty() {
        cues.write(Cue("refuse"));
    } else {
        route.open(LobbyPage::NameCup);
    }
}

fn spawn_naming(mut commands: Commands) {
    commands.insert_resource(Spelling::of_at_most(16));
    commands.spawn((
        naming_page("The cup's name"),
        DespawnOnExit(LobbyPage::NameCup),
        observe(save),
    ));
}

fn save(
    named: On<Named>,
    (folders, known): (Res<Folders>, Res<Cups>),
    mut draft: ResMut<Draft>,
    mut entrance: Entrance,
) {
    let matches = draft.matches.iter().map(|(entry, _)| entry.clone()).collect();
    let is_taken = |name: &String| {
        known.0.iter().any(|entry| entry.cup().as_ref().is_ok_and(|cup| cup.file.name == *name))
    };
    let numbered = (2..).map(|nth| format!("{} {nth}", named.name));
    let mut names = std::iter::once(named.name.clone()).chain(numbered);
    let name = names.find(|name| !is_taken(name)).expect("the names never run out");
    let file = CupFile { name, matches, ..default() };
    let Some(data) = &folders.data else {
        return entrance.notices.warn("There is no folder to keep cups in.");
    };
    match cups::save(&file, data) {
        Ok(path) => {
            *draft = default();
            entrance.notices.tell(format!("{} is saved.", file.name));
            let source = Source::File(path);
            entrance.enter(&source, &cups::load(&source, Some(data)));
        }
        Err(error) => entrance.notices.warn(format!("The cup could not be saved: {error}")),
    }
}
