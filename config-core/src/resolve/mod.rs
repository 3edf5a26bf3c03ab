//! Resolves a value from the stack of what the layers hold at its path.
//!
//! The stack of the current value is always the tail of one vector. A container sorts its entries' children into
//! slots, then pushes each child's slots as that child's stack and lets the child's type read it.

mod cut;
mod defaults;
mod enums;
mod failure;
mod fields;
mod foreign;
mod lists;
mod maps;
pub(crate) mod node;
mod scalars;
pub(crate) mod trace;
mod variables;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use defaults::Arena;
pub use fields::Fields;
pub use foreign::read_serde;
pub(crate) use scalars::Substitution;

use self::node::{Entry, Node, REPLACE};
use self::trace::Trace;
use crate::Setting;
use crate::key::{KeyPath, Step};
use crate::layer::{Layer, Origin};
use crate::report::{Diagnostic, mask_passwords};
use crate::shape::{Merge, Root, Rules, Shape, Unknown};
use crate::world::{Context, World};

/// The hint for a key that has run into its value, or has none.
const NEEDS_COLON: &str = "put `: ` between a key and its value";

/// What a read does besides following the shape.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Mode {
    /// The loader's choice for unknown keys.
    pub(crate) unknown: Option<Unknown>,
    /// Whether `env_fallback` applies.
    pub(crate) fallbacks: bool,
    /// Whether a source could not be read, so that a missing value proves nothing.
    pub(crate) partial: bool,
}

/// A step of the current path, borrowed until a diagnostic needs it.
#[derive(Clone, Copy)]
enum Part<'a> {
    Key(&'a str),
    Index(usize),
}

/// What the current value inherits from the values around it.
#[derive(Clone, Copy)]
struct Scope {
    /// Where its entries start on the stack.
    start: usize,
    shape: &'static Shape,
    merge: Merge,
    unknown: Unknown,
    /// False while an overridden value is checked.
    live: bool,
    secret: bool,
    /// Whether it is a map's key.
    is_key: bool,
    /// Where the rules for its scalars start, and those for its length.
    rules: usize,
    len_rules: usize,
    depth: usize,
}

/// One child of one entry. A run of slots with one id is a child's stack.
#[derive(Clone, Copy)]
struct Slot {
    id: u32,
    entry: u32,
    pick: Pick,
}

#[derive(Clone, Copy)]
enum Pick {
    /// The child at this position.
    Child(u32),
    /// The key at this position with its value, as a map.
    Pair(u32),
    Whole,
}

/// Reads values from the layers. Generated code passes it along.
pub struct Reader<'a> {
    world: &'a World,
    root: &'static Root,
    mode: Mode,
    scope: Scope,
    stack: Vec<Entry<'a>>,
    slots: Vec<Slot>,
    path: Vec<Part<'a>>,
    rules: Vec<&'static Rules>,
    /// The last link of the arena, and the layers in it by the address of what they were made from.
    arena: &'a Arena,
    made: HashMap<usize, Option<&'a Arc<Layer>>>,
    patterns: HashMap<&'static str, Option<regex_lite::Regex>>,
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) substitutions: Vec<Substitution>,
    /// Set for the read that works out origins. Hooks do not run in it.
    pub(crate) trace: Option<Trace>,
}

/// Reads the current value, and keeps the result. It runs for each overridden value first.
type Read<'r, 'a> = &'r mut dyn FnMut(&mut Reader<'a>);

impl<'a> Reader<'a> {
    pub(crate) fn new(
        world: &'a World,
        shape: &'static Shape,
        layers: &'a [Arc<Layer>],
        mode: Mode,
        arena: &'a Arena,
    ) -> Self {
        let scope = Scope {
            start: 0,
            shape,
            merge: Merge::Auto,
            unknown: Unknown::Deny,
            live: true,
            secret: false,
            is_key: false,
            rules: 0,
            len_rules: 0,
            depth: 0,
        };
        let mut reader = Reader {
            world,
            root: shape.root(),
            mode,
            scope,
            stack: Vec::with_capacity(32),
            slots: Vec::with_capacity(64),
            path: Vec::with_capacity(8),
            rules: Vec::new(),
            arena,
            made: HashMap::new(),
            patterns: HashMap::new(),
            problems: Vec::new(),
            substitutions: Vec::new(),
            trace: None,
        };
        layers.iter().for_each(|layer| reader.push(Node::In(layer, layer.root)));
        reader
    }

