//! Online: what a player says, over their bomber if that is in view and else as a notice.

use bevy::prelude::*;

use crate::app::{
    assets::palette,
    notices::Notices,
    session::{Company, Emoted, Session},
    state::{AppSystems, Cue, Play},
    view::{Pinned, pinned},
    widgets::{Layer, clip, label},
};

const SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (show_emotes.run_if(resource_exists::<Company>), follow_bombers).chain();
    app.add_systems(Update, systems.in_set(AppSystems::Describe));
}

#[derive(Component)]
struct Bubble {
    seat: u8,
    timer: Timer,
}

fn show_emotes(
    mut emotes: MessageReader<Emoted>,
    (company, session, play): (Res<Company>, Res<Session>, Option<Res<State<Play>>>),
    bubbles: Query<(Entity, &Bubble)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let is_in_view = play.is_some_and(|play| *play == Play::Running);
    let is_alive = |&seat: &u8| session.game().bomber(seat).is_some_and(|bomber| bomber.alive());
    for &Emoted(from, emote) in emotes.read() {
        let Some(machine) = company.roster.machine(from) else { continue };
        commands.write_message(Cue("pick"));
        let seat = machine.seats.iter().flatten().copied().find(is_alive);
        let Some(seat) = seat.filter(|_| is_in_view) else {
            notices.tell(format!("{}: {}", clip(&machine.name(), 16), emote.words()));
            continue;
        };
        for (old, _) in bubbles.iter().filter(|(_, bubble)| bubble.seat == seat) {
            commands.entity(old).try_despawn();
        }
        commands.spawn((
            Name::new("Emote"),
            Bubble { seat, timer: Timer::from_seconds(SECONDS, TimerMode::Once) },
            pinned(Vec2::ZERO, Layer::Tags),
            DespawnOnExit(Play::Running),
            children![label(emote.words().into(), palette::TEXT)],
        ));
    }
}

/// Keeps each bubble by its bomber, until its time is up.
fn follow_bombers(
    session: Res<Session>,
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    mut bubbles: Query<(Entity, &mut Bubble, &mut Pinned)>,
    mut commands: Commands,
) {
    for (entity, mut bubble, mut pinned) in &mut bubbles {
        let is_over = bubble.timer.tick(time.delta()).is_finished();
        let Some(bomber) = session.game().bomber(bubble.seat).filter(|_| !is_over) else {
            commands.entity(entity).despawn();
            continue;
        };
        let at = session.place(bomber.id, session.whereabouts(&bomber), &fixed);
        // In the top row it would leave the arena, so it goes below.
        pinned.0 = at + vec2(0.0, if at.y < 1.5 { 0.9 } else { -1.3 });
    }
}
