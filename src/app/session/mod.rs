//! The game on show: the title's demo, a game being played, or a replay.

mod chronicle;
mod control;
mod evening;
mod highlight;
mod interludes;
mod live;
mod motion;
mod online;
mod progress;
mod record;
mod reload;
mod remote;
mod sides;
mod standings;
mod step;
mod tally;
mod worlds;

use std::{path::PathBuf, sync::LazyLock};

use bevy::{platform::collections::HashMap, prelude::*};

#[cfg(any(feature = "online", test))]
pub(crate) use self::online::Plan;
pub(super) use self::{
    chronicle::{Chronicle, Kill},
    control::{Sessions, fresh_seed, show_demo},
    evening::Evening,
    interludes::{Interlude, ending_of},
    live::{Live, SCOREBOARD_FROM},
    motion::{bomb_position, bomber_position, monster_position},
    online::{Company, Emoted},
    progress::Claim,
    sides::seat_name,
    step::WorstStep,
    tally::{Haul, StageTally},
    worlds::{stage_theme, stage_tiles, world_of, worlds},
};
pub(crate) use self::{
    live::{Recipe, Setup},
    online::{Online, Visitor},
};
use crate::{
    app::background::Listing,
    game::{Game, Playback},
    grid::Cell,
    level::{Styling, Theme},
    sim::{
        Event, FPS, Phase,
        config::{Id, Stage},
    },
};

/// Frames by which the alarm comes before sudden death.
const WARNING: u32 = 3 * FPS;
/// With no more frames left than this, time is short.
const LAST_FRAMES: u32 = 20 * FPS;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Session::demo())
        .add_message::<GameEvent>()
        .add_message::<Alarm>()
        .add_plugins((
            control::plugin,
            step::plugin,
            online::plugin,
            reload::plugin,
            progress::plugin,
            evening::plugin,
            tally::plugin,
        ));
}

/// An event of the game on show.
#[derive(Message)]
pub(super) struct GameEvent(pub Event);

/// Sudden death is about to begin.
#[derive(Message)]
pub(super) struct Alarm;

#[derive(Resource)]
pub(super) struct Session {
    /// How many came before it.
    pub number: u32,
    pub show: Show,
    /// By arena. A campaign may have none.
    themes: Vec<Theme>,
    /// Where moving things were a frame ago, in tiles, by stable id.
    previous: HashMap<u32, Vec2>,
    /// How far from their true places they are drawn, while a rollback is smoothed over.
    corrections: HashMap<u32, Vec2>,
    /// By seat, but for a rival's.
    teams: Vec<u8>,
}

pub(super) enum Show {
    Demo(Box<Game>),
    Live(Box<Live>),
    Replay(Box<Viewer>),
}

pub(super) struct Viewer {
    pub playback: Playback,
    pub title: String,
    pub styling: Styling,
    /// False if the file was cut off.
    pub whole: bool,
    /// Its file, if it was opened from a menu.
    pub path: Option<PathBuf>,
    /// Empty until the recording has been read through, in the background.
    pub chronicle: Listing<Chronicle>,
}

impl Session {
    fn new(show: Show, themes: Vec<Theme>) -> Self {
        let (previous, corrections, teams) = default();
        let mut session = Self { number: 0, show, themes, previous, corrections, teams };
        let players = session.game().config().seats.iter().filter(|seat| !seat.rival).count();
        session.teams = session.game().bombers().take(players).map(|bomber| bomber.team).collect();
        session
    }

    /// The game that is drawn.
    pub fn game(&self) -> &Game {
        match &self.show {
            Show::Demo(game) => game,
            Show::Live(live) => match (&live.highlight, &live.remote) {
                (Some(replay), _) => &replay.game,
                (_, Some(remote)) => remote.prediction.game(),
                _ => &live.game,
            },
            Show::Replay(viewer) => viewer.playback.game(),
        }
    }

    /// In a replay it tells of what is yet to come, too.
    pub fn chronicle(&self) -> &Chronicle {
        static EMPTY: LazyLock<Chronicle> = LazyLock::new(default);
        match &self.show {
            Show::Demo(_) => &EMPTY,
            Show::Live(live) => &live.chronicle,
            Show::Replay(viewer) => &viewer.chronicle,
        }
    }

    /// The kill that is being shown again in slow motion.
    pub fn highlight(&self) -> Option<Kill> {
        Some(self.live()?.highlight.as_ref()?.kill)
    }

    /// Whether nothing more will happen.
    pub fn is_over(&self) -> bool {
        self.live().map_or(self.game().phase().is_final(), Live::is_over)
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.show, Show::Demo(_))
    }

    pub fn live(&self) -> Option<&Live> {
        if let Show::Live(live) = &self.show { Some(live) } else { None }
    }

    pub fn live_mut(&mut self) -> Option<&mut Live> {
        if let Show::Live(live) = &mut self.show { Some(live) } else { None }
    }

    /// Takes a replay to `step`, or as near as it reaches.
    pub fn seek(&mut self, step: u64) {
        if let Show::Replay(viewer) = &mut self.show {
            viewer.playback.seek(step);
            self.previous.clear();
        }
    }

    /// In tiles.
    pub fn map_size(&self) -> Vec2 {
        let field = self.game().field();
        vec2(field.tiles().width() as f32, field.tiles().height() as f32)
    }

    /// A number that no other tile has.
    pub fn tile_id(&self, cell: Cell) -> u32 {
        (cell.y * self.game().field().tiles().width() + cell.x) as u32
    }

    /// Whether sudden death has begun, or is about to.
    pub fn is_hurrying(&self) -> bool {
        let is_near = self.game().frames_to_sudden_death().is_some_and(|frames| frames <= WARNING);
        is_near && self.game().phase() == Phase::Playing
    }

    pub fn is_short_of_time(&self) -> bool {
        self.is_hurrying() || self.game().time_left().is_some_and(|left| left <= LAST_FRAMES)
    }

    pub fn theme(&self) -> Theme {
        let (game, usual) = (self.game(), self.themes.get(self.game().arena_index()).copied());
        match game.stage().zip(game.config().campaign()) {
            Some((stage, campaign)) => stage_theme(campaign, stage.number, usual),
            None => usual.unwrap_or_default(),
        }
    }

    /// The demo has none.
    pub fn styling(&self) -> Option<&Styling> {
        match &self.show {
            Show::Demo(_) => None,
            Show::Live(live) => Some(&live.setup.level.styling),
            Show::Replay(viewer) => Some(&viewer.styling),
        }
    }

    /// The pack's tiles that take the place of the theme's.
    pub fn tiles(&self) -> Option<&Id> {
        let (game, usual) = (self.game(), self.styling()?.tiles.as_ref());
        match game.stage().zip(game.config().campaign()) {
            Some((stage, campaign)) => stage_tiles(campaign, stage.number, usual),
            None => usual,
        }
    }

    /// A campaign's present stage, as its file has it.
    pub fn written_stage(&self) -> Option<&Stage> {
        self.game().config().campaign()?.stages.get(self.game().stage()?.number as usize - 1)
    }

    /// The page that is up between two stages.
    pub fn interlude(&self) -> Option<&Interlude> {
        self.live()?.interlude()
    }

    /// A clock for animations, which goes on while such a page, or a host, holds the game still.
    pub fn beat(&self) -> u64 {
        let page = self.live().map_or(0, |live| live.interludes.age.into());
        self.game().steps()
            + page
            + self.remote().filter(|_| self.is_over()).map_or(0, |remote| remote.still_for)
    }
}
