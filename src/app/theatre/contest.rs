//! A game of the bot arena: its controls, a human's seat in it, and the panel beside it.

use std::collections::VecDeque;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};
use leafwing_input_manager::prelude::ActionState;

use super::reel::{BAR_HEIGHT, Reel};
use crate::{
    app::{
        art::{Frame, Icon, seat_colour},
        input::{self, Device, KeyNames, Nav, button_name},
        saved::Settings,
        state::{AppSystems, ContestPage, Route, Screen},
        ui::{El, Layer, Transport, Ui, clip, column, palette, picture, row, small, stat, text},
        widgets::{self, Escapes, question},
    },
    contest::{Action, Answer, Board, Broadcast, Fall, Square, Verdict, protocol},
    grid::Dir,
    level::text::printable,
};

/// In art pixels.
pub(super) const PANEL_WIDTH: f32 = 104.0;
/// The point of a turn at which its moves are done and its bombs explode.
pub(super) const BLAST: f32 = 0.5;
const TURNS_A_SECOND: f32 = 4.0;
const TURNS_A_SECOND_WITH_A_HUMAN: f32 = 6.0;
/// How many presses are kept while a turn is being played.
const TYPE_AHEAD: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let watching = (play, take_human_action).chain().run_if(in_state(ContestPage::Watching));
    app.add_systems(OnEnter(ContestPage::Leaving), ask_before_leaving).add_systems(
        Update,
        (watching, show_panel).chain().in_set(AppSystems::Screen).run_if(in_state(Screen::Contest)),
    );
}

#[derive(Resource)]
pub(in crate::app) struct ContestShow {
    pub broadcast: Broadcast,
    pub(super) reel: Reel,
    /// Whether it is all that the window was opened for.
    closes_window: bool,
    typed: VecDeque<Action>,
}

impl ContestShow {
    pub fn new(broadcast: Broadcast, closes_window: bool) -> Self {
        Self { broadcast, reel: Reel::new(), closes_window, typed: VecDeque::new() }
    }

    /// The boards before and after the turn that is being shown.
    pub(super) fn boards(&self) -> (&Board, &Board) {
        (
            &self.broadcast.boards[self.reel.state.saturating_sub(1)],
            &self.broadcast.boards[self.reel.state],
        )
    }

    /// The one of those two that a watcher would say is on show.
    pub(super) fn board(&self) -> &Board {
        if self.reel.progress < BLAST { self.boards().0 } else { self.boards().1 }
    }

    pub(super) fn verdict(&self) -> Option<&Verdict> {
        self.broadcast.verdict.as_ref().filter(|_| self.reel.rests_on(self.last()))
    }

    fn last(&self) -> usize {
        self.broadcast.boards.len() - 1
    }
}

fn play(mut ui: Ui, mut show: ResMut<ContestShow>, time: Res<Time>) {
    show.broadcast.catch_up();
    let (last, human_plays) = (show.last(), show.broadcast.human_plays());
    let pace = if human_plays { TURNS_A_SECOND_WITH_A_HUMAN } else { TURNS_A_SECOND };
    show.reel.advance(time.delta_secs() * pace, last);
    if !human_plays {
        show.reel.steer(&ui.nav, last);
        let bar = show.reel.bar(&ui.nav, last, format!("Seed {}", show.broadcast.record.seed));
        ui.canvas.show(Layer::Page, bar);
    }
    // A pad's B is a human's way to wait, so then only Start leaves.
    if human_plays && ui.nav.pause {
        ui.route.open(ContestPage::Leaving);
    } else if !human_plays && Transport::is_left(&ui.nav) {
        if show.closes_window { ui.quit() } else { ui.route.back() }
    }
    if show.reel.passed(BLAST) {
        sounds(show.boards()).for_each(|sound| ui.sound(sound));
    }
}

