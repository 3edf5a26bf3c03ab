//! The small sections: `auth`, `env`, `publish`, `llmProviders` and `prompts`.

use config_core::{CommaList, IndexMap, LayeredConfig, Secret};

use super::{Field, Instructions, Item, Items, Object, SecretMap};

/// How clients sign in.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Auth {
    pub oauth_client_id: Option<String>,
    pub oauth_client_secret: Option<Secret<String>>,
    pub oauth_authorize_url: Option<String>,
    pub oauth_scopes: Items,
    #[merge(deep(concat))]
    pub oauth_authorization_server_metadata: Object,
    pub encryption_key: Option<Secret<String>>,
    pub api_key_auth_url: Option<String>,
    /// nanobot accepts it and does not use it.
    pub api_key_auth_webhook_url: Option<String>,
    /// nanobot accepts it and does not use it.
    pub remote_headers: Option<bool>,
}

/// A variable that the config uses. A string is its description.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase", shorthand = "description")]
pub struct Variable {
    /// The value when the variable is optional and not set.
    #[config(reveal_if = Variable::is_public)]
    pub default: Option<Secret<String>>,
    /// What it is for.
    pub description: Option<String>,
    pub options: Items,
    /// Whether a client may connect while it is not set.
    #[config(default = false)]
    pub optional: bool,
    /// Whether its default is masked in print.
    #[config(default = true)]
    pub sensitive: bool,
    /// Whether the client's bearer token stands in when it is not set.
    #[config(default = false)]
    pub use_bearer_token: bool,
}

impl Variable {
    fn is_public(&self) -> bool {
        !self.sensitive
    }
}

/// What the nanobot offers when it acts as an MCP server.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Publish {
    pub name: Option<String>,
    pub version: Option<String>,
    pub instructions: Option<String>,
    pub introduction: Option<Instructions>,
    pub tools: Items,
    pub prompts: Items,
    pub resources: Items,
    pub resource_templates: Items,
    pub mcp_servers: Items,
    /// The agents that a client can talk to, the default first.
    /// A path's only agent, and each Markdown agent that is no subagent, is added by itself.
    #[merge(concat(unique))]
    pub entrypoint: CommaList<Item>,
}

/// A service that runs models.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase", unknown = "warn")]
pub struct Provider {
    /// The API that it speaks. Without one, nanobot uses `OpenAIResponses`.
    pub dialect: Option<Dialect>,
    /// The key for its API.
    pub api_key: Option<Secret<String>>,
    /// Where its API is.
    #[config(rename = "baseURL", alias = "baseUrl")]
    pub base_url: Option<String>,
    /// HTTP headers for its requests.
    pub headers: SecretMap,
}

/// The API of a provider.
#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "PascalCase")]
pub enum Dialect {
    AnthropicMessages,
    #[config(rename = "OpenAIResponses")]
    OpenAiResponses,
    OpenResponses,
    #[config(rename = "OpenAIChatCompletions")]
    OpenAiChatCompletions,
    BifrostRequest,
}

/// A prompt template.
#[derive(Debug, LayeredConfig)]
pub struct Prompt {
    /// What it is for.
    pub description: Option<String>,
    /// Its text. `${...}` is expanded when the prompt is used.
    pub template: Option<String>,
    /// Its arguments by name.
    pub input: IndexMap<String, Field>,
}
