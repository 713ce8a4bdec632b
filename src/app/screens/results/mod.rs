//! The winner's screen, and game over.

mod awards;
mod podium;

use bevy::{
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::{Activate, observe},
};

use super::{password::password_of, questions::Departure, replays::tell_of_keeping};
use crate::{
    app::{
        assets::palette,
        input::MenuInput,
        notices::Notices,
        saved::{LastScore, Scores, Settings},
        session::{Evening, Live, Session, Sessions},
        state::{AppSystems, Leaving, OnlinePage, Play, Route, Screen, Trail},
        widgets::{
            Escapes, Menu, Row, big, button, link, menu, page, panel, row, sized, small, text,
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
        (wait_for_quiet, awards::reveal_awards, podium::drop_confetti)
            .in_set(AppSystems::Screen)
            .run_if(in_state(Screen::Results)),
    );
}

/// On the menu while it is held back: the seconds that it still has to wait.
#[derive(Component)]
struct HeldBack(f32);

fn spawn_results(
    (session, evening, settings): (Res<Session>, Res<Evening>, Res<Settings>),
    (scores, last_score): (Res<Scores>, Res<LastScore>),
    trail: Res<Trail>,
    mut commands: Commands,
) {
    let Some(live) = session.live() else { return };
    let wait = if trail.has_come_back() { 0.0 } else { SECONDS_TO_LOOK };
    let held_back = (menu(176.0), HeldBack(wait), Visibility::Hidden);
    let root = commands.spawn((page("Results"), DespawnOnExit(Screen::Results))).id();
    commands.spawn((panel(), ChildOf(root))).with_children(|panel| {
        if live.game.stage().is_some() {
            let listed =
                last_score.0.as_ref().and_then(|last| scores.0.iter().position(|it| it == last));
            spawn_game_over(panel, &live.game, listed);
            panel
                .spawn(held_back)
                .with_children(|rows| spawn_campaign_rows(rows, live, listed.is_some()));
            return;
        }
        podium::spawn_heading(panel, &session, live);
        panel.spawn(row(4.0)).with_children(|middle| {
            podium::spawn_podium(middle, &session, live, &settings);
            podium::spawn_table(middle, &session, live, &evening);
        });
        panel.spawn(row(4.0)).with_children(|foot| {
            let awards = Node { align_items: AlignItems::Start, ..sized(196.0, 54.0) };
            foot.spawn(awards).with_children(|column| awards::spawn_awards(column, &session));
            foot.spawn(held_back).with_children(|rows| spawn_battle_rows(rows, live));
        });
    });
}

fn spawn_campaign_rows(rows: &mut ChildSpawnerCommands, live: &Live, has_high_score: bool) {
    if live.is_a_guests() {
        return spawn_guests_rows(rows);
    }
    let game = &live.game;
    let lost_on = game.stage().filter(|_| game.phase() == Phase::GameOver);
    let again = format!("Play stage {}", lost_on.map_or(1, |stage| stage.number));
    rows.spawn((button(again), InteractionDisabled, observe(play_again)));
    if has_high_score {
        rows.spawn((link("Sign your score", Screen::SignScore), InteractionDisabled));
    }
    rows.spawn((link("High scores", Screen::Scores), InteractionDisabled));
    match live.remote {
        Some(_) => rows.spawn((way_out("Lobby", Leaving::ToLobby), Escapes)),
        None => rows.spawn((way_out("Title", Leaving::ToTitle), Escapes)),
    };
}

/// The host says what comes next.
fn spawn_guests_rows(rows: &mut ChildSpawnerCommands) {
    rows.spawn((button("Waiting for the host"), InteractionDisabled));
    rows.spawn((button("Keep the replay"), InteractionDisabled, observe(keep_replay)));
    rows.spawn((link("The room", OnlinePage::Room), InteractionDisabled, Escapes));
    rows.spawn(way_out("Leave the room", Leaving::ToTitle));
}

/// In the middle of a cup, Escape does nothing: it would throw the cup away.
fn spawn_battle_rows(rows: &mut ChildSpawnerCommands, live: &Live) {
    if live.is_a_guests() {
        return spawn_guests_rows(rows);
    }
    let is_mid_cup = live.setup.cup.is_some() && !live.ends_a_cup();
    let again = match live.setup.cup {
        Some(_) if is_mid_cup => "Next match",
        Some(_) => "Play the cup again",
        None => "Rematch",
    };
    rows.spawn((button(again), InteractionDisabled, observe(play_again)));
    rows.spawn((button("Keep the replay"), InteractionDisabled, observe(keep_replay)));
    if is_mid_cup {
        rows.spawn(way_out("Give up the cup", Leaving::ToLobby));
    } else if live.remote.is_some() {
        rows.spawn((way_out("Lobby", Leaving::ToLobby), Escapes));
    } else {
        rows.spawn(way_out("Lobby", Leaving::ToLobby));
        rows.spawn((way_out("Title", Leaving::ToTitle), Escapes));
    }
    if live.remote.is_some() {
        rows.spawn((link("The room", OnlinePage::Room), InteractionDisabled));
    }
}

fn keep_replay(_: On<Activate>, mut session: ResMut<Session>, mut notices: ResMut<Notices>) {
    if let Some(live) = session.live_mut() {
        tell_of_keeping(live.keep_replay(), &mut notices);
    }
}

fn way_out(label: &'static str, leaving: Leaving) -> impl Bundle {
    let leave = move |_: On<Activate>, mut departure: Departure| departure.go(leaving);
    (button(label), InteractionDisabled, observe(leave))
}

fn play_again(_: On<Activate>, mut sessions: Sessions, mut route: Route) {
    let setup = sessions.current.live().map(|live| match live.game.stage() {
        Some(_) => live.play_again(),
        None => live.next_match(),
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

fn spawn_game_over(panel: &mut ChildSpawnerCommands, game: &Game, rank: Option<usize>) {
    let points = game.score();
    let lost = game.phase() == Phase::GameOver;
    let (words, colour) =
        if lost { ("GAME OVER", palette::BAD) } else { ("ALL CLEAR!", palette::GOLD) };
    panel.spawn((
        big(words),
        TextColor(colour),
        Node { margin: UiRect::vertical(px(3)), ..default() },
    ));
    panel.spawn(text(format!("{points} points")));
    if let Some(rank) = rank {
        let words = format!("Number {} in the high scores", rank + 1);
        panel.spawn((small(words), TextColor(palette::GOOD)));
    }
    if let Some(password) = password_of(game).filter(|_| lost) {
        panel.spawn(small("Password"));
        panel.spawn((text(password), TextColor(palette::GOLD)));
    }
}
