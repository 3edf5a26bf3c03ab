//! Every key of a type as a tree, and what templates and the reference say of each.

use serde_json::{Value as Json, json};

use super::keys::{Key, Name};
use crate::env::names::{each_fixed, keys_named, name_of};
use crate::key::{KeyPath, Step};
use crate::shape::{Binding, Class, Enum, Lone, Merge, Scalar, Shape, Tagging, Variant};

/// A key, and all that is beneath it.
pub(super) struct Topic {
    pub(super) key: Key,
    /// A list's item is `[0]` here, and a map's entry is its [`placeholder`].
    pub(super) path: KeyPath,
    /// The tags that choose the variants around it, each with its word.
    pub(super) tags: Vec<(KeyPath, &'static str)>,
    /// The key above it that has the same type and keys, where the tree stops.
    pub(super) repeats: Option<KeyPath>,
    /// The variables that set it, each with a remark or none.
    pub(super) variables: Vec<(String, String)>,
    pub(super) children: Vec<Topic>,
}

pub(super) fn outline(root: &'static Shape) -> Topic {
    let mut bindings = Vec::new();
    each_fixed(root, &mut |fixed| {
        bindings
            .extend(fixed.field.rules().env.iter().map(|binding| (fixed.key().then(binding.key), binding)));
    });
    let mut top =
        Builder { root, open: Vec::new() }.topic(Key::root(root), KeyPath::default(), Vec::new(), &[]);
    bindings.iter().for_each(|(path, binding)| top.bind(path, binding));
    top
}

struct Builder {
    root: &'static Shape,
    /// The derived types around the current key, each with its path.
    open: Vec<(&'static Shape, KeyPath)>,
}

impl Builder {
    fn topic(
        &mut self,
        key: Key,
        path: KeyPath,
        tags: Vec<(KeyPath, &'static str)>,
        names: &[Name],
    ) -> Topic {
        let mut variables = Vec::from_iter(self.prefixed(names).map(|name| (name, String::new())));
        // Inside a list or a map, only fallbacks apply.
        if names.iter().any(|name| matches!(name, Name::Entry(_) | Name::Item)) {
            let fallbacks = key.rules.env.iter().filter(|binding| binding.fallback);
            variables.extend(fallbacks.map(|binding| variable(binding, &binding.key.into())));
        }
        let mut topic = Topic { key, path, tags, repeats: None, variables, children: Vec::new() };
        let depth = self.open.len();
        let mut beneath = Vec::new();
        // The keys of a lone item are those of any item, and a shorthand's are beneath its field.
        let count = if matches!(topic.key.shape, Shape::Enum(_)) { usize::MAX } else { 1 };
        for (position, form) in topic.key.spellings().into_iter().take(count).enumerate() {
            if let Some((_, path)) =
                self.open[..depth].iter().find(|(shape, _)| std::ptr::eq(*shape, form.named))
            {
                topic.repeats = form.shape.accepts(Class::Map).then(|| path.clone()).or(topic.repeats);
                if position == 0 { break } else { continue }
            }
            self.open.extend(form.type_name().map(|_| (form.named, topic.path.clone())));
            match form.shape {
                Shape::List(list) => beneath.push(form.item((list.item)())),
                Shape::Enum(choice) if choice.tagging == Tagging::Untagged => {}
                Shape::Map(..) | Shape::Struct(_) | Shape::Enum(_) => beneath.extend(form.children()),
                _ => {}
            }
        }
        for child in beneath {
            let tag = child.variant.map(|(tag, word)| (topic.path.join(tag), word));
            let tags = topic.tags.iter().cloned().chain(tag).collect();
            let (path, names) = (topic.path.join(step(child.name)), [names, &[child.name]].concat());
            topic.children.push(self.topic(child, path, tags, &names));
        }
        self.open.truncate(depth);
        topic
    }

    /// The variable that `env_prefix` gives to the key with these names.
    fn prefixed(&self, names: &[Name]) -> Option<String> {
        let prefix = self.root.root().env_prefix.filter(|_| !names.is_empty())?.trim_end_matches('_');
        let spell = |wide: bool| {
            let (mut spelt, mut set_off) = (String::new(), false);
            for name in names {
                spelt += &match name {
                    Name::Declared(key) | Name::Tag(key, _) => {
                        name_of(if set_off { "_" } else { "" }, &[key])
                    }
                    Name::Entry(shape) => format!("__{}", placeholder(shape).to_uppercase()),
                    Name::Item => "__0".to_owned(),
                };
                set_off = wide || matches!(name, Name::Entry(_) | Name::Item);
            }
            spelt
        };
        let mut keys = Vec::new();
        keys_named(self.root, &spell(false), &mut Vec::new(), &mut keys);
        Some(format!("{prefix}{}", spell(keys.len() > 1)))
    }
}

fn variable(binding: &Binding, beneath: &KeyPath) -> (String, String) {
    let key = (!beneath.is_root()).then(|| format!("for {beneath}"));
    let remarks: Vec<String> =
        key.into_iter().chain(binding.fallback.then(|| "as a fallback".into())).collect();
    (binding.name.to_owned(), remarks.join(", "))
}

fn step(name: Name) -> Step {
    match name {
        Name::Declared(key) | Name::Tag(key, _) => key.into(),
        Name::Entry(shape) => placeholder(shape).into(),
        Name::Item => Step::Index(0),
    }
}

/// What stands for any key of a map.
pub(super) fn placeholder(keys: &'static Shape) -> String {
    match keys.bare().shape {
        Shape::Scalar(Scalar::String | Scalar::Path) => "<name>".into(),
        Shape::Scalar(Scalar::Integer { .. }) => "<number>".into(),
        Shape::Enum(choice) if choice.contents().next().is_none() => {
            format!("<{}>", choice.variants.iter().map(|variant| variant.word).collect::<Vec<_>>().join("|"))
        }
        _ => "<key>".into(),
    }
}

/// The variants that can be written as a word alone, and that say all in it.
pub(super) fn words(choice: &'static Enum) -> impl Iterator<Item = &'static Variant> {
    choice.variants.iter().filter(|variant| variant.content.is_none())
}

impl Key {
    /// This value and all that may be written in its place, each derived type once.
    pub(super) fn spellings(&self) -> Vec<Key> {
        let mut all = vec![self.clone()];
        let mut next = 0;
        while let Some(key) = all.get(next) {
            let mut more = key.alternatives();
            more.retain(|new| {
                new.type_name().is_none() || !all.iter().any(|old| std::ptr::eq(old.named, new.named))
            });
            next += 1;
            all.splice(next..next, more);
        }
        all
    }

    /// What a right value is, in a few words. `quote` marks text that is to be written as it stands.
    pub(super) fn type_in_words(&self, quote: fn(&str) -> String) -> String {
        if let Name::Tag(_, choice) = self.name {
            return either(choice.variants.iter().map(|variant| quote(variant.word)));
        }
        self.forms_in_words(quote, false)
    }

    /// A `nested` list or map does not say what it holds, as that may be itself.
    fn forms_in_words(&self, quote: fn(&str) -> String, nested: bool) -> String {
        let of = |container: &str, content: &[Key]| {
            let content = content.iter().filter(|_| !nested).map(|key| key.forms_in_words(quote, true));
            match either(content) {
                content if content.is_empty() => container.to_owned(),
                content if content.contains(" or ") => {
                    format!("{container} of ({content})")
                }
                content => format!("{container} of {content}"),
            }
        };
        let mut all = Vec::new();
        for form in self.spellings() {
            let told =
                match form.shape {
                    Shape::List(list) => of("list", &[form.item((list.item)())]),
                    Shape::Map(..) => of("map", &form.children()),
                    Shape::Enum(choice) => {
                        all.extend(words(choice).map(|variant| {
                            quote(if variant.word.is_empty() { "\"\"" } else { variant.word })
                        }));
                        if choice.tagging == Tagging::Untagged || choice.contents().next().is_none() {
                            continue;
                        }
                        "section".into()
                    }
                    Shape::Struct(_) => "section".into(),
                    Shape::Scalar(Scalar::Bool) => "boolean".into(),
                    Shape::Scalar(Scalar::Integer { .. }) => "integer".into(),
                    Shape::Scalar(Scalar::Float) => "number".into(),
                    Shape::Scalar(Scalar::Path) => "path".into(),
                    Shape::Scalar(Scalar::Duration) => "duration".into(),
                    Shape::Scalar(_) => form.shape.expected(),
                    _ => "any value".into(),
                };
            all.push(told + &form.limits(quote));
            all.extend(
                matches!(form.shape, Shape::List(list) if list.lone == Lone::Split)
                    .then(|| "items between commas".into()),
            );
        }
        either(all)
    }

    /// The constraints that apply to this type, to follow its name.
    fn limits(&self, quote: fn(&str) -> String) -> String {
        let (scope, mut limits) = (self.scope, Vec::new());
        let mut count = |unit: &str| {
            let ends = [("least", scope.min_len), ("most", scope.max_len)].into_iter();
            let plural = |count| if count == 1 { "" } else { "s" };
            limits.extend(ends.filter_map(|(end, n)| n.map(|n| format!("at {end} {n} {unit}{}", plural(n)))));
        };
        match self.shape {
            Shape::List(_) => count("item"),
            Shape::Map(..) => count("key"),
            Shape::Scalar(Scalar::String | Scalar::Path | Scalar::Parsed(_)) => {
                count("character");
                limits.extend(scope.pattern.map(|pattern| format!("matching {}", quote(pattern))));
            }
            Shape::Scalar(Scalar::Duration) => {
                limits.extend(scope.unit.map(|unit| format!("a bare number is in {unit}")))
            }
            Shape::Scalar(Scalar::Integer { .. } | Scalar::Float) => {
                let [min, max] = self.bounds();
                // The limits of a 32-bit type would only be noise.
                let noise = |limit: f64| limit.abs() >= f64::from(i32::MAX);
                let ends = [(min, scope.min, "at least", "above"), (max, scope.max, "at most", "below")];
                for (bound, declared, inclusive, exclusive) in ends {
                    let bound = bound.filter(|bound| declared.is_some() || !noise(bound.limit.as_float()));
                    limits.extend(
                        bound.map(|b| {
                            format!("{} {}", if b.inclusive { inclusive } else { exclusive }, b.limit)
                        }),
                    );
                }
            }
            _ => {}
        }
        if limits.is_empty() { String::new() } else { format!(" ({})", limits.join(", ")) }
    }
}

fn either(forms: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(indexmap::IndexSet::<String>::from_iter(forms)).join(" or ")
}

/// What a key is when nothing sets it.
pub(super) enum Unset {
    Is(Json),
    /// It has a default that holds a secret.
    Hidden,
    Required,
    /// It is absent, or is made of the keys beneath it.
    Nothing,
}

impl Topic {
    /// Gives a variable to the key at `path`, or to the nearest declared key above that.
    fn bind(&mut self, path: &KeyPath, binding: &Binding) {
        let mut beneath = self.children.iter_mut().filter(|child| path.starts_with(&child.path)).peekable();
        if beneath.peek().is_none() {
            self.variables.push(variable(binding, &path.steps()[self.path.steps().len()..].into()));
        }
        beneath.for_each(|child| child.bind(path, binding));
    }

    /// Calls `visit` with each key beneath this one, in order.
    pub(super) fn each<'t>(&'t self, visit: &mut dyn FnMut(&'t Topic)) {
        for child in &self.children {
            visit(child);
            child.each(visit);
        }
    }

    /// Whether it says more than the type of the list or map that holds it.
    fn is_worth_listing(&self, parent: &Topic) -> bool {
        match self.key.name {
            Name::Item | Name::Entry(_) => {
                self.repeats.is_some() || matches!(parent.key.shape, Shape::Struct(_))
            }
            _ => true,
        }
    }

    /// Those of the keys beneath it that are worth listing, in order.
    pub(super) fn listed(&self) -> Vec<&Topic> {
        let own = self.children.iter().flat_map(|child| {
            Some(child).filter(|child| child.is_worth_listing(self)).into_iter().chain(child.listed())
        });
        own.collect()
    }

    pub(super) fn unset(&self) -> Unset {
        let key = &self.key;
        match (key.default(), key.shape) {
            (Some(default), _) => Unset::Is(default.clone()),
            _ if key.has_default() => Unset::Hidden,
            _ if key.rules.required => Unset::Required,
            _ if key.optional || matches!(key.name, Name::Item | Name::Entry(_)) => Unset::Nothing,
            (_, Shape::List(_)) => Unset::Is(json!([])),
            (_, Shape::Map(..)) => Unset::Is(json!({})),
            (_, Shape::Struct(_) | Shape::Any | Shape::Foreign) => Unset::Nothing,
            _ => Unset::Required,
        }
    }

    /// Its strategy, as the `merge` attribute spells it.
    pub(super) fn strategy(&self) -> String {
        match self.key.scope.merge {
            Merge::Auto
                if self.key.shape.accepts(Class::Map) && !matches!(self.key.shape, Shape::List(_)) =>
            {
                "deep"
            }
            Merge::Auto | Merge::Replace => "replace",
            Merge::DeepConcat if matches!(self.key.shape, Shape::List(_)) => "concat",
            Merge::Concat => "concat",
            Merge::ConcatUnique => "concat(unique)",
            Merge::Deep => "deep",
            Merge::DeepConcat => "deep(concat)",
            Merge::DeepReplace => "deep(replace)",
            Merge::By(key) => return format!("by {key}"),
            Merge::With => "custom",
        }
        .to_owned()
    }

    /// Its doc comment, or else that of its type.
    pub(super) fn docs(&self) -> &'static str {
        match self.key.docs {
            "" => self.key.type_name().map_or("", |(_, docs)| docs),
            docs => docs,
        }
    }

    /// What else there is to know, in sentences. `quote` is for keys and words, and `prose` for doc comments.
    pub(super) fn remarks(&self, quote: fn(&str) -> String, prose: fn(&str) -> String) -> Vec<String> {
        let (key, mut remarks) = (&self.key, Vec::new());
        remarks.extend(key.rules.deprecated.map(|advice| format!("Deprecated. {}", prose(advice))));
        remarks
            .extend(key.variant.map(|(tag, word)| format!("Only where {} is {}.", quote(tag), quote(word))));
        remarks.extend(key.scope.secret.then(|| "Secret.".to_owned()));
        if !key.rules.aliases.is_empty() {
            remarks.push(format!(
                "Also written {}.",
                either(key.rules.aliases.iter().map(|alias| quote(alias)))
            ));
        }
        if let (Shape::Struct(_), [field]) = (key.shape, key.alternatives().as_slice()) {
            remarks.push(format!("A value alone sets {}.", quote(&step(field.name).key())));
        }
        remarks.extend(self.repeats.as_ref().map(|path| match path.is_root() {
            true => "It takes the same keys as the whole file.".to_owned(),
            false => format!("It takes the same keys as {}.", quote(&path.to_string())),
        }));
        let variants = match (key.name, key.shape) {
            (Name::Tag(_, choice), _) => choice.variants.iter().collect(),
            (_, Shape::Enum(choice)) if !matches!(choice.tagging, Tagging::Internal(_)) => {
                words(choice).collect()
            }
            _ => Vec::new(),
        };
        let documented = variants.into_iter().filter(|variant| !variant.docs.is_empty());
        remarks.extend(documented.map(|variant| format!("{}: {}", quote(variant.word), prose(variant.docs))));
        remarks
    }

    /// Its variables, each with its remark.
    pub(super) fn variables(&self, quote: fn(&str) -> String, prose: fn(&str) -> String) -> String {
        let told = self.variables.iter().map(|(name, remark)| match remark.as_str() {
            "" => quote(name),
            remark => format!("{} ({})", quote(name), prose(remark)),
        });
        Vec::from_iter(indexmap::IndexSet::<String>::from_iter(told)).join(", ")
    }
}
