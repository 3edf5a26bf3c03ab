//! The layers beneath every source: defaults, and `env_fallback` variables.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Reader;
use super::node::{Entry, Node};
use crate::document::Document;
use crate::layer::{Layer, Lists, Place};
use crate::shape::{Binding, Literal, Shape};

/// Holds the layers that a read makes as it goes, for as long as the read.
#[derive(Default)]
pub(crate) struct Arena(OnceCell<Box<(Arc<Layer>, Arena)>>);

impl Drop for Arena {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut link) = next {
            next = link.1.0.take();
        }
    }
}

impl<'a> Reader<'a> {
    /// Keeps a layer until the read ends.
    pub(super) fn keep(&mut self, layer: Layer) -> &'a Arc<Layer> {
        let (layer, next) = &**self.arena.0.get_or_init(|| Box::new((Arc::new(layer), Arena::default())));
        self.arena = next;
        layer
    }

    /// The layer made from the static at `address`, made once a read.
    fn made(&mut self, address: usize, make: impl FnOnce(&mut Self) -> Option<Layer>) -> Option<Node<'a>> {
        let layer = match self.made.get(&address) {
            Some(layer) => *layer,
            None => {
                let layer = make(self).map(|layer| self.keep(layer));
                *self.made.entry(address).or_insert(layer)
            }
        };
        layer.map(|layer| Node::In(layer, layer.root))
    }

    /// Puts a default beneath the entries from `start` on.
    #[inline]
    pub(super) fn add_default(&mut self, start: usize, default: &'static Literal) {
        let node = match default {
            Literal::Unset => None,
            _ if !self.scope.live => None,
            Literal::Computed(compute) => self.made(std::ptr::from_ref(default).addr(), |_| {
                // An expression's lists are complete: they hold the inner defaults already.
                Some(Layer {
                    lists: Lists::Replace,
                    ..Layer::new(Document::from_json(&compute()), Place::Default)
                })
            }),
            _ => Some(Node::Literal(default)),
        };
        if let Some(node) = node {
            self.stack.insert(start, Entry::new(node));
        }
    }

    /// Puts the fallback variables that are set just above the defaults among the entries from `start` on.
    pub(super) fn add_fallbacks(
        &mut self,
        start: usize,
        shape: &'static Shape,
        secret: bool,
        bindings: &'static [Binding],
    ) {
        if !self.mode.fallbacks || !self.scope.live {
            return;
        }
        let is_plain_default =
            |entry: &&Entry<'a>| entry.node.layer().is_none_or(|layer| matches!(layer.place, Place::Default));
        let above_defaults = start + self.stack[start..].iter().take_while(is_plain_default).count();
        for binding in bindings.iter().filter(|binding| binding.fallback) {
            let node = self.made(std::ptr::from_ref(binding).addr(), |reader| {
                let lookup = |name: &str| reader.world.vars.set(name);
                let made = crate::env::bound(
                    reader.world,
                    &lookup,
                    &[],
                    shape,
                    secret,
                    binding.name,
                    &binding.key.into(),
                );
                let layer = made.map_err(|problem| reader.problems.push(*problem)).ok()??;
                Some(Layer { is_default: true, ..layer })
            });
            // A fallback for a key beneath an optional section does not make that section present.
            let absent = shape.core().optional && !binding.key.is_empty() && self.stack.len() == start;
            if let Some(node) = node.filter(|_| !absent) {
                self.stack.insert(above_defaults, Entry::new(node));
            }
        }
    }
}
