//! A game of the bot arena: playing it back, and a human's seat in it.

use std::collections::VecDeque;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};
use leafwing_input_manager::prelude::ActionState;

use super::reel::{self, Reel};
use crate::{
    app::{
        assets::palette,
        input::{self, Device, KeyNames, MenuInput, button_name},
        saved::Settings,
        state::{AppSystems, ContestPage, Cue, Route, Screen},
        widgets::{
            Escapes, Layer, Leave, TRANSPORT_HEIGHT, Transport, bottom_bar, button, question,
            small, transport_bar,
        },
    },
    contest::{Action, Board, Broadcast, Square, Verdict},
    grid::Dir,
};

/// The point of a turn at which its moves are done and its bombs explode.
pub(super) const BLAST: f32 = 0.5;
const TURNS_A_SECOND: f32 = 4.0;
const TURNS_A_SECOND_WITH_A_HUMAN: f32 = 6.0;
/// How many presses are kept while a turn is being played.
const TYPE_AHEAD: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let human_plays =
        |show: Option<Res<ContestShow>>| show.is_some_and(|it| it.broadcast.human_plays());
    let watching = (play, swap_foot, (take_human_action, word_help).run_if(human_plays));
    app.add_systems(OnEnter(ContestPage::Leaving), ask_before_leaving).add_systems(
        Update,
        watching.chain().in_set(AppSystems::Screen).run_if(in_state(ContestPage::Watching)),
    );
}

#[derive(Resource)]
pub(in crate::app) struct ContestShow {
    pub broadcast: Broadcast,
    /// Whether it is all that the window was opened for.
    closes_window: bool,
    typed: VecDeque<Action>,
}

impl ContestShow {
    pub fn new(broadcast: Broadcast, closes_window: bool) -> Self {
        Self { broadcast, closes_window, typed: VecDeque::new() }
    }

    /// The boards before and after the turn that is being shown.
    pub(super) fn boards(&self, reel: &Reel) -> (&Board, &Board) {
        let boards = &self.broadcast.boards;
        (&boards[reel.state.saturating_sub(1)], &boards[reel.state])
    }

    /// The one of those two that a watcher would say is on show.
    pub(super) fn board(&self, reel: &Reel) -> &Board {
        let (before, after) = self.boards(reel);
        if reel.progress < BLAST { before } else { after }
    }

    pub(super) fn verdict(&self, reel: &Reel) -> Option<&Verdict> {
        self.broadcast.verdict.as_ref().filter(|_| reel.rests_on(self.last()))
    }

    fn last(&self) -> usize {
        self.broadcast.boards.len() - 1
    }
}

/// What is at the foot of the window.
#[derive(Component, Clone, Copy, PartialEq)]
enum Foot {
    Transport,
    Help,
}

#[derive(Component)]
struct HelpText;

/// Takes the turns that have come in, plays on, and sounds what happens.
fn play(
    time: Res<Time>,
    mut show: ResMut<ContestShow>,
    mut reel: ResMut<Reel>,
    mut transport: ResMut<Transport>,
    mut cues: MessageWriter<Cue>,
) {
    show.broadcast.catch_up();
    let human_plays = show.broadcast.human_plays();
    let pace = if human_plays { TURNS_A_SECOND_WITH_A_HUMAN } else { TURNS_A_SECOND };
    reel.advance(time.delta_secs() * pace, show.last(), &mut transport);
    transport.label = format!("Seed {}", show.broadcast.record.seed);
    if reel.passed(BLAST) {
        cues.write_batch(sounds(show.boards(&reel)).map(Cue));
    }
}

fn sounds((before, after): (&Board, &Board)) -> impl Iterator<Item = &'static str> {
    let took =
        |seat: usize| matches!(before.squares()[after.players()[seat].cell], Square::PowerUp(_));
    let heard = [
        ("place", after.bombs().iter().any(|bomb| bomb.timer == after.fuse())),
        ("explode", !after.flames().is_empty()),
        ("pick", after.survivors().any(took)),
        ("die", after.survivors().count() < before.survivors().count()),
    ];
    heard.into_iter().filter_map(|(sound, is_heard)| is_heard.then_some(sound))
}

