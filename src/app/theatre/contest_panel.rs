//! The panel beside a game of the bot arena: the tick, each seat's last answer, and the result.

use bevy::prelude::*;

use super::{ContestShow, reel::Reel};
use crate::{
    app::{
        assets::{
            Icon, Picture,
            palette::{self, character_colour},
        },
        state::{AppSystems, Screen},
        widgets::{Layer, clip, column, paragraph, picture, row, sized, small, stat, text},
    },
    contest::{Answer, Board, Fall, Verdict, protocol},
    level::text::printable,
};

/// In art pixels.
pub(super) const PANEL_WIDTH: f32 = 104.0;
const CARD_WIDTH: f32 = PANEL_WIDTH - 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Contest), spawn_panel).add_systems(
        Update,
        fill_panel.in_set(AppSystems::Describe).run_if(in_state(Screen::Contest)),
    );
}

/// What the panel was last filled for: the tick, and whether it had the result.
#[derive(Component, Default, PartialEq)]
struct Panel(Option<(u32, bool)>);

fn spawn_panel(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        width: px(PANEL_WIDTH),
        height: percent(100),
        padding: UiRect::vertical(px(7)),
        justify_content: JustifyContent::Start,
        ..column(5.0)
    };
    commands.spawn((
        Name::new("Contest panel"),
        Panel::default(),
        Layer::Hud,
        node,
        BackgroundColor(palette::PANEL),
        DespawnOnExit(Screen::Contest),
    ));
}

/// Writes the panel again at each tick.
fn fill_panel(
    show: Res<ContestShow>,
    reel: Res<Reel>,
    panel: Single<(Entity, &mut Panel)>,
    mut commands: Commands,
) {
    let (entity, mut panel) = panel.into_inner();
    let (board, verdict) = (show.board(&reel), show.verdict(&reel));
    if !panel.set_if_neq(Panel(Some((board.tick(), verdict.is_some())))) {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|panel| {
        panel.spawn((text(format!("TICK {}", board.tick())), TextColor(palette::GOLD)));
        for seat in 0..board.players().len() {
            panel.spawn(card(&show, board, seat));
        }
        if let Some((words, colour)) = verdict.map(|verdict| result(&show, verdict)) {
            panel.spawn((text(words), TextColor(colour)));
        }
    });
}

fn result(show: &ContestShow, verdict: &Verdict) -> (String, Color) {
    match verdict.winner.and_then(|winner| verdict.players.get_index_of(winner)) {
        Some(seat) if show.broadcast.human == Some(seat) => ("YOU WIN!".into(), palette::GOOD),
        Some(seat) => (format!("P{} WINS!", seat + 1), character_colour(seat as u8 + 1)),
        None => ("A DRAW".into(), palette::TEXT),
    }
}

fn card(show: &ContestShow, board: &Board, seat: usize) -> impl Bundle + use<> {
    let (player, number) = (board.players()[seat], seat as u8 + 1);
    let bot = printable(&show.broadcast.record.bots[seat]);
    let bot = match show.broadcast.human == Some(seat) {
        true => "You",
        false => bot.rsplit('/').next().unwrap_or(&bot),
    };
    let name = (small(format!("P{number} {}", clip(bot, 14))), TextColor(character_colour(number)));
    let powers = children![
        stat(Icon::Bomb, player.bombs.to_string()),
        stat(Icon::Fire, player.radius.to_string()),
    ];
    let from_left = |node| Node {
        align_items: AlignItems::Start,
        justify_content: JustifyContent::Start,
        ..node
    };
    let top = children![
        picture(Picture::Face { character: number, alive: player.alive }),
        (from_left(column(0.0)), children![name, (row(4.0), powers)]),
    ];
    let (news, colour) = news(show, board, seat);
    let news = (small(news), TextColor(colour), paragraph(CARD_WIDTH, Justify::Left));
    (from_left(sized(CARD_WIDTH, 36.0)), children![(row(3.0), top), news])
}

/// A seat's last answer, or how it fell.
fn news(show: &ContestShow, board: &Board, seat: usize) -> (String, Color) {
    let played = show.broadcast.record.replies(seat).take(board.tick() as usize);
    let Some((tick, reply)) = played.enumerate().last() else {
        return (String::new(), palette::DIM);
    };
    match &reply.answer {
        answer if !board.players()[seat].alive => {
            let fall = Fall::on(&show.broadcast.boards[tick + 1], seat, answer);
            let cause = fall.cause(protocol::name(seat)).replace("player", "P");
            (format!("{cause} at tick {tick}"), palette::BAD)
        }
        answer @ Answer::Act(_) => (answer.to_string(), palette::DIM),
        answer => (clip(&answer.to_string(), 36), palette::BAD),
    }
}
