//! Who each person has chosen to be, and who that leaves for the bots.

use crate::{
    app::{assets::character_name, input::Device, saved::MatchOptions},
    level,
    sim::config::{CHARACTERS, Profile, Seat},
};

/// What the person at a device has chosen. It outlasts their leaving the lobby.
#[derive(Clone, Default, PartialEq)]
pub(in crate::app) struct Pick {
    pub name: Option<String>,
    pub character: Option<u8>,
    /// The extra hits that they survive.
    pub hearts: u8,
}

/// One bomber of the line-up.
#[derive(Clone, PartialEq)]
pub(super) struct Member {
    /// `None` for a bot.
    pub device: Option<Device>,
    /// A bot has its character's.
    pub name: Option<String>,
    pub character: u8,
    pub hearts: u8,
}

impl Member {
    pub fn shown_name(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("P{}", index + 1))
    }
}

/// The people and then the bots, no two alike. Who has not chosen has their seat's character, if it is free.
pub(super) fn members(people: &[(Device, Pick)], players: usize) -> Vec<Member> {
    let mut characters = vec![None; players];
    let chosen = people.iter().map(|(_, pick)| pick.character).enumerate();
    let usual = (0..players).map(|index| (index, Some(index as u8 + 1)));
    let any = (0..players).flat_map(|index| (1..=CHARACTERS).map(move |it| (index, Some(it))));
    for (index, wanted) in chosen.chain(usual).chain(any) {
        let exists = wanted.is_some_and(|character| (1..=CHARACTERS).contains(&character));
        if exists && characters[index].is_none() && !characters.contains(&wanted) {
            characters[index] = wanted;
        }
    }
    let member = |(index, character): (usize, u8)| match people.get(index) {
        Some((device, pick)) => Member {
            device: Some(*device),
            name: pick.name.clone(),
            character,
            hearts: pick.hearts,
        },
        None => Member {
            device: None,
            name: Some(character_name(character).into()),
            character,
            hearts: 0,
        },
    };
    characters.into_iter().flatten().enumerate().map(member).collect()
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
            ..if member.device.is_some() { Seat::human() } else { Seat::bot(bot()?) }
        })
    };
    members.iter().enumerate().map(seat).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_comes_before_a_seats_own_character_and_no_two_are_alike() {
        let pick = |character| (Device::Keys(0), Pick { character, ..Pick::default() });
        let party = members(&[pick(None), pick(Some(1)), pick(Some(1)), pick(Some(99))], 5);
        assert_eq!(Vec::from_iter(party.iter().map(|member| member.character)), [2, 1, 3, 4, 5]);
    }
}