/// Shows a human their keys while they play, and everyone else the transport bar.
fn swap_foot(show: Res<ContestShow>, feet: Query<(Entity, &Foot)>, mut commands: Commands) {
    let wanted = if show.broadcast.human_plays() { Foot::Help } else { Foot::Transport };
    match feet.single() {
        Ok((_, &foot)) if foot == wanted => return,
        Ok((old, _)) => commands.entity(old).despawn(),
        Err(_) => {}
    }
    let mut foot = commands.spawn((wanted, DespawnOnExit(Screen::Contest)));
    match wanted {
        Foot::Transport => foot.insert((transport_bar(), observe(reel::seek), observe(leave))),
        Foot::Help => foot.insert((
            Layer::Banner,
            Node { height: px(TRANSPORT_HEIGHT), ..bottom_bar() },
            BackgroundColor(palette::PANEL),
            children![(HelpText, small(""), TextColor(palette::TEXT))],
        )),
    };
}

fn leave(_: On<Leave>, show: Res<ContestShow>, mut route: Route, mut exit: MessageWriter<AppExit>) {
    if show.closes_window {
        exit.write(AppExit::Success);
    } else {
        route.back();
    }
}

/// A person has a seat only in a game that the window was opened for, so leaving closes it.
fn ask_before_leaving(mut commands: Commands) {
    let cost = "The game is not over, and will have no result.";
    let stay = |_: On<Activate>, mut route: Route| route.back();
    let quit = |_: On<Activate>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
    let answers = children![
        (button("Keep playing"), Escapes, observe(stay)),
        (button("Quit Blastgrid"), observe(quit)),
    ];
    commands.spawn((
        question("Leave this game?", (), cost.into(), answers),
        DespawnOnExit(ContestPage::Leaving),
    ));
}

/// A press is a turn. One that would do nothing, such as a step into a wall, costs none.
fn take_human_action(
    input: Res<MenuInput>,
    reel: Res<Reel>,
    devices: Query<&ActionState<input::Action>, With<Device>>,
    mut show: ResMut<ContestShow>,
    mut route: Route,
) {
    let Some(seat) = show.broadcast.human else { return };
    // A pad's B is a human's way to wait, so only Start leaves.
    if input.pause {
        return route.open(ContestPage::Leaving);
    }
    let meanings = Dir::ALL.map(Action::Move).into_iter().chain([Action::Bomb, Action::Pass]);
    for (button, action) in input::Action::ALL.into_iter().zip(meanings) {
        if show.typed.len() < TYPE_AHEAD
            && devices.iter().any(|device| device.just_pressed(&button))
        {
            show.typed.push_back(action);
        }
    }
    if show.broadcast.awaits_human() && reel.rests_on(show.last()) {
        // A held direction repeats, but is never queued: the bomber would run on after its release.
        match show.typed.pop_front().or(input.dir.map(Action::Move)) {
            Some(action) if show.board(&reel).allows(seat, action) => show.broadcast.act(action),
            _ => {}
        }
    }
}

/// Names the human's buttons, on the kind of device that they last used.
fn word_help(
    input: Res<MenuInput>,
    settings: Res<Settings>,
    names: Res<KeyNames>,
    mut help: Single<&mut Text, With<HelpText>>,
) {
    let button = |action: input::Action| match input.on_pad {
        true => button_name(settings.bindings.pad[action as usize]),
        false => names.name(settings.bindings.keys[0][action as usize]),
    };
    let (bomb, wait) = (button(input::Action::Bomb), button(input::Action::Use));
    help.set_if_neq(Text(format!(
        "Each press is a turn.   Directions: move   {bomb}: bomb   {wait}: wait"
    )));
}
