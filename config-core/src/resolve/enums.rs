//! Reads an enum: by its word, by its tag, or by trying its variants.

use super::cut::top_class;
use super::node::{Entry, Node};
use super::{Part, Reader, Scope};
use crate::document::{Kind, scalar};
use crate::key::KeyPath;
use crate::report::Diagnostic;
use crate::shape::{Class, Enum, Scalar, Shape, Tagging, Variant, closest};

/// Reads a variant by its position, and says whether that worked. The last result counts.
type ReadVariant<'r, 'a> = &'r mut dyn FnMut(&mut Reader<'a>, usize) -> bool;

impl<'a> Reader<'a> {
    /// Reads the current value as an enum. `read` builds the variant at a position.
    pub fn variant<T>(
        &mut self,
        shape: &'static Shape,
        read: fn(&mut Reader<'_>, usize) -> Option<T>,
    ) -> Option<T> {
        let mut value = None;
        let mut keep = |reader: &mut Reader<'a>, index| {
            value = read(reader, index);
            value.is_some()
        };
        let chosen = self.choose(shape, &mut keep);
        value.filter(|_| chosen)
    }

    fn choose(&mut self, shape: &'static Shape, read: ReadVariant<'_, 'a>) -> bool {
        let Shape::Enum(choice) = shape else { return false };
        self.scope.shape = shape;
        if self.is_unset() {
            self.missing();
            return false;
        }
        if choice.tagging == Tagging::Untagged {
            self.try_variants(choice, read)
        } else {
            self.tagged(choice, read)
        }
    }

    /// The node that names an entry's variant.
    fn tag(choice: &Enum, entry: Entry<'a>) -> Option<Node<'a>> {
        match (entry.node.class(), choice.tagging) {
            (Class::Map, Tagging::Internal(key)) => entry.get(key).filter(|tag| !tag.kind().is_null()),
            (Class::Map, _) if choice.contents().next().is_some() && entry.keys().count() == 1 => {
                entry.keys().next().map(|(_, key)| key)
            }
            _ => Some(entry.node),
        }
    }

    /// The variant that an entry names: `None` without a tag, and no position for a wrong one.
    pub(super) fn peek_variant(&self, choice: &Enum, entry: Entry<'a>) -> Option<Option<usize>> {
        Self::tag(choice, entry).map(|tag| choice.named(self.peek_text(tag).trim()))
    }

    /// Drops each variable that is bound inside a variant which the other layers do not choose.
    pub(super) fn drop_other_variants(&mut self, choice: &'static Enum) {
        let needs = |entry: &Entry<'a>| {
            let around = &entry.node.layer().filter(|_| entry.node.kind() == Kind::Map)?.variants;
            around.iter().find_map(|needed| choice.variants.iter().position(|own| std::ptr::eq(own, *needed)))
        };
        if choice.tagging == Tagging::Untagged || self.entries().iter().all(|entry| needs(entry).is_none()) {
            return;
        }
        let mut entries = self.stack.split_off(self.scope.start);
        let mut others =
            entries.iter().rev().filter(|entry| needs(entry).is_none() && entry.node.kind() != Kind::Bare);
        let chosen = others.find_map(|entry| self.peek_variant(choice, *entry)).flatten();
        entries.retain(|entry| needs(entry).is_none_or(|needed| Some(needed) == chosen));
        self.stack.append(&mut entries);
    }

    fn tagged(&mut self, choice: &'static Enum, read: ReadVariant<'_, 'a>) -> bool {
        let Some(tag) = self.entries().iter().rev().find_map(|entry| Self::tag(choice, *entry)) else {
            if let (Tagging::Internal(key), true) = (choice.tagging, self.scope.live) {
                let message = format!("a value is required: {}", self.scope.shape.expected());
                self.report(Diagnostic::error(message).on(KeyPath::default().join(key)).at(self.origin()));
            }
            return false;
        };
        let inner = matches!(choice.tagging, Tagging::Internal(_))
            && self.entries().iter().any(|e| e.node.kind() == Kind::Map);
        let part = if let (Tagging::Internal(key), true) = (choice.tagging, inner) {
            Some(Part::Key(key))
        } else {
            None
        };
        let (start, mut index) = (self.stack.len(), None);
        self.stack.push(Entry::new(tag));
        self.enter(part, Scope { start, ..self.scope }, &mut |reader| index = reader.word(choice));
        let Some(index) = index else { return false };

        let variant = &choice.variants[index];
        for at in self.scope.start..start {
            let entry = self.stack[at];
            for (position, key) in entry.keys() {
                match (choice.tagging, variant.content) {
                    (Tagging::Internal(tag), _) if key.text() == tag => {}
                    (Tagging::Internal(_), None) => {
                        self.unknown_key(None, key);
                        self.note_unread(entry.node.child(position + 1));
                    }
                    (Tagging::Internal(_), Some(_)) => {
                        self.stack.push(Entry {
                            only: Some(position as u32),
                            joined: true,
                            ..Entry::new(entry.node)
                        });
                    }
                    _ => self.push(entry.node.child(position + 1)),
                }
            }
        }
        let part = (choice.tagging == Tagging::External).then_some(Part::Key(variant.word));
        self.read_content(part, start, variant, index, read)
    }

