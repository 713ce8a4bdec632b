//! Telling a mistake of its own from the echo of another.
//!
//! A file is read on past its mistakes, with stand-ins for what could not be read. What is then
//! wrong with the whole may only be their doing.

use std::collections::HashSet;

use super::{de::Notes, document::Document, locate::Locator, tree::Node};
use crate::sim::config::{Config, Id, Problem};

/// Those of `problems` that the author has not been told of already.
pub(super) fn without_echoes(
    problems: impl Iterator<Item = Problem>,
    document: &Document,
    config: &Config,
    notes: &Notes,
) -> Vec<Problem> {
    let list = |key| document.root.get(key).map_or(&[][..], Node::elements);
    let mut echoed_messages = HashSet::new();
    let mut echoed_fields = Vec::new();
    for node in list("monster_kinds").iter().filter(|node| notes.has_faulted(node)) {
        let Some(id) = node.id().map(Id::from) else { continue };
        echoed_messages.insert(format!("there is no monster `{id}`"));
        // These depend on the kind's other fields.
        echoed_fields
            .extend(["phases[", "moves[", "weakness"].map(|it| format!("monster_kinds.{id}.{it}")));
    }
    let has_lost_stages =
        !list("stages").is_empty() && config.campaign().is_some_and(|it| it.stages.is_empty());
    let mut file = Locator::new(document);
    let is_echo = |problem: &Problem, file: &mut Locator| {
        let has_stand_in = |value: &Node| {
            value.elements().iter().chain([value]).any(|node| notes.has_replaced(node))
        };
        file.value(&problem.field).is_some_and(has_stand_in)
            || (has_lost_stages && problem.field == "stages")
            || echoed_messages.contains(&problem.message)
            || echoed_fields.iter().any(|field| problem.field.starts_with(field))
    };
    problems.filter(|problem| !is_echo(problem, &mut file)).collect()
}
