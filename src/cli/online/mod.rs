//! `blastgrid host` and `blastgrid join`

mod headless;

use std::{io::Write, net::SocketAddr, path::PathBuf};

use serde::Serialize;

use self::headless::Headless;
use super::{
    Failure, check_output, inputs,
    options::Play,
    outlet::Outlet,
    sim::{outcome::Outcome, watchers::Watchers},
    tell, window, write_json,
};
use crate::{
    game::{Playback, Recording, script::Script},
    net::{
        self, Fixture, Invitation, MOST_MACHINES, Place, Player, Reach, Report, Room, Statistics,
        Ticket, Trouble,
    },
    sim::config::SEAT_LIMIT,
    store::OutputKind,
};

#[derive(clap::Args)]
pub(super) struct HostArgs {
    #[command(subcommand)]
    play: Play,
    /// Take guests at this address, and contact nothing else
    #[arg(long, global = true, value_name = "IP:PORT")]
    listen: Option<SocketAddr>,
    /// Announce the room on the local network only
    #[arg(long, global = true)]
    lan: bool,
    /// Be reached through this relay, and not a public one
    #[arg(long, global = true, value_name = "URL", value_parser = Place::relay)]
    relay: Option<Place>,
    /// Start once N machines have joined [default: when you say so, or 1 with --headless]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(..=MOST_MACHINES as i64 - 1))]
    guests: Option<u8>,
    #[command(flatten)]
    both: Both,
}

#[derive(clap::Args)]
pub(super) struct JoinArgs {
    /// The room's code, or CODE@IP:PORT, or CODE@URL
    #[arg(value_name = "CODE")]
    invitation: Invitation,
    /// Reach the host at this address, and contact nothing else
    #[arg(long, value_name = "IP:PORT", conflicts_with = "relay")]
    at: Option<SocketAddr>,
    /// The host's own relay
    #[arg(long, value_name = "URL", value_parser = Place::relay)]
    relay: Option<Place>,
    /// Players at this machine [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=SEAT_LIMIT as i64))]
    humans: Option<u8>,
    /// Only watch
    #[arg(long, conflicts_with_all = ["humans", "inputs"])]
    spectate: bool,
    /// Save a replay here
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    both: Both,
}

#[derive(clap::Args)]
struct Both {
    /// Play one game with no window
    #[arg(long, global = true)]
    headless: bool,
    /// With --headless: drive this machine's seats from lines of FRAME SEAT MOVE [bomb] [action]
    #[arg(long, global = true, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Print the room's code and each game's result as lines of JSON
    #[arg(long, global = true)]
    json: bool,
}

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        Self::Run(match trouble {
            Trouble::NeedsAddress => format!("{trouble}, and give it as --at IP:PORT"),
            Trouble::NeedsRelay => format!("{trouble}, and give it as --relay URL"),
            _ => trouble.to_string(),
        })
    }
}

impl Both {
    /// A window shows its results, so only a program needs them printed.
    fn report(&self) -> Option<Report> {
        self.json.then_some(print_line)
    }

    /// Checks the files before any socket is opened. It returns the inputs and how many play here.
    fn prepare(
        &self,
        humans: Option<u8>,
        record: Option<&PathBuf>,
    ) -> Result<(Script, u8), Failure> {
        if self.inputs.is_some() && !self.headless {
            return Err(Failure::Usage("--inputs goes with --headless".into()));
        }
        record.iter().try_for_each(|path| check_output("--record", path, &OutputKind::REPLAY))?;
        let script = inputs::read(self.inputs.as_deref(), humans)?;
        let humans = humans.unwrap_or(script.highest_seat().max(1));
        Ok((script, humans))
    }
}

impl HostArgs {
    fn reach(&self) -> Result<Reach, Failure> {
        match (self.listen, self.lan, &self.relay) {
            (None, false, None) => Ok(Reach::PublicRelays),
            (Some(address), false, None) => Ok(Reach::At(Place::Address(address))),
            (None, true, None) => Ok(Reach::Lan),
            (None, false, Some(relay)) => Ok(Reach::At(relay.clone())),
            _ => Err(Failure::Usage("give only one of --listen, --lan and --relay".into())),
        }
    }
}

