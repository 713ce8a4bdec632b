//! A page that asks for a name: typed, or picked from a grid of letters.

use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{Escapes, Menu, Row, hint, page, row, show_values, shows, sized, text, titled};
use crate::app::{
    assets::palette,
    input::MenuInput,
    state::{AppSystems, Cue, Route},
};

const ACROSS: usize = 8;
const BACKSPACE: char = '\u{8}';

/// What can be picked with a pad. A keyboard can type any letter.
pub(in crate::app) const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

pub(super) fn plugin(app: &mut App) {
    let typing = take_typing.in_set(AppSystems::Screen).run_if(any_with_component::<NamingPage>);
    app.init_resource::<Spelling>()
        .add_plugins(show_values::<Spelling>)
        .add_systems(Update, typing);
}

/// A name so far.
#[derive(Resource, Clone, Default, PartialEq)]
pub(in crate::app) struct Spelling {
    letters: String,
    longest: usize,
}

impl Spelling {
    pub fn of_at_most(longest: usize) -> Self {
        Self { letters: String::new(), longest }
    }

    /// Adds a character, or takes the last away for a backspace. A word begins with a capital.
    pub fn edit(&mut self, typed: char) {
        let begins_word = self.letters.is_empty() || self.letters.ends_with(' ');
        match typed {
            BACKSPACE => self.rub_out(),
            _ if self.is_full() || typed.is_control() || (begins_word && typed.is_whitespace()) => {
            }
            _ if begins_word => self.letters.extend(typed.to_uppercase().next()),
            _ => self.letters.push(typed),
        }
    }

    /// The same for one of [`LETTERS`].
    pub fn pick(&mut self, letter: char) {
        self.edit(letter.to_ascii_lowercase());
    }

    pub fn rub_out(&mut self) {
        self.letters.pop();
    }

    pub fn is_full(&self) -> bool {
        self.letters.chars().count() >= self.longest
    }

    pub fn so_far(&self) -> &str {
        &self.letters
    }

    /// `None` while it is empty.
    pub fn name(&self) -> Option<String> {
        Some(self.letters.trim().to_owned()).filter(|name| !name.is_empty())
    }
}

/// The page `entity` has been given a name.
#[derive(EntityEvent)]
pub(in crate::app) struct Named {
    pub entity: Entity,
    pub name: String,
}

#[derive(Component)]
struct NamingPage;

#[derive(Component)]
struct DoneKey;

/// Insert a [`Spelling`] with it, and observe [`Named`] on it.
pub(in crate::app) fn naming_page(title: &'static str) -> impl Bundle {
    let letter = |label: String, letter: char| {
        (
            key(label),
            observe(move |_: On<Activate>, mut spelling: ResMut<Spelling>| spelling.pick(letter)),
        )
    };
    let others = [("Gap", ' '), ("Del", BACKSPACE)].map(|(label, typed)| (label.to_owned(), typed));
    let letters = LETTERS.chars().map(|typed| (typed.into(), typed)).chain(others);
    let keys = (
        Menu { across: ACROSS },
        Node { width: px(40 * ACROSS as i32), flex_wrap: FlexWrap::Wrap, ..row(2.0) },
        Children::spawn((
            SpawnIter(letters.map(move |(label, typed)| letter(label, typed))),
            Spawn((
                key("Back".into()),
                Escapes,
                observe(|_: On<Activate>, mut route: Route| route.back()),
            )),
            Spawn((key("OK".into()), DoneKey, observe(finish))),
        )),
    );
    let name = shows(|it: &Spelling| format!("{:_<1$}", it.letters, it.longest));
    let body = children![
        (text(""), name),
        hint("Type it, and press Enter.", "Pick the letters, and then OK."),
        keys
    ];
    (page(title), NamingPage, children![titled(title, body)])
}

/// One key of a grid of them.
pub(in crate::app) fn key(label: String) -> impl Bundle {
    let node = Node { border: UiRect::all(px(1)), ..sized(38.0, 16.0) };
    (Row, node, BorderColor::all(palette::INK), children![text(label)])
}

fn finish(
    _: On<Activate>,
    page: Single<Entity, With<NamingPage>>,
    spelling: Res<Spelling>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    match spelling.name() {
        Some(name) => commands.trigger(Named { entity: *page, name }),
        None => _ = cues.write(Cue("refuse")),
    }
}

/// Takes letters from the keyboard, which then do not steer. Enter is next, so OK gets the focus.
fn take_typing(
    done: Single<Entity, With<DoneKey>>,
    mut input: ResMut<MenuInput>,
    mut spelling: ResMut<Spelling>,
    mut focus: ResMut<InputFocus>,
    mut cues: MessageWriter<Cue>,
) {
    if input.typed.is_empty() {
        return;
    }
    input.typed.chars().for_each(|typed| spelling.edit(typed));
    input.dir = None;
    input.confirm &= !input.typed.contains(' ');
    focus.set(*done, FocusCause::Navigated);
    cues.write(Cue("move"));
}
