//! The environment as layers: one for each variable that names a key.

use std::collections::BTreeMap;
use std::path::Path;

use super::names::{each_fixed, keys_named, name_of};
use super::typed_value;
use crate::document::{Document, Kind, Span};
use crate::key::KeyPath;
use crate::layer::{Layer, Origin, Place};
use crate::report::Diagnostic;
use crate::shape::Shape;
use crate::world::{Context, Var, World};

const FROM_FILE: &str = "_FILE";

type Made<T> = Result<T, Box<Diagnostic>>;

fn problem(name: &str, var: &Var, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).at(Origin::of(Place::Variable(name.to_owned(), var.line.clone())))
}

/// The layers of the prefixed names, then those of the `env` attributes.
pub(crate) fn layers(world: &World, root: &'static Shape, problems: &mut Vec<Diagnostic>) -> Vec<Layer> {
    let mut made = root.root().env_prefix.map_or_else(Vec::new, |prefix| prefixed(world, root, prefix));
    let (mut names, lookup) = (Vec::new(), |name: &str| world.vars.set(name));
    each_fixed(root, &mut |fixed| {
        // The first name that is set wins, so it goes on top.
        for binding in fixed.field.rules().env.iter().rev().filter(|binding| !binding.fallback) {
            names.push(binding.name);
            let (shape, key) = ((fixed.field.shape)(), binding.key.into());
            let layer =
                bound(world, &lookup, fixed.path, shape, fixed.secret, binding.name, &key).transpose();
            made.extend(layer.map(|layer| Ok(Layer { variants: fixed.variants.to_vec(), ..layer? })));
        }
    });
    names.sort_unstable();
    for name in names.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]) {
        let mut keys = Vec::new();
        each_fixed(root, &mut |fixed| {
            let named =
                fixed.field.rules().env.iter().filter(|binding| binding.name == name && !binding.fallback);
            keys.extend(named.map(|binding| fixed.key().then(binding.key)));
        });
        keys.dedup();
        problems.extend((keys.len() > 1).then(|| shared(name, &keys)));
    }
    made.into_iter().filter_map(|layer| layer.map_err(|problem| problems.push(*problem)).ok()).collect()
}

fn shared(name: &str, keys: &[KeyPath]) -> Diagnostic {
    let keys: Vec<_> = keys.iter().map(|key| format!("`{key}`")).collect();
    Diagnostic::error(format!("variable {name} names more than one key: {}", keys.join(" and ")))
}

/// The layer in which the variable `name` sets `key` beneath a value of this shape at `above`, if it is set.
/// A secret may come from `NAME_FILE`.
pub(crate) fn bound(
    world: &World,
    lookup: &dyn Fn(&str) -> Option<Var>,
    above: &[&str],
    shape: &'static Shape,
    secret: bool,
    name: &str,
    key: &KeyPath,
) -> Made<Option<Layer>> {
    let path = || KeyPath(above.iter().map(|&step| step.into()).collect()).then(key);
    let Ok(spot) = shape.at(key) else {
        return Err(Diagnostic::error(format!(
            "variable {name} is bound to `{}`, which is not a key",
            path()
        ))
        .into());
    };
    let file_name = (secret || spot.secret || spot.shape.bare().secret).then(|| format!("{name}{FROM_FILE}"));
    let file = file_name.and_then(|file_name| Some((lookup(&file_name)?, file_name)));
    let (name, var) = match (lookup(name), file) {
        (None, None) => return Ok(None),
        (Some(var), None) => (name.to_owned(), var),
        (None, Some((var, file_name))) => {
            let text = Context::new(world).read(&var.value).map_err(|error| {
                // The "path" is a secret if someone put the value itself there.
                let place =
                    if Path::new(&var.value).is_absolute() { &var.value } else { "the file that it names" };
                problem(&file_name, &var, format!("cannot read {place}: {error}")).on(path())
            })?;
            (file_name, Var { value: text.trim_end_matches(['\n', '\r']).to_owned(), ..var })
        }
        (Some(var), Some((_, file_name))) => {
            return Err(problem(name, &var, format!("{name} and {file_name} are both set; keep one"))
                .on(path())
                .into());
        }
    };
    let mut document = Document::empty(String::new());
    let value = if var.is_text {
        typed_value(&mut document, &var.value, spot.shape, world.limits())
    } else {
        Err("this is not valid Unicode".into())
    };
    let value = value.map_err(|message| problem(&name, &var, message).on(path()))?;
    let value = document.wrap(key.steps(), value, Kind::Typed, Span::NOWHERE);
    document.root =
        above.iter().rfold(value, |inner, step| document.add_pair(Kind::Typed, step, inner, Span::NOWHERE));
    Ok(Some(Layer::new(document, Place::Variable(name, var.line))))
}

