//! A key, with all that it takes from its field, its type and the keys above it.

use serde_json::Value as Json;

use crate::resolve::node::Node;
use crate::shape::{
    Bound, Enum, Field, Literal, Lone, Merge, Number, Role, Rules, Scalar, Shape, Tagging, Unknown,
};

/// How a key is reached from the one above it.
#[derive(Clone, Copy)]
pub(super) enum Name {
    Declared(&'static str),
    /// The key that names a variant.
    Tag(&'static str, &'static Enum),
    /// Any key of this shape.
    Entry(&'static Shape),
    /// A list's item, or the root.
    Item,
}

/// What bears on a value besides its type.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scope {
    pub(super) secret: bool,
    /// Whether unknown keys pass in silence.
    pub(super) open: bool,
    pub(super) merge: Merge,
    pub(super) min: Option<Bound>,
    pub(super) max: Option<Bound>,
    pub(super) min_len: Option<usize>,
    pub(super) max_len: Option<usize>,
    pub(super) pattern: Option<&'static str>,
    pub(super) unit: Option<&'static str>,
}

impl Scope {
    const NONE: Scope = Scope {
        secret: false,
        open: false,
        merge: Merge::Auto,
        min: None,
        max: None,
        min_len: None,
        max_len: None,
        pattern: None,
        unit: None,
    };

    /// The part that reaches the fields of a struct.
    pub(super) fn for_fields(self) -> Scope {
        Scope { secret: self.secret, open: self.open, ..Scope::NONE }
    }

    /// The part that reaches the items of a list, or the values of a map.
    fn for_items(self, merge: Merge) -> Scope {
        Scope { merge, min_len: None, max_len: None, ..self }
    }

    fn under(self, rules: &Rules) -> Scope {
        Scope {
            secret: self.secret || rules.secret,
            open: self.open,
            merge: if self.merge == Merge::Auto { rules.merge } else { self.merge },
            min: self.min.or(rules.min),
            max: self.max.or(rules.max),
            min_len: self.min_len.or(rules.min_len),
            max_len: self.max_len.or(rules.max_len),
            pattern: self.pattern.or(rules.pattern),
            unit: self.unit.or(rules.unit),
        }
    }
}

/// A default, and whether it is an expression, whose lists are complete.
type Preset = (Json, bool);

fn preset(literal: &'static Literal) -> Option<Preset> {
    match literal {
        Literal::Unset => None,
        Literal::Computed(compute) => Some((compute(), true)),
        _ => Some((Node::Literal(literal).to_json(), false)),
    }
}

#[derive(Clone)]
pub(super) struct Key {
    pub(super) name: Name,
    pub(super) docs: &'static str,
    pub(super) rules: &'static Rules,
    /// Its type, without `Option` and `Secret`.
    pub(super) named: &'static Shape,
    /// The same, without newtypes either.
    pub(super) shape: &'static Shape,
    pub(super) optional: bool,
    pub(super) scope: Scope,
    /// Whether setting it chooses a variant, or makes a flattened `Option` present.
    pub(super) conditional: bool,
    /// The tag and word of the variant that has it.
    pub(super) variant: Option<(&'static str, &'static str)>,
    preset: Option<Preset>,
}

impl Key {
    pub(super) fn root(shape: &'static Shape) -> Key {
        Key::new(Name::Item, shape, Scope::NONE, [])
    }

    /// `presets` are the defaults that others give it, highest first.
    fn new(
        name: Name,
        shape: &'static Shape,
        scope: Scope,
        presets: impl IntoIterator<Item = Preset>,
    ) -> Key {
        let (named, mut presets) = (shape.core().shape, Vec::from_iter(presets));
        let mut key = Key {
            name,
            docs: "",
            rules: &Rules::NONE,
            named,
            shape,
            optional: false,
            scope,
            conditional: false,
            variant: None,
            preset: None,
        };
        loop {
            let core = key.shape.core();
            (key.shape, key.optional) = (core.shape, key.optional || core.optional);
            key.scope.secret |= core.secret;
            let Shape::Struct(section) = core.shape else { break };
            key.scope.open = section.options().unknown.map_or(key.scope.open, |rule| rule == Unknown::Allow);
            let Some(content) = section.whole() else { break };
            let own = [&section.options().default, &content.default];
            presets.extend(own.into_iter().filter(|_| !key.optional).filter_map(preset));
            (key.shape, key.scope) = ((content.shape)(), key.scope.under(content.rules()));
        }
        key.preset = presets.into_iter().reduce(|upper, lower| key.overlay(lower, upper));
        key
    }

