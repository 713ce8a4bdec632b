//! The campaign's menu: continue, new game, a password or a stage, alone or in co-op.

use std::sync::Arc;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::{
    app::{
        assets::palette,
        catalog::{self, Catalog, Entry},
        notices::Notices,
        saved::{Saves, Settings},
        session::{Company, Online, Sessions, Setup, show_demo},
        state::{AppSystems, Cue, Play, Route, Screen},
        widgets::{
            Menu, Step, back_row, capital, choice, clip, counted, cycle, labelled_button, link,
            menu, page, paragraph, show_values, shows, sized, small, stepper, text, titled,
        },
    },
    level::{self, BOT_LEVELS, Level},
    net::Fixture,
    sim::config::{Difficulty, DifficultyLevel, Progress, Seat},
};

const WIDTH: f32 = 264.0;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Settings>
        .or_eager(resource_changed::<Catalog>)
        .or_eager(resource_changed::<Saves>);
    app.init_resource::<Chosen>()
        .add_plugins(show_values::<Chosen>)
        .add_systems(
            OnEnter(Screen::Campaign),
            (show_demo, look_up, spawn_campaign, follow_choice, announce).chain(),
        )
        .add_systems(
            Update,
            (look_up, follow_choice, announce)
                .chain()
                .in_set(AppSystems::Describe)
                .run_if(in_state(Screen::Campaign).and_then(is_stale)),
        );
}

/// What the page shows of the chosen campaign.
#[derive(Resource, Default)]
struct Chosen {
    name: String,
    /// Its description, or why it cannot be played.
    about: String,
    is_broken: bool,
    saved_stage: Option<u32>,
    /// The furthest stage that a new game may begin on, and the one that it will.
    reached: u32,
    first_stage: u32,
}

#[derive(Component)]
struct About;

#[derive(Component)]
struct ContinueRow;

/// Where a game starts. `None` leaves a field as the campaign's file has it.
#[derive(Clone)]
struct Start {
    progress: Progress,
    lives: Option<u32>,
    difficulty: Option<Difficulty>,
}

/// Starts the campaign that the settings name, with the players that they name.
#[derive(SystemParam)]
pub(super) struct Starter<'w> {
    catalog: Res<'w, Catalog>,
    settings: Res<'w, Settings>,
    pub sessions: Sessions<'w>,
    pub route: Route<'w>,
    pub cues: MessageWriter<'w, Cue>,
}

impl Starter<'_> {
    pub fn new_game(&mut self, progress: Progress) {
        // `arcade` is the campaign as its author tuned it.
        let level =
            Some(self.settings.difficulty).filter(|&level| level != DifficultyLevel::Arcade);
        self.start(Start { progress, lives: None, difficulty: level.map(Difficulty::Level) });
    }

    fn start(&mut self, start: Start) {
        let entry = chosen_entry(&self.catalog, &self.settings);
        let Ok(level) = entry.level() else {
            self.cues.write(Cue("refuse"));
            return;
        };
        let options = self.settings.campaign.clone();
        let recipe = move |level: &Level| {
            let profile = level::profile(&options.bot_level);
            let profile =
                profile.ok_or(format!("there is no bot level `{}`", options.bot_level))?;
            let mut config = level.config.clone();
            config.seats = vec![Seat::human(); options.humans.into()];
            config.seats.extend(vec![Seat::bot(profile); options.bots.into()]);
            if let Some(campaign) = config.campaign_mut() {
                campaign.progress = start.progress.clone();
                campaign.lives = start.lives.unwrap_or(campaign.lives);
                campaign.difficulty = start.difficulty.unwrap_or(campaign.difficulty);
            }
            Ok(config)
        };
        if self.sessions.play(Setup::new(entry.source.clone(), level.clone(), Arc::new(recipe))) {
            self.route.jump(Play::Running);
        }
    }
}

pub(super) fn chosen_entry<'a>(catalog: &'a Catalog, settings: &Settings) -> &'a Entry {
    &catalog.campaigns[catalog.campaigns.position(&settings.campaign.file)]
}

/// Finds the chosen campaign and its save.
fn look_up(
    catalog: Res<Catalog>,
    settings: Res<Settings>,
    saves: Res<Saves>,
    mut chosen: ResMut<Chosen>,
) {
    let entry = chosen_entry(&catalog, &settings);
    let save = saves.0.get(&catalog::key(&entry.source));
    let campaign = entry.level().as_ref().ok().and_then(|level| level.config.campaign());
    let stages = campaign.map_or(1, |campaign| campaign.stages.len() as u32);
    let reached = save.map_or(1, |save| save.reached).clamp(1, stages);
    *chosen = Chosen {
        name: entry.name(),
        about: match entry.level() {
            Ok(level) => format!("{stages} stages. {}", level.description),
            Err(report) => Notices::summary(&entry.name(), report),
        },
        is_broken: entry.level().is_err(),
        saved_stage: save.map(|save| save.progress.stage),
        reached,
        first_stage: chosen.first_stage.clamp(1, reached),
    };
}

