//! Where the player is: the screens and their pages, the way between them, and a frame's order.

use bevy::{ecs::system::SystemParam, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_sub_state::<Play>()
        .add_sub_state::<LobbyPage>()
        .add_sub_state::<EditorPage>()
        .add_sub_state::<ContestPage>()
        .add_sub_state::<OnlinePage>()
        .add_computed_state::<ShowsGame>()
        .init_resource::<Trail>()
        .add_message::<Cue>();
}

/// The order of `Update`. Input is read before it, and the game is stepped in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum AppSystems {
    /// Watch files, devices and the window.
    Watch,
    /// The present screen takes its own input, and may keep a press from its menu.
    Screen,
    /// Menus move their focus and press their rows, whose observers then run.
    Menus,
    /// The camera is aimed.
    Aim,
    /// Entities are brought up to date with the game and the settings.
    Describe,
    /// Pictures and texts take their new values, and cues become sounds.
    Present,
}

/// A sound to play, by the name of its file.
#[derive(Message, Clone, Copy, PartialEq)]
pub(super) struct Cue(pub &'static str);

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Loading,
    /// An asset could not be loaded.
    Broken,
    /// The assets are in, and the command line decides what comes next.
    Launch,
    Title,
    Campaign,
    /// A campaign's worlds and stages.
    Map,
    Password,
    Lobby,
    /// Finding a room, and the room itself.
    Online,
    Playing,
    Results,
    Scores,
    /// Giving the last score a name.
    SignScore,
    Players,
    /// One player's totals.
    Player,
    ForgetPlayer,
    Help,
    Options,
    Controls,
    Credits,
    Replays,
    /// Choosing a file to open.
    Files,
    Viewer,
    /// A game of the bot arena.
    Contest,
    Tower,
    /// Choosing what to edit.
    Workshop,
    Editor,
    /// Offering unsaved work from an earlier time.
    Recover,
}

/// Exists while a game is on show, even behind a page. A map being edited or a turn-based game
/// takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShowsGame;

impl ComputedStates for ShowsGame {
    type SourceStates = Screen;

    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Screen) -> Option<Self> {
        (!matches!(screen, Screen::Editor | Screen::Contest | Screen::Tower)).then_some(Self)
    }
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Playing)]
pub(super) enum Play {
    #[default]
    Running,
    Paused,
    /// Asking before a run or a match is given up.
    Abandon(Leaving),
    /// Asking before a run replaces a better save.
    BetterSave,
}

/// The ways to give a game up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Leaving {
    Restart,
    /// A restart, because the arena's file has changed.
    Reload,
    ToLobby,
    ToTitle,
    Quit,
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Lobby)]
pub(super) enum LobbyPage {
    #[default]
    Main,
    Arenas,
    ArenaFolders,
    /// The letters to search the arenas with, for a pad.
    SearchArenas,
    Seats,
    Rules,
    Items,
    Monsters,
    /// Everyone picks a character, a name, a team and hearts.
    Dressing,
    /// The way to the cups and the favourites.
    Saved,
    Cups,
    MakeCup,
    NameCup,
    Favourites,
    NameFavourite,
    ForgetFavourite,
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Editor)]
pub(super) enum EditorPage {
    #[default]
    Painting,
    Menu,
    /// The form that sets the file's fields.
    Fields,
    /// Typing a text or a number.
    Typing,
    Size,
    Problems,
    Unsaved,
    /// The draft and its file have both changed.
    Conflict,
    SaveFailed,
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Contest)]
pub(super) enum ContestPage {
    #[default]
    Watching,
    /// Asking before a person gives the game up.
    Leaving,
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Online)]
pub(super) enum OnlinePage {
    #[default]
    Menu,
    /// Typing a code, an address or a relay's URL.
    Typing,
    /// The rooms on the local network.
    Nearby,
    Connecting,
    /// Its code and its machines.
    Room,
    /// Why a room could not be reached, or is gone.
    Parted,
}

/// A screen, with its page if it has pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Screen(Screen),
    Play(Play),
    Lobby(LobbyPage),
    Editor(EditorPage),
    Contest(ContestPage),
    Online(OnlinePage),
}

