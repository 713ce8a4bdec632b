//! A machine in a room. Each tick, its owner calls these in turn: [`Guest::listen`],
//! [`Guest::play_sealed`] until that is false, and [`Guest::send`].

mod following;
mod pace;

use self::following::Following;
use super::{
    Code, Emote, Fixture, MachineId, Player, Roster, Ticket, Trouble,
    fixture::{PackedFixture, unusable},
    link::{Closed, Link},
    protocol::{
        FromGuest, FromHost, GuestBeat, HostBeat, IDLE_BEAT, MOST_DATAGRAMS, Version, decode,
        encode, parcel,
    },
    rows::Row,
};
use crate::{
    game::{Game, Snapshot},
    level::shown_name,
    sim::FPS,
};

/// Ticks without a word from the host, after which it counts as lost.
const GIVE_UP: u32 = 4 * FPS;
/// Ticks in which no message is read after one with a level, as those take time to check.
const REST: u32 = 6;
const MOST_MESSAGES: usize = 8;

pub(crate) struct Guest {
    /// Or why there is none any more.
    link: Result<Box<dyn Link>, Trouble>,
    /// Ticks so far.
    now: u64,
    silent_for: u32,
    resting_for: u32,
    has_our_version: bool,
    players: Vec<Player>,
    /// Whether they have chosen nothing, and so are whoever the host knows them as.
    is_blank: bool,
    /// Empty until the host has let it in.
    roster: Roster,
    starts: u32,
    following: Option<Following>,
    resyncs: u32,
}

pub(crate) enum News {
    Bill(Option<Box<Fixture>>),
    Start(Box<Start>),
    Emote(MachineId, Emote),
}

/// A game to follow, in place of any other.
pub(crate) struct Start {
    /// One that comes again is a repair.
    pub number: u32,
    pub fixture: Fixture,
    /// It stands at the end of the fixture's recording.
    pub game: Game,
}

