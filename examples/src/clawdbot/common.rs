//! Types that several sections share.

use std::fmt::Display;
use std::num::{NonZeroU16, NonZeroU64};
use std::path::{Path, PathBuf};

use config_core::{Context, IndexMap, LayeredConfig, Secret, Value};
use serde_json::Number;

/// A feature that has only a switch.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Enabled {
    pub enabled: Option<bool>,
}

/// Tools to allow and to deny, by name.
#[derive(Debug, Clone, LayeredConfig)]
pub struct ToolPolicy {
    #[merge(concat)]
    pub allow: Option<Vec<String>>,
    #[merge(concat)]
    pub deny: Option<Vec<String>>,
}

/// Allows or denies by channel, kind of chat or session key.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Policy {
    pub default: Option<Verdict>,
    #[merge(concat)]
    pub rules: Option<Vec<PolicyRule>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PolicyRule {
    pub action: Verdict,
    #[config(rename = "match")]
    pub when: Option<PolicyMatch>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct PolicyMatch {
    pub channel: Option<String>,
    pub chat_type: Option<ChatType>,
    pub key_prefix: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Chunking {
    pub min_chars: Option<NonZeroU64>,
    pub max_chars: Option<NonZeroU64>,
    pub break_preference: Option<BreakPreference>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Coalescing {
    pub min_chars: Option<NonZeroU64>,
    pub max_chars: Option<NonZeroU64>,
    pub idle_ms: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct GroupChat {
    #[merge(concat)]
    pub mention_patterns: Option<Vec<String>>,
    pub history_limit: Option<NonZeroU64>,
}

/// Where an installed plugin or hook came from.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Install {
    pub source: InstallSource,
    pub spec: Option<String>,
    #[config(path = "home")]
    pub source_path: Option<PathBuf>,
    #[config(path = "home")]
    pub install_path: Option<PathBuf>,
    pub version: Option<String>,
    pub installed_at: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Verdict {
    Allow,
    Deny,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ChatType {
    Direct,
    Group,
    Channel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum BreakPreference {
    Paragraph,
    Newline,
    Sentence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum InstallSource {
    Npm,
    Archive,
    Path,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum RunMode {
    Local,
    Remote,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TypingMode {
    Never,
    Instant,
    Thinking,
    Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TailscaleMode {
    Off,
    Serve,
    Funnel,
}

/// A map that keeps the order of the file.
pub type Map<V> = IndexMap<String, V>;

/// Headers or variables, whose values often are credentials.
pub type SecretMap = Map<Secret<String>>;

/// Free-form settings of a plugin or a skill. Nothing says which are credentials, so all are secret.
pub type Settings = Map<Secret<Value>>;

/// A TCP port, from 1 to 65535.
pub type Port = NonZeroU16;

/// An id, which keeps the form that it was written in.
#[derive(Debug, Clone, PartialEq, Eq, LayeredConfig)]
#[config(untagged)]
pub enum Id {
    Number(Number),
    Text(String),
}

impl Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Id::Number(number) => number.fmt(f),
            Id::Text(text) => text.fmt(f),
        }
    }
}

/// `true`, `false` or `auto`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(untagged, rename_all = "lowercase")]
pub enum Switch {
    Auto,
    Fixed(bool),
}

/// Six hexadecimal digits, with or without a `#`.
#[derive(Debug, Clone, PartialEq, Eq, LayeredConfig)]
pub struct Color(#[config(pattern = "^#?[0-9a-fA-F]{6}$")] pub String);

/// The name or path of a program, with nothing in it that a shell would act on.
#[derive(Debug, Clone, PartialEq, Eq, LayeredConfig)]
#[config(validate = is_a_program)]
pub struct Program(#[config(path = "home")] pub PathBuf);

fn is_a_program(Program(path): &Program, cx: &mut Context<'_>) {
    // What `~` stood for was not typed, and may hold any character.
    let beneath_home = cx.home().and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    if let Err(message) = check_program(&beneath_home.as_ref().unwrap_or(path).to_string_lossy()) {
        cx.error("", message);
    }
}

pub(super) fn check_program(text: &str) -> Result<(), &'static str> {
    let text = text.trim();
    let is_path = text.starts_with(['.', '~']) || text.contains(['/', '\\']);
    let is_name = text.chars().all(|c| c.is_ascii_alphanumeric() || "._+-".contains(c));
    if text.contains(|c| "\0\r\n\"'`;&|$<>".contains(c)) {
        Err("must not hold quotes, line breaks or any of `;&|$<>`")
    } else if is_path || (is_name && !text.is_empty() && !text.starts_with('-')) {
        Ok(())
    } else {
        Err("must be the name or path of a program, without arguments")
    }
}
