//! How to play: the controls, and every item, floor, disease and monster.

use bevy::prelude::*;

use crate::{
    app::{
        assets::{
            FloorArt, Icon, MonsterPose, MountArt, Picture, Prop, item_look, monster_look, palette,
        },
        input::{KeyNames, button_name},
        saved::Settings,
        session::Session,
        state::{AppSystems, Screen},
        widgets::{
            back_row, cell, choice, clip, column, disease_name, fitted, item_name, menu,
            monster_name, page, paragraph, row, secret_hint, show_values, sized, small, titled,
            weakness_hint,
        },
    },
    grid::Dir,
    level,
    sim::config::{Attack, Config, Disease, MonsterKind, Secret},
};

const BODY: Vec2 = vec2(364.0, 164.0);

const ITEMS: [(&str, &str); 14] = [
    ("bomb", "One more bomb at a time"),
    ("fire", "Longer flames"),
    ("full-fire", "The longest flames"),
    ("speed", "Walk faster"),
    ("kick", "Walk into a bomb. Action stops it"),
    ("punch", "Action throws the bomb in front"),
    ("remote", "Bombs wait for your action button"),
    ("pierce", "Flames go through soft blocks"),
    ("wallpass", "Walk through soft blocks"),
    ("bombpass", "Walk through bombs"),
    ("flamepass", "Flames cannot hurt you"),
    ("invincible", "Safe from flames and monsters, 30 s"),
    ("life", "A life; in battle, survive one hit"),
    ("skull", "A disease, which spreads by touch"),
];

const GOALS: [(Picture, &str, &str); 7] = [
    (
        Picture::Bomb { kind: 0, beat: 1 },
        "Survival",
        "The last one standing wins. Blocks fall when time runs short",
    ),
    (
        Picture::Prop(Prop::Gravestone),
        "Deathmatch",
        "A kill is a point, and an own goal costs one. The dead come back",
    ),
    (
        Picture::Prop(Prop::Splat),
        "Paint",
        "Flames paint the floor, and the most tiles win. Dying wipes yours",
    ),
    (
        Picture::Prop(Prop::Crown),
        "Crown",
        "Wear it for longest. It slows you, and falls where you die",
    ),
    (
        Picture::Monster { row: 0, frame: 0 },
        "Holdout",
        "All together against waves of monsters. One of you must last",
    ),
    (
        Picture::Prop(Prop::CartDown),
        "Revenge carts",
        "In survival the dead ride round the edge. Hold Bomb to lob farther",
    ),
    (Picture::Icon(Icon::Heart), "Hearts", "A handicap from the lobby. Each survives one hit"),
];

const MORE_ITEMS: [(&str, &str); 6] = [
    ("throw", "On a bomb, hold Bomb to lift it, and let go to throw it"),
    ("line", "Press Bomb on your bomb to lay all your others in a row"),
    ("rubber", "Your bombs rebound when kicked"),
    ("power", "Your first bomb has the longest flames"),
    ("mine", "Your first bomb sinks, and waits for anyone's step"),
    ("mount", "Hatches a mount, which takes one hit for you"),
];

const MOUNTS: [(MountArt, &str); 3] = [
    (MountArt::Dasher, "Action dashes ahead"),
    (MountArt::Hopper, "Action jumps what is in front"),
    (MountArt::Shover, "Action shoves a soft block"),
];

const FLOORS: [(FloorArt, &str, &str); 11] = [
    (FloorArt::Belt(0), "Belt", "Carries you and resting bombs along"),
    (FloorArt::Arrow(0), "Arrow", "Sends bombs sliding its way"),
    (FloorArt::Ice(0), "Ice", "Let go, and you slide on"),
    (FloorArt::Warp(0), "Warp", "Leads to the next of its colour and sign"),
    (FloorArt::Trampoline(0), "Trampoline", "Throws you the way you were walking"),
    (FloorArt::Hole, "Hole", "Kills you, and swallows bombs"),
    (FloorArt::Bank(0), "Void", "Water. Only flames and flights cross it"),
    (FloorArt::Mortar(0), "Mortar", "Lobs a bomb anywhere. Mind the target"),
    (FloorArt::Gate(0), "Gate", "Opens later in the round"),
    (FloorArt::Closing, "Trap", "Is crushed later in the round"),
    (FloorArt::Regrowing(1), "Sprout", "A soft block is growing back"),
];

const DISEASES: [(Disease, &str); 7] = [
    (Disease::Slow, "You crawl"),
    (Disease::Fast, "You race, too fast to steer well"),
    (Disease::Reverse, "You walk the opposite way"),
    (Disease::Diarrhea, "You lay bombs whenever you can"),
    (Disease::Constipation, "You cannot lay bombs"),
    (Disease::ShortFuse, "Your bombs go off much sooner"),
    (Disease::LowPower, "Your flames reach one tile"),
];

const SECRETS: [Secret; 6] = [
    Secret::Badge,
    Secret::Goddess,
    Secret::Cola,
    Secret::Console,
    Secret::Portrait,
    Secret::Mascot,
];