    fn overlay(&self, (lower, complete): Preset, (upper, replaces): Preset) -> Preset {
        fn merge(lower: Json, upper: Json, strategy: Merge, replaces: bool) -> Json {
            match (lower, upper) {
                (Json::Array(lower), Json::Array(upper)) if strategy.joins_lists() && !replaces => {
                    lower.into_iter().chain(upper).collect()
                }
                (Json::Object(mut lower), Json::Object(upper)) if strategy != Merge::Replace => {
                    for (key, value) in upper {
                        let slot = lower.entry(key).or_insert(Json::Null);
                        *slot = merge(slot.take(), value, strategy.for_values(), replaces);
                    }
                    Json::Object(lower)
                }
                (_, upper) => upper,
            }
        }
        (merge(lower, upper, self.scope.merge, replaces), complete || replaces)
    }

    /// The same type in the same scope, with no default but the type's own.
    pub(super) fn without_default(&self) -> Key {
        Key { preset: None, ..self.clone() }
    }

    /// The default that is declared, unless any part of it is secret.
    pub(super) fn default(&self) -> Option<&Json> {
        fn is_public(shape: &'static Shape, value: &Json) -> bool {
            let beneath = |step, value| {
                shape.children(&step).iter().all(|spot| !spot.secret && is_public(spot.shape, value))
            };
            match value {
                Json::Array(items) if items.iter().any(|item| !beneath(0.into(), item)) => false,
                Json::Object(map) if map.iter().any(|(key, value)| !beneath(key.into(), value)) => false,
                // It may be written in a short form.
                _ => Key::root(shape)
                    .short_forms(value)
                    .all(|form| !form.scope.secret && is_public(form.shape, value)),
            }
        }
        let (value, _) = self.preset.as_ref()?;
        (!value.is_null() && !self.scope.secret && is_public(self.shape, value)).then_some(value)
    }

    /// The other types that `value` may be written for.
    fn short_forms(&self, value: &Json) -> impl Iterator<Item = Key> {
        let is_long = match self.shape {
            Shape::List(_) => value.is_array(),
            Shape::Struct(_) => value.is_object(),
            _ => false,
        };
        if is_long { Vec::new() } else { self.alternatives() }.into_iter()
    }

    /// Whether a default is declared, secret or not.
    #[cfg(feature = "describe")]
    pub(super) fn has_default(&self) -> bool {
        self.preset.as_ref().is_some_and(|(value, _)| !value.is_null())
    }

    /// The name and doc comment of its type, if that is derived.
    pub(super) fn type_name(&self) -> Option<(&'static str, &'static str)> {
        match self.named {
            Shape::Struct(section) => Some((section.name, section.docs)),
            Shape::Enum(choice) => Some((choice.name, choice.docs)),
            _ => None,
        }
    }

    /// An item of this list, whose items have this shape.
    pub(super) fn item(&self, shape: &'static Shape) -> Key {
        Key::new(Name::Item, shape, self.scope.for_items(Merge::Auto), [])
    }

    /// The content of one of this enum's variants.
    pub(super) fn content(&self, shape: &'static Shape) -> Key {
        Key::new(self.name, shape, self.scope, [])
    }

