//! Keys, words and variables: each is well formed, and none is claimed twice.

use std::collections::HashMap;

use darling::Result;
use darling::error::Accumulator;
use quote::ToTokens;

use crate::error;
use crate::model::{Field, Item, Variant, declared};
use crate::parse::{Binding, Text};

/// The keys and variables of a struct or a struct variant.
pub(super) fn section(item: &Item, fields: &[Field], errors: &mut Accumulator) {
    if let Some(second) = declared(fields).filter_map(|field| field.attributes.word("rest")).nth(1) {
        errors.push(error(second, "only one field can take the undeclared keys; remove one `rest`"));
    }
    errors.handle(keys(item, fields).and_then(|()| variables(item, fields)));
}

fn keys(item: &Item, fields: &[Field]) -> Result<()> {
    let options = &item.attributes.options;
    let reserved = [
        (options.version.is_some(), "_config_version", "`version`"),
        (options.extends.0, "extends", "the `extends` directive"),
        (options.include.0, "$include", "the `include` directive"),
        (options.profiles.0, "profiles", "the `profiles` directive"),
        (options.tag.is_some(), options.tag.as_ref().map_or("", |tag| &tag.value), "the enum's `tag`"),
    ];
    let mut owners: HashMap<&str, &Field> = HashMap::new();
    for field in declared(fields).filter(|field| field.has_key()) {
        for (position, key) in [&field.key].into_iter().chain(&field.options().alias).enumerate() {
            let owner = match reserved.iter().find(|(on, name, _)| *on && *name == key.value) {
                Some((_, _, owner)) => (*owner).to_owned(),
                None => match owners.insert(&key.value, field) {
                    Some(other) => format!("the field `{}`", other.member.to_token_stream()),
                    None => continue,
                },
            };
            let fix =
                if position == 0 { "give this field another with `rename`" } else { "remove this alias" };
            return Err(error(key, format!("the key `{}` already belongs to {owner}; {fix}", key.value)));
        }
    }
    Ok(())
}

/// Several keys may fall back on one variable, but only one may be set by it.
fn variables(item: &Item, fields: &[Field]) -> Result<()> {
    let mut owners: HashMap<String, &Field> = HashMap::new();
    let mut claim = |name: String, field, written: &Text, fix: &str| match owners.insert(name.clone(), field)
    {
        Some(other) if !std::ptr::eq(other, field) => {
            let other = other.member.to_token_stream();
            Err(error(written, format!("the variable `{name}` already sets the field `{other}`; {fix}")))
        }
        _ => Ok(()),
    };
    if let Some(prefix) = &item.attributes.options.env_prefix {
        for field in declared(fields).filter(|field| field.has_key()) {
            let key = field.key.value.replace(|letter: char| !letter.is_alphanumeric(), "_");
            let name = format!("{}_{}", prefix.value, key.to_uppercase());
            claim(name, field, &field.key, "give this field another key with `rename`")?;
        }
    }
    for field in declared(fields) {
        for (position, (binding, fallback)) in field.bindings().enumerate() {
            let key = |key: &Option<Text>| key.as_ref().map(|key| key.value.clone());
            let same = |(earlier, _): (&Binding, bool)| {
                earlier.name.value == binding.name.value && key(&earlier.key) == key(&binding.key)
            };
            if field.bindings().take(position).any(same) {
                return Err(error(&binding.name, "this field already reads this variable; remove one"));
            }
            if !fallback {
                let fix = "choose another name, or share it with `env_fallback`";
                claim(binding.name.value.clone(), field, &binding.name, fix)?;
            }
        }
    }
    Ok(())
}

/// The words of an enum, which match in any letter case.
pub(super) fn words(variants: &[Variant], errors: &mut Accumulator) {
    let mut owners = HashMap::new();
    for variant in variants {
        for (position, word) in
            [&variant.word].into_iter().chain(&variant.attributes.options.alias).enumerate()
        {
            let Some(other) = owners.insert(word.value.to_ascii_lowercase(), variant.ident) else { continue };
            let fix =
                if position == 0 { "give this variant another with `rename`" } else { "remove this alias" };
            let message =
                format!("the word `{}` already names `{other}`, in any letter case; {fix}", word.value);
            errors.push(error(word, message));
        }
    }
}

pub(super) fn key(key: &Text) -> Result<()> {
    match key.value.as_str() {
        "" => Err(error(key, "a key cannot be empty; write its name")),
        "$replace" | "$remove" => Err(error(key, "files use this key to undo a merge; choose another")),
        _ => Ok(()),
    }
}

/// A key path. The runtime reads its quoted parts, so only those without any are checked here.
pub(super) fn path(path: &Text) -> Result<()> {
    if !path.value.contains('"') && path.value.split('.').any(str::is_empty) {
        return Err(error(path, "a part of this key is empty; write it as \"section.key\""));
    }
    Ok(())
}

pub(super) fn variable(name: &Text) -> Result<()> {
    let unfit = |letter: char| matches!(letter, '=' | '$') || letter.is_whitespace() || letter.is_control();
    if name.value.is_empty() || name.value.contains(unfit) {
        return Err(error(name, "write a variable's name alone, with no `$`, `=` or space: \"APP_PORT\""));
    }
    Ok(())
}

pub(super) fn prefix(prefix: &Text) -> Result<()> {
    variable(prefix)?;
    if prefix.value.ends_with('_') {
        let bare = prefix.value.trim_end_matches('_');
        return Err(error(prefix, format!("the `_` after the prefix is added for you; write \"{bare}\"")));
    }
    Ok(())
}
