//! A campaign's worlds, and each stage's theme.

use std::ops::RangeInclusive;

use crate::{
    level::Theme,
    sim::config::{CampaignConfig, Id, Stage},
};

/// The stages to a world, in a campaign that names none.
const USUAL_LENGTH: u32 = 5;

/// A run of stages. Not to be mistaken for Bevy's `World`.
pub(in crate::app) struct CampaignWorld {
    /// From 1.
    pub number: u32,
    pub name: Option<String>,
    pub stages: RangeInclusive<u32>,
}

impl CampaignWorld {
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("World {}", self.number))
    }
}

/// Every stage is in one of these.
pub(in crate::app) fn worlds(campaign: &CampaignConfig) -> Vec<CampaignWorld> {
    let names_worlds = campaign.stages.iter().any(|stage| stage.world.is_some());
    let mut worlds: Vec<CampaignWorld> = Vec::new();
    for (stage, number) in campaign.stages.iter().zip(1..) {
        let is_first =
            if names_worlds { stage.world.is_some() } else { number % USUAL_LENGTH == 1 };
        match worlds.last_mut().filter(|_| !is_first) {
            Some(world) => world.stages = *world.stages.start()..=number,
            None => worlds.push(CampaignWorld {
                number: worlds.len() as u32 + 1,
                name: stage.world.clone(),
                stages: number..=number,
            }),
        }
    }
    worlds
}

pub(in crate::app) fn world_of(campaign: &CampaignConfig, stage: u32) -> CampaignWorld {
    let world = worlds(campaign).into_iter().find(|world| world.stages.contains(&stage));
    world.expect("the stage is one of the campaign's")
}

/// A stage's own theme, or the last that its world set, or the campaign's. With none of those, the
/// theme changes every five stages.
pub(in crate::app) fn stage_theme(
    campaign: &CampaignConfig,
    stage: u32,
    usual: Option<Theme>,
) -> Theme {
    let so_far = &campaign.stages[..stage as usize];
    let decides = |stage: &&Stage| stage.theme.is_some() || stage.world.is_some();
    let name = so_far.iter().rev().find(decides).and_then(|stage| stage.theme.as_ref());
    let own =
        name.and_then(|name| Theme::CHOICES.iter().find(|theme| theme.name() == name.as_str()));
    let by_turns = Theme::ALL[((stage - 1) / USUAL_LENGTH) as usize % Theme::ALL.len()];
    own.copied().or(usual).unwrap_or(by_turns)
}

/// The pack's tiles that lie over that theme. They last as a theme does, or until a stage sets one.
pub(in crate::app) fn stage_tiles<'a>(
    campaign: &'a CampaignConfig,
    stage: u32,
    usual: Option<&'a Id>,
) -> Option<&'a Id> {
    let decides = |it: &&Stage| it.tiles.is_some() || it.theme.is_some() || it.world.is_some();
    match campaign.stages[..stage as usize].iter().rev().find(decides) {
        Some(stage) if stage.tiles.is_some() || stage.theme.is_some() => stage.tiles.as_ref(),
        _ => usual,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    fn campaign(stages: &str) -> CampaignConfig {
        let level = Level::parse("test.ron", &format!("(stages: [{stages}])")).unwrap();
        level.config.campaign().unwrap().clone()
    }

    fn outline(stages: &str) -> Vec<(String, RangeInclusive<u32>)> {
        worlds(&campaign(stages)).into_iter().map(|world| (world.title(), world.stages)).collect()
    }

    #[test]
    fn worlds_begin_where_they_are_named_or_else_every_five_stages() {
        assert_eq!(
            outline(&"(),".repeat(7)),
            [("World 1".into(), 1..=5), ("World 2".into(), 6..=7)]
        );
        let named = format!(r#"(), (world: "Sea"), {} (world: "Sky")"#, "(),".repeat(6));
        assert_eq!(
            outline(&named),
            [("World 1".into(), 1..=1), ("Sea".into(), 2..=8), ("Sky".into(), 9..=9)]
        );
    }

    #[test]
    fn a_packs_tiles_last_to_the_next_theme_or_world() {
        let mut campaign = campaign(r#"(), (), (), (theme: "frost"), (), (world: "Next")"#);
        campaign.stages[1].tiles = Some("cave".into());
        let usual = Id::from("marsh");
        let tiles = [1, 2, 3, 4, 5, 6]
            .map(|stage| stage_tiles(&campaign, stage, Some(&usual)).map_or("", Id::as_str));
        assert_eq!(tiles, ["marsh", "cave", "cave", "", "", "marsh"]);
    }

    #[test]
    fn a_theme_lasts_to_the_end_of_its_world() {
        use Theme::*;
        let campaign = campaign(r#"(), (theme: "frost"), (), (world: "Next"), (), ()"#);
        let themes =
            |usual| Vec::from_iter((1..=6).map(|stage| stage_theme(&campaign, stage, usual)));
        assert_eq!(themes(Some(Arcade)), [Arcade, Frost, Frost, Arcade, Arcade, Arcade]);
        assert_eq!(themes(None), [Meadow, Frost, Frost, Meadow, Meadow, Ruins]);
    }
}
