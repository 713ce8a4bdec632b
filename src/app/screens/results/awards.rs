//! Awards for what really happened in a match.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use crate::app::{
    assets::{Picture, Prop, palette},
    input::Action,
    session::{Kill, Session},
    state::Cue,
    widgets::{clip, column, counted, picture, row, small},
};

const MOST_AWARDS: usize = 3;
const MOST_SHARING: usize = 3;
const SECONDS_APART: f32 = 0.6;

struct Award {
    title: &'static str,
    /// It takes this much, and that nobody has more.
    least: usize,
    measure: fn(&Session, u8) -> usize,
    /// What is measured, and the words after that.
    counts: (&'static str, &'static str),
}

/// The rarest first.
const AWARDS: [Award; 11] = [
    Award { title: "Big bang", least: 2, measure: most_at_once, counts: ("kill", " at once") },
    Award {
        title: "From the grave",
        least: 1,
        measure: |it, seat| kills(it, seat).filter(|kill| kill.is_from_a_cart).count(),
        counts: ("kill", " from a cart"),
    },
    Award {
        title: "Sharpshooter",
        least: 2,
        measure: |it, seat| kills(it, seat).count(),
        counts: ("kill", ""),
    },
    Award {
        title: "Own worst enemy",
        least: 1,
        measure: |it, seat| {
            it.game().bomber(seat).map_or(0, |bomber| bomber.tally.suicides as usize)
        },
        counts: ("own goal", ""),
    },
    Award {
        title: "Plague bearer",
        least: 1,
        measure: |it, seat| it.chronicle().deeds(seat).infections as usize,
        counts: ("rival", " infected"),
    },
    Award {
        title: "Crown snatcher",
        least: 2,
        measure: |it, seat| it.chronicle().deeds(seat).crowns as usize,
        counts: ("grab", ""),
    },
    Award {
        title: "Monster hunter",
        least: 2,
        measure: |it, seat| it.chronicle().deeds(seat).monsters as usize,
        counts: ("monster", ""),
    },
    Award {
        title: "Special delivery",
        least: 3,
        measure: |it, seat| it.chronicle().deeds(seat).tricks as usize,
        counts: ("bomb", " sent on"),
    },
    Award {
        title: "Hoarder",
        least: 4,
        measure: |it, seat| it.chronicle().deeds(seat).items as usize,
        counts: ("item", ""),
    },
    Award {
        title: "Wrecker",
        least: 8,
        measure: |it, seat| it.chronicle().deeds(seat).blocks as usize,
        counts: ("block", ""),
    },
    Award {
        title: "Busy hands",
        least: 8,
        measure: |it, seat| it.chronicle().deeds(seat).bombs as usize,
        counts: ("bomb", " laid"),
    },
];

fn kills(session: &Session, seat: u8) -> impl Iterator<Item = &Kill> {
    session.chronicle().kills_by(seat, session.game())
}

fn most_at_once(session: &Session, seat: u8) -> usize {
    let steps: Vec<u64> = kills(session, seat).map(|kill| kill.step).collect();
    steps.chunk_by(|one, next| one == next).map(<[u64]>::len).max().unwrap_or(0)
}

/// Each award that has been won, with its winners and their figure. One that everybody would share
/// is none. Nobody gets a second while another has none, sole winners come first, and then people.
fn given(session: &Session) -> Vec<(&'static Award, Vec<u8>, usize)> {
    let mut won = Vec::new();
    for award in &AWARDS {
        let figure = |seat| (award.measure)(session, seat);
        let best = session.seats().map(figure).max().unwrap_or(0).max(award.least);
        let winners: Vec<u8> = session.seats().filter(|&seat| figure(seat) == best).collect();
        let most = MOST_SHARING.min(session.seats().count() - 1).max(1);
        if (1..=most).contains(&winners.len()) {
            won.push((award, winners, best));
        }
    }
    let rank = |index: usize| {
        let winners = &won[index].1;
        let earlier = won[..index].iter().filter(|other| other.1 == *winners).count();
        (earlier, winners.len() > 1, !session.is_human(winners[0]))
    };
    let mut order: Vec<usize> = (0..won.len()).collect();
    order.sort_by_key(|&index| rank(index));
    order.into_iter().take(MOST_AWARDS).map(|index| won[index].clone()).collect()
}

/// On an award that is still hidden: the seconds until it shows.
#[derive(Component)]
pub(super) struct Coming(f32);

pub(super) fn spawn_awards(parent: &mut ChildSpawnerCommands, session: &Session) {
    for ((award, winners, figure), nth) in given(session).into_iter().zip(1u8..) {
        let (noun, rest) = award.counts;
        let about = match winners[..] {
            [seat] => {
                format!("{}: {}{rest}", clip(&session.seat_name(seat), 10), counted(figure, noun))
            }
            _ => format!("{}{rest} each", counted(figure, noun)),
        };
        let faces = Vec::from_iter(winners.iter().map(|&seat| picture(session.face(seat, true))));
        let words = children![(small(award.title), TextColor(palette::GOLD)), small(about)];
        let medal = (
            Node { width: px(14), height: px(18), ..row(0.0) },
            children![picture(Picture::Prop(Prop::Medal))],
        );
        parent.spawn((
            row(2.0),
            Coming(f32::from(nth) * SECONDS_APART),
            Visibility::Hidden,
            children![
                medal,
                (row(0.0), Children::spawn(SpawnIter(faces.into_iter()))),
                (Node { align_items: AlignItems::Start, ..column(0.0) }, words)
            ],
        ));
    }
}

/// Shows the awards one by one, or all at once when anyone presses Action.
pub(super) fn reveal_awards(
    time: Res<Time>,
    devices: Query<&ActionState<Action>>,
    mut awards: Query<(Entity, &mut Coming)>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let skips = devices.iter().any(|actions| actions.just_pressed(&Action::Use));
    for (award, mut coming) in &mut awards {
        coming.0 -= time.delta_secs();
        if coming.0 <= 0.0 || skips {
            commands.entity(award).remove::<Coming>().insert(Visibility::Inherited);
            cues.write(Cue("award"));
        }
    }
}