    /// What may be written in place of this value: a shorthand, a lone item, or an untagged variant.
    pub(super) fn alternatives(&self) -> Vec<Key> {
        match self.shape {
            Shape::List(list) if list.lone != Lone::Refused => vec![self.item((list.item)())],
            Shape::Struct(section) => {
                let field = section.options().shorthand.and_then(|index| section.fields.get(index));
                field.map(|field| self.field(field, &[])).into_iter().collect()
            }
            Shape::Enum(choice) if choice.tagging == Tagging::Untagged => {
                choice.contents().map(|content| self.content(content)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn field(&self, field: &'static Field, enclosing: &[Preset]) -> Key {
        let rules = field.rules();
        let parts = enclosing.iter().filter_map(|(value, complete)| {
            let part = match rules.role {
                Role::Key => value.as_object()?.iter().find(|(key, _)| field.is_named(key))?.1,
                _ => value,
            };
            Some((part.clone(), *complete))
        });
        let (name, scope) = (Name::Declared(field.key), self.scope.for_fields().under(rules));
        Key {
            docs: field.docs,
            rules,
            ..Key::new(name, (field.shape)(), scope, parts.chain(preset(&field.default)))
        }
    }

    /// The keys of this value when it is written as a map: those of every variant, and those that are flattened.
    pub(super) fn children(&self) -> Vec<Key> {
        let entry = |keys, values| {
            vec![Key::new(Name::Entry(keys), values, self.scope.for_items(self.scope.merge.for_values()), [])]
        };
        match self.shape {
            Shape::Any | Shape::Foreign => entry(&Shape::Scalar(Scalar::String), self.shape),
            Shape::Map(keys, values) => entry(keys(), values()),
            Shape::Struct(section) => {
                let shorthand = section.options().shorthand.and_then(|index| section.fields.get(index));
                let expand = |(value, complete): Preset| match shorthand {
                    Some(field) if !value.is_object() && !value.is_null() => {
                        (Json::from_iter([(field.key, value)]), complete)
                    }
                    _ => (value, complete),
                };
                let own = preset(&section.options().default);
                let enclosing: Vec<Preset> = self.preset.iter().cloned().chain(own).map(expand).collect();
                let mut keys = Vec::new();
                for key in section.fields.iter().map(|field| self.field(field, &enclosing)) {
                    if key.rules.role == Role::Key {
                        keys.push(key);
                    } else {
                        let inner = key.children().into_iter();
                        keys.extend(
                            inner
                                .map(|inner| Key { conditional: inner.conditional || key.optional, ..inner }),
                        );
                    }
                }
                keys
            }
            Shape::Enum(choice) => self.variant_keys(choice),
            _ => Vec::new(),
        }
    }

    fn variant_keys(&self, choice: &'static Enum) -> Vec<Key> {
        let mut keys = Vec::new();
        if let Tagging::Internal(tag) = choice.tagging {
            let word = self.preset.iter().filter_map(|(value, complete)| {
                Some((if value.is_string() { value } else { value.get(tag)? }.clone(), *complete))
            });
            keys.push(Key::new(
                Name::Tag(tag, choice),
                &Shape::Scalar(Scalar::String),
                self.scope.for_fields(),
                word,
            ));
        }
        for (variant, content) in
            choice.variants.iter().filter_map(|variant| Some((variant, variant.content?)))
        {
            let content =
                Key { docs: variant.docs, name: Name::Declared(variant.word), ..self.content(content()) };
            let inner = if choice.tagging == Tagging::External { vec![content] } else { content.children() };
            keys.extend(inner.into_iter().map(|mut key| {
                if let Tagging::Internal(tag) = choice.tagging {
                    key.variant = Some((tag, variant.word));
                }
                Key { conditional: true, ..key }
            }));
        }
        keys
    }

    /// The least and greatest value of an integer or a number. The limits of 64-bit types are left out.
    pub(super) fn bounds(&self) -> [Option<Bound>; 2] {
        let Shape::Scalar(Scalar::Integer { min, max }) = *self.shape else {
            return [self.scope.min, self.scope.max];
        };
        let own = |limit: Option<i128>| {
            let limit = limit.filter(|limit| limit.unsigned_abs() <= u32::MAX.into())?;
            Some(Bound { limit: Number::Integer(limit), inclusive: true })
        };
        [self.scope.min.or(own(Some(min))), self.scope.max.or(own(max.try_into().ok()))]
    }
}
