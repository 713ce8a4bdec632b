//! One try at one floor, from its first turn to its score.

use super::{Room, Score, Script, deed::Deed};

const MAX_TURNS: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Passed,
    Died,
    OutOfTurns,
    /// What went wrong with the program.
    Fault(String),
}

pub(crate) struct Attempt {
    /// The room at the start, and after each turn.
    pub rooms: Vec<Room>,
    /// What happened in each turn.
    pub deeds: Vec<Vec<Deed>>,
    pub ending: Ending,
}

impl Attempt {
    /// After each turn, `tell` gets the room as it began, what the script printed, and the deeds.
    pub fn play<E>(
        mut room: Room,
        script: &mut Script,
        mut tell: impl FnMut(&Room, &str, &[Deed]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (mut rooms, mut deeds) = (Vec::new(), Vec::new());
        let ending = loop {
            rooms.push(room.clone());
            if !room.warrior().on_floor {
                break Ending::Died;
            } else if room.warrior().cell == room.stairs {
                break Ending::Passed;
            } else if room.turns == MAX_TURNS {
                break Ending::OutOfTurns;
            }
            let turn = script.choose(&room).map(|action| room.step(action));
            tell(
                &rooms[rooms.len() - 1],
                &script.take_output(),
                turn.as_deref().unwrap_or_default(),
            )?;
            match turn {
                Ok(turn) => deeds.push(turn),
                Err(fault) => break Ending::Fault(fault),
            }
        };
        Ok(Self { rooms, deeds, ending })
    }

    /// The room as it ended.
    pub fn room(&self) -> &Room {
        &self.rooms[self.deeds.len()]
    }

    pub fn score(&self) -> Score {
        Score::of(self.room(), self.ending == Ending::Passed)
    }

    /// How it ended, in a sentence.
    pub fn summary(&self) -> String {
        let room = self.room();
        let (name, floor, turns) = (room.name(room.hero), room.floor, room.turns);
        match self.ending {
            Ending::Passed => format!("{name} passed floor {floor} on turn {turns}."),
            Ending::Died => format!("{name} died on turn {turns} of floor {floor}."),
            Ending::OutOfTurns => {
                format!("{name} did not reach the stairs of floor {floor} in {turns} turns.")
            }
            Ending::Fault(_) => {
                format!("The program failed on turn {} of floor {floor}.", turns + 1)
            }
        }
    }
}
