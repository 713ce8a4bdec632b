//! `blastgrid replay`, for a game of the bot arena.

use std::{io::Write, path::Path};

use super::{picture::Projector, report::sentence};
use crate::{
    cli::{Failure, printed, tell, window},
    contest::{Layout, Record, Verdict, protocol, runner::Audience},
    level::text::{printable, shown},
};

#[derive(clap::Args)]
#[group(id = "contest")]
#[command(next_help_heading = "For games of `blastgrid arena`")]
pub(in crate::cli) struct Args {
    /// Print the JSON that a bot was sent at this tick; its answer and its log go to stderr
    #[arg(long, visible_alias = "tick", value_name = "N", conflicts_with_all = ["verify", "show"])]
    turn: Option<usize>,
    /// Whose JSON: player1 to player4, or 1 to 4 [default: player1]
    #[arg(long, value_name = "NAME", requires = "turn", value_parser = seat)]
    player: Option<usize>,
    /// Draw each turn in the terminal
    #[arg(long, conflicts_with = "verify")]
    show: bool,
}

impl Args {
    pub fn is_used(&self) -> bool {
        self.turn.is_some() || self.show
    }
}

fn seat(text: &str) -> Result<usize, &'static str> {
    let is_named = |&seat: &usize| [text, &format!("player{text}")].contains(&protocol::name(seat));
    (0..*Layout::SEATS.end()).find(is_named).ok_or("expected player1 to player4")
}

pub(in crate::cli) fn run(
    record: Record,
    file: &Path,
    verify: bool,
    args: &Args,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if let Some(tick) = args.turn {
        return print_turn(&record, file, tick, args.player.unwrap_or(0), out);
    } else if verify {
        write!(out, "{}: verified: ", shown(file))?;
    } else if args.show {
        let mut projector = Projector::new(&record, out);
        let mut turns = record.turns.iter().zip(record.boards().skip(1));
        turns.try_for_each(|(replies, board)| projector.turn_played(replies, &board));
        projector.finish()?;
    } else {
        return window::watch_contest(record);
    }
    Ok(writeln!(out, "{}", sentence(&Verdict::of(&record)))?)
}

/// Stdout gets the state alone, so that it can be piped to the bot.
fn print_turn(
    record: &Record,
    file: &Path,
    tick: usize,
    seat: usize,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let name = protocol::name(seat);
    let bot = record
        .bots
        .get(seat)
        .ok_or_else(|| Failure::about(file, format_args!("the game has no {name}")))?;
    let Some((reply, board)) = record.replies(seat).zip(record.boards()).nth(tick) else {
        let last = record.replies(seat).count().saturating_sub(1);
        return Err(Failure::about(
            file,
            format_args!("{name} played ticks 0 to {last}, not {tick}"),
        ));
    };
    writeln!(out, "{}", protocol::state(&board, seat))?;
    out.flush()?;
    if !reply.sent {
        tell("note: this state was not sent, as the bot had ended or was behind");
    }
    tell(format_args!("{name} ({}) at tick {tick}\nanswer: {}", printable(bot), reply.answer));
    printed::for_stderr(&reply.log).iter().for_each(|line| tell(format_args!("log: {line}")));
    Ok(())
}
