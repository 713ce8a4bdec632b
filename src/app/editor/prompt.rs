//! The page on which a text or a number is typed.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::{
    app::{
        assets::palette,
        input::MenuInput,
        notices::Notices,
        state::{AppSystems, EditorPage, Route},
        widgets::{
            Named, Spelling, column, naming_page, page, paragraph, prose, row, show_values, shows,
            small, small_button, titled,
        },
    },
    grid::Dir,
    level::patch::FieldPath,
};

const WIDTH: f32 = 344.0;
/// More letters than a story, the longest text that a level keeps.
const LONGEST: usize = 700;
/// As many as the box shows: those round the caret.
const SHOWN: usize = 400;
/// As many as there is room for, when they are picked with a pad.
const LONGEST_PICKED: usize = 32;

pub(super) fn plugin(app: &mut App) {
    let typing = (take_typing, mark_selection)
        .in_set(AppSystems::Screen)
        .run_if(in_state(EditorPage::Typing));
    app.add_plugins(show_values::<Prompt>)
        .add_systems(OnEnter(EditorPage::Typing), spawn_prompt)
        .add_systems(Update, typing);
}

/// What the answer is for.
#[derive(Clone, PartialEq)]
pub(super) enum Purpose {
    SaveAs,
    Value(FieldPath),
    /// The character or the id of a new entry in this legend or list.
    NewEntry(FieldPath),
}

#[derive(Resource)]
pub(super) struct Prompt {
    title: String,
    help: String,
    purpose: Purpose,
    letters: Vec<char>,
    /// How many letters are before it. `None` at first, when typing replaces them all.
    caret: Option<usize>,
}

/// Whoever asked takes it, and then tells [`Answer::settle`] how that went.
#[derive(Event)]
pub(super) struct Answer {
    pub purpose: Purpose,
    pub text: String,
}

impl Answer {
    /// Closes the page, or says what is wrong and leaves it open.
    pub fn settle(outcome: Result<(), String>, notices: &mut Notices, route: &mut Route) {
        match outcome {
            Ok(()) => route.back(),
            Err(cause) => notices.warn(cause),
        }
    }
}

/// The box that the letters are in.
#[derive(Component)]
struct Letters;

impl Prompt {
    pub fn new(title: &str, purpose: Purpose, text: &str) -> Self {
        let letters = text.chars().collect();
        Self { title: title.into(), help: String::new(), purpose, letters, caret: None }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn open(self, route: &mut Route, commands: &mut Commands) {
        commands.insert_resource(self);
        route.open(EditorPage::Typing);
    }

    fn edit(&mut self, typed: char) {
        if self.caret.is_none() {
            self.letters.clear();
        }
        let caret = self.caret.get_or_insert(0);
        if typed == '\u{8}' && *caret > 0 {
            *caret -= 1;
            self.letters.remove(*caret);
        } else if !typed.is_control() && self.letters.len() < LONGEST {
            self.letters.insert(*caret, typed);
            *caret += 1;
        }
    }

    fn move_caret(&mut self, dir: Dir) {
        let end = self.letters.len();
        self.caret = Some(match (dir, self.caret) {
            (Dir::Up, _) | (Dir::Left, None) => 0,
            (Dir::Down, _) | (Dir::Right, None) => end,
            (Dir::Left, Some(caret)) => caret.saturating_sub(1),
            (Dir::Right, Some(caret)) => (caret + 1).min(end),
        });
    }

    fn shown(&self) -> String {
        let (before, after) = self.letters.split_at(self.caret.unwrap_or(self.letters.len()));
        let before = &before[before.len().saturating_sub(SHOWN - after.len().min(SHOWN / 2))..];
        before.iter().chain(&['_']).chain(after).take(SHOWN + 1).collect()
    }

    fn answer(&self, text: String, commands: &mut Commands) {
        commands.trigger(Answer { purpose: self.purpose.clone(), text });
    }
}

fn spawn_prompt(prompt: Res<Prompt>, input: Res<MenuInput>, mut commands: Commands) {
    if input.on_pad {
        let named = |named: On<Named>, prompt: Res<Prompt>, mut commands: Commands| {
            prompt.answer(named.name.clone(), &mut commands);
        };
        commands.insert_resource(Spelling::of_at_most(LONGEST_PICKED));
        commands.spawn((
            naming_page("Spell it"),
            DespawnOnExit(EditorPage::Typing),
            observe(named),
        ));
        return;
    }
    let accept = |_: On<Activate>, prompt: Res<Prompt>, mut commands: Commands| {
        prompt.answer(String::from_iter(&prompt.letters), &mut commands);
    };
    let cancel = |_: On<Activate>, mut route: Route| route.back();
    let letters = (prose(""), shows(Prompt::shown), paragraph(WIDTH - 6.0, Justify::Left));
    let body = children![
        (small(prompt.help.clone()), paragraph(WIDTH, Justify::Left)),
        (Letters, Node { padding: UiRect::all(px(3)), ..column(0.0) }, children![letters]),
        (
            row(8.0),
            children![
                (small_button(small("OK (Enter)")), observe(accept)),
                (small_button(small("Cancel (Escape)")), observe(cancel)),
            ]
        ),
    ];
    commands.spawn((
        page("Prompt"),
        DespawnOnExit(EditorPage::Typing),
        children![titled(&prompt.title, body)],
    ));
}

fn take_typing(
    _box: Single<(), With<Letters>>,
    input: Res<MenuInput>,
    mut prompt: ResMut<Prompt>,
    mut route: Route,
    mut commands: Commands,
) {
    input.arrow().into_iter().for_each(|dir| prompt.move_caret(dir));
    input.typed.chars().for_each(|typed| prompt.edit(typed));
    if input.back {
        route.back();
    } else if input.confirm && !input.typed.contains(' ') {
        prompt.answer(String::from_iter(&prompt.letters), &mut commands);
    }
}

/// Letters that typing would replace are on blue, as selected text is.
fn mark_selection(
    prompt: Res<Prompt>,
    mut background: Single<&mut BackgroundColor, With<Letters>>,
) {
    let is_selected = prompt.caret.is_none() && !prompt.letters.is_empty();
    background.set_if_neq(BackgroundColor(if is_selected { palette::FOCUS } else { palette::INK }));
}