    /// Reads the current scalar as the word of a variant.
    fn word(&mut self, choice: &'static Enum) -> Option<usize> {
        let text = self.text()?;
        let index = choice.named(text.text.trim());
        if index.is_none() {
            let meant = closest(&text.text, choice.variants.iter().map(|variant| variant.word));
            let problem = self.unexpected(text.node).suggest(meant.filter(|_| self.may_quote(&text)));
            self.report(problem);
        }
        index
    }

    /// Reads a variant whose content's entries start at `start`.
    fn read_content(
        &mut self,
        part: Option<Part<'a>>,
        start: usize,
        variant: &Variant,
        index: usize,
        read: ReadVariant<'_, 'a>,
    ) -> bool {
        let Some(content) = variant.content else {
            self.stack.truncate(start);
            return read(self, index);
        };
        let mut worked = false;
        self.enter(part, Scope { start, shape: content(), ..self.scope }, &mut |reader| {
            worked = read(reader, index)
        });
        worked
    }

    fn try_variants(&mut self, choice: &'static Enum, read: ReadVariant<'_, 'a>) -> bool {
        let (Some(class), Some(top)) = (top_class(self.entries()), self.entries().last().map(|top| top.node))
        else {
            return false;
        };
        let text = self.peek_text(top);
        let rank = |variant: &Variant| match (variant.content, class) {
            (None, Class::Scalar) => {
                choice.named(text.trim()).filter(|at| std::ptr::eq(&choice.variants[*at], variant)).map(|_| 0)
            }
            (None, _) => None,
            (Some(content), _) => affinity(content(), class, top.kind(), &text),
        };
        let mut candidates: Vec<(u8, usize)> =
            (0..).zip(choice.variants).filter_map(|(at, v)| Some((rank(v)?, at))).collect();
        candidates.sort_unstable();

        let (problems, substitutions) = (self.problems.len(), self.substitutions.len());
        // The problems of the variant that came closest.
        let mut nearest: Option<Vec<Diagnostic>> = None;
        for (tried, &(_, index)) in candidates.iter().enumerate() {
            let (start, variant) = (self.stack.len(), &choice.variants[index]);
            if variant.content.is_none() && self.text().is_none() {
                return false;
            }
            self.stack.extend_from_within(self.scope.start..);
            let worked = self.read_content(None, start, variant, index, read);
            let clean = !self.problems[problems..].iter().any(Diagnostic::is_error);
            if (clean && (worked || !self.scope.live || self.mode.partial))
                || (tried == 0 && candidates.len() == 1 && class != Class::Scalar)
            {
                return worked;
            }
            self.substitutions.truncate(substitutions);
            let found = self.problems.split_off(problems);
            if nearest.as_ref().is_none_or(|nearest| found.len() < nearest.len()) {
                nearest = Some(found);
            }
        }
        // A variant's own complaint says more than the list of forms, unless it only names its own form.
        let telling = |found: &Vec<Diagnostic>| {
            class != Class::Scalar || found.iter().any(|p| !p.message.starts_with("expected"))
        };
        match nearest.filter(telling) {
            Some(found) => self.problems.extend(found),
            None if class == Class::Scalar && self.text().is_none() => {}
            None => self.mismatch(top),
        }
        false
    }
}

/// How well a value suits a shape: 0 for a listed word, 1 for its own kind, 2 if it might still be read, else `None`.
fn affinity(shape: &'static Shape, class: Class, kind: Kind, text: &str) -> Option<u8> {
    let untyped = matches!(kind, Kind::Plain | Kind::Typed);
    let is_bool =
        kind == Kind::Bool || (untyped && !text.starts_with(['0', '1']) && scalar::boolean(text).is_some());
    let is_number = kind == Kind::Number
        || (untyped && !scalar::is_phone_number(kind, text) && scalar::float(text).is_ok());
    let own = |matches: bool| Some(if matches { 1 } else { 2 });
    match shape.bare().shape {
        _ if !shape.accepts(class) => None,
        Shape::Enum(choice) if class == Class::Scalar => {
            let listed = choice.named(text.trim()).is_some_and(|at| {
                choice.tagging != Tagging::Untagged || choice.variants[at].content.is_none()
            });
            let inner = choice
                .contents()
                .filter(|_| choice.tagging == Tagging::Untagged)
                .filter_map(|c| affinity(c, class, kind, text));
            if listed { Some(0) } else { inner.min().or(Some(2)) }
        }
        Shape::Scalar(Scalar::Bool) => own(is_bool),
        Shape::Scalar(Scalar::Integer { .. } | Scalar::Float) => own(is_number),
        Shape::Scalar(_) => own(!is_bool && !is_number),
        Shape::List(_) => own(class == Class::List),
        Shape::Map(..) | Shape::Struct(_) | Shape::Enum(_) => own(class == Class::Map),
        _ => Some(2),
    }
}
