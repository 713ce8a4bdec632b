//! The values that fields have when a file leaves them out.

use crate::{
    level::{
        patch::{FieldPath, Fragment, Link, Patch},
        tree::{Entry, Node, Value},
    },
    sim::config::{Config, Id},
};

/// A config, laid out as its file is.
pub(crate) struct InEffect(Node);

impl InEffect {
    /// `config` is what `file` came to.
    pub fn of(file: &Patch, config: &Config) -> Self {
        let mut root = match config.battle() {
            Some(battle) => Node::of(battle),
            None => Node::of(&config.campaign()),
        };
        // The config has the shipped kinds too, and in its own order.
        let kinds = |list: &str, find: &dyn Fn(Option<Id>) -> Node| {
            let own = file.get(&FieldPath::top(list)).into_iter().flat_map(Fragment::elements);
            let ids = own.map(|kind| Some(kind.field("id")?.name()?.into()));
            Node { span: 0..0, value: Value::List(ids.map(find).collect()) }
        };
        let item = |id| Node::of(&config.item_kinds.iter().find(|it| Some(it.id.clone()) == id));
        let monster =
            |id| Node::of(&config.monster_kinds.iter().find(|it| Some(it.id.clone()) == id));
        let shared = [
            ("bombs", Node::of(&config.bombs)),
            ("rules", Node::of(&config.rules)),
            ("item_kinds", kinds("item_kinds", &item)),
            ("monster_kinds", kinds("monster_kinds", &monster)),
        ];
        if let Value::Fields(entries) = &mut root.value {
            let entry = |(key, node): (&str, _)| Entry { key: key.into(), key_span: 0..0, node };
            entries.extend(shared.map(entry));
        }
        Self(root)
    }

    /// `None` where the config leaves it open too.
    pub fn get(&self, path: &FieldPath) -> Option<Fragment<'_>> {
        let at = |path: &FieldPath| path.follow(&self.0).map(Fragment).filter(|it| !it.is_absent());
        at(path).or_else(|| match path.links() {
            // What a stage does not set is as in the rest of the campaign.
            [Link::Field(_), Link::Index(_), Link::Field(field), rest @ ..]
                if ["bombs", "rules", "time", "density"].contains(&field.as_str()) =>
            {
                at(&rest.iter().cloned().fold(FieldPath::top(field), |path, link| path.then(link)))
            }
            _ => None,
        })
    }
}