fn prefixed(world: &World, root: &'static Shape, prefix: &str) -> Vec<Made<Layer>> {
    let prefix = prefix.trim_end_matches('_');
    let mut vars = world.vars.starting_with(&format!("{prefix}_"));
    drop_service_links(&mut vars);
    let keys_of = |name: &str| {
        let mut keys = Vec::new();
        keys_named(root, &name[prefix.len()..], &mut Vec::new(), &mut keys);
        keys
    };
    let mut made = Vec::new();
    // Ordered by key, so that a variable for a map lies beneath those for its entries.
    let mut named: BTreeMap<KeyPath, &str> = BTreeMap::new();
    let mut unmatched = Vec::new();
    for (name, var) in &vars {
        let mut matched = (name.as_str(), keys_of(name));
        if let Some(stem) = name.strip_suffix(FROM_FILE).filter(|stem| stem.len() > prefix.len()) {
            let secrets: Vec<_> =
                keys_of(stem).into_iter().filter(|key| root.at(key).is_ok_and(|spot| spot.secret)).collect();
            // A map of secrets could take the whole name as a key of its own.
            let is_entry = |key: &KeyPath| {
                let parent = key.parent().and_then(|parent| root.at(&parent).ok());
                !secrets.is_empty()
                    && parent.is_some_and(|spot| matches!(spot.shape.bare().shape, Shape::Map(..)))
            };
            if matched.1.iter().all(is_entry) {
                matched = (stem, secrets);
            }
        }
        match (matched.0, matched.1.as_slice()) {
            (_, []) => unmatched.push((name, var)),
            (stem, [key]) => {
                if let Some(other) = named.insert(key.clone(), stem).filter(|other| *other != stem) {
                    made.push(Err(problem(name, var, format!("{other} sets this key too; keep one"))
                        .on(key.clone())
                        .into()));
                }
            }
            (_, keys) => {
                made.push(Err(shared(name, keys).hint("write `__` between a section and its key").into()))
            }
        }
    }
    // The process finds a variable by a search through all of them.
    let lookup = |name: &str| vars.get(name).cloned();
    made.extend(
        named.iter().filter_map(|(key, name)| bound(world, &lookup, &[], root, false, name, key).transpose()),
    );
    made.extend(near_misses(root, prefix, &unmatched).into_iter().map(|warning| Err(warning.into())));
    made
}

fn near_misses(root: &'static Shape, prefix: &str, unmatched: &[(&String, &Var)]) -> Vec<Diagnostic> {
    if unmatched.is_empty() {
        return Vec::new();
    }
    let (mut names, mut explicit) = (Vec::new(), Vec::new());
    each_fixed(root, &mut |fixed| {
        names.push(name_of(prefix, fixed.path));
        explicit.extend(fixed.field.rules().env.iter().map(|binding| binding.name));
    });
    let unbound = unmatched.iter().filter(|(name, _)| {
        !explicit.contains(&name.trim_end_matches(FROM_FILE)) && !explicit.contains(&name.as_str())
    });
    let warning = |(name, var): &(&String, &Var)| {
        let meant =
            crate::shape::closest(&name[prefix.len()..], names.iter().map(|known| &known[prefix.len()..]))?;
        let origin = Origin::of(Place::Variable((*name).clone(), var.line.clone()));
        Some(
            Diagnostic::warning(format!("{name} sets no key"))
                .at(origin)
                .suggest(Some(format!("{prefix}{meant}"))),
        )
    };
    unbound.filter_map(warning).collect()
}

/// Drops what Kubernetes sets for a service `S`: `S_PORT=tcp://...`, `S_PORT_80_TCP...` and `S_SERVICE_...`.
fn drop_service_links(vars: &mut BTreeMap<String, Var>) {
    let is_link = |value: &str| {
        let address =
            value.split_once("://").filter(|(protocol, _)| matches!(*protocol, "tcp" | "udp" | "sctp"));
        address.is_some_and(|(_, address)| address.parse::<std::net::SocketAddr>().is_ok())
    };
    let linked = vars.iter().filter(|(_, var)| is_link(&var.value));
    let services: Vec<String> =
        linked.filter_map(|(name, _)| Some(name.strip_suffix("_PORT")?.to_owned())).collect();
    let belongs = |rest: &str| {
        let numbered =
            rest.strip_prefix("_PORT_").is_some_and(|port| port.starts_with(|c: char| c.is_ascii_digit()));
        numbered || rest == "_PORT" || rest == "_SERVICE_HOST" || rest.starts_with("_SERVICE_PORT")
    };
    vars.retain(|name, _| {
        !services.iter().any(|service| name.strip_prefix(service.as_str()).is_some_and(belongs))
    });
}
