//! The campaign's menu: continue, new game, a password or a stage, alone or in co-op.

use std::sync::Arc;

use bevy::prelude::*;

use super::Screen;
use crate::{
    app::{
        Setup,
        catalog::{self, Catalog, Entry},
        saved::Settings,
        session::Sessions,
        ui::{Notices, Ui, clip, cycle, palette, small},
    },
    level::{self, Level},
    sim::config::{Difficulty, DifficultyLevel, Progress, Seat},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(CampaignMenu { campaign: "nes".into(), humans: 1, bots: 0, stage: 1 });
    app.add_systems(OnEnter(Screen::Campaign), |mut sessions: Sessions| sessions.demo());
    Screen::Campaign.runs(app, campaign);
}

#[derive(Resource)]
pub(in crate::app) struct CampaignMenu {
    /// A catalog key.
    pub campaign: String,
    humans: u32,
    bots: u32,
    stage: u32,
}

/// Where a game starts. `None` leaves a field as the campaign's file has it.
#[derive(Clone)]
pub(super) struct Start {
    pub progress: Progress,
    pub lives: Option<u32>,
    pub difficulty: Option<Difficulty>,
}

impl Start {
    /// `arcade` is the campaign as its author tuned it.
    pub fn at(progress: Progress, settings: &Settings) -> Self {
        let level = Some(settings.difficulty).filter(|&level| level != DifficultyLevel::Arcade);
        Self { progress, lives: None, difficulty: level.map(Difficulty::Level) }
    }
}

impl CampaignMenu {
    pub(super) fn start(&self, entry: &Entry, start: Start, sessions: &mut Sessions, ui: &mut Ui) {
        let Ok(level) = entry.level() else { return ui.sound("refuse") };
        let (humans, bots) = (self.humans as usize, self.bots as usize);
        let recipe = move |level: &Level| {
            let mut config = level.config.clone();
            config.seats = vec![Seat::human(); humans];
            config
                .seats
                .extend(level::profile("arcade").map(Seat::bot).into_iter().cycle().take(bots));
            if let Some(campaign) = config.campaign_mut() {
                campaign.progress = start.progress.clone();
                campaign.lives = start.lives.unwrap_or(campaign.lives);
                campaign.difficulty = start.difficulty.unwrap_or(campaign.difficulty);
            }
            Ok(config)
        };
        if sessions.play(Setup::new(entry.source.clone(), level.clone(), Arc::new(recipe))) {
            ui.route.jump(Screen::Playing);
        }
    }
}

fn campaign(
    mut ui: Ui,
    mut state: ResMut<CampaignMenu>,
    catalog: Res<Catalog>,
    mut settings: ResMut<Settings>,
    mut sessions: Sessions,
) {
    let index = catalog.campaigns.position(&state.campaign);
    let entry = &catalog.campaigns[index];
    let save = sessions.saves().0.get(&catalog::key(&entry.source));
    let stages = entry
        .level()
        .as_ref()
        .ok()
        .and_then(|level| level.config.campaign())
        .map_or(1, |c| c.stages.len() as u32);
    let reached = save.map_or(1, |save| save.reached).clamp(1, stages);
    let mut menu = ui.menu(264.0);
    let mut start = None;

    // The row stays when there is no save, so that the rows below keep their places.
    match save {
        Some(save) if menu.button(&format!("Continue: stage {}", save.progress.stage)) => {
            start = Some(Start {
                progress: save.progress.clone(),
                lives: Some(save.lives),
                difficulty: Some(save.difficulty),
            });
        }
        None if menu.button("Start") => start = Some(Start::at(Progress::default(), &settings)),
        _ => {}
    }
    state.stage = state.stage.min(reached);
    if menu.button(&if state.stage == 1 {
        "New game".into()
    } else {
        format!("New game on stage {}", state.stage)
    }) {
        start = Some(Start::at(Progress { stage: state.stage, ..default() }, &settings));
    }
    menu.pick("First stage", &mut state.stage, &Vec::from_iter(1..=reached), |stage| {
        format!("{stage} of {reached} reached")
    });
    ui.link(&mut menu, "Enter a password", Screen::Password);
    let step = menu.stepper("Campaign", &entry.name());
    if step != 0 {
        let next = &catalog.campaigns[cycle(index, step, catalog.campaigns.len())];
        state.campaign = catalog::key(&next.source);
    }
    let levels = [DifficultyLevel::Easy, DifficultyLevel::Normal, DifficultyLevel::Arcade];
    menu.pick("Difficulty", &mut settings.difficulty, &levels, |level| format!("{level:?}"));
    menu.number("Players", &mut state.humans, 1..=4);
    menu.number("Bot helpers", &mut state.bots, 0..=3);
    ui.back_row(&mut menu);
    if let Some(start) = start {
        state.start(entry, start, &mut sessions, &mut ui);
    }
    let about = match entry.level() {
        Ok(level) => small(clip(&format!("{stages} stages. {}", level.description), 120)),
        Err(report) => {
            small(clip(&Notices::summary(&entry.name(), report), 120)).colour(palette::BAD)
        }
    };
    ui.menu_page("Campaign", [about.width(264.0)], menu, 10);
}
