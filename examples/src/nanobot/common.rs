//! Types that several sections share.

use config_core::{CommaList, IndexMap, LayeredConfig, Secret, Value};

/// A free-form map.
pub type Object = IndexMap<String, Value>;

/// Headers or variables, whose values are secret.
pub type SecretMap = IndexMap<String, Secret<String>>;

/// Text that is not empty.
#[derive(Debug, Clone, PartialEq, LayeredConfig)]
pub struct Item(#[config(len(min = 1))] pub String);

/// A list, or one string with commas between the items. Each layer adds to it.
#[derive(Debug, Default, LayeredConfig)]
pub struct Items(#[merge(concat)] pub CommaList<Item>);

impl Items {
    /// The text of each item.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|item| item.0.as_str())
    }
}

/// Text for a model: written out, or fetched from a server when it is needed.
#[derive(Debug, PartialEq, LayeredConfig)]
#[config(untagged)]
pub enum Instructions {
    /// The text itself.
    Text(String),
    /// A prompt of an MCP server.
    Prompt(PromptReference),
}

/// A prompt of an MCP server.
#[derive(Debug, PartialEq, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct PromptReference {
    /// The server's name.
    pub mcp_server: String,
    /// The prompt's name on that server.
    pub prompt: String,
    /// The prompt's arguments.
    pub args: IndexMap<String, String>,
}

/// An input of a prompt, or a part of an agent's output. A string is its description.
#[derive(Debug, LayeredConfig)]
#[config(shorthand = "description")]
pub struct Field {
    /// What it holds.
    pub description: Option<String>,
    /// Whether it must be given.
    #[config(default = true)]
    pub required: bool,
    /// Its own fields, which make it an object.
    pub fields: IndexMap<String, Field>,
}
