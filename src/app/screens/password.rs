//! Entering a password: by typing, or on a grid of its 16 letters.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::campaign::Starter;
use crate::{
    app::{
        assets::palette,
        input::MenuInput,
        state::{AppSystems, Cue, Route, Screen},
        widgets::{Escapes, Menu, key, page, row, show_values, shows, small, text, titled},
    },
    game::Game,
    sim::{Password, PasswordError},
};

const LENGTH: usize = 20;
const ACROSS: usize = 6;
const BACKSPACE: char = '\u{8}';

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(show_values::<Code>)
        .add_systems(OnEnter(Screen::Password), spawn_password)
        .add_systems(
            Update,
            (take_typing.in_set(AppSystems::Screen), judge.in_set(AppSystems::Describe))
                .run_if(in_state(Screen::Password)),
        );
}

/// The letters so far.
#[derive(Resource, Default)]
struct Code(String);

/// The line that says what to do, or what the code is worth.
#[derive(Component)]
struct Verdict;

impl Code {
    /// Adds a letter or takes the last away. False for any other character.
    fn edit(&mut self, typed: char) -> bool {
        match typed.to_ascii_uppercase() {
            BACKSPACE => _ = self.0.pop(),
            letter @ 'A'..='P' if self.0.len() < LENGTH => self.0.push(letter),
            _ => return false,
        }
        true
    }

    /// `None` until all the letters are in.
    fn password(&self) -> Option<Result<Password, PasswordError>> {
        (self.0.len() == LENGTH).then(|| self.0.parse())
    }
}

/// A code in four groups of five, as game over shows it.
fn grouped(code: &str) -> String {
    let letters: Vec<char> = code.chars().chain(std::iter::repeat('_')).take(LENGTH).collect();
    letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn spawn_password(mut commands: Commands) {
    commands.insert_resource(Code::default());
    let letters = ('A'..='P').map(|letter| typing_key(letter.into(), letter));
    let back =
        (key("Back".into()), Escapes, observe(|_: On<Activate>, mut route: Route| route.back()));
    let keys = (
        Menu { across: ACROSS },
        Node { width: px(40 * ACROSS as i32), flex_wrap: FlexWrap::Wrap, ..row(2.0) },
        Children::spawn((
            SpawnIter(letters),
            Spawn(typing_key("Del".into(), BACKSPACE)),
            Spawn(back),
        )),
    );
    let code = (text(""), shows(|code: &Code| grouped(&code.0)));
    commands.spawn((
        page("Password"),
        DespawnOnExit(Screen::Password),
        children![titled("Password", children![code, (small(""), Verdict), keys])],
    ));
}

/// A key that types `typed`. Once the code is whole and good, any letter starts the game.
fn typing_key(label: String, typed: char) -> impl Bundle {
    let press = move |_: On<Activate>, mut code: ResMut<Code>, mut starter: Starter| match code
        .password()
    {
        Some(Ok(password)) if typed != BACKSPACE => starter.new_game(password.progress()),
        _ => _ = code.edit(typed),
    };
    (key(label), observe(press))
}

/// Takes letters from the keyboard. A, D and Space steer and confirm elsewhere, but not here.
fn take_typing(mut input: ResMut<MenuInput>, mut code: ResMut<Code>, mut cues: MessageWriter<Cue>) {
    if input.typed.is_empty() {
        return;
    }
    input.dir = None;
    input.confirm = false;
    if input.typed.chars().filter(|&typed| code.edit(typed)).count() > 0 {
        cues.write(Cue("move"));
    }
}

/// Words the line under the code.
fn judge(
    code: Res<Code>,
    input: Res<MenuInput>,
    verdict: Single<(&mut Text, &mut TextColor), With<Verdict>>,
) {
    let (words, colour) = match code.password() {
        None if input.on_pad => ("Pick the 20 letters.".into(), palette::DIM),
        None => ("Type the 20 letters, or pick them below.".into(), palette::DIM),
        Some(Ok(Password { stage, score, .. })) => {
            (format!("Stage {stage}, {score} points. Confirm to play."), palette::GOOD)
        }
        Some(Err(error)) => (format!("No good: {error}."), palette::BAD),
    };
    let (mut text, mut text_colour) = verdict.into_inner();
    text.set_if_neq(Text(words));
    text_colour.set_if_neq(TextColor(colour));
}

/// The game's password, unless that would lose an item which the 1985 game did not have.
pub(super) fn password_of(game: &Game) -> Option<String> {
    const OF_1985: [&str; 7] =
        ["bomb", "fire", "speed", "wallpass", "remote", "bombpass", "flamepass"];
    let holds_all = game.progress()?.items.iter().all(|item| OF_1985.contains(&item.as_str()));
    game.password().filter(|_| holds_all).map(|password| grouped(&password.to_string()))
}
