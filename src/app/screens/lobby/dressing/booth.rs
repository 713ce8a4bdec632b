//! What one person's presses do on the page where everyone dresses.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::super::lineup::SeatChoices;
use crate::{
    app::{
        input::{Action, Device},
        notices::Notices,
        saved::{LONGEST_NAME, MOST_PLAYERS, Players},
        state::Cue,
        widgets::{LETTERS, Spelling, cycle},
    },
    net::Player,
    sim::config::CHARACTERS,
};

const MOST_HEARTS: usize = 5;

/// Where one person is in their choices.
#[derive(Clone, Default)]
pub(super) struct Booth {
    pub field: Field,
    /// A new name, while it is being entered.
    pub spelling: Option<Spelling>,
    /// On a pad: how far the wheel of letters is turned. At 0 it ends the name.
    wheel: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Field {
    #[default]
    Character,
    Name,
    Team,
    Hearts,
    Ready,
    /// For the others to be ready too.
    Waiting,
}

impl Field {
    pub const ROWS: [Self; 5] =
        [Self::Character, Self::Name, Self::Team, Self::Hearts, Self::Ready];
}

impl Booth {
    /// The letter that a pad would add next.
    pub fn letter(&self) -> Option<char> {
        LETTERS.chars().nth(self.wheel.checked_sub(1)?)
    }
}

/// All that a booth can change.
#[derive(SystemParam)]
pub(super) struct Wardrobe<'w> {
    pub seats: SeatChoices<'w>,
    pub cues: MessageWriter<'w, Cue>,
    players: ResMut<'w, Players>,
    notices: ResMut<'w, Notices>,
}

