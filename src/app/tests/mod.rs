//! The whole app but the renderer, driven through Bevy's own input messages.

mod authoring;
mod campaigns;
mod crowd;
mod editor_fields;
mod editor_files;
mod editor_tools;
mod endings;
mod floors;
mod gallery;
mod goals;
mod importing;
mod input;
mod layers;
mod lists;
mod menus;
mod online;
mod packs;
mod party;
mod runs;
mod sharing;
mod sound;
mod storage;
mod theatre;
mod view;

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    input_focus::{InputFocus, InputFocusPlugin},
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
};
use tempfile::TempDir;

use super::{
    Draft, Launch, Online,
    assets::{Art, Sounds},
    background::Background,
    editor::Editor,
    launch::Pending,
    saved::Folders,
    session::Session,
    state::{ContestPage, EditorPage, Leaving, LobbyPage, OnlinePage, Place, Play, Screen},
    widgets::Row,
};
use crate::game::Game;

/// So that a test can compare where it is with a screen or a page.
macro_rules! compare_places {
    ($($place:ty),*) => {$(
        impl PartialEq<$place> for Place {
            fn eq(&self, other: &$place) -> bool {
                *self == Place::from(*other)
            }
        }
    )*};
}

compare_places!(Screen, Play, LobbyPage, EditorPage, ContestPage, OnlinePage);

struct Rig {
    app: App,
    window: Entity,
}

fn folder() -> TempDir {
    tempfile::tempdir().unwrap()
}

