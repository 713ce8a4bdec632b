//! A menu and its kinds of row: buttons, links, steppers and toggles.

use bevy::{
    ecs::component::Mutable,
    input_focus::InputFocus,
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::{Activate, ActivateOnPress, Button, observe},
};

use super::{
    Escapes, Menu, Row, column, cycle, page, paragraph, row, shows, sized, small, text, tinted,
    titled,
};
use crate::app::{
    assets::{Icon, Picture, palette},
    state::{AppSystems, Cue, Place, Route},
};

pub(in crate::app) const ROW_HEIGHT: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_press).add_observer(sound_step).add_systems(
        Update,
        (highlight_rows, highlight_parts.run_if(parts_may_be_stale)).in_set(AppSystems::Present),
    );
}

/// A stepper was moved `by` -1 or 1. It starts at one of the arrows, or at the row itself.
#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
pub(in crate::app) struct Step {
    pub entity: Entity,
    pub by: i32,
}

/// A row that left and right step.
#[derive(Component)]
pub(in crate::app) struct Stepper;

/// On a stepper whose press does something other than step it.
#[derive(Component)]
pub(in crate::app) struct OpensOnPress;

/// A part of a row that is dim until the row has the focus.
#[derive(Component)]
pub(in crate::app) enum Lit {
    Label,
    Arrow,
}

/// A column of rows, which are its children.
pub(in crate::app) fn menu(width: f32) -> impl Bundle {
    (Menu { across: 1 }, Node { width: px(width), align_items: AlignItems::Stretch, ..column(0.0) })
}

/// A menu whose rows fill a left column of `height` rows, and then a right one.
pub(in crate::app) fn two_column_menu(height: usize) -> impl Bundle {
    let node = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_template_rows: RepeatedGridTrack::px(height as u16, (204 / height).min(17) as f32),
        grid_auto_columns: GridTrack::px(182.0),
        column_gap: px(4),
        ..default()
    };
    (Menu { across: 1 }, node)
}

fn row_node(justify_content: JustifyContent) -> Node {
    let padding = UiRect::horizontal(px(4));
    Node { min_height: px(ROW_HEIGHT), padding, justify_content, ..row(0.0) }
}

pub(in crate::app) fn button(label: impl Into<String>) -> impl Bundle {
    labelled_button(text(label))
}

/// A button whose label is a text of the caller's, such as one that follows a resource.
pub(in crate::app) fn labelled_button(label: impl Bundle) -> impl Bundle {
    (Row, row_node(JustifyContent::Center), children![(label, Lit::Label)])
}

/// A button with a value on its right. `value` is a text.
pub(in crate::app) fn entry(label: impl Bundle, value: impl Bundle) -> impl Bundle {
    (
        Row,
        row_node(JustifyContent::SpaceBetween),
        children![(label, Lit::Label), (value, TextColor(palette::GOLD))],
    )
}

/// A button that opens another place.
pub(in crate::app) fn link(label: &'static str, place: impl Into<Place>) -> impl Bundle {
    let place = place.into();
    (button(label), observe(move |_: On<Activate>, mut route: Route| route.open(place)))
}

pub(in crate::app) fn back_row() -> impl Bundle {
    (button("Back"), Escapes, observe(|_: On<Activate>, mut route: Route| route.back()))
}

/// A value between arrows. Observe [`Step`] to change it. `value` is a text.
pub(in crate::app) fn stepper(label: impl Bundle, value: impl Bundle) -> impl Bundle {
    (
        Row,
        Stepper,
        row_node(JustifyContent::SpaceBetween),
        children![(label, Lit::Label), arrows((value, TextColor(palette::GOLD)))],
    )
}

/// The right part of a stepper.
pub(in crate::app) fn arrows(value: impl Bundle) -> impl Bundle {
    (row(0.0), children![arrow(Icon::Left, -1), value, arrow(Icon::Right, 1)])
}

fn arrow(icon: Icon, by: i32) -> impl Bundle {
    (
        Button,
        ActivateOnPress,
        sized(10.0, ROW_HEIGHT),
        children![(tinted((Picture::Icon(icon), palette::EDGE)), Lit::Arrow)],
        observe(move |press: On<Activate>, mut commands: Commands| {
            commands.trigger(Step { entity: press.entity, by });
        }),
    )
}

