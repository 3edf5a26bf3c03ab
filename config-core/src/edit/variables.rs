//! Sends variables and secrets to the `.env` file.

use serde_json::Value as Json;

use super::options::is_variable_name;
use super::session::Session;
use super::text::dotenv;
use super::{no_file, refusal, value};
use crate::env::names::name_of;
use crate::key::KeyPath;
use crate::report::{Error, MASK};

/// The variable that a text is a reference to, and nothing more.
fn reference(text: &str) -> Option<&str> {
    text.strip_prefix("${")?.strip_suffix('}').filter(|name| is_variable_name(name))
}

impl Session<'_> {
    /// The variable that `key` stands for, if the type does not declare it.
    pub(super) fn variable(&self, key: &KeyPath) -> Option<String> {
        let [word] = key.steps() else { return None };
        let mut is_declared = false;
        self.stack.shape.each_key(&mut |_, _, field| {
            is_declared |= field.is_some_and(|field| field.is_named(&word.key()))
        });
        self.plan.editing.variable(&word.key()).filter(|_| !is_declared)
    }

    /// Sets a variable, or with no value removes it.
    pub(super) fn set_variable(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let (editing, key) = (&self.plan.editing, KeyPath::default().join(name));
        let path = editing.dotenv.as_deref().ok_or_else(no_file)?;
        match value {
            Some(value) if value.contains(MASK) => return Err(refusal(&key, value::masked())),
            Some(_) if editing.refuses(name) => {
                return Err(refusal(&key, "this variable steers programs, so it cannot be set here"));
            }
            _ => {}
        }
        let draft = self.draft(path)?;
        let text = dotenv::assign(&draft.text, name, value);
        let text =
            text.map_err(|reason| refusal(&key, format!("cannot edit {}: {reason}", path.display())))?;
        let changed = text != draft.text;
        (draft.text, draft.is_dotenv) = (text, true);
        draft.private |= changed && value.is_some();
        self.is_effective |= changed;
        self.reload();

        let world = &self.stack.world;
        self.notes.extend(match (world.vars.get(name).map(|var| var.line), value) {
            (Some(Some((file, _))), _) if world.identity(&file) == world.identity(path) => None,
            (Some(Some((file, line))), _) => {
                Some(format!("{name} takes its value from {}:{line}", file.display()))
            }
            (Some(None), _) => Some(format!("{name} takes its value from the environment")),
            (None, None) if !changed => Some(format!("{name} is not set in {}", path.display())),
            (None, _) => None,
        });
        Ok(())
    }

    /// Moves the secrets in `value` to the `.env` file if there is one, and says whether any stay in it.
    pub(super) fn store_secrets(&mut self, key: &KeyPath, value: &mut Json) -> Result<bool, Error> {
        let interpolates = self.stack.shape.root().interpolation.is_some();
        let mut private = false;
        for (key, secret) in value::secrets(self.stack.shape, key, value) {
            let text = secret.as_str().map_or_else(|| secret.to_string(), str::to_owned);
            if text.contains(MASK) {
                return Err(refusal(&key, value::masked()));
            }
            // A free-form number would come back from a variable as text.
            if interpolates
                && self.plan.editing.dotenv.is_some()
                && secret.is_string()
                && !text.contains("${")
            {
                let name = self.variable_for(&key, &text);
                self.set_variable(&name, Some(&text))?;
                *secret = format!("${{{name}}}").into();
            } else {
                private |= !interpolates || reference(&text).is_none();
            }
        }
        Ok(private)
    }

    /// The variable that a secret key refers to, or else a name made from the key that holds no other value.
    fn variable_for(&self, key: &KeyPath, secret: &str) -> String {
        let found = self.locate(key);
        if let Some(name) =
            found.holders().last().and_then(|holder| reference(holder.layer.document.text(holder.node)))
        {
            return name.to_owned();
        }
        let words: Vec<_> =
            key.steps().iter().map(|step| step.key().replace(|c: char| !c.is_ascii(), "_")).collect();
        let spelt = name_of("", &words.iter().map(String::as_str).collect::<Vec<_>>());
        let plain =
            Some(&spelt[1..]).filter(|name| is_variable_name(name) && !self.plan.editing.refuses(name));
        let stem = plain.map_or_else(|| format!("SECRET{spelt}"), str::to_owned);
        let is_free = |name: &String| {
            self.stack.world.vars.get(name).is_none_or(|var| var.line.is_some() && var.value == secret)
        };
        let names =
            std::iter::once(stem.clone()).chain((2..u32::MAX).map(|number| format!("{stem}_{number}")));
        names.into_iter().find(is_free).unwrap_or_default()
    }
}
