//! Entering a code, an address or a relay's URL: typed, pasted, or picked from a grid.

use bevy::{
    clipboard::Clipboard,
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::Connector;
use crate::{
    app::{
        assets::palette,
        input::{Hotkey, Hotkeys, MenuInput},
        state::{AppSystems, Cue, OnlinePage, Route},
        widgets::{
            Escapes, Menu, capital, key, page, paragraph, prose, row, show_values, shows, sized,
            small, titled,
        },
    },
    net::{Code, Invitation, Place, Reach, Way},
};

const ACROSS: usize = 9;
const WIDTH: f32 = 40.0 * ACROSS as f32;
const BACKSPACE: char = '\u{8}';
/// More than a code and a relay's URL.
const LONGEST: usize = 240;
/// What a pad can pick for an address.
const ADDRESS_LETTERS: &str = "0123456789.:";

pub(super) fn plugin(app: &mut App) {
    let systems = (take_typing.in_set(AppSystems::Screen), judge.in_set(AppSystems::Describe));
    app.add_plugins(show_values::<Typing>)
        .add_systems(OnEnter(OnlinePage::Typing), spawn_page)
        .add_systems(Update, systems.run_if(in_state(OnlinePage::Typing)));
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Code,
    /// The address or the relay of a room whose code does not hold it.
    PlaceOf(Code),
    PlaceToHost,
}

#[derive(Resource)]
pub(super) struct Typing {
    wanted: Wanted,
    letters: String,
    /// Whether OK was pressed too soon, so that it is time to say what is wrong.
    was_refused: bool,
}

enum Answer {
    Invitation(Invitation),
    Reach(Reach),
}

#[derive(Component)]
struct Verdict;

#[derive(Component)]
struct DoneKey;

impl Typing {
    pub fn new(wanted: Wanted) -> Self {
        Self { wanted, letters: String::new(), was_refused: false }
    }

    /// Whether it is a code with no place after it, and so is kept without its dashes.
    fn is_bare_code(&self) -> bool {
        self.wanted == Wanted::Code && !self.letters.contains('@')
    }

    fn edit(&mut self, typed: char) {
        self.was_refused = false;
        match typed {
            BACKSPACE => _ = self.letters.pop(),
            _ if !typed.is_ascii_graphic() || self.letters.len() >= LONGEST => {}
            _ if !self.is_bare_code() || typed == '@' => self.letters.push(typed),
            _ if typed.is_alphanumeric() => self.letters.push(typed.to_ascii_uppercase()),
            _ => {}
        }
    }

    fn paste(&mut self, clipboard: Option<ResMut<Clipboard>>) {
        let pasted = clipboard.and_then(|mut it| it.fetch_text().poll_result()?.ok());
        self.letters.clear();
        pasted.unwrap_or_default().chars().take(LONGEST).for_each(|typed| self.edit(typed));
        self.was_refused = true;
    }

    fn shown(&self) -> String {
        if !self.is_bare_code() {
            return format!("{}_", self.letters);
        }
        let letters = Vec::from_iter(format!("{:_<1$}", self.letters, Code::LENGTH).chars());
        Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-")
    }

    fn answer(&self) -> Result<Answer, String> {
        Ok(match self.wanted {
            Wanted::Code => Answer::Invitation(self.letters.parse()?),
            Wanted::PlaceOf(code) => {
                Answer::Invitation(Invitation { code, place: Some(self.letters.parse()?) })
            }
            Wanted::PlaceToHost => Answer::Reach(Reach::At(self.letters.parse::<Place>()?)),
        })
    }
}

fn spawn_page(typing: Res<Typing>, mut commands: Commands) {
    let (title, letters) = match typing.wanted {
        Wanted::Code => ("The room's code", Code::LETTERS),
        Wanted::PlaceOf(Code { way: Way::OwnRelay, .. }) => ("The host's relay", ADDRESS_LETTERS),
        Wanted::PlaceOf(_) => ("The host's address", ADDRESS_LETTERS),
        Wanted::PlaceToHost => ("Host at an address", ADDRESS_LETTERS),
    };
    let typing_key = |label: String, typed: char| {
        (key(label), observe(move |_: On<Activate>, mut it: ResMut<Typing>| it.edit(typed)))
    };
    let paste =
        |_: On<Activate>, mut typing: ResMut<Typing>, clipboard: Option<ResMut<Clipboard>>| {
            typing.paste(clipboard);
        };
    let back = |_: On<Activate>, mut route: Route| route.back();
    let keys = (
        Menu { across: ACROSS },
        Node {
            width: px(WIDTH),
            flex_wrap: FlexWrap::Wrap,
            justify_content: JustifyContent::Start,
            ..row(2.0)
        },
        Children::spawn((
            SpawnIter(letters.chars().map(move |letter| typing_key(letter.into(), letter))),
            Spawn(typing_key("Del".into(), BACKSPACE)),
            Spawn((key("Clip".into()), observe(paste))),
            Spawn((key("Back".into()), Escapes, observe(back))),
            Spawn((key("OK".into()), DoneKey, observe(finish))),
        )),
    );
    let verdict = (small(""), Verdict, paragraph(WIDTH, Justify::Center));
    let body = children![
        (prose(""), shows(Typing::shown), paragraph(WIDTH, Justify::Center)),
        (sized(WIDTH, 18.0), children![verdict]),
        keys,
    ];
    commands.spawn((
        page("Typing"),
        DespawnOnExit(OnlinePage::Typing),
        children![titled(title, body)],
    ));
}

fn finish(_: On<Activate>, mut typing: ResMut<Typing>, mut connector: Connector) {
    match typing.answer() {
        Ok(Answer::Invitation(Invitation { code, place: None }))
            if matches!(code.way, Way::Address | Way::OwnRelay) =>
        {
            *typing = Typing::new(Wanted::PlaceOf(code));
            connector.route.again();
        }
        Ok(Answer::Invitation(invitation)) => connector.join(invitation),
        Ok(Answer::Reach(reach)) => connector.host(reach),
        Err(_) => typing.was_refused = true,
    }
}

/// Takes letters from the keyboard, which then do not steer. Enter is next, so OK gets the focus.
fn take_typing(
    done: Single<Entity, With<DoneKey>>,
    (mut input, hotkeys): (ResMut<MenuInput>, Res<Hotkeys>),
    clipboard: Option<ResMut<Clipboard>>,
    mut typing: ResMut<Typing>,
    mut focus: ResMut<InputFocus>,
    mut cues: MessageWriter<Cue>,
) {
    input.dir = input.arrow();
    if hotkeys.pressed(Hotkey::Paste) {
        typing.paste(clipboard);
    } else if input.typed.is_empty() {
        return;
    }
    input.typed.chars().for_each(|typed| typing.edit(typed));
    input.confirm &= !input.typed.contains(' ');
    focus.set(*done, FocusCause::Navigated);
    cues.write(Cue("move"));
}

/// Words the line under the letters.
fn judge(typing: Res<Typing>, verdict: Single<(&mut Text, &mut TextColor), With<Verdict>>) {
    let is_whole = typing.is_bare_code() && typing.letters.len() >= Code::LENGTH;
    let advice = match typing.wanted {
        Wanted::Code => "Type it, pick its letters, or paste it with Ctrl+V or Clip.",
        Wanted::PlaceOf(Code { way: Way::OwnRelay, .. }) => {
            "Type the URL that the host's screen shows."
        }
        Wanted::PlaceOf(_) => "The host's screen shows it, under the code.",
        Wanted::PlaceToHost => {
            "This machine's IP:PORT, like 10.8.0.2:4000, or 0.0.0.0:4000 for any of its addresses. Or a relay's URL."
        }
    };
    let (words, colour) = match typing.answer() {
        Ok(_) => ("That will do. Confirm with OK.".into(), palette::GOOD),
        Err(cause) if is_whole || typing.was_refused => (capital(&cause) + ".", palette::BAD),
        Err(_) => (advice.into(), palette::DIM),
    };
    let (mut text, mut text_colour) = verdict.into_inner();
    text.set_if_neq(Text(words));
    text_colour.set_if_neq(TextColor(colour));
}
