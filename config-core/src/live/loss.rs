//! Finds the sources that hold less than they did, as a file does halfway through a save.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use super::stamp::Stamp;
use crate::document::{Document, Kind, NodeId};
use crate::layer::{Layer, Place};
use crate::load::Stack;

/// Each such source by name, with its text and its file's stamp as they are now. It is never empty.
#[derive(PartialEq)]
pub(super) struct Loss(BTreeMap<String, (Option<String>, Option<Stamp>)>);

impl Loss {
    pub(super) fn between(old: &Stack, new: &Stack) -> Option<Loss> {
        let (mut lost, now) = (BTreeMap::new(), sources(new));
        for (name, before) in sources(old) {
            let after = now.get(&name).map(|layer| &layer.document);
            if after.is_none_or(|after| is_cut_short(&before.document, after)) {
                let stamp = before.file().and_then(|path| Stamp::of(&new.world.locate(path)));
                lost.insert(name, (after.map(|after| after.source().to_owned()), stamp));
            }
        }
        let variables = new.world.vars.added();
        for (name, before) in old.world.vars.added() {
            if is_start_of(variables.get(&name).map_or("", String::as_str), &before) {
                lost.insert(Place::Variable(name, None).to_string(), (None, None));
            }
        }
        (!lost.is_empty()).then_some(Loss(lost))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.keys().next().map_or("a source", String::as_str))
    }
}

/// The layers that a file stands behind, or may: a variable can come from `.env` or `NAME_FILE`.
fn sources(stack: &Stack) -> HashMap<String, &Arc<Layer>> {
    let mut found = HashMap::new();
    stack.each_layer(&mut |layer| {
        let name = match &layer.place {
            Place::File(_) if !layer.missing => layer.place.to_string(),
            Place::Variable(name, _) => Place::Variable(name.clone(), None).to_string(),
            _ => return,
        };
        found.entry(name).or_insert(layer);
    });
    found
}

fn is_cut_short(before: &Document, after: &Document) -> bool {
    let (was, is) = (before.source(), after.source());
    if !was.is_empty() && was == is {
        return false;
    }
    let is_ended = |text: &str| text.ends_with(['\n', '\r']);
    is_start_of(is, was) || (is_ended(was) && !is_ended(is)) || lacks(before, before.root, after, after.root)
}

fn is_start_of(part: &str, whole: &str) -> bool {
    part.len() < whole.len() && whole.starts_with(part)
}

/// Whether `new` lacks a key, an item or a text that `old` has.
fn lacks(before: &Document, old: NodeId, after: &Document, new: NodeId) -> bool {
    match (before.kind(old), after.kind(new)) {
        (Kind::Map, Kind::Map) => {
            let now: HashMap<_, _> = after.pairs(new).map(|(key, value)| (after.text(key), value)).collect();
            before
                .pairs(old)
                .any(|(key, old)| now.get(before.text(key)).is_none_or(|&new| lacks(before, old, after, new)))
        }
        (Kind::List, Kind::List) => {
            let (olds, news) = (before.children(old), after.children(new));
            news.len() < olds.len()
                || olds.iter().zip(news).any(|(&old, &new)| lacks(before, old, after, new))
        }
        (Kind::Map | Kind::List, _) => true,
        (_, kind) => !kind.is_container() && after.text(new).is_empty() && !before.text(old).is_empty(),
    }
}