/// As many as fit the page.
const MOST_MONSTERS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let turning = in_state(Screen::Help).and_then(resource_changed::<Topic>);
    app.init_resource::<Topic>()
        .add_plugins(show_values::<Topic>)
        .add_systems(OnEnter(Screen::Help), spawn_help)
        .add_systems(Update, spawn_topic.in_set(AppSystems::Describe).run_if(turning));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
enum Topic {
    #[default]
    Basics,
    Goals,
    Items,
    MoreItems,
    Floors,
    Diseases,
    Monsters,
    Secrets,
}

/// The part of the page that shows the topic.
#[derive(Component)]
struct Body;

fn spawn_help(mut topic: ResMut<Topic>, session: Res<Session>, mut commands: Commands) {
    use Topic::*;
    topic.set_changed();
    if session.game().monsters().any(|monster| monster.species.is_boss()) {
        *topic = Monsters;
    }
    let topics = [Basics, Goals, Items, MoreItems, Floors, Diseases, Monsters, Secrets];
    let rows = children![
        choice(
            "Page",
            |topic: &mut Topic| topic,
            topics,
            |topic| format!("{topic:?}").replace("MoreI", "More i")
        ),
        back_row(),
    ];
    let body =
        children![(Body, Node { row_gap: px(6), ..sized(BODY.x, BODY.y) }), (menu(184.0), rows)];
    commands.spawn((
        page("Help"),
        DespawnOnExit(Screen::Help),
        children![titled("How to play", body)],
    ));
}

/// Fills the page with the topic that has been turned to.
fn spawn_topic(
    topic: Res<Topic>,
    body: Single<Entity, With<Body>>,
    (settings, session): (Res<Settings>, Res<Session>),
    names: Res<KeyNames>,
    mut commands: Commands,
) {
    let config = level::campaign();
    let look = |id: &str| item_look(&config, &id.into(), false);
    let item =
        |&(id, about): &(&str, &str)| entry(look(id), item_name(&config, &id.into()), about.into());
    let disease =
        |&(disease, about): &(_, &str)| entry(look("skull"), disease_name(disease), about.into());
    commands.entity(*body).despawn_children().with_children(|body| match *topic {
        Topic::Basics => basics(body, &settings, &names),
        Topic::Goals => {
            let goal = |(picture, name, about): (Picture, &str, &str)| indented_entry(24.0, (picture, Color::WHITE), name.into(), about.into());
            body.spawn(grid(GOALS.map(goal).into(), 5.0));
            body.spawn(small("A tie at the clock goes to overtime. With super revenge, a rider who kills comes back."));
        }
        Topic::Items => _ = body.spawn(grid(ITEMS.iter().map(item).collect(), 3.0)),
        Topic::MoreItems => {
            let mount = |(creature, about): (MountArt, &str)| {
                let picture = Picture::Mount { creature, facing: Dir::Right, frame: 0 };
                entry((picture, Color::WHITE), format!("{creature:?}"), about.into())
            };
            body.spawn(grid(MORE_ITEMS.iter().map(item).chain(MOUNTS.map(mount)).collect(), 3.0));
            body.spawn(small(
                "In most arenas a flying bomb stuns whoever it hits, and knocks an item loose.",
            ));
        }
        Topic::Floors => {
            let floor = |(art, name, about): (FloorArt, &str, &str)| {
                let look = match art {
                    FloorArt::Warp(_) => (Picture::Swirl(0), palette::link_colour(0)),
                    _ => (Picture::Floor(default(), art), Color::WHITE),
                };
                entry(look, name.into(), about.into())
            };
            body.spawn(grid(FLOORS.map(floor).into(), 7.0));
        }
        Topic::Diseases => {
            body.spawn(small(
                "A skull gives one of these for 10 seconds. Touch a rival to share it.",
            ));
            body.spawn(grid(DISEASES.iter().map(disease).collect(), 10.0));
        }
        Topic::Monsters => {
            // In the middle of a game, those that are to be faced.
            let game = session.game();
            let is_here = |kind: &&MonsterKind| game.monsters().any(|it| *it.species.id() == kind.id);
            let (config, kinds): (_, Vec<_>) = match game.monsters().next() {
                Some(_) => (game.config(), game.config().monster_kinds.iter().filter(is_here).collect()),
                None => (&config, config.monster_kinds.iter().collect()),
            };
            let monsters = kinds.into_iter().take(MOST_MONSTERS).map(|kind| monster(config, kind));
            body.spawn(grid(monsters.collect(), 6.0));
        }
        Topic::Secrets => {
            body.spawn(small(
                "A stage may keep one of these prizes for whoever earns it. The map says which.",
            ));
            let secret = |secret: Secret| item(&(secret.prize().as_str(), secret_hint(secret)));
            body.spawn(grid(SECRETS.map(secret).into(), 10.0));
        }
    });
}

fn entry(look: (Picture, Color), name: String, about: String) -> impl Bundle {
    indented_entry(look.0.size().x.clamp(16.0, 24.0), look, name, about)
}

