//! The game that counts: the host's, which plays one sealed row a tick.

use crate::{
    game::{Game, Recording},
    level,
    net::{
        Fixture,
        link::Parcel,
        protocol::{FromHost, HostBeat, encode},
        rows::Rows,
    },
    sim::{
        EventKind, Intent, Phase,
        config::{ConfigError, Driver},
    },
};

/// The bot that plays for a person who is away.
const STAND_IN: &str = "normal";

pub(super) struct Sealer {
    /// Counts the room's games, from 1.
    pub number: u32,
    pub game: Game,
    /// Its recording grows with the game.
    fixture: Fixture,
    /// Ticks for which it still stands in a pause, so that a page can be read.
    pub held_for: u32,
}

impl Sealer {
    pub fn new(number: u32, mut fixture: Fixture) -> Result<Self, ConfigError> {
        let game = Game::new(fixture.config().clone())?;
        fixture.replay.recording = Recording::new(&game);
        Ok(Self { number, game, fixture, held_for: 0 })
    }

    /// Counts a tick of a hold, and says whether a row is to be sealed in it.
    pub fn is_due(&mut self) -> bool {
        let phase = self.game.phase();
        let is_held = self.held_for > 0 && phase != Phase::Playing;
        self.held_for = if is_held { self.held_for - 1 } else { 0 };
        !is_held && !phase.is_final()
    }

    /// Has `seat` played by a person with this intent, or with `None` by a bot.
    pub fn drive(&mut self, seat: u8, intent: Option<Intent>) {
        match intent {
            Some(intent) => {
                self.game.take_from_bot(seat);
                self.game.control(seat, intent);
            }
            None if self.game.bot(seat).is_none() => {
                let profile = match &self.game.config().seats[usize::from(seat) - 1].driver {
                    Driver::Bot(own) => Some(own.clone()),
                    Driver::Human => level::profile(STAND_IN),
                };
                if let Some(Ok(skill)) = profile.map(|profile| profile.validate()) {
                    self.game.give_to_bot(seat, skill);
                }
            }
            None => {}
        }
    }

    /// Plays the row. True if a round or a stage begins with it.
    pub fn seal(&mut self) -> bool {
        self.game.step();
        self.fixture.replay.recording.push(&self.game);
        let events = self.game.drain_events();
        if events.iter().any(|event| matches!(event.kind, EventKind::RoundOver { .. })) {
            level::adapt_bots(&mut self.game);
        }
        events.iter().any(|event| matches!(event.kind, EventKind::Begin { .. }))
    }

    /// The message with the game as it stands.
    pub fn start(&self) -> Parcel {
        let (game, fixture) = (self.number, self.fixture.clone());
        let snapshot = (self.game.steps() > 0).then(|| Box::new(self.game.snapshot_without_bots()));
        Box::new(move || encode(&FromHost::Start { game, fixture: fixture.pack(), snapshot }))
    }

    /// The datagram for a guest who lacks the rows from step `first` on.
    pub fn beat(&self, first: u64) -> HostBeat {
        let (recording, sealed) = (&self.fixture.replay.recording, self.game.steps());
        let rows = (first..).map_while(|step| recording.intents.row(step));
        let rows = Rows::of(first, recording.config().seats.len(), rows);
        let reached = rows.steps().end;
        let periodic = recording.last_hash_by(reached);
        let is_the_end = reached == sealed && self.game.phase().is_final();
        let last = (is_the_end && first < sealed).then(|| (sealed, self.game.hash()));
        let news = |(steps, hash): (u64, u64)| (steps > first).then_some((steps as u32, hash));
        let hashes = [periodic, last].map(|hash| hash.and_then(news));
        HostBeat { game: self.number, sealed: sealed as u32, rows, hashes, ..HostBeat::default() }
    }
}
