//! The record of where each value came from. A second read makes it, only when it is asked for.

use std::ops::Range;

use indexmap::IndexMap;

use super::Reader;
use super::node::{Entry, Node};
use crate::document::Kind;
use crate::key::KeyPath;
use crate::layer::Origin;
use crate::report::{MASK, Secrets, Shown, mask_passwords};
use crate::shape::{Class, Shape};

/// One layer's part in one value.
#[derive(Clone)]
pub(crate) struct Seen {
    pub(crate) origin: Origin,
    /// The value as written, masked; `None` for a map, and for a list of more than scalars.
    pub(crate) written: Option<String>,
    /// Whether it counts, or is overridden.
    pub(crate) live: bool,
}

#[derive(Default)]
pub(crate) struct Trace {
    /// What the layers hold at each key: the overridden parts from the top down, and the live ones from the lowest up.
    pub(crate) keys: IndexMap<KeyPath, Vec<Seen>>,
    pub(crate) shown: Shown,
    pub(crate) secrets: Secrets,
}

impl Trace {
    /// Where the top layer of `key` was written, or failing that, the nearest section above it that a source has.
    pub(crate) fn locate(&self, key: &KeyPath) -> Option<Origin> {
        let top =
            |key: &KeyPath| self.keys.get(key)?.iter().rfind(|seen| seen.live && !seen.origin.is_default());
        let mut above =
            std::iter::successors(Some(key.clone()), KeyPath::parent).take_while(|key| !key.is_root());
        above.find_map(|key| top(&key)).map(|seen| seen.origin.clone())
    }
}

impl<'a> Reader<'a> {
    /// Notes that a scalar stands at a declared key, so that it may be quoted unless it is secret.
    #[cold]
    pub(super) fn note_read(&mut self, node: Node<'a>) {
        if let Node::In(layer, id) = node {
            // Nothing declares what a free-form value holds: it may be a misspelt section, secrets and all.
            let is_declared = !matches!(self.scope.shape.bare().shape, Shape::Any);
            let harmless = is_declared && self.is_quotable(node);
            if let Some(trace) =
                self.trace.as_mut().filter(|_| !node.kind().is_container() && !self.scope.is_key)
            {
                trace.shown.note(&layer.document, id, harmless);
                if is_declared && self.scope.secret {
                    trace.secrets.add(node.text().trim());
                }
            }
        }
    }

    /// Masks the keys inside a value that nothing reads. After a slip such as `token: {abc}` one of them is a secret.
    #[cold]
    pub(super) fn note_unread(&mut self, node: Node<'a>) {
        let (Node::In(layer, id), Some(trace)) = (node, &mut self.trace) else { return };
        let mut inside = vec![id];
        while let Some(id) = inside.pop() {
            layer.document.pairs(id).for_each(|(key, _)| trace.shown.note(&layer.document, key, false));
            inside.extend(layer.document.children(id));
        }
    }

    /// Records the entries in `range` as parts of the current value.
    pub(super) fn record(&mut self, range: Range<usize>, live: bool) {
        if self.scope.is_key || range.is_empty() || self.trace.is_none() {
            return;
        }
        let seen =
            |entry: &Entry<'a>| Seen { origin: entry.node.origin(), written: self.written(*entry), live };
        let mut parts: Vec<Seen> = self.stack[range].iter().map(seen).collect();
        parts.dedup_by(|a, b| a.origin == b.origin && a.written == b.written);
        let key = self.key();
        let Some(trace) = &mut self.trace else { return };
        let known = trace.keys.entry(key).or_default();
        // A newtype or a variant has recorded the same entries already, and knows better which of them count.
        let is_new = |part: &Seen| {
            !known.iter().any(|seen| {
                seen.origin == part.origin && (seen.written == part.written || !seen.origin.is_default())
            })
        };
        parts.retain(is_new);
        known.append(&mut parts);
    }

    fn written(&self, entry: Entry<'a>) -> Option<String> {
        let node = entry.node;
        let scalar = |node: Node<'a>, secret: bool| match node.kind() {
            Kind::Bare | Kind::Null => Some("null".to_owned()),
            Kind::List | Kind::Map => None,
            _ if secret || node.is_secret() => Some(MASK.to_owned()),
            _ if node.text().is_empty() => Some("\"\"".to_owned()),
            _ => Some(mask_passwords(node.text()).into_owned()),
        };
        let shape = self.scope.shape;
        let secret = self.scope.secret || shape.holds_secret_scalar();
        match node.class() {
            Class::Scalar => scalar(node, secret),
            Class::List => {
                let items: Option<Vec<_>> = node.items().map(|item| scalar(item, secret)).collect();
                items.map(|items| format!("[{}]", items.join(", ")))
            }
            Class::Map => entry.removals().filter(|_| entry.amends_list()).map(|removed| {
                let items: Vec<_> = removed.items().filter_map(|item| scalar(item, secret)).collect();
                format!("$remove [{}]", items.join(", "))
            }),
        }
    }
}

impl Shape {
    /// Whether a scalar, or a list of scalars, written for this shape may end up in a secret.
    pub(crate) fn holds_secret_scalar(&'static self) -> bool {
        fn within(shape: &'static Shape, depth: u8) -> bool {
            let bare = shape.bare();
            bare.secret
                || depth > 0
                    && match bare.shape {
                        Shape::List(list) => within((list.item)(), depth - 1),
                        Shape::Enum(choice) => choice.contents().any(|content| within(content, depth - 1)),
                        Shape::Struct(section) => {
                            let field =
                                section.options().shorthand.and_then(|index| section.fields.get(index));
                            field.is_some_and(|field| {
                                field.rules().secret || within((field.shape)(), depth - 1)
                            })
                        }
                        _ => false,
                    }
        }
        within(self, 6)
    }
}
