//! The agent that is compiled into the program.

use config_core::{Context, Format, Input, KeyPath, LayeredConfig};

use super::{Agent, Item, Nanobot};

const ID: &str = "nanobot";

/// Adds the agent as the last entrypoint.
pub(super) fn add(config: &mut Nanobot, cx: &mut Context<'_>) {
    let key = KeyPath::from("agents").join(ID);
    if config.agents.contains_key(ID) {
        return cx
            .error(key, "this id belongs to the built-in agent; rename yours, or pass --no-builtin-agents");
    }
    let text = Input::text("the built-in agent", Format::Markdown, include_str!("builtin.md"));
    match Agent::loader().source(text.body("instructions")).load() {
        Ok(agent) => _ = config.agents.insert(ID.to_owned(), agent.into_inner()),
        Err(error) => cx.error(key, error),
    }
    let id = Item(ID.to_owned());
    if !config.publish.entrypoint.contains(&id) {
        config.publish.entrypoint.push(id);
    }
}