impl Rig {
    fn new(home: &Path, launch: Launch) -> Self {
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            StatesPlugin,
            InputPlugin,
            InputFocusPlugin,
        ))
        .add_plugins(WindowPlugin { close_when_requested: false, ..default() })
        .insert_resource(Folders { data: Some(home.into()), config: Some(home.into()) })
        .insert_resource(Pending(Some(launch)))
        .init_resource::<Sounds>()
        .init_resource::<Art>()
        .init_resource::<UiScale>()
        .init_resource::<Assets<Image>>()
        .init_resource::<Assets<TextureAtlasLayout>>()
        .add_plugins(super::plugin);
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Launch);
        let window =
            app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut rig = Self { app, window };
        rig.render_at(60).frames(4);
        rig
    }

    fn title(home: &Path) -> Self {
        Self::new(home, Launch::Title)
    }

    /// The editor, on a file in `home`.
    fn editing(home: &Path, name: &str) -> Self {
        Self::new(home, Launch::Edit(Box::new(Draft::open(Some(home.join(name))).unwrap())))
    }

    fn render_at(&mut self, hertz: u32) -> &mut Self {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / f64::from(hertz),
        )));
        self
    }

    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            // A test's room has no thread, and keeps the window's time.
            let online = self.app.world().get_resource::<Online>();
            online.and_then(|online| online.room.as_ref()).inspect(|room| room.host().tick());
            self.app.update();
            // So that a folder's listing comes on the same frame on any machine.
            while !self.get::<Background>().is_idle() {
                std::thread::sleep(Duration::from_micros(100));
            }
        }
        self
    }

    fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..20_000).any(|_| done(self.frames(1))), "it never came, on {:?}", self.screen());
        self
    }

    fn send(&mut self, message: impl Message) -> &mut Self {
        self.app.world_mut().write_message(message);
        self
    }

    fn key(&mut self, key_code: KeyCode, down: bool) -> &mut Self {
        self.typed(key_code, Key::Unidentified(NativeKey::Unidentified), down)
    }

    fn typed(&mut self, key_code: KeyCode, logical_key: Key, down: bool) -> &mut Self {
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: self.window,
        })
    }

    /// A press and a release within one frame.
    fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, true).key(key, false).frames(3)
    }

    /// Ctrl and a letter.
    fn control(&mut self, letter: &str) -> &mut Self {
        self.key(KeyCode::ControlLeft, true).typed(
            KeyCode::KeyQ,
            Key::Character(letter.into()),
            true,
        );
        self.key(KeyCode::KeyQ, false).key(KeyCode::ControlLeft, false).frames(3)
    }

    fn plug_in(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.connect(pad, true);
        pad
    }

    fn connect(&mut self, pad: Entity, plugged_in: bool) -> &mut Self {
        let connected =
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        let connection = if plugged_in { connected } else { GamepadConnection::Disconnected };
        self.send(GamepadConnectionEvent::new(pad, connection)).frames(3)
    }

    fn button(&mut self, pad: Entity, button: GamepadButton, down: bool) -> &mut Self {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            pad,
            button,
            f32::from(down),
        )))
    }

    fn push(&mut self, pad: Entity, button: GamepadButton) -> &mut Self {
        self.button(pad, button, true).button(pad, button, false).frames(3)
    }

    /// The states that have been entered.
    fn screen(&self) -> Place {
        fn page<S: States + Copy + Into<Place>>(world: &World) -> Option<Place> {
            Some((*world.get_resource::<State<S>>()?.get()).into())
        }
        let pages = [
            page::<Play>,
            page::<LobbyPage>,
            page::<EditorPage>,
            page::<ContestPage>,
            page::<OnlinePage>,
            page::<Screen>,
        ];
        pages.into_iter().find_map(|page| page(self.app.world())).unwrap()
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn game(&self) -> &Game {
        self.get::<Session>().game()
    }

    /// The map in the editor.
    fn rows(&self) -> Vec<String> {
        self.get::<Editor>().draft.marks().rows()
    }

    fn count<C: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&C>().iter(self.app.world()).count()
    }

    fn shows(&self, words: &str) -> bool {
        let world = self.app.world();
        world
            .try_query::<&Text>()
            .is_some_and(|mut texts| texts.iter(world).any(|text| text.contains(words)))
    }

    /// The texts of a row, from the left.
    fn words_of(&self, entity: Entity) -> Vec<String> {
        let entity = self.app.world().entity(entity);
        let children = entity.get::<Children>().into_iter().flatten();
        let own = entity.get::<Text>().map(|text| text.0.clone());
        own.into_iter().chain(children.flat_map(|&child| self.words_of(child))).collect()
    }

    fn row(&mut self, label: &str) -> Entity {
        let mut rows = self.app.world_mut().query_filtered::<Entity, With<Row>>();
        rows.iter(self.app.world()).find(|&row| self.words_of(row)[0] == label).unwrap()
    }

    fn focused_words(&self) -> Vec<String> {
        let row = self.get::<InputFocus>().get();
        let row = row.filter(|&row| self.app.world().get::<Row>(row).is_some());
        row.map(|row| self.words_of(row)).unwrap_or_default()
    }

    fn focus_is_on(&mut self, label: &str) -> bool {
        self.focused_words().first().is_some_and(|words| words.starts_with(label))
    }

    /// The value on the focused row.
    fn value(&self) -> String {
        self.focused_words().pop().unwrap()
    }

    /// Moves the focus to a row with `down`.
    fn find(&mut self, label: &str, down: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        assert!(
            (0..40).any(|_| self.focus_is_on(label) || down(self).focus_is_on(label)),
            "no {label} on {:?}",
            self.screen()
        );
        self
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        self.find(label, |rig| rig.tap(KeyCode::ArrowDown)).tap(KeyCode::Space)
    }

    fn choose_with(&mut self, pad: Entity, label: &str) -> &mut Self {
        self.find(label, |rig| rig.push(pad, GamepadButton::DPadDown))
            .push(pad, GamepadButton::South)
    }

    fn without_carts(&mut self) -> &mut Self {
        self.app.world_mut().resource_mut::<super::saved::Settings>().battle.likes_carts = false;
        self
    }

    fn start_playing(&mut self) -> &mut Self {
        self.until(|rig| {
            rig.screen() == Screen::Playing && rig.game().phase() == crate::sim::Phase::Playing
        })
    }

    fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf: path.into() })
            .frames(4)
    }

    /// Plays an arena or campaign of the test's own, by dropping it on the window.
    fn play(&mut self, home: &Path, text: &str) -> &mut Self {
        std::fs::write(home.join("level.ron"), text).unwrap();
        self.drop_file(&home.join("level.ron"));
        if self.screen() == Screen::Lobby {
            // Joining, and a pause so that starting is not taken for a double press.
            self.tap(KeyCode::Space).frames(45);
        }
        self.tap(KeyCode::Space).start_playing()
    }
}

/// Two starts that cannot reach each other, and no clock.
const QUIET: &str =
    r#"(map: ["1........#2."], time: 0, intro_seconds: 0, rules: (start: (bombs: 5)))"#;

/// Over in a moment: the first pressure block lands on the second start.
const QUICK: &str = r#"(map: ["2#1........."], wins: 1, time: 9, sudden_death: (at: 9, interval: 0.4), intro_seconds: 0.1, result_seconds: 0.1)"#;