    /// Reads the current entries as a `T`.
    pub fn read<T: Setting>(&mut self) -> Option<T> {
        let mut value = None;
        let start = self.stack.len();
        self.stack.extend_from_within(self.scope.start..);
        self.enter(None, Scope { start, shape: T::shape(), ..self.scope }, &mut |r| value = T::read(r));
        value
    }

    /// Checks a layer that is no part of the stack for wrong types and unknown keys.
    pub(crate) fn check_idle<T: Setting>(&mut self, layer: &'a Arc<Layer>) {
        let start = self.stack.len();
        self.push(Node::In(layer, layer.root));
        let recorded = self.trace.as_mut().map(|trace| std::mem::take(&mut trace.keys));
        self.enter(None, Scope { start, live: false, ..self.scope }, &mut |reader| drop(T::read(reader)));
        if let (Some(trace), Some(recorded)) = (&mut self.trace, recorded) {
            trace.keys = recorded;
        }
    }

    /// Runs a value's hooks: each `finalize`, then each `validate`.
    pub fn finish<T>(
        &mut self,
        mut value: T,
        finalize: &[fn(&mut T, &mut Context<'_>)],
        validate: &[fn(&T, &mut Context<'_>)],
    ) -> Option<T> {
        let valid = self.hook(&mut |cx| {
            finalize.iter().for_each(|hook| hook(&mut value, cx));
            validate.iter().for_each(|hook| hook(&value, cx));
        });
        valid.then_some(value)
    }

    /// Runs a hook on the current value, and says whether it reported no error.
    pub(crate) fn hook(&mut self, hook: &mut dyn FnMut(&mut Context<'_>)) -> bool {
        if !self.scope.live || self.mode.partial || self.trace.is_some() {
            return true;
        }
        let mut context = Context::new(self.world);
        hook(&mut context);
        let valid = !context.said.iter().any(Diagnostic::is_error);
        for mut said in context.said {
            said.key = self.key().then(&said.key);
            said.message = self.scrubbed(said.message);
            self.problems.push(said);
        }
        valid
    }

    /// A message that is not ours, with placeholders for the text of variables and the passwords of URLs masked.
    fn scrubbed(&self, message: String) -> String {
        let message = self.substitutions.iter().fold(message, |text, used| used.scrub(text));
        mask_passwords(&message).into_owned()
    }

    /// The current value's entries, lowest first.
    #[inline]
    fn entries(&self) -> &[Entry<'a>] {
        &self.stack[self.scope.start..]
    }

    /// Whether no layer sets the current value.
    #[inline]
    pub(crate) fn is_unset(&self) -> bool {
        self.stack.len() == self.scope.start
    }

    /// Where the current value's top layer was written.
    pub(crate) fn origin(&self) -> Origin {
        self.entries().last().map(|entry| entry.node.origin()).unwrap_or_default()
    }

    /// Where each layer of the current value was written, lowest first.
    pub(crate) fn origins(&self) -> Vec<Origin> {
        self.entries().iter().map(|entry| entry.node.origin()).collect()
    }

    fn key(&self) -> KeyPath {
        let step = |part: &Part<'_>| match *part {
            Part::Key(key) => Step::from(key),
            Part::Index(index) => Step::Index(index),
        };
        KeyPath(self.path.iter().map(step).collect())
    }

    /// Reports a problem with the current value.
    #[cold]
    fn report(&mut self, problem: Diagnostic) {
        let key = self.key().then(&problem.key);
        self.problems.push(problem.on(key));
    }

    /// Reports that nothing sets the current value, unless that proves nothing.
    #[cold]
    fn missing(&mut self) {
        if self.scope.live && !self.mode.partial {
            let message = format!("a value is required: {}", self.scope.shape.expected());
            self.report(Diagnostic::error(message));
        }
    }

    /// Pushes a value, as a group if it has an `$include`.
    #[inline]
    fn push(&mut self, node: Node<'a>) {
        match node {
            Node::In(layer, id) if layer.document.has_directives && layer.document.node(id).directive => {
                self.push_directives(layer, id);
            }
            _ => self.stack.push(Entry::new(node)),
        }
    }

    fn push_directives(&mut self, layer: &'a Arc<Layer>, id: crate::document::NodeId) {
        let (start, own) = (self.stack.len(), Entry::new(Node::In(layer, id)));
        let included = layer.includes.get(&id).map_or(&[][..], Vec::as_slice);
        included.iter().for_each(|part| self.push(Node::In(part, part.root)));
        if let Some(value) = own.node.directive(REPLACE) {
            if own.keys().count() > 1 || own.removals().is_some() {
                let problem = Diagnostic::error("`$replace` must be the only key here").at(own.node.origin());
                self.report(problem.hint("move the other keys inside it"));
            }
            let first = self.stack.len();
            self.push(value);
            self.stack[first].replaces = true;
        } else if included.is_empty() || own.keys().next().is_some() || own.removals().is_some() {
            self.stack.push(own);
        }
        self.stack[start + 1..].iter_mut().for_each(|entry| entry.joined = true);
    }

    fn picked(&self, slot: Slot) -> Node<'a> {
        let parent = self.stack[slot.entry as usize].node;
        match slot.pick {
            Pick::Child(at) => parent.child(at as usize),
            Pick::Pair(_) | Pick::Whole => parent,
        }
    }

    /// Pushes the run of slots at `next` that have this id, and moves `next` past it.
    #[inline]
    fn push_slots(&mut self, next: &mut usize, id: u32) {
        while let Some(&slot) = self.slots.get(*next).filter(|slot| slot.id == id) {
            let parent = self.stack[slot.entry as usize];
            match slot.pick {
                Pick::Child(at) => self.push(parent.node.child(at as usize)),
                Pick::Pair(at) => {
                    // The keys of one map are one group.
                    let joined =
                        self.slots[..*next].last().is_some_and(|s| s.id == id && s.entry == slot.entry);
                    self.stack.push(Entry { only: Some(at), joined, ..Entry::new(parent.node) });
                }
                Pick::Whole => self.stack.push(parent),
            }
            *next += 1;
        }
    }

    /// The scope of a child whose entries start at `start`.
    #[inline]
    fn child_scope(&self, start: usize, shape: &'static Shape, merge: Merge) -> Scope {
        Scope { start, shape, merge, len_rules: self.rules.len(), ..self.scope }
    }

    /// Resolves the entries from `scope.start` on, then drops them.
    fn enter(&mut self, part: Option<Part<'a>>, scope: Scope, read: Read<'_, 'a>) {
        let outer = std::mem::replace(&mut self.scope, scope);
        let (depth, slots) = (self.path.len(), self.slots.len());
        if let Some(part) = part {
            self.path.push(part);
        }
        self.scope.depth += 1;
        let limit = self.world.limits().nesting;
        // A newtype or a variant adds a level here and none to the path.
        if self.path.len() > limit || self.scope.depth / 4 > limit {
            let problem =
                Diagnostic::error(format!("this is nested deeper than the limit of {limit} levels"));
            self.report(problem.at(self.origin()));
        } else {
            self.resolve(read);
        }
        self.path.truncate(depth);
        self.slots.truncate(slots);
        self.stack.truncate(scope.start);
        self.scope = outer;
    }

    /// The scalar that the run of slots at `next` holds, if it holds nothing else and `shape` takes a scalar.
    /// Most values are like this, and have nothing to merge.
    #[inline]
    fn lone_scalar(&self, next: usize, id: u32, shape: &'static Shape) -> Option<Node<'a>> {
        let (Slot { id: own, entry, pick: Pick::Child(at) }, above) =
            (*self.slots.get(next)?, self.slots.get(next + 1))
        else {
            return None;
        };
        let takes_scalar = match shape {
            Shape::Optional(inner) => matches!(inner(), Shape::Scalar(_)),
            _ => matches!(shape, Shape::Scalar(_)),
        };
        if !takes_scalar || own != id || above.is_some_and(|slot| slot.id == id) || self.trace.is_some() {
            return None;
        }
        let node = self.stack[entry as usize].node.child(at as usize);
        (!node.kind().is_container() && !node.kind().is_null()).then_some(node)
    }

    /// Does what [`Reader::enter`] does for one scalar, under the rules from `rules` on.
    #[inline]
    fn enter_scalar(
        &mut self,
        part: Part<'a>,
        node: Node<'a>,
        shape: &'static Shape,
        rules: usize,
        read: Read<'_, 'a>,
    ) {
        let Scope { start, shape: outer, rules: outer_rules, len_rules, .. } = self.scope;
        let scope = &mut self.scope;
        (scope.start, scope.shape, scope.rules, scope.len_rules) =
            (self.stack.len(), shape, rules, self.rules.len());
        self.stack.push(Entry::new(node));
        self.path.push(part);
        read(self);
        self.path.pop();
        self.stack.pop();
        let scope = &mut self.scope;
        (scope.start, scope.shape, scope.rules, scope.len_rules) = (start, outer, outer_rules, len_rules);
    }

    /// Resolves the run of slots at `next` as an item or a map's value, and moves `next` past it.
    fn enter_slots(
        &mut self,
        part: Part<'a>,
        next: &mut usize,
        id: u32,
        shape: &'static Shape,
        merge: Merge,
        read: Read<'_, 'a>,
    ) {
        if let Some(node) = self.lone_scalar(*next, id, shape) {
            *next += 1;
            return self.enter_scalar(part, node, shape, self.scope.rules, read);
        }
        let start = self.stack.len();
        self.push_slots(next, id);
        self.enter(Some(part), self.child_scope(start, shape, merge), read);
    }

    /// Checks what the current value's top layers override, then reads those layers.
    fn resolve(&mut self, read: Read<'_, 'a>) {
        let core = self.scope.shape.core();
        self.scope.secret |= core.secret;
        if let Shape::Enum(choice) = core.shape {
            self.drop_other_variants(choice);
        }
        let start = self.scope.start;
        let plain = match self.entries() {
            [] => true,
            [only] => !only.node.kind().is_null(),
            _ => false,
        };
        if !plain {
            self.drop_idle_nulls(core);
            let top = self.stack.len();
            let live_from = self.cut(core, top);
            let mut end = live_from;
            while end > start {
                let from = self.cut(core, end).min(end - 1);
                self.check(from..end, live_from == top && end == top, read);
                end = from;
            }
            self.scope.start = live_from;
        }
        read(self);
        if self.trace.is_some() {
            self.record(self.scope.start..self.stack.len(), self.scope.live);
        }
    }

    /// Reads overridden entries for their errors alone. A null that `wins` is only recorded.
    fn check(&mut self, range: std::ops::Range<usize>, wins: bool, read: Read<'_, 'a>) {
        let entries = &self.stack[range.clone()];
        let is_null = entries.iter().all(|entry| entry.node.kind().is_null());
        if self.trace.is_none() && (is_null || entries.iter().all(|entry| entry.node.is_default())) {
            return;
        }
        let (outer, start, slots) = (self.scope, self.stack.len(), self.slots.len());
        self.stack.extend_from_within(range);
        self.scope = Scope { start, live: false, ..outer };
        if !is_null {
            read(self);
        }
        self.record(start..self.stack.len(), wins && outer.live);
        self.stack.truncate(start);
        self.slots.truncate(slots);
        self.scope = outer;
    }

    /// Whether the current value's entries can all be right for its shape. Reports those that cannot.
    fn all_fit(&mut self, fits: impl Fn(Entry<'a>) -> bool) -> bool {
        let mut all = true;
        for at in self.scope.start..self.stack.len() {
            let entry = self.stack[at];
            if !entry.node.kind().is_null() && !fits(entry) {
                self.mismatch(entry.node);
                all = false;
            }
        }
        all
    }
}
