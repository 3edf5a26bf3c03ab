//! Finds a node by its path.

use std::collections::HashMap;

use super::{Document, Kind, NodeId, hash};
use crate::key::Step;

/// A map with more keys and values than this is searched through the index.
const LARGE: usize = 256;

/// The slot that each key of a large map was given, by the map and the key's hash. A removal may have moved it since.
pub(super) type Index = HashMap<(NodeId, u64), usize>;

impl Document {
    /// Where a step leads among a container's children.
    pub(crate) fn slot(&self, id: NodeId, step: &Step) -> Option<usize> {
        let children = self.children(id);
        if self.kind(id) == Kind::List {
            return step.index().filter(|&index| index < children.len());
        }
        let wanted = step.key();
        let likely =
            if children.len() > LARGE { Some(*self.index().get(&(id, hash(&wanted)))?) } else { None };
        let mut slots =
            likely.filter(|slot| *slot < children.len()).into_iter().chain((1..children.len()).step_by(2));
        slots.find(|slot| self.text(children[slot - 1]) == wanted)
    }

    /// The node at a path beneath `from`.
    pub(crate) fn find(&self, from: NodeId, path: &[Step]) -> Option<NodeId> {
        path.iter().try_fold(from, |id, step| Some(self.children(id)[self.slot(id, step)?]))
    }

    fn index(&self) -> &Index {
        self.index
            .get_or_init(|| (0..self.nodes.len() as NodeId).flat_map(|id| self.indexed(id, 0)).collect())
    }

    /// Brings the index up to date with a container that had `before` children.
    pub(super) fn index_more(&mut self, id: NodeId, before: usize) {
        if let Some(mut index) = self.index.take() {
            index.extend(self.indexed(id, if before > LARGE { before } else { 0 }));
            self.index = index.into();
        }
    }

    /// The index's entries for a node's children, but for the first `known`.
    fn indexed(&self, id: NodeId, known: usize) -> impl Iterator<Item = ((NodeId, u64), usize)> {
        let children = self.children(id);
        let end = if self.kind(id) == Kind::Map && children.len() > LARGE { children.len() } else { 0 };
        (known + 1..end).step_by(2).map(move |slot| ((id, hash(self.text(children[slot - 1]))), slot))
    }
}
