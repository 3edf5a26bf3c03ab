//! Questions that are asked of a shape.

use std::borrow::Cow;

use indexmap::IndexSet;

use super::{Enum, Field, Lone, Options, Role, Root, Rules, Scalar, Shape, Struct, Tagging, Variant};
use crate::document::scalar;
use crate::key::{KeyPath, Step};

/// The three kinds of value that a source can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Scalar,
    List,
    Map,
}

/// A shape without its `Option` and `Secret` wrappers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Core {
    pub(crate) shape: &'static Shape,
    pub(crate) optional: bool,
    pub(crate) secret: bool,
}

/// What the type declares at a key path.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) shape: &'static Shape,
    /// Whether this key, or one above it, is secret.
    pub(crate) secret: bool,
}

/// A key path that the type does not declare.
#[derive(Debug, Clone)]
pub(crate) struct Undeclared {
    /// The path that was probably meant.
    pub(crate) suggestion: Option<KeyPath>,
}

const WORD: &Shape = &Shape::Scalar(Scalar::String);

impl Field {
    #[inline]
    pub(crate) const fn rules(&self) -> &'static Rules {
        if let Some(rules) = self.rules { rules } else { &Rules::NONE }
    }

    /// Whether `key` is this field's own key or an alias.
    #[inline]
    pub(crate) fn is_named(&self, key: &str) -> bool {
        match self.rules {
            None => self.key == key,
            Some(rules) => rules.role == Role::Key && (self.key == key || rules.aliases.contains(&key)),
        }
    }
}

impl Struct {
    #[inline]
    pub(crate) fn options(&self) -> &'static Options {
        self.options.unwrap_or(&Options::NONE)
    }

    /// The content of a newtype.
    #[inline]
    pub(crate) const fn whole(&self) -> Option<&'static Field> {
        match self.fields {
            [field] if matches!(field.rules().role, Role::Whole) => Some(field),
            _ => None,
        }
    }

    /// The position of the field that takes `key`: its own, else a flattened one, else the catch-all.
    pub(crate) fn owner(&self, key: &str) -> Option<usize> {
        let inner = |role: Role, takes: &dyn Fn(&'static Shape) -> bool| {
            self.fields.iter().position(|field| field.rules().role == role && takes((field.shape)()))
        };
        (self.fields.iter().position(|field| field.is_named(key)))
            .or_else(|| inner(Role::Flatten, &|shape| shape.declares(key)))
            .or_else(|| inner(Role::Rest, &|_| true))
            .or_else(|| inner(Role::Flatten, &|shape| !shape.children(&key.into()).is_empty()))
    }
}

impl Enum {
    /// The variant that a word names, in any letter case.
    pub(crate) fn named(&self, word: &str) -> Option<usize> {
        let find = |same: fn(&str, &str) -> bool| {
            self.variants
                .iter()
                .position(|v| same(v.word, word) || v.aliases.iter().any(|alias| same(alias, word)))
        };
        find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case))
    }

    /// The content of a variant that is written without its word.
    fn alternative(&self, variant: &Variant) -> Option<&'static Shape> {
        variant.content.filter(|_| self.tagging == Tagging::Untagged).map(|content| content())
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &'static Shape> {
        self.variants.iter().filter_map(|variant| variant.content.map(|content| content()))
    }
}

impl Variant {
    pub(crate) fn accepts(&self, class: Class) -> bool {
        self.content.map_or(class == Class::Scalar, |content| content().accepts(class))
    }
}

impl Shape {
    #[inline]
    pub(crate) fn core(&'static self) -> Core {
        let mut core = Core { shape: self, optional: false, secret: false };
        loop {
            match core.shape {
                Shape::Optional(inner) => (core.shape, core.optional) = (inner(), true),
                Shape::Secret(inner) => (core.shape, core.secret) = (inner(), true),
                _ => return core,
            }
        }
    }

    /// The shape without its `Option`, `Secret` and newtype wrappers.
    pub(crate) fn bare(&'static self) -> Core {
        let core = self.core();
        let Shape::Struct(section) = core.shape else { return core };
        let Some(field) = section.whole() else { return core };
        let inner = (field.shape)().bare();
        let secret = core.secret || inner.secret || field.rules().secret;
        Core { shape: inner.shape, optional: core.optional || inner.optional, secret }
    }