/// A stepper that takes a field of the resource `R` through `choices`, round the ends.
pub(in crate::app) fn choice<R, T>(
    label: impl Into<String>,
    field: impl Fn(&mut R) -> &mut T + Copy + Send + Sync + 'static,
    choices: impl IntoIterator<Item = T>,
    name: fn(&T) -> String,
) -> impl Bundle
where
    R: Resource<Mutability = Mutable> + Clone,
    T: PartialEq + Clone + Send + Sync + 'static,
{
    let choices: Vec<T> = choices.into_iter().collect();
    // `field` lends the value out to be changed, so it is read from a copy.
    let value = shows(move |resource: &R| name(field(&mut resource.clone())));
    let step = move |step: On<Step>, mut resource: ResMut<R>| {
        let value = field(&mut resource);
        let index = choices.iter().position(|choice| choice == value);
        *value = choices[index.map_or(0, |index| cycle(index, step.by, choices.len()))].clone();
    };
    (stepper(text(label), (text(""), value)), observe(step))
}

pub(in crate::app) fn toggle<R: Resource<Mutability = Mutable> + Clone>(
    label: &'static str,
    field: fn(&mut R) -> &mut bool,
) -> impl Bundle {
    choice(label, field, [false, true], |&on| if on { "On" } else { "Off" }.into())
}

/// A button outside any menu, for the mouse alone. `label` is a small text.
pub(in crate::app) fn small_button(label: impl Bundle) -> impl Bundle {
    (
        Button,
        ActivateOnPress,
        Node { padding: UiRect::horizontal(px(3)), ..row(0.0) },
        BackgroundColor(palette::FOCUS),
        children![(label, TextColor(palette::TEXT))],
    )
}

/// A page that asks something. `answers` are the `children![...]` of its menu, and the first must
/// be the safe one, as it starts with the focus. `illustration` may be `()`.
pub(in crate::app) fn question<I: Bundle, A: Bundle>(
    title: &'static str,
    illustration: I,
    words: String,
    answers: A,
) -> impl Bundle {
    const WIDTH: f32 = 232.0;
    let about = (
        column(6.0),
        children![(row(12.0), illustration), (small(words), paragraph(WIDTH, Justify::Center))],
    );
    (page(title), children![titled(title, children![about, (menu(WIDTH), answers)])])
}

/// Pressing a stepper steps it forward. Any other row sounds its press.
fn on_press(
    press: On<Activate>,
    rows: Query<Has<Escapes>, With<Row>>,
    steppers: Query<(), (With<Stepper>, Without<OpensOnPress>)>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    match rows.get(press.entity) {
        _ if steppers.contains(press.entity) => {
            commands.trigger(Step { entity: press.entity, by: 1 })
        }
        Ok(escapes) => _ = cues.write(Cue(if escapes { "back" } else { "confirm" })),
        Err(_) => {}
    }
}

/// A step sounds once, however far up it travels.
fn sound_step(step: On<Step>, steppers: Query<(), With<Stepper>>, mut cues: MessageWriter<Cue>) {
    if steppers.contains(step.entity) {
        cues.write(Cue("move"));
    }
}

/// Puts the bar behind the focused row, unless that is disabled.
fn highlight_rows(
    focus: Res<InputFocus>,
    mut rows: Query<(Entity, Has<InteractionDisabled>, &mut BackgroundColor), With<Row>>,
) {
    for (row, is_disabled, mut background) in &mut rows {
        let is_lit = focus.get() == Some(row) && !is_disabled;
        background.set_if_neq(BackgroundColor(if is_lit { palette::FOCUS } else { Color::NONE }));
    }
}

fn parts_may_be_stale(focus: Res<InputFocus>, new_parts: Query<(), Added<Lit>>) -> bool {
    focus.is_changed() || !new_parts.is_empty()
}

/// Brightens the focused row's label and arrows.
fn highlight_parts(
    focus: Res<InputFocus>,
    parents: Query<&ChildOf>,
    mut parts: Query<(Entity, &Lit, Option<&mut TextColor>, Option<&mut ImageNode>)>,
) {
    for (entity, part, text, image) in &mut parts {
        let is_lit = parents.iter_ancestors(entity).any(|above| Some(above) == focus.get());
        match (part, text, image) {
            (Lit::Label, Some(mut colour), _) => {
                colour.set_if_neq(TextColor(if is_lit { palette::TEXT } else { palette::SOFT }));
            }
            (Lit::Arrow, _, Some(mut image)) => {
                image.color = if is_lit { palette::GOLD } else { palette::EDGE };
            }
            _ => {}
        }
    }
}