pub(super) fn host(args: &HostArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (reach, shared) = (args.reach()?, args.play.shared());
    let (script, humans) = args.both.prepare(shared.humans, shared.record.as_ref())?;
    let chosen = args.play.choose(humans)?;
    let (room, guest) = Room::open(&reach, vec![Player::default(); humans.into()])?;
    let fixture = Fixture::new(&chosen.level, chosen.config.clone());
    room.host().announce(Some(fixture.clone()));
    // Guests are waiting for the game, so a closed stdout must not end it.
    Outlet::run(out, true, |out| {
        introduce(&room.invitation, args.both.json, out)?;
        if !args.both.headless {
            return window::host(
                &args.play,
                chosen,
                (room, guest),
                args.guests,
                args.both.report(),
            );
        }
        let mut headless = Headless::new(guest, &script, shared.record.as_deref());
        let played = headless.host(&room, fixture, args.guests.unwrap_or(1));
        headless.finish(played, args.both.json, out)
    })
}

pub(super) fn join(args: &JoinArgs, out: &mut impl Write) -> Result<(), Failure> {
    let humans = if args.spectate { Some(0) } else { args.humans };
    let (script, humans) = args.both.prepare(humans, args.record.as_ref())?;
    let mut invitation = args.invitation.clone();
    invitation.place = args.at.map(Place::Address).or(args.relay.clone()).or(invitation.place);
    let ticket = Ticket::fresh()?;
    let guest = net::join(&invitation, ticket, vec![Player::default(); humans.into()])?;
    if args.both.headless {
        let mut headless = Headless::new(guest, &script, args.record.as_deref());
        let played = headless.play();
        return headless.finish(played, args.both.json, out);
    }
    window::join(invitation, ticket, guest, args.record.clone(), args.both.report())
}

fn introduce(invitation: &Invitation, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let code = invitation.code.to_string();
    let (address, relay, flag) = match &invitation.place {
        Some(place @ Place::Address(_)) => {
            (Some(place.to_string()), None, format!(" --at {place}"))
        }
        Some(place @ Place::Relay(_)) => {
            let url = place.to_string();
            let flag = format!(" --relay {}", shlex::try_quote(&url).unwrap_or_default());
            (None, Some(url), flag)
        }
        None => (None, None, String::new()),
    };
    if json {
        #[derive(Serialize)]
        struct Line {
            code: String,
            address: Option<String>,
            relay: Option<String>,
        }
        write_json(out, &Line { code, address, relay })?;
    } else {
        writeln!(out, "The room's code is {code}. To join: blastgrid join {code}{flag}")?;
    }
    Ok(out.flush()?)
}

/// The line of `sim`, and how the network did.
#[derive(Serialize)]
struct ResultLine {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(flatten)]
    statistics: Statistics,
}

/// Plays a recording through, as a machine that came late has not seen all that the line tells of.
fn review(recording: Recording) -> Result<(Watchers, Playback), Failure> {
    let mut playback = Playback::new(recording).map_err(|error| Failure::Run(error.to_string()))?;
    let mut watchers = Watchers::new(playback.game());
    watchers.watch(playback.game(), &[]);
    while playback.game().steps() < playback.recording().steps() {
        watchers.count_frame(playback.game());
        let events = playback.step().unwrap_or_default();
        watchers.watch(playback.game(), &events);
    }
    if let Some(divergence) = playback.divergence() {
        tell(format_args!("warning: the replay does not verify: {divergence}"));
    }
    Ok((watchers, playback))
}

/// Prints the line of a game that a window has just closed. The window goes on if that fails.
fn print_line(recording: &Recording, statistics: Statistics) {
    if let Ok((watchers, playback)) = review(recording.clone()) {
        let outcome = watchers.outcome(playback.game(), false);
        let _ = write_json(&mut std::io::stdout(), &ResultLine { outcome, statistics });
    }
}