    /// The attributes that apply when this is the root of a load.
    pub(crate) fn root(&'static self) -> &'static Root {
        match self {
            Shape::Struct(section) => &section.options().root,
            _ => &Root::NONE,
        }
    }

    /// Whether a value of this class can be right.
    pub(crate) fn accepts(&'static self, class: Class) -> bool {
        match self.bare().shape {
            Shape::Scalar(_) => class == Class::Scalar,
            Shape::List(list) => {
                class == Class::List || (list.lone != Lone::Refused && (list.item)().accepts(class))
            }
            Shape::Map(..) => class == Class::Map,
            Shape::Struct(section) => {
                let shorthand = section.options().shorthand.and_then(|index| section.fields.get(index));
                class == Class::Map || shorthand.is_some_and(|field| (field.shape)().accepts(class))
            }
            Shape::Enum(choice) if choice.tagging == Tagging::Untagged => {
                choice.variants.iter().any(|v| v.accepts(class))
            }
            Shape::Enum(choice) => {
                class == Class::Scalar || (class == Class::Map && choice.contents().next().is_some())
            }
            _ => true,
        }
    }

    /// Calls `visit` with each key that is declared directly beneath this shape, in every variant, and its field.
    pub(crate) fn each_key(
        &'static self,
        visit: &mut dyn FnMut(&'static str, &'static Shape, Option<&'static Field>),
    ) {
        match self.bare().shape {
            Shape::Struct(section) => {
                for field in section.fields {
                    match field.rules().role {
                        Role::Key => visit(field.key, (field.shape)(), Some(field)),
                        Role::Flatten => (field.shape)().each_key(visit),
                        Role::Rest | Role::Whole => {}
                    }
                }
            }
            Shape::Enum(choice) if choice.tagging == Tagging::External => {
                choice
                    .variants
                    .iter()
                    .filter_map(|v| Some((v.word, v.content?)))
                    .for_each(|(w, c)| visit(w, c(), None));
            }
            Shape::Enum(choice) => {
                if let Tagging::Internal(tag) = choice.tagging {
                    visit(tag, WORD, None);
                }
                choice.contents().for_each(|content| content.each_key(visit));
            }
            _ => {}
        }
    }

    fn declares(&'static self, key: &str) -> bool {
        let mut found = false;
        self.each_key(&mut |name, _, field| found |= field.map_or(name == key, |field| field.is_named(key)));
        found
    }

    /// The declared key that is most like `key`, if any is close.
    pub(crate) fn suggest(&'static self, key: &str) -> Option<&'static str> {
        let mut keys = Vec::new();
        self.each_key(&mut |name, _, _| keys.push(name));
        closest(key, keys)
    }

    /// What one step leads to: one spot for each variant that has it.
    pub(crate) fn children(&'static self, step: &Step) -> Vec<Spot> {
        let Core { shape, secret, .. } = self.bare();
        let spot = |child: &'static Shape| Spot { shape: child, secret: child.bare().secret };
        let mut spots = match shape {
            Shape::Any | Shape::Foreign => vec![spot(shape)],
            Shape::List(list) => step.index().map(|_| spot((list.item)())).into_iter().collect(),
            Shape::Map(_, value) => vec![spot(value())],
            Shape::Struct(section) => {
                let Some(field) = section.owner(&step.key()).map(|index| &section.fields[index]) else {
                    return Vec::new();
                };
                let (own, shape) = (field.rules().role == Role::Key, (field.shape)());
                let mut spots = if own { vec![spot(shape)] } else { shape.children(step) };
                spots.iter_mut().for_each(|spot| spot.secret |= field.rules().secret);
                spots
            }
            Shape::Enum(choice) => match choice.tagging {
                Tagging::External => {
                    let content = choice.named(&step.key()).and_then(|index| choice.variants[index].content);
                    content.map(|content| spot(content())).into_iter().collect()
                }
                Tagging::Internal(tag) if step.key() == tag => vec![spot(WORD)],
                _ => choice.contents().flat_map(|content| content.children(step)).collect(),
            },
            _ => Vec::new(),
        };
        spots.iter_mut().for_each(|spot| spot.secret |= secret);
        spots
    }

    /// What the type declares at `path`. Among variants the first gives the shape, and any can make it secret.
    pub(crate) fn at(&'static self, path: &KeyPath) -> Result<Spot, Undeclared> {
        let root = Spot { shape: self, secret: false };
        if path.is_root() {
            return Ok(root);
        }
        let mut spots = vec![root];
        for (depth, step) in path.steps().iter().enumerate() {
            let secret = spots.iter().any(|spot| spot.secret);
            let mut next: Vec<Spot> = spots.iter().flat_map(|spot| spot.shape.children(step)).collect();
            next.iter_mut().for_each(|spot| spot.secret |= secret);
            next.dedup_by(|a, b| std::ptr::eq(a.shape, b.shape) && a.secret == b.secret);
            if next.is_empty() {
                let suggestion = spots.iter().find_map(|spot| spot.shape.suggest(&step.key())).map(|key| {
                    let mut meant = path.clone();
                    meant.0[depth] = key.into();
                    meant
                });
                return Err(Undeclared { suggestion });
            }
            spots = next;
        }
        Ok(Spot { shape: spots[0].shape, secret: spots.iter().any(|spot| spot.secret) })
    }

    /// `path` with each alias replaced by the key that it stands for.
    pub(crate) fn canonical(&'static self, path: &KeyPath) -> KeyPath {
        let mut canonical = KeyPath::default();
        for step in path.steps() {
            let mut own = step.clone();
            if let Ok(parent) = self.at(&canonical) {
                parent.shape.each_key(&mut |key, _, field| {
                    if field.is_some_and(|field| field.is_named(&step.key())) {
                        own = key.into();
                    }
                });
            }
            canonical.0.push(own);
        }
        canonical
    }

    /// What a right value is, as in "expected a list".
    pub(crate) fn expected(&'static self) -> String {
        let forms: Vec<String> = self.forms().into_iter().collect();
        match forms.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => forms.concat(),
        }
    }

    fn forms(&'static self) -> IndexSet<String> {
        let form = match self.bare().shape {
            Shape::Scalar(Scalar::Bool) => return ["true".into(), "false".into()].into(),
            Shape::Scalar(Scalar::Integer { .. }) => "a whole number",
            Shape::Scalar(Scalar::Float) => "a number",
            Shape::Scalar(Scalar::String) => "text",
            Shape::Scalar(Scalar::Path) => "a path",
            Shape::Scalar(Scalar::Duration) => "a duration such as 90s or 1h 30m",
            Shape::Scalar(Scalar::Parsed(what)) => what,
            Shape::List(_) => "a list",
            Shape::Map(..) | Shape::Struct(_) => "a map of keys and values",
            Shape::Enum(choice) => {
                let forms = |variant: &Variant| match choice.alternative(variant) {
                    Some(content) => content.forms(),
                    None => [format!("`{}`", variant.word)].into(),
                };
                return choice.variants.iter().flat_map(forms).collect();
            }
            _ => "a value",
        };
        [form.to_owned()].into()
    }

    /// One spelling for all the texts that give a scalar of this shape the same value.
    pub(crate) fn spelling<'t>(&'static self, text: &'t str) -> Cow<'t, str> {
        let usual = match self.bare().shape {
            Shape::Scalar(Scalar::Bool) => scalar::boolean(text.trim()).map(|value| value.to_string().into()),
            Shape::Scalar(Scalar::Integer { .. }) => {
                scalar::integer(text.trim()).ok().map(|(negative, size)| {
                    format!("{}{size}", if negative && size > 0 { "-" } else { "" }).into()
                })
            }
            Shape::Enum(choice) if choice.tagging != Tagging::Untagged => {
                choice.named(text.trim()).map(|index| choice.variants[index].word.into())
            }
            _ => None,
        };
        usual.unwrap_or(text.into())
    }

    /// The words that name a variant here, through untagged enums too.
    pub(crate) fn words(&'static self) -> Vec<&'static str> {
        let Shape::Enum(choice) = self.bare().shape else { return Vec::new() };
        let words = |variant: &Variant| choice.alternative(variant).map_or(vec![variant.word], Shape::words);
        choice.variants.iter().flat_map(words).collect()
    }
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'c>(typed: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let fold = |text: &str| text.replace(['_', '-'], "").to_lowercase();
    let typed = fold(typed);
    let allowed = (typed.len() / 3).clamp(1, 3);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let folded = fold(candidate);
        let distance =
            (folded.len().abs_diff(typed.len()) <= allowed).then(|| strsim::osa_distance(&typed, &folded))?;
        (distance <= allowed).then_some((distance, candidate))
    });
    scored.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}
