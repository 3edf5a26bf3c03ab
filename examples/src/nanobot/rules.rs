//! The rules that span sections. They apply once, to the merged result.

use config_core::{Context, Format, KeyPath, Located};

use super::{Agent, Instructions, Nanobot};

pub(super) fn check(config: &Nanobot, cx: &mut Context<'_>) {
    if config.publish.entrypoint.is_empty() {
        if config.agents.len() > 1 {
            cx.error("publish.entrypoint", "there are several agents, so this must name one");
        } else if config.agents.values().any(|agent| agent.role.is_subagent()) {
            cx.error("publish.entrypoint", "the only agent is a subagent, so this must name one");
        }
    }
    for (id, agent) in &config.agents {
        let key = KeyPath::from("agents").join(id);
        if config.mcp_servers.contains_key(id) {
            cx.error(&key, format!("`{id}` is the name of both an agent and an MCP server"));
        }
        check_role(agent, &key, cx);
        check_servers(config, agent, &key, cx);
        check_tools(config, agent, &key, cx);
    }
}

fn check_role(agent: &Agent, key: &KeyPath, cx: &mut Context<'_>) {
    let default = agent.role.default.as_ref().map(Located::origin);
    for (name, origin) in [("default", default), ("mode", agent.role.mode.as_ref().map(Located::origin))] {
        if origin.is_some_and(|origin| origin.file().and_then(Format::of) != Some(Format::Markdown)) {
            cx.error(key.join(name), "this key belongs only in the front matter of a Markdown agent");
        }
    }
}

fn no_server(name: &str) -> String {
    format!("there is no MCP server `{name}`")
}

fn check_servers(config: &Nanobot, agent: &Agent, key: &KeyPath, cx: &mut Context<'_>) {
    for (index, name) in agent.mcp_servers.iter().enumerate() {
        if !config.mcp_servers.contains_key(name) {
            let advice = if name.contains('/') { "; list single tools under `tools`" } else { "" };
            cx.error(key.join("mcpServers").join(index), no_server(name) + advice);
        }
    }
    if let Some(Instructions::Prompt(prompt)) = &agent.instructions
        && !config.mcp_servers.contains_key(&prompt.mcp_server)
    {
        cx.error(key.then("instructions.mcpServer"), no_server(&prompt.mcp_server));
    }
}

/// `OWNER[/TOOL][:ALIAS]`, where the owner is a server or an agent.
struct Target<'t> {
    owner: &'t str,
    tool: &'t str,
    alias: &'t str,
}

impl<'t> Target<'t> {
    fn parse(text: &'t str) -> Self {
        let (path, alias) = text.split_once(':').unwrap_or((text, ""));
        let (owner, tool) = path.split_once('/').unwrap_or((path, ""));
        Target { owner, tool, alias }
    }

    /// The name that the model sees.
    fn name(&self) -> &'t str {
        [self.alias, self.tool].into_iter().find(|name| !name.is_empty()).unwrap_or(self.owner)
    }
}

fn check_tools(config: &Nanobot, agent: &Agent, key: &KeyPath, cx: &mut Context<'_>) {
    let mut tools_exist = true;
    for (index, Target { owner, .. }) in agent.tools.iter().map(Target::parse).enumerate() {
        if !config.mcp_servers.contains_key(owner) {
            tools_exist = false;
            cx.error(key.join("tools").join(index), no_server(owner));
        }
    }
    for (index, text) in agent.agents.iter().enumerate() {
        let Target { owner, .. } = Target::parse(text);
        if text.contains('/') {
            cx.error(
                key.join("agents").join(index),
                format!("`{text}` has a `/`; write AGENT or AGENT:ALIAS"),
            );
        } else if !config.agents.contains_key(owner) {
            cx.error(key.join("agents").join(index), format!("there is no agent `{owner}`"));
        }
    }
    let offered = agent.tools.iter().chain(agent.agents.iter()).map(|text| Target::parse(text).name());
    if let Some(choice) = agent.tool_choice.as_deref().filter(|_| tools_exist)
        && !offered.chain(["", "auto", "none"]).any(|name| name == choice)
    {
        let message = format!("`{choice}` is not `auto`, `none`, or the name of one of `tools` or `agents`");
        cx.error(key.join("toolChoice"), message);
    }
}
