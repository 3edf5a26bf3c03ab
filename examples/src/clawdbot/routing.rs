//! `bindings` and `broadcast`: which agents get a message.

use config_core::LayeredConfig;

use super::common::Map;

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Binding {
    pub agent_id: String,
    #[config(rename = "match", required)]
    pub when: BindingMatch,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct BindingMatch {
    pub channel: String,
    pub account_id: Option<String>,
    pub peer: Option<Peer>,
    pub guild_id: Option<String>,
    pub team_id: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Peer {
    pub kind: PeerKind,
    pub id: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Broadcast {
    pub strategy: Option<BroadcastStrategy>,
    /// Each other key lists agents, by their ids in `agents.list`.
    #[config(rest)]
    #[merge(deep(concat))]
    pub peers: Map<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum PeerKind {
    Dm,
    Group,
    Channel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum BroadcastStrategy {
    Parallel,
    Sequential,
}