impl From<Screen> for Place {
    fn from(screen: Screen) -> Self {
        match screen {
            Screen::Playing => Self::Play(default()),
            Screen::Lobby => Self::Lobby(default()),
            Screen::Editor => Self::Editor(default()),
            Screen::Contest => Self::Contest(default()),
            Screen::Online => Self::Online(default()),
            _ => Self::Screen(screen),
        }
    }
}

macro_rules! pages_are_places {
    ($($variant:ident($page:ty)),*) => {$(
        impl From<$page> for Place {
            fn from(page: $page) -> Self {
                Self::$variant(page)
            }
        }
    )*};
}

pages_are_places!(
    Play(Play),
    Lobby(LobbyPage),
    Editor(EditorPage),
    Contest(ContestPage),
    Online(OnlinePage)
);

/// Where the player is, and the way back.
#[derive(Resource)]
pub(super) struct Trail {
    here: Place,
    behind: Vec<Place>,
    /// Where the way back ends: at the title, or in the room while there is one.
    pub home: Place,
    has_come_back: bool,
}

impl Default for Trail {
    fn default() -> Self {
        let (here, home) = (Screen::Loading.into(), Screen::Title.into());
        Self { here, behind: Vec::new(), home, has_come_back: false }
    }
}

impl Trail {
    /// The last place that was gone to. Its states are entered before the next `Update`.
    pub fn place(&self) -> Place {
        self.here
    }

    /// Whether this place was come back to, so that its menu should be as it was left.
    pub fn has_come_back(&self) -> bool {
        self.has_come_back
    }
}

/// Sets a screen and its page together, and keeps the trail.
#[derive(SystemParam)]
pub(super) struct Route<'w> {
    trail: ResMut<'w, Trail>,
    screen: ResMut<'w, NextState<Screen>>,
    play: ResMut<'w, NextState<Play>>,
    lobby: ResMut<'w, NextState<LobbyPage>>,
    editor: ResMut<'w, NextState<EditorPage>>,
    contest: ResMut<'w, NextState<ContestPage>>,
    online: ResMut<'w, NextState<OnlinePage>>,
}

impl Route<'_> {
    pub fn place(&self) -> Place {
        self.trail.here
    }

    pub fn is_at(&self, place: impl Into<Place>) -> bool {
        self.place() == place.into()
    }

    /// Goes to `place`, from which [`Route::back`] returns here.
    pub fn open(&mut self, place: impl Into<Place>) {
        let here = self.place();
        self.trail.behind.push(here);
        self.go(place.into(), false);
    }

    /// Goes to `place`, from which the way back is home.
    pub fn jump(&mut self, place: impl Into<Place>) {
        self.trail.behind.clear();
        self.go(place.into(), false);
    }

    pub fn back(&mut self) {
        match self.trail.behind.pop() {
            Some(place) => self.go(place, true),
            None => self.jump(self.trail.home),
        }
    }

    /// Leaves this place and enters it again, so that it is spawned afresh.
    pub fn again(&mut self) {
        self.go(self.place(), false);
    }

    fn go(&mut self, place: Place, is_coming_back: bool) {
        self.trail.here = place;
        self.trail.has_come_back = is_coming_back;
        // Turning a page leaves its screen as it is.
        let screen = match place {
            Place::Screen(screen) => return NextState::set(&mut self.screen, screen),
            Place::Play(page) => {
                NextState::set(&mut self.play, page);
                Screen::Playing
            }
            Place::Lobby(page) => {
                NextState::set(&mut self.lobby, page);
                Screen::Lobby
            }
            Place::Editor(page) => {
                NextState::set(&mut self.editor, page);
                Screen::Editor
            }
            Place::Contest(page) => {
                NextState::set(&mut self.contest, page);
                Screen::Contest
            }
            Place::Online(page) => {
                NextState::set(&mut self.online, page);
                Screen::Online
            }
        };
        NextState::set_if_neq(&mut self.screen, screen);
    }
}
