//! What is asked before a game is abandoned, or a better save replaced.

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::lobby::Lobby;
use crate::{
    app::{
        catalog,
        input::MenuInput,
        saved::{Saves, Settings},
        session::{Claim, Live, Session, Sessions},
        state::{AppSystems, Leaving, Play, Route, Screen},
        widgets::{Escapes, button, clip, question},
    },
    sim::config::Progress,
};

pub(super) fn plugin(app: &mut App) {
    use Leaving::*;
    for leaving in [Restart, Reload, ToLobby, ToTitle, Quit] {
        let state = Play::Abandon(leaving);
        app.add_systems(OnEnter(state), ask_before_leaving)
            .add_systems(Update, back_to_pause.in_set(AppSystems::Screen).run_if(in_state(state)));
    }
    app.add_systems(OnEnter(Play::BetterSave), ask_about_the_save);
}

/// What it takes to give a game up.
#[derive(SystemParam)]
pub(super) struct Departure<'w> {
    pub sessions: Sessions<'w>,
    pub route: Route<'w>,
    lobby: ResMut<'w, Lobby>,
    exit: MessageWriter<'w, AppExit>,
}

impl Departure<'_> {
    /// Does it, with no question.
    pub fn go(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Restart | Leaving::Reload => {
                let setup = self.sessions.current.live().map(|live| live.setup.clone());
                if setup.is_some_and(|setup| self.sessions.play(setup)) {
                    self.route.jump(Play::Running);
                }
            }
            // Only an online campaign has such a row, and its lobby is the campaign's menu.
            Leaving::ToLobby if self.sessions.current.goal().is_none() => {
                self.route.jump(Screen::Campaign);
            }
            Leaving::ToLobby => {
                // Everyone keeps their seat, also in a match that the command line began.
                self.lobby.joined = self.sessions.seating.devices().collect();
                self.route.jump(Screen::Lobby);
            }
            Leaving::ToTitle => self.route.jump(Screen::Title),
            Leaving::Quit => _ = self.exit.write(AppExit::Success),
        }
    }
}

fn ask_before_leaving(
    state: Res<State<Play>>,
    session: Res<Session>,
    saves: Res<Saves>,
    mut commands: Commands,
) {
    let (Play::Abandon(leaving), Some(live)) = (**state, session.live()) else { return };
    let first_stage = live.start.as_ref().map(|start| start.progress.stage);
    let (title, answer) = match (leaving, first_stage) {
        (Leaving::Restart, Some(stage)) => ("Start over?", format!("Restart on stage {stage}")),
        (Leaving::Restart, None) => ("Start over?", "Restart the match".into()),
        (Leaving::Reload, _) => ("The arena has changed", "Restart on the new file".into()),
        (Leaving::ToLobby, _) => ("Leave this game?", "Back to lobby".into()),
        (Leaving::ToTitle, _) if live.is_a_guests() => {
            ("Leave this game?", "Leave the room".into())
        }
        (Leaving::ToTitle, _) if live.remote.is_some() => {
            ("End this game?", "Close the room".into())
        }
        (Leaving::ToTitle, _) => ("Leave this game?", "Quit to title".into()),
        (Leaving::Quit, _) => ("Leave this game?", "Quit Blastgrid".into()),
    };
    let stay = |_: On<Activate>, mut route: Route| route.jump(Play::Running);
    let leave = move |_: On<Activate>, mut departure: Departure| departure.go(leaving);
    let answers =
        children![(button("Keep playing"), observe(stay)), (button(answer), observe(leave))];
    commands
        .spawn((question(title, (), cost(live, &saves, leaving), answers), DespawnOnExit(**state)));
}

/// Back answers neither way.
fn back_to_pause(input: Res<MenuInput>, mut route: Route) {
    if input.back {
        route.jump(Play::Paused);
    }
}

/// What leaving would lose, and what it would not.
fn cost(live: &Live, saves: &Saves, leaving: Leaving) -> String {
    match live.checkpoint.as_ref().map(|_| saves.0.get(&catalog::key(&live.setup.source))) {
        _ if live.is_a_guests() => "The others play on, and a bot takes your seat.".into(),
        _ if live.remote.is_some() => "You are the host, so the game ends for everyone.".into(),
        Some(Some(save)) => {
            format!("This run will end.\nYour save stays: {}.", describe(&save.progress))
        }
        Some(None) => "This run is not saved, and will be lost.".into(),
        None if leaving == Leaving::Reload => {
            "A restart loses the rounds that are won.\nIf you play on, the rematch has the new file."
                .into()
        }
        None if live.setup.cup.is_some() && leaving != Leaving::Restart => "The cup is not over, and will be lost.".into(),
        None => "The match is not over, and will be lost.".into(),
    }
}

fn describe(progress: &Progress) -> String {
    format!("stage {}, {} points", progress.stage, progress.score)
}

fn ask_about_the_save(session: Res<Session>, mut route: Route, mut commands: Commands) {
    let Some(live) = session.live() else { return };
    let (Claim::Asks(save), Some(checkpoint)) = (&live.claim, &live.checkpoint) else {
        return route.jump(Play::Running);
    };
    let words = format!(
        "{} has one save.\nSaved: {}\nThis game: {}\n{}",
        clip(&live.setup.level.name, 30),
        describe(save),
        describe(&checkpoint.progress),
        "If you keep the save, this game is saved only once it is ahead.",
    );
    let has_begun = live.game.steps() > 0;
    let answers = Children::spawn(SpawnWith(move |rows: &mut ChildSpawner| {
        let mut keep = rows.spawn(answer("Play, and keep the save", false));
        // In mid-run there is no menu to go back to.
        if has_begun {
            keep.insert(Escapes);
        }
        rows.spawn(answer("Play, and replace it", true));
        if !has_begun {
            rows.spawn((button("Back"), Escapes, observe(back_to_campaign)));
        }
    }));
    commands.spawn((
        question("You have a better save", (), words, answers),
        DespawnOnExit(Play::BetterSave),
    ));
}

fn answer(label: &'static str, replaces: bool) -> impl Bundle {
    let press = move |_: On<Activate>,
                      mut session: ResMut<Session>,
                      mut saves: ResMut<Saves>,
                      mut route: Route| {
        if let Some(live) = session.live_mut() {
            live.answer(replaces, &mut saves);
        }
        route.jump(Play::Running);
    };
    (button(label), observe(press))
}

fn back_to_campaign(
    _: On<Activate>,
    session: Res<Session>,
    mut settings: ResMut<Settings>,
    mut route: Route,
) {
    if let Some(live) = session.live() {
        settings.campaign.file = catalog::key(&live.setup.source);
    }
    route.jump(Screen::Campaign);
}