/// A person has a seat only in a game that the window was opened for, so leaving closes it.
fn ask_before_leaving(mut commands: Commands) {
    let cost = "The game is not over, and will have no result.";
    let stay = |_: On<Activate>, mut route: Route| route.back();
    let quit = |_: On<Activate>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
    let answers = children![
        (widgets::button("Keep playing"), Escapes, observe(stay)),
        (widgets::button("Quit Blastgrid"), observe(quit)),
    ];
    commands.spawn((
        question("Leave this game?", (), cost.into(), answers),
        DespawnOnExit(ContestPage::Leaving),
    ));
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

/// A press is a turn. One that would do nothing, such as a step into a wall, costs none.
fn take_human_action(
    mut ui: Ui,
    mut show: ResMut<ContestShow>,
    devices: Query<&ActionState<input::Action>, With<Device>>,
    (settings, names): (Res<Settings>, Res<KeyNames>),
) {
    let Some(seat) = show.broadcast.human.filter(|_| show.broadcast.human_plays()) else { return };
    let meanings = Dir::ALL.map(Action::Move).into_iter().chain([Action::Bomb, Action::Pass]);
    for (button, action) in input::Action::ALL.into_iter().zip(meanings) {
        if show.typed.len() < TYPE_AHEAD
            && devices.iter().any(|device| device.just_pressed(&button))
        {
            show.typed.push_back(action);
        }
    }
    if show.broadcast.awaits_human() && show.reel.rests_on(show.last()) {
        // A held direction repeats, but is never queued: the bomber would run on after its release.
        match show.typed.pop_front().or(ui.nav.dir.map(Action::Move)) {
            Some(action) if show.board().allows(seat, action) => show.broadcast.act(action),
            _ => {}
        }
    }
    let help = small(human_help(&ui.nav, &settings, &names)).colour(palette::TEXT);
    ui.canvas.show(Layer::Page, column([help]).height(BAR_HEIGHT).fill(palette::PANEL).bar(true));
}

fn human_help(nav: &Nav, settings: &Settings, names: &KeyNames) -> String {
    let button = |action: input::Action| match nav.on_pad {
        true => button_name(settings.bindings.pad[action as usize]),
        false => names.name(settings.bindings.keys[0][action as usize]),
    };
    let (bomb, wait) = (button(input::Action::Bomb), button(input::Action::Use));
    format!("Each press is a turn.   Directions: move   {bomb}: bomb   {wait}: wait")
}

fn show_panel(mut ui: Ui, show: Res<ContestShow>) {
    let heading = text(format!("TICK {}", show.board().tick())).colour(palette::GOLD).height(14.0);
    let cards = (0..show.board().players().len()).map(|seat| card(&show, seat));
    let result = show.verdict().map(|verdict| {
        match verdict.winner.and_then(|w| verdict.players.get_index_of(w)) {
            Some(seat) if show.broadcast.human == Some(seat) => {
                text("YOU WIN!").colour(palette::GOOD)
            }
            Some(seat) => text(format!("P{} WINS!", seat + 1)).colour(seat_colour(seat as u8 + 1)),
            None => text("A DRAW"),
        }
    });
    let panel =
        column([heading].into_iter().chain(cards).chain(result)).top().gap(5.0).pad(0.0, 4.0);
    let panel =
        panel.width(PANEL_WIDTH).fill(palette::PANEL).with(|node| node.height = percent(100));
    ui.canvas.show(Layer::Hud, row([panel]).left().full());
}

fn card(show: &ContestShow, seat: usize) -> El {
    let (player, number) = (show.board().players()[seat], seat as u8 + 1);
    let bot = printable(&show.broadcast.record.bots[seat]);
    let bot = if show.broadcast.human == Some(seat) {
        "You"
    } else {
        bot.rsplit('/').next().unwrap_or(&bot)
    };
    let name = small(format!("P{number} {}", clip(bot, 14))).colour(seat_colour(number));
    let powers = row([stat(Icon::Bomb, player.bombs), stat(Icon::Fire, player.radius)]).gap(4.0);
    let face = picture(Frame::Face { seat: number, alive: player.alive });
    let top = row([face, column([name, powers]).left()]).left().gap(3.0);
    let (news, colour) = news(show, seat);
    let news = small(news).colour(colour).left().size(vec2(PANEL_WIDTH - 8.0, 19.0));
    column([top, news]).left().width(PANEL_WIDTH - 8.0)
}

/// A seat's last answer, or how it fell.
fn news(show: &ContestShow, seat: usize) -> (String, Color) {
    let played = show.broadcast.record.replies(seat).take(show.board().tick() as usize);
    let (tick, answer) =
        played.enumerate().last().map(|(tick, reply)| (tick, &reply.answer)).unzip();
    match (tick, answer) {
        (Some(tick), Some(answer)) if !show.board().players()[seat].alive => {
            let fall = Fall::on(&show.broadcast.boards[tick + 1], seat, answer);
            (
                format!(
                    "{} at tick {tick}",
                    fall.cause(protocol::name(seat)).replace("player", "P")
                ),
                palette::BAD,
            )
        }
        (_, Some(answer @ Answer::Act(_))) => (answer.to_string(), palette::DIM),
        (_, Some(answer)) => (clip(&answer.to_string(), 36), palette::BAD),
        _ => (String::new(), palette::DIM),
    }
}
