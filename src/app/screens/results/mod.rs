//! The winner's screen, and game over.

use bevy::{
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::{Activate, observe},
};

use super::{password::grouped, questions::Departure};
use crate::{
    app::{
        assets::{Picture, palette},
        hud::cheering,
        input::MenuInput,
        saved::Scores,
        session::{Session, Sessions},
        state::{AppSystems, Leaving, Play, Route, Screen, Trail},
        widgets::{
            Escapes, Menu, Row, big, button, clip, link, menu, page, panel, row, sized, small, text,
        },
    },
    game::Game,
    sim::Phase,
};

/// Someone is usually still hammering the bomb button. So the menu comes only after this many
/// seconds, and once the buttons have been still for this many.
const SECONDS_TO_LOOK: f32 = 1.2;
const SECONDS_OF_QUIET: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Results), spawn_results).add_systems(
        Update,
        wait_for_quiet.in_set(AppSystems::Screen).run_if(in_state(Screen::Results)),
    );
}

/// On the menu while it is held back: the seconds that it still has to wait.
#[derive(Component)]
struct HeldBack(f32);

fn spawn_results(
    session: Res<Session>,
    scores: Res<Scores>,
    trail: Res<Trail>,
    mut commands: Commands,
) {
    let game = session.game();
    let root = commands.spawn((page("Results"), DespawnOnExit(Screen::Results))).id();
    commands.spawn((panel(), ChildOf(root))).with_children(|panel| {
        match game.winner() {
            Some(seat) => spawn_victory(panel, &session, seat),
            None => spawn_game_over(panel, game, &scores),
        }
        let wait = if trail.has_come_back() { 0.0 } else { SECONDS_TO_LOOK };
        panel.spawn((menu(176.0), HeldBack(wait), Visibility::Hidden)).with_children(|rows| {
            let lost_on = game.stage().filter(|_| game.phase() == Phase::GameOver);
            let again = match game.stage() {
                Some(_) => format!("Play stage {}", lost_on.map_or(1, |stage| stage.number)),
                None => "Rematch".into(),
            };
            rows.spawn((button(again), InteractionDisabled, observe(play_again)));
            match game.stage() {
                Some(_) => rows.spawn((link("High scores", Screen::Scores), InteractionDisabled)),
                None => rows.spawn(way_out("Lobby", Leaving::ToLobby)),
            };
            rows.spawn((way_out("Title", Leaving::ToTitle), Escapes));
        });
    });
}

fn way_out(label: &'static str, leaving: Leaving) -> impl Bundle {
    let leave = move |_: On<Activate>, mut departure: Departure| departure.go(leaving);
    (button(label), InteractionDisabled, observe(leave))
}

fn play_again(_: On<Activate>, mut sessions: Sessions, mut route: Route) {
    let setup = sessions.current.live().map(|live| match live.game.stage() {
        Some(_) => live.play_again(),
        None => live.setup.clone(),
    });
    if setup.is_some_and(|setup| sessions.play(setup)) {
        route.jump(Play::Running);
    }
}

/// Shows the menu and lets it be pressed, once everyone has had time to see who won.
fn wait_for_quiet(
    menu: Single<(Entity, &mut HeldBack, &mut Visibility), With<Menu>>,
    rows: Query<Entity, With<Row>>,
    time: Res<Time>,
    mut input: ResMut<MenuInput>,
    mut commands: Commands,
) {
    let (entity, mut held_back, mut visibility) = menu.into_inner();
    // Nor may a thumb that is still steering move the focus.
    input.dir = None;
    held_back.0 -= time.delta_secs();
    if input.confirm || input.back {
        held_back.0 = held_back.0.max(SECONDS_OF_QUIET);
    }
    if held_back.0 <= 0.0 {
        *visibility = Visibility::Inherited;
        commands.entity(entity).remove::<HeldBack>();
        rows.iter().for_each(|row| _ = commands.entity(row).remove::<InteractionDisabled>());
    }
}

fn spawn_victory(panel: &mut ChildSpawnerCommands, session: &Session, seat: u8) {
    let name = format!("{} WINS!", clip(&session.side_name(seat), 16).to_uppercase());
    panel.spawn(row(6.0)).with_children(|row| {
        if session.has_teams() {
            let badge = Picture::TeamBadge(session.team(seat));
            row.spawn((badge, ImageNode::default(), sized(20.0, 20.0)));
        }
        row.spawn((big(name), TextColor(session.side_colour(seat))));
    });
    let seats = session.game().config().seats.len() as u8;
    // A long scoreboard leaves no room for large pictures.
    let scale = if seats > 12 { 1.0 } else { 2.0 };
    panel.spawn(row(0.0)).with_children(|row| {
        for winner in (1..=seats).filter(|&other| session.team(other) == session.team(seat)) {
            row.spawn(cheering(session.character(winner), scale));
        }
    });
}

fn spawn_game_over(panel: &mut ChildSpawnerCommands, game: &Game, scores: &Scores) {
    let points = game.bombers().fold(0u64, |sum, bomber| sum.saturating_add(bomber.tally.score));
    let lost = game.phase() == Phase::GameOver;
    let (words, colour) =
        if lost { ("GAME OVER", palette::BAD) } else { ("ALL CLEAR!", palette::GOLD) };
    panel.spawn((
        big(words),
        TextColor(colour),
        Node { margin: UiRect::vertical(px(3)), ..default() },
    ));
    panel.spawn(text(format!("{points} points")));
    if let Some(rank) = scores.0.iter().position(|score| score.points == points) {
        let words = format!("Number {} in the high scores", rank + 1);
        panel.spawn((small(words), TextColor(palette::GOOD)));
    }
    if let Some(password) = game.password().filter(|_| lost) {
        panel.spawn(small("Password"));
        panel.spawn((text(grouped(&password.to_string())), TextColor(palette::GOLD)));
    }
}
