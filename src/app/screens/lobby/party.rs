//! Who each person has chosen to be, and who that leaves for the bots.

use crate::{
    app::{assets::character_name, input::Device, saved::MatchOptions},
    level::{self, deal_characters},
    net::Player,
    sim::config::{Profile, Seat},
};

/// A person in the lobby, with what they have chosen.
pub(super) struct Person {
    /// `None` if they are at another machine.
    pub device: Option<Device>,
    /// The name of their device, or their ping.
    pub label: String,
    pub pick: Player,
}

/// One bomber of the line-up.
#[derive(Clone, PartialEq)]
pub(super) struct Member {
    /// That of a person at this machine.
    pub device: Option<Device>,
    /// A person's. `None` for a bot.
    pub label: Option<String>,
    /// A bot has its character's.
    pub name: Option<String>,
    pub character: u8,
    pub hearts: u8,
}

impl Member {
    pub fn is_person(&self) -> bool {
        self.label.is_some()
    }

    pub fn shown_name(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("P{}", index + 1))
    }
}

/// The people and then the bots, no two alike.
pub(super) fn members(people: &[Person], players: usize) -> Vec<Member> {
    let chosen = Vec::from_iter((0..players).map(|index| people.get(index)?.pick.character));
    let member = |(index, character): (usize, u8)| match people.get(index) {
        Some(Person { device, label, pick }) => Member {
            device: *device,
            label: Some(label.clone()),
            name: pick.name.clone(),
            character,
            hearts: pick.hearts,
        },
        None => Member {
            device: None,
            label: None,
            name: Some(character_name(character).into()),
            character,
            hearts: 0,
        },
    };
    deal_characters(&chosen).into_iter().enumerate().map(member).collect()
}

pub(super) fn seats(members: &[Member], options: &MatchOptions) -> Result<Vec<Seat>, String> {
    let seat = |(index, member): (usize, &Member)| {
        let level = options.bot(index);
        let styled = |profile| Profile { style: options.style(index), ..profile };
        let profile = level::profile(level).map(styled);
        let bot = || profile.ok_or_else(|| format!("there is no bot level `{level}`"));
        Ok(Seat {
            team: Some(options.team(index)),
            name: member.name.clone(),
            character: Some(member.character),
            hearts: Some(member.hearts).filter(|&hearts| hearts > 0),
            ..if member.is_person() { Seat::human() } else { Seat::bot(bot()?) }
        })
    };
    members.iter().enumerate().map(seat).collect()
}
