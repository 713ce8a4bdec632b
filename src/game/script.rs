//! Input files: lines of `FRAME SEAT MOVE [bomb] [action] [hold]` that drive human seats.

use super::Game;
use crate::{
    grid::Dir,
    sim::{
        Intent,
        config::{SEAT_LIMIT, suggestion},
    },
};

/// A line that is not an input.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct ScriptError {
    pub line: usize,
    pub cause: String,
}

/// Intents by frame. Lines may come in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script(Vec<(u64, u8, Intent)>);

impl Script {
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        let mut inputs = Vec::new();
        for (content, line) in text.lines().zip(1..) {
            let content = content.split('#').next().unwrap_or_default().to_lowercase();
            let words: Vec<&str> = content.split_whitespace().collect();
            if !words.is_empty() {
                inputs.push(parse_line(&words).map_err(|cause| ScriptError { line, cause })?);
            }
        }
        inputs.sort_by_key(|&(frame, ..)| frame);
        Ok(Self(inputs))
    }

    pub fn highest_seat(&self) -> u8 {
        self.0.iter().map(|&(_, seat, _)| seat).max().unwrap_or(0)
    }

    /// The lines of `frame`, each a seat and its intent.
    pub fn at(&self, frame: u64) -> impl Iterator<Item = (u8, Intent)> {
        let from = self.0.partition_point(|&(at, ..)| at < frame);
        let lines = self.0[from..].iter().take_while(move |&&(at, ..)| at == frame);
        lines.map(|&(_, seat, intent)| (seat, intent))
    }

    /// Gives `game` the intents of the frame it is about to play.
    pub fn drive(&self, game: &mut Game) {
        for (seat, intent) in self.at(game.frame()) {
            game.control(seat, intent);
        }
    }
}

fn parse_line(words: &[&str]) -> Result<(u64, u8, Intent), String> {
    let [frame, seat, held, presses @ ..] = words else {
        return Err("write FRAME SEAT MOVE, then bomb, action or hold if they are pressed".into());
    };
    let frame = frame.parse().map_err(|_| format!("{frame:?} is not a frame number"))?;
    let number = seat.parse().ok().filter(|seat| (1..=SEAT_LIMIT as u8).contains(seat));
    let seat = number.ok_or_else(|| format!("{seat:?} is not a seat from 1 to {SEAT_LIMIT}"))?;
    const MOVES: [&str; 5] = ["up", "left", "down", "right", "none"];
    let index = MOVES.iter().position(|name| name == held);
    let index =
        index.ok_or_else(|| format!("{held:?} is not a move: {}", suggestion(held, &MOVES)))?;
    let intent =
        presses.iter().try_fold(Intent::walk(Dir::ALL.get(index).copied()), |intent, &press| {
            match press {
                "bomb" => Ok(intent.with_bomb()),
                "action" => Ok(intent.with_action()),
                "hold" => Ok(Intent { bomb_held: true, ..intent }),
                _ => Err(format!(
                    "{press:?} is not a button: {}",
                    suggestion(press, &["bomb", "action", "hold"])
                )),
            }
        })?;
    Ok((frame, seat, intent))
}