/// With `width` for its picture.
fn indented_entry(width: f32, look: (Picture, Color), name: String, about: String) -> impl Bundle {
    let side = look.0.size().max_element().min(24.0);
    let words = children![
        (small(name), TextColor(palette::GOLD)),
        (small(about), paragraph(172.0 - width, Justify::Left)),
    ];
    (
        Node { width: px(180), justify_content: JustifyContent::Start, ..row(4.0) },
        children![
            (sized(width, 16.0), children![fitted(look, side)]),
            (Node { align_items: AlignItems::Start, ..column(0.0) }, words)
        ],
    )
}

/// Entries in two columns.
fn grid(entries: Vec<impl Bundle>, gap: f32) -> impl Bundle {
    let node = Node {
        width: px(BODY.x),
        flex_wrap: FlexWrap::Wrap,
        align_items: AlignItems::Start,
        justify_content: JustifyContent::Start,
        row_gap: px(gap),
        ..row(0.0)
    };
    (node, Children::spawn(SpawnIter(entries.into_iter())))
}

fn monster(config: &Config, kind: &MonsterKind) -> impl Bundle + use<> {
    let brain = &kind.brain;
    let pace = match kind.speed {
        ..1.5 => "Crawls",
        ..2.5 => "Slow",
        ..3.5 => "Brisk",
        _ => "Fast",
    };
    let temper = match brain.chase {
        _ if brain.routine.is_some_and(|it| it.zigzag) => "zigzags, and locks on in line with you",
        _ if brain.routine.is_some() => "wanders, and hunts in spells",
        _ if brain.path => "hunts you down",
        ..0.25 => "wanders",
        _ => "chases if you are near",
    };
    let knacks = [(kind.wallpass, ", passes soft blocks"), (brain.evade, ", dodges flames")]
        .into_iter()
        .filter(|knack| knack.0);
    let mut about = format!("{pace}, {temper}{}", knacks.map(|knack| knack.1).collect::<String>());
    let later = kind.phases.iter().flat_map(|phase| phase.moves.iter().flatten());
    for attack in indexmap::IndexSet::<_>::from_iter(
        kind.moves.iter().chain(later).map(|it| doing(it.attack)),
    ) {
        about += &format!(", {attack}");
    }
    if let Some(hits @ 2..) = kind.hit_points {
        about += &format!(". Takes {hits} hits");
    }
    if let Some(hint) = weakness_hint(kind.weakness) {
        about += &format!(". {hint}");
    }
    let mut name = clip(&monster_name(config, &kind.id), 22);
    if kind.score > 0 {
        name += &format!(", {} points", kind.score);
    }
    indented_entry(
        24.0,
        monster_look(config, &kind.id, MonsterPose::Standing),
        name,
        clip(&about, 140),
    )
}

fn doing(attack: Attack) -> &'static str {
    match attack {
        Attack::Charge => "charges",
        Attack::Leap => "leaps",
        Attack::Shoot => "shoots",
        Attack::LayBombs => "lobs bombs",
        Attack::EatBombs => "eats bombs",
        Attack::Summon => "calls others",
        Attack::Split => "splits",
        Attack::Shield => "shields itself",
    }
}

fn basics(body: &mut ChildSpawnerCommands, settings: &Settings, names: &KeyNames) {
    let bindings = &settings.bindings;
    let keys = bindings.keys.iter().zip(1..).map(|(keys, number)| {
        [format!("Keys {number}"), names.steering(keys), names.name(keys[4]), names.name(keys[5])]
    });
    let pad = [
        "Pads".into(),
        "Stick or d-pad".into(),
        button_name(bindings.pad[4]),
        button_name(bindings.pad[5]),
    ];
    let words = [
        "Lay a bomb and get round a corner. Its flames break soft blocks, set off other bombs, and kill whoever they touch, you included.",
        "In battle, be the last one standing, or play for one of the goals on the next page.",
        "In the campaign, kill every monster, then find the exit under a block. Never bomb the exit or the power-up: monsters pour out.",
    ];
    for words in words {
        body.spawn((small(words), paragraph(340.0, Justify::Left)));
    }
    let table = Node { padding: UiRect::all(px(4)), ..column(0.0) };
    body.spawn((table, BackgroundColor(palette::INK))).with_children(|table| {
        table.spawn(table_row(["", "Move", "Bomb", "Action"].map(String::from), palette::GOLD));
        for cells in keys.chain([pad]) {
            table.spawn(table_row(cells, palette::TEXT));
        }
    });
    body.spawn((
        small("Escape or Start pauses.  F11 fullscreen,  F2 frame times,  F3 what the bots are thinking."),
        TextColor(palette::DIM),
    ));
}

fn table_row(cells: [String; 4], colour: Color) -> impl Bundle {
    let cells = cells
        .map(|words| cell(78.0, Justify::Center, (small(clip(&words, 18)), TextColor(colour))));
    (row(0.0), Children::spawn(SpawnIter(cells.into_iter())))
}
