//! A campaign's rival: a bomber, played by a bot, who is an enemy in some stages.

use serde::{Deserialize, Serialize};

use super::{
    CHARACTERS, Checker, Config, Effect, Id, MOST_HEARTS, NAME_LIMIT, Profile, Seat, is_a_name,
};

const MOST_ITEMS: usize = 99;

/// Who the rival is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rival {
    /// Its name, of 1 to 32 characters.
    pub name: String,
    /// Which of the 16 characters it looks like, from 1.
    pub character: u8,
    /// How it plays.
    pub bot: Profile,
}

/// The rival, in one stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Showdown {
    /// The hits that it survives.
    pub hearts: u8,
    /// The items that it starts with.
    pub items: Vec<Id>,
}

#[derive(Debug)]
pub(crate) struct ShowdownSpec {
    pub hearts: u8,
    pub items: Vec<u16>,
}

impl Rival {
    /// What a file's `rival` is laid over.
    pub(crate) fn usual(bot: Profile) -> Self {
        Self { name: "Bandit".into(), character: 15, bot }
    }

    pub(super) fn check(&self, c: &mut Checker) {
        if !is_a_name(&self.name) {
            c.fail("name", format!("a name is 1 to {NAME_LIMIT} characters on one line"));
        }
        c.whole("character", self.character, 1, CHARACTERS);
        c.within("bot", |c| self.bot.check(c));
    }
}

impl Showdown {
    pub(super) fn check(&self, config: &Config, c: &mut Checker) -> ShowdownSpec {
        if self.items.len() > MOST_ITEMS {
            c.fail("items", format!("a rival starts with at most {MOST_ITEMS} items"));
        }
        let item = |(index, id)| check_item(&format!("items[{index}]"), id, config, c);
        let items = self.items.iter().take(MOST_ITEMS).enumerate().map(item).collect();
        ShowdownSpec { items, hearts: c.whole("hearts", self.hearts, 0, MOST_HEARTS) }
    }
}

fn check_item(field: &str, id: &Id, config: &Config, c: &mut Checker) -> u16 {
    match config.item_kinds.iter().find(|kind| kind.id == *id).map(|kind| kind.effect) {
        Some(Effect::Flamepass) => _ = c.fail(field, "no bomb could beat a rival with flamepass"),
        Some(effect) if !effect.lasts() && effect != Effect::Mount => {
            c.fail(field, format!("`{id}` is not an item that lasts")).help =
                Some("to make the rival tougher, give it `hearts`".into());
        }
        _ => {}
    }
    c.item(field, id, config)
}

impl Config {
    /// Whether this is a campaign whose rival has no seat yet.
    pub(super) fn awaits_its_rival(&self) -> bool {
        self.campaign().is_some_and(|campaign| campaign.rival.is_some())
            && !self.seats.iter().any(|seat| seat.rival)
    }

    /// Gives a campaign's rival the last seat, unless it has one. Its intents are then recorded
    /// like anyone's, so a replay does not depend on the bots.
    pub(crate) fn seat_the_rival(&mut self) {
        let rival = self.campaign().and_then(|campaign| campaign.rival.clone());
        if let Some(Rival { name, character, bot }) =
            rival.filter(|_| self.awaits_its_rival() && !self.seats.is_empty())
        {
            let (name, character) = (Some(name), Some(character));
            self.seats.push(Seat {
                name,
                character,
                start: Some(1),
                rival: true,
                ..Seat::bot(bot)
            });
        }
    }
}