impl Guest {
    pub fn new(mut link: Box<dyn Link>, code: Code, ticket: Ticket, players: Vec<Player>) -> Self {
        link.send(parcel(Version::ours()));
        let (secret, Ticket(ticket)) = (code.secret, ticket);
        link.send(parcel(FromGuest::Hello { secret, ticket, players: players.clone() }));
        Self {
            link: Ok(link),
            now: 0,
            silent_for: 0,
            resting_for: 0,
            has_our_version: false,
            is_blank: players.iter().all(|player| *player == Player::default()),
            players,
            roster: Roster::default(),
            starts: 0,
            following: None,
            resyncs: 0,
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn is_admitted(&self) -> bool {
        !self.roster.machines.is_empty()
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Why it is no longer in the room, once the rows that came before that are played.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.link
            .as_ref()
            .err()
            .filter(|_| self.following.as_ref().is_none_or(Following::is_drained))
    }

    /// Ticks since the host was last heard.
    pub fn silent_for(&self) -> u32 {
        self.silent_for
    }

    /// Whether the sealed game is known to be wrong, and waits for its repair.
    pub fn is_astray(&self) -> bool {
        self.following.as_ref().is_some_and(|following| following.is_astray)
    }

    /// The steps of this game for which its intents came late.
    pub fn late_inputs(&self) -> u32 {
        self.following.as_ref().map_or(0, |following| following.late)
    }

    /// How often this game has been repaired.
    pub fn resyncs(&self) -> u32 {
        self.resyncs
    }

    /// How much faster than 60 a second its ticks should come. It is within a few percent of 1.
    pub fn speed(&self) -> f64 {
        self.following.as_ref().map_or(1.0, |following| following.speed(self.is_watching()))
    }

    pub fn is_watching(&self) -> bool {
        self.roster.own_seats().iter().all(Option::is_none)
    }

    pub fn set_players(&mut self, players: Vec<Player>) {
        if players != self.players {
            self.say(FromGuest::Players(players.clone()));
            (self.players, self.is_blank) = (players, false);
        }
    }

    pub fn emote(&mut self, emote: Emote) {
        self.say(FromGuest::Emote(emote));
    }

    fn say(&mut self, message: FromGuest) {
        if let Ok(link) = &mut self.link {
            link.send(parcel(message));
        }
    }

    /// Reads what has come.
    pub fn listen(&mut self) -> Vec<News> {
        self.now += 1;
        self.silent_for = self.silent_for.saturating_add(1);
        self.resting_for = self.resting_for.saturating_sub(1);
        self.read_datagrams();
        let mut news = Vec::new();
        if let Err(trouble) = self.read_messages(&mut news) {
            self.link = Err(trouble);
        }
        let is_watching = self.is_watching();
        self.following.iter_mut().for_each(|following| following.ration(is_watching));
        news
    }

    fn read_datagrams(&mut self) {
        let Ok(link) = &mut self.link else { return };
        let datagrams = std::iter::from_fn(|| link.next_datagram()).take(MOST_DATAGRAMS);
        for beat in datagrams.filter_map(|bytes| decode::<HostBeat>(&bytes)) {
            self.silent_for = 0;
            if let Some(following) = self.following.as_mut().filter(|it| it.number == beat.game) {
                following.hear(&beat);
            }
        }
    }

    fn read_messages(&mut self, news: &mut Vec<News>) -> Result<(), Trouble> {
        for _ in 0..MOST_MESSAGES {
            let (Ok(link), 0) = (&mut self.link, self.resting_for) else { break };
            match link.next_message() {
                Ok(Some(bytes)) if self.has_our_version => news.extend(self.take(&bytes)?),
                Ok(Some(bytes)) => self.check_version(&bytes)?,
                Ok(None) if self.silent_for < GIVE_UP => break,
                Ok(None) | Err(Closed::Gone) => return Err(Trouble::Lost),
                Err(Closed::TooLarge) => return Err(Trouble::TooLarge),
            }
        }
        Ok(())
    }

    fn check_version(&mut self, bytes: &[u8]) -> Result<(), Trouble> {
        let theirs: Version = decode(bytes).ok_or_else(|| unusable("it is not Blastgrid"))?;
        let ours = Version::ours();
        self.has_our_version = theirs == *ours;
        let words = match theirs.release == ours.release {
            _ if self.has_our_version => return Ok(()),
            true => format!("another build of {}", ours.release),
            false => format!("{}, and yours is {}", shown_name(&theirs.release), ours.release),
        };
        Err(Trouble::OtherVersion(words))
    }

    fn take(&mut self, bytes: &[u8]) -> Result<Option<News>, Trouble> {
        match decode(bytes).ok_or_else(|| unusable("a message cannot be read"))? {
            FromHost::Roster(roster) if roster.is_valid() => {
                self.following.take_if(|following| Some(following.number) != roster.game);
                let known = roster.machine(roster.you).map(|machine| &machine.players);
                if let Some(known) =
                    known.filter(|it| self.is_blank && it.len() == self.players.len())
                {
                    self.players.clone_from(known);
                }
                self.roster = roster;
                Ok(None)
            }
            FromHost::Roster(_) => Err(unusable("its list of players is not valid")),
            FromHost::Bill(bill) => {
                self.resting_for = REST;
                Ok(Some(News::Bill(bill.map(PackedFixture::unpack).transpose()?.map(Box::new))))
            }
            FromHost::Start { game, fixture, snapshot } => {
                self.resting_for = REST;
                Ok(Some(News::Start(Box::new(self.start(game, fixture, snapshot.as_deref())?))))
            }
            FromHost::Emote(from, emote) => Ok(Some(News::Emote(from, emote))),
            FromHost::Farewell(farewell) => Err(farewell.into()),
        }
    }

    fn start(
        &mut self,
        number: u32,
        fixture: PackedFixture,
        snapshot: Option<&Snapshot>,
    ) -> Result<Start, Trouble> {
        let fixture = fixture.unpack()?;
        let mut game = fixture.game()?;
        snapshot
            .iter()
            .try_for_each(|snapshot| game.restore_received(snapshot))
            .map_err(unusable)?;
        if game.steps() != fixture.replay.recording.steps() || game.config() != fixture.config() {
            return Err(unusable("its game does not fit its replay"));
        }
        self.starts = self.starts.wrapping_add(1);
        self.following = Some(match self.following.take().filter(|old| old.number == number) {
            Some(old) => {
                self.resyncs += u32::from(old.is_astray);
                old.repaired(&game)
            }
            None => {
                self.resyncs = 0;
                Following::new(number, &game)
            }
        });
        Ok(Start { number, fixture, game })
    }

    /// Plays the next sealed row on the game of the last [`Start`], if one is due.
    pub fn play_sealed(&mut self, game: &mut Game) -> bool {
        self.following.as_mut().is_some_and(|following| following.play_sealed(game))
    }

    /// Sends the tick's datagram. `intents` is asked for this machine's players' in each step that
    /// has come due: usually one, none while it waits for the host, and several to catch up.
    pub fn send(&mut self, intents: impl FnMut(u64) -> Row) {
        let is_watching = self.is_watching();
        let Ok(link) = &mut self.link else { return };
        let beat = match &mut self.following {
            Some(following) => {
                let round_trip = (link.round_trip() * FPS).as_secs();
                match is_watching {
                    true => following.drop_intents(),
                    false => following.make_intents(round_trip, intents),
                }
                following.beat(self.starts)
            }
            None if self.now.is_multiple_of(IDLE_BEAT) => GuestBeat::default(),
            None => return,
        };
        link.send_datagram(encode(&beat));
    }

    /// The rows that lead from the sealed game to the frame to be shown.
    pub fn guesses(&self) -> Vec<Row> {
        self.following.as_ref().map_or(Vec::new(), |it| it.guesses(self.roster.own_seats()))
    }
}