fn spawn_campaign(company: Option<Res<Company>>, mut commands: Commands) {
    let players = if company.is_some() { "Players here" } else { "Players" };
    let words = |words: fn(&Chosen) -> String| (text(""), shows(words));
    let new_game = words(|chosen| match chosen.first_stage {
        1 => "New game".into(),
        stage => format!("New game on stage {stage}"),
    });
    let first_stage =
        words(|chosen| format!("{} of {} reached", chosen.first_stage, chosen.reached));
    let difficulties = [DifficultyLevel::Easy, DifficultyLevel::Normal, DifficultyLevel::Arcade];
    let rows = children![
        (labelled_button(new_game), observe(start_new_game)),
        (stepper(text("Campaign"), words(|chosen| clip(&chosen.name, 21))), observe(step_campaign)),
        choice(
            "Difficulty",
            |it: &mut Settings| &mut it.difficulty,
            difficulties,
            |level| { format!("{level:?}") }
        ),
        choice(players, |it: &mut Settings| &mut it.campaign.humans, 1..=4, u8::to_string),
        choice("Bot helpers", |it: &mut Settings| &mut it.campaign.bots, 0..=3, u8::to_string),
        choice(
            "Their level",
            |it: &mut Settings| &mut it.campaign.bot_level,
            BOT_LEVELS.map(String::from),
            |level| capital(level),
        ),
        (stepper(text("First stage"), first_stage), observe(step_first_stage)),
        link("Map and records", Screen::Map),
        link("Enter a password", Screen::Password),
        back_row(),
    ];
    let about = (small(""), About, shows(|chosen: &Chosen| clip(&chosen.about, 170)));
    // Three lines' room, so that the rows stay put from campaign to campaign.
    let about = (sized(WIDTH, 27.0), children![(about, paragraph(WIDTH, Justify::Center))]);
    let guests = company.map(|_| (small(""), TextColor(palette::GOLD), shows(about_guests)));
    let body =
        Children::spawn((Spawn(about), Spawn((menu(WIDTH), rows)), SpawnIter(guests.into_iter())));
    commands.spawn((
        page("Campaign"),
        DespawnOnExit(Screen::Campaign),
        children![titled("Campaign", body)],
    ));
}

fn about_guests(Company { roster, .. }: &Company) -> String {
    let guests = roster.connected().filter(|machine| machine.id != roster.you);
    let count = guests.map(|machine| machine.players.len()).sum();
    format!("With {} from the room. They take the helpers' seats first.", counted(count, "guest"))
}

/// Offers Continue only while the campaign has a save, and shows an error in red.
fn follow_choice(
    chosen: Res<Chosen>,
    menu: Single<Entity, With<Menu>>,
    continue_row: Option<Single<Entity, With<ContinueRow>>>,
    mut about: Single<&mut TextColor, With<About>>,
    mut commands: Commands,
) {
    about.0 = if chosen.is_broken { palette::BAD } else { palette::SOFT };
    match (chosen.saved_stage, continue_row) {
        (Some(_), None) => {
            let label = shows(|chosen: &Chosen| {
                format!("Continue: stage {}", chosen.saved_stage.unwrap_or(1))
            });
            let row = (labelled_button((text(""), label)), ContinueRow, observe(continue_game));
            let row = commands.spawn(row).id();
            commands.entity(*menu).insert_child(0, row);
        }
        (None, Some(row)) => commands.entity(*row).despawn(),
        _ => {}
    }
}

/// Shows a room's guests which campaign is chosen.
fn announce(online: If<Res<Online>>, catalog: Res<Catalog>, settings: Res<Settings>) {
    let level = chosen_entry(&catalog, &settings).level().as_ref().ok();
    if let Some(room) = &online.room {
        room.host().announce(level.map(|level| Fixture::new(level, level.config.clone())));
    }
}

fn continue_game(_: On<Activate>, mut starter: Starter) {
    let key = catalog::key(&chosen_entry(&starter.catalog, &starter.settings).source);
    if let Some(save) = starter.sessions.saves().0.get(&key).cloned() {
        let (lives, difficulty) = (Some(save.lives), Some(save.difficulty));
        starter.start(Start { progress: save.progress, lives, difficulty });
    }
}

fn start_new_game(_: On<Activate>, chosen: Res<Chosen>, mut starter: Starter) {
    starter.new_game(Progress { stage: chosen.first_stage, ..default() });
}

fn step_first_stage(step: On<Step>, mut chosen: ResMut<Chosen>) {
    let index = cycle(chosen.first_stage as usize - 1, step.by, chosen.reached as usize);
    chosen.first_stage = index as u32 + 1;
}

fn step_campaign(step: On<Step>, catalog: Res<Catalog>, mut settings: ResMut<Settings>) {
    let campaigns = &catalog.campaigns;
    let next = cycle(campaigns.position(&settings.campaign.file), step.by, campaigns.len());
    settings.campaign.file = catalog::key(&campaigns[next].source);
}