impl Wardrobe<'_> {
    pub fn press(&mut self, device: Device, booth: &mut Booth, action: Action) {
        self.cues.write(Cue("move"));
        if booth.spelling.is_some() {
            return self.turn_wheel(device, booth, action);
        }
        let go = |by| Field::ROWS[cycle(booth.field as usize, by, Field::ROWS.len())];
        match (action, booth.field) {
            (Action::Bomb, Field::Waiting) => {}
            (_, Field::Waiting) => booth.field = Field::Ready,
            (Action::Up, _)
            | (Action::Use, Field::Name | Field::Team | Field::Hearts | Field::Ready) => {
                booth.field = go(-1);
            }
            (Action::Use, Field::Character) => {
                self.seats.lobby.joined.retain(|&other| other != device)
            }
            (Action::Bomb, Field::Name) if self.pick(device).name.is_none() => {
                booth.spelling = Some(Spelling::of_at_most(LONGEST_NAME));
                booth.wheel = 1;
            }
            (Action::Bomb, Field::Ready) => {
                booth.field = Field::Waiting;
                self.cues.write(Cue("join"));
            }
            (Action::Down | Action::Bomb, _) => booth.field = go(1),
            (Action::Left, field) => self.step(device, field, -1),
            (Action::Right, field) => self.step(device, field, 1),
        }
    }

    /// Up and down choose a letter, Bomb or right takes it, and Action or left rubs one out.
    fn turn_wheel(&mut self, device: Device, booth: &mut Booth, action: Action) {
        let letter = booth.letter();
        let Some(spelling) = &mut booth.spelling else { return };
        match (action, letter) {
            (Action::Up, _) => booth.wheel = cycle(booth.wheel, -1, LETTERS.len() + 1),
            (Action::Down, _) => booth.wheel = cycle(booth.wheel, 1, LETTERS.len() + 1),
            (Action::Left | Action::Use, _) if spelling.name().is_none() => booth.spelling = None,
            (Action::Left | Action::Use, _) => spelling.rub_out(),
            (Action::Right | Action::Bomb, Some(letter)) if !spelling.is_full() => {
                spelling.pick(letter);
                booth.wheel = 0;
            }
            (Action::Right | Action::Bomb, _) => self.finish_name(device, booth),
        }
    }

    /// Takes the name that has been spelt, if there is one. A known name brings its profile.
    pub fn finish_name(&mut self, device: Device, booth: &mut Booth) {
        let Some(spelt) = booth.spelling.take().and_then(|spelling| spelling.name()) else {
            return;
        };
        let known = self.players.known_as(&spelt).cloned();
        if known.as_ref().is_some_and(|name| self.is_worn_by_another(name, device)) {
            self.notices.warn(format!("{spelt} is in this game already."));
        } else if known.is_none() && self.players.0.len() >= MOST_PLAYERS {
            self.notices.warn(format!(
                "There are {MOST_PLAYERS} names. Forget one under Players, at the title."
            ));
        } else {
            let name = known.unwrap_or(spelt);
            // What they have just picked matters more than what the profile remembers.
            let character = self.pick(device).character;
            let mut members = self.seats.lineup.members.iter();
            let worn = members.find(|it| it.device == Some(device)).map(|it| it.character);
            let player = self.players.0.entry(name.clone()).or_default();
            player.character = character.or(player.character).or(worn);
            self.take_name(device, Some(name));
            self.cues.write(Cue("join"));
            booth.field = Field::Team;
        }
    }

    fn step(&mut self, device: Device, field: Field, by: i32) {
        let lineup = &self.seats.lineup;
        let Some(index) = lineup.members.iter().position(|it| it.device == Some(device)) else {
            return;
        };
        match field {
            Field::Character => {
                let own = usize::from(lineup.members[index].character) - 1;
                let mut others =
                    (1..).map(|turns| cycle(own, by * turns, CHARACTERS.into()) as u8 + 1);
                let character = others.find(|&character| !self.is_taken(character, device));
                self.pick(device).character = character;
                if let Some(name) = self.pick(device).name.clone() {
                    self.players.0.entry(name).or_default().character = character;
                }
            }
            Field::Name => {
                let free =
                    self.players.0.keys().filter(|name| !self.is_worn_by_another(name, device));
                let names: Vec<_> = [None].into_iter().chain(free.cloned().map(Some)).collect();
                let own = names.iter().position(|name| *name == lineup.members[index].name);
                self.take_name(device, names[cycle(own.unwrap_or(0), by, names.len())].clone());
            }
            Field::Team => {
                let (teams, shown) = (lineup.players, lineup.options.team(index));
                // A guest only asks, and the host's lobby answers.
                let team = match lineup.is_a_guests {
                    true => self.pick(device).team.insert(shown),
                    false => self.seats.overrule().team_mut(index),
                };
                *team = cycle(usize::from(*team).saturating_sub(1), by, teams) as u8 + 1;
            }
            Field::Hearts => {
                let hearts = &mut self.pick(device).hearts;
                *hearts = cycle((*hearts).into(), by, MOST_HEARTS + 1) as u8;
            }
            Field::Ready | Field::Waiting => {}
        }
    }

    /// The name's own character comes with it, unless another person has that.
    fn take_name(&mut self, device: Device, name: Option<String>) {
        let own = name.as_ref().and_then(|name| self.players.0.get(name)?.character);
        let own = own.filter(|&character| !self.is_taken(character, device));
        let pick = self.pick(device);
        pick.character = own.or(pick.character);
        pick.name = name;
    }

    fn pick(&mut self, device: Device) -> &mut Player {
        self.seats.lobby.picks.entry(device).or_default()
    }

    fn is_taken(&self, character: u8, by_other_than: Device) -> bool {
        let mut members = self.seats.lineup.members.iter();
        members.any(|it| {
            it.character == character && it.is_person() && it.device != Some(by_other_than)
        })
    }

    fn is_worn_by_another(&self, name: &str, than: Device) -> bool {
        let mut others = self.seats.lobby.people().filter(|&(device, _)| device != than);
        others.any(|(_, pick)| pick.name.as_deref() == Some(name))
    }
}
