//! The nanobot shape. Remote references go only to a server that the test starts on loopback.

use std::path::{Path, PathBuf};
use std::process::Command;

use agent_config::nanobot::{Nanobot, Setup, Tool, loader};
use config_core::{Loaded, Loader, Value, json};

use crate::server::Server;

/// A loader of `paths` that sees only these files, and takes `github` for GitHub.
fn setup(paths: &[&str], files: &[(&str, &str)], github: &Server, builtin_agents: bool) -> Loader<Nanobot> {
    let paths = paths.iter().map(PathBuf::from).collect();
    let nothing: [(&str, &str); 0] = [];
    let loader = loader(Setup { paths, builtin_agents, github_url: github.url("/raw") });
    loader.cwd("/srv").vars(nothing).files(files.iter().copied()).on_warning(|_| {})
}

fn local(paths: &[&str], files: &[(&str, &str)]) -> Loader<Nanobot> {
    setup(paths, files, &Server::with(&[]), false)
}

fn single(text: &str) -> Loader<Nanobot> {
    local(&["./bot.yaml"], &[("bot.yaml", text)])
}

#[track_caller]
fn value(loader: &Loader<Nanobot>, pointer: &str) -> Value {
    loader.load().unwrap().to_revealed().pointer(pointer).cloned().unwrap_or_default()
}

#[track_caller]
fn fails(loader: Loader<Nanobot>, parts: &[&str]) {
    let report = loader.load().unwrap_err().to_string();
    parts.iter().for_each(|part| assert!(report.contains(part), "no {part:?} in:\n{report}"));
}

fn entrypoints(config: &Loaded<Nanobot>) -> Vec<&str> {
    config.publish.entrypoint.iter().map(|item| item.0.as_str()).collect()
}

#[test]
fn the_sample_shows_with_its_secrets_masked() {
    let output = Command::new(env!("CARGO_BIN_EXE_agent-config"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_clear()
        .args(["nanobot", "--config", "./samples/nanobot", "-p", "local,absent?", "show", "--format", "json"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let shown: Value = String::from_utf8(output.stdout).unwrap().parse().unwrap();
    assert_eq!(shown["publish"]["entrypoint"], json!(["desk", "nanobot"]));
    assert_eq!(shown["mcpServers"]["handbook"]["args"], json!(["--index", "./index", "--verbose"]));
    assert_eq!(shown["mcpServers"]["tickets"]["headers"]["Authorization"], "********");
    assert_eq!(shown["env"]["REGION"]["default"], "eu");
}

#[test]
fn a_folders_default_agent_leads_its_entrypoints_and_follows_its_parents() {
    let files = [
        ("base.yaml", "publish: { entrypoint: old }\nagents: { old: {}, sales: { model: small } }"),
        (
            "bot/nanobot.yaml",
            "extends: ../base.yaml\npublish: { entrypoint: own }\nagents: { own: {}, sales: { name: Gone } }",
        ),
        ("bot/agents/billing.md", "---\nmode: ''\n---\nBill."),
        ("bot/agents/helper.md", "---\nmode: subagent\n---\nHelp."),
        ("bot/agents/sales.md", "---\ndefault: true\n---\nSell."),
    ];
    let config = local(&["bot"], &files).load().unwrap();
    assert_eq!(entrypoints(&config), ["old", "sales", "own", "billing"]);
    let sales = &config.agents["sales"];
    assert_eq!((sales.model.as_deref(), sales.name.as_deref()), (Some("small"), None));
    assert_eq!(config.to_masked().pointer("/agents/sales/default"), None);
}

#[test]
fn default_and_mode_are_checked_where_they_are_written() {
    let default = "---\ndefault: true\n---\n";
    fails(
        local(&["./bot"], &[("bot/agents/a.md", default), ("bot/agents/b.md", default)]),
        &["a.md is the default", "b.md:2:10"],
    );
    fails(
        local(&["./bot"], &[("bot/agents/a.md", "---\nmode: side\n---\n")]),
        &["agents.a.mode", "a.md:2:7"],
    );
    fails(single("agents:\n  a: { mode: chat }"), &["front matter", "bot.yaml:2:14"]);
}

#[test]
fn a_folder_of_subagents_needs_an_entrypoint_from_some_path() {
    let files = [
        ("bot/agents/helper.md", "---\nmode: subagent\n---\n"),
        ("top.yaml", "agents: { lead: { agents: helper } }"),
    ];
    fails(local(&["./bot"], &files), &["publish.entrypoint", "subagent"]);
    assert_eq!(entrypoints(&local(&["./bot", "./top.yaml"], &files).load().unwrap()), ["lead"]);
}

#[test]
fn an_old_server_file_warns_and_merges_over_a_parent_and_beneath_a_profile() {
    let files = [
        ("base.yaml", "mcpServers: { mail: { args: [base] } }"),
        (
            "bot/nanobot.yaml",
            "extends: ../base.yaml\nprofiles: { dev: { mcpServers: { mail: { args: [dev] } } } }",
        ),
        ("bot/mcp-servers.json", r#"{ "mail": { "args": ["old"] } }"#),
        ("bot/agents/a.md", "Go."),
    ];
    let config = local(&["./bot"], &files).profile("dev").load().unwrap();
    assert_eq!(config.mcp_servers["mail"].args, ["base", "old", "dev"]);
    assert!(config.warnings()[0].message().contains("mcp-servers.json is deprecated"));
}

#[test]
fn an_old_server_file_that_is_passed_over_warns() {
    let files = [
        ("bot/nanobot.yaml", "mcpServers: { new: {} }"),
        ("bot/mcp-servers.yaml", "old: {}"),
        ("bot/agents/a.md", "Go."),
    ];
    let config = local(&["./bot"], &files).load().unwrap();
    assert_eq!(Vec::from_iter(config.mcp_servers.keys()), ["new"]);
    assert!(config.warnings()[0].message().contains("mcp-servers.yaml is ignored"));
}

#[test]
fn references_that_cannot_work_say_why() {
    fails(local(&["nanobot.ui"], &[]), &["web interface"]);
    fails(local(&["absent.yaml"], &[]), &["absent.yaml: it does not exist"]);
    fails(local(&["git.invalid/team/bot"], &[]), &["neither a URL nor"]);
    fails(single("extends: nanobot.ui"), &["web interface", "bot.yaml:1:10"]);
    fails(single("extends: /srv/base.yaml"), &["relative path", "bot.yaml:1:10"]);
    let server = Server::with(&[("/base.yaml", "")]);
    fails(single(&format!("extends: {}", server.url("/base.yaml"))), &["not a URL"]);
    assert!(server.requests().is_empty());
}

#[test]
fn a_server_has_the_folder_of_the_file_that_set_its_cwd_or_last_named_it() {
    let files = [
        ("a/one.yaml", "mcpServers: { set: { cwd: ../run/ }, named: {}, once: { cwd: '' } }"),
        ("b/two.yaml", "mcpServers: { set: {}, named: {} }"),
    ];
    let loader = local(&["a/one.yaml", "b/two.yaml"], &files)
        .set("mcpServers.named.url=x")
        .set("mcpServers.new.url=x");
    let config = loader.load().unwrap();
    let folders: Vec<_> = config.mcp_servers.values().filter_map(|server| server.cwd.as_deref()).collect();
    assert_eq!(folders, ["/srv/run", "/srv/b", "/srv/a", "/srv"].map(Path::new));
}

#[test]
fn a_source_string_expands_in_its_own_layer() {
    let repo = "git@git.example.com:team/mail.git";
    let layered = |lower: &str, upper: &str| {
        let [lower, upper] =
            [lower, upper].map(|source| format!("mcpServers: {{ mail: {{ source: {source} }} }}"));
        value(
            &local(&["a/one.yaml", "two.yaml"], &[("a/one.yaml", &lower), ("two.yaml", &upper)]),
            "/mcpServers/mail/source",
        )
    };
    assert_eq!(layered(repo, "cmd"), json!({ "repo": repo, "subPath": "cmd" }));
    assert_eq!(layered("cmd", repo), json!({ "repo": repo, "subPath": "cmd" }));
    assert_eq!(
        layered("../x/../cmd", "{ tag: v1 }"),
        json!({ "repo": "/srv", "tag": "v1", "subPath": "x/../cmd" })
    );
    assert_eq!(layered("cmd", "null"), Value::Null);
}

#[test]
fn a_url_is_read_as_it_is_and_its_parents_stay_on_its_server() {
    let server = Server::with(&[
        (
            "/bots/mail",
            "extends: base.yaml\nagents: { a: { aliases: [own] } }\nmcpServers: { s: { cwd: run }, t: {} }",
        ),
        ("/bots/mail/base.yaml", "extends: ../../root\nagents: { a: { aliases: [base] } }"),
        ("/root", "agents: { a: { aliases: [root] } }"),
        ("/relative.yaml", "mcpServers: { s: { source: cmd } }"),
        ("/local.yaml", "mcpServers: { s: { source: { repo: /srv/code } } }"),
    ]);
    let remote = |path| setup(&[&server.url(path)], &[], &server, false);
    let config = remote("/bots/mail").load().unwrap();
    assert_eq!(config.agents["a"].aliases, ["root", "base", "own"]);
    assert_eq!(entrypoints(&config), ["a"]);
    assert_eq!(config.mcp_servers["s"].cwd.as_deref(), Some(Path::new("/srv/run")));
    assert_eq!(config.mcp_servers["t"].cwd.as_deref(), Some(Path::new("/srv")));
    fails(remote("/relative.yaml"), &["mcpServers.s.source.subPath", "set `repo` too", "relative.yaml:1:28"]);
    fails(remote("/local.yaml"), &["mcpServers.s.source.repo", "must start with http://"]);
}

#[test]
fn a_github_reference_names_a_raw_file_and_gives_sources_their_repository() {
    let server = Server::with(&[
        ("/raw/team/bots/HEAD/nanobot.yaml", "mcpServers: { own: { source: ./cmd } }"),
        (
            "/raw/team/bots/next/2/mail/bot.yaml",
            "extends: ../lib/base.yaml\nmcpServers: { own: { source: { subPath: cmd, tag: v1 } } }",
        ),
        ("/raw/team/bots/next/2/lib/base.yaml", "mcpServers: { base: { source: ../tools } }"),
        ("/raw/team/bots/HEAD/out.yaml", "mcpServers: { own: { source: ../other } }"),
    ]);
    let github = |reference| setup(&[reference], &[], &server, false);
    let repo = "https://github.com/team/bots.git";
    assert_eq!(
        value(&github("team/bots"), "/mcpServers/own/source"),
        json!({ "repo": repo, "subPath": "cmd" })
    );

    let branch = github("github.com/team/bots/mail/bot.yaml@next/2");
    assert_eq!(
        value(&branch, "/mcpServers/own/source"),
        json!({ "repo": repo, "subPath": "mail/cmd", "tag": "v1" })
    );
    assert_eq!(
        value(&branch, "/mcpServers/base/source"),
        json!({ "repo": repo, "subPath": "tools", "reference": "next/2" })
    );
    fails(github("team/bots/out.yaml"), &["out of the repository"]);
    fails(github("team/absent"), &["/raw/team/absent/HEAD/nanobot.yaml", "404"]);

    let asked = server.requests().len();
    let on_disk = setup(&["team/bots"], &[("team/bots/nanobot.yaml", "workspaceId: local")], &server, false);
    assert_eq!((value(&on_disk, "/workspaceId"), server.requests().len()), (json!("local"), asked));
}

#[test]
fn the_builtin_agent_comes_after_every_rule() {
    let with_builtin = |paths, files| setup(paths, files, &Server::with(&[]), true);
    assert_eq!(entrypoints(&with_builtin(&[], &[]).load().unwrap()), ["nanobot"]);
    fails(local(&[], &[]), &[".nanobot/nanobot.yaml", "does not exist"]);
    fails(with_builtin(&[], &[(".nanobot/nanobot.yaml", "extends: gone.yaml")]), &["gone.yaml"]);
    fails(with_builtin(&["./a.yaml"], &[("a.yaml", "agents: { a: {}, b: {} }")]), &["publish.entrypoint"]);
    fails(
        with_builtin(&["./a.yaml"], &[("a.yaml", "agents: { a: { agents: nanobot } }")]),
        &["no agent `nanobot`"],
    );
    fails(
        with_builtin(&["./a.yaml"], &[("a.yaml", "agents: { nanobot: {} }")]),
        &["built-in", "a.yaml:1:20"],
    );
    assert_eq!(entrypoints(&single("agents: { nanobot: {} }").load().unwrap()), ["nanobot"]);
}

#[test]
fn every_broken_reference_is_reported_at_its_item() {
    let text = "mcpServers: { mail: {} }\nagents:\n  a:\n    mcpServers: [mail, mail/send]\n    tools: [post/send]\n    \
                agents: ['a:self', b]\n    toolChoice: anything\n    instructions: { mcpServer: notes, prompt: p }";
    let error = single(text).load().unwrap_err();
    let places: Vec<_> = error.errors().map(|error| error.origin().unwrap().to_string()).collect();
    assert_eq!(places, ["bot.yaml:4:24", "bot.yaml:5:13", "bot.yaml:6:24", "bot.yaml:8:32"]);
}

#[test]
fn tool_choice_is_an_alias_or_else_a_tool_or_else_its_owner() {
    let agent = "mcpServers: chat, tools: [mail, notes/find, 'notes/add:jot'], agents: 'a:me'";
    let accepts = |choice: &&str| {
        let servers = "mcpServers: { chat: {}, mail: {}, notes: {} }";
        single(&format!("{servers}\nagents: {{ a: {{ {agent}, toolChoice: {choice} }} }}")).load().is_ok()
    };
    let choices = ["auto", "none", "mail", "find", "jot", "me", "add", "notes", "a", "chat"];
    assert_eq!(choices.into_iter().filter(accepts).collect::<Vec<_>>(), choices[..6]);
}

#[test]
fn a_tools_own_permission_beats_the_wildcard_wherever_it_is_written() {
    let allowed = |rules: &str| {
        let config = single(&format!("agents: {{ a: {{ permissions: {rules} }} }}")).load().unwrap();
        [Tool::Bash, Tool::Read].map(|tool| config.agents["a"].allows(tool))
    };
    assert_eq!(allowed("{}"), [true, true]);
    assert_eq!(allowed("{ bash: deny, '*': allow }"), [false, true]);
    assert_eq!(allowed("{ bash: allow, '*': deny }"), [true, false]);
}

#[test]
fn hooks_with_one_meaning_share_one_key() {
    let hooks = value(
        &single("hooks: { 'session?b=2&a=x y&b=3': one, 'session?': two, 'session?a=x+y&b=2,3': [three] }"),
        "/hooks",
    );
    assert_eq!(hooks.to_string(), r#"{"session":["two"],"session?a=x+y&b=2%2C3":["one","three"]}"#);
}

#[test]
fn output_fields_become_a_schema() {
    let text = "agents: { a: { output: { name: t, fields: { 'n(int)': N, 'x(a)': X, 'size(s, m)': { required: false }, \
                'rows[]': { fields: { 'ok(bool)': Ok } } } } } }";
    let row = json!({
        "type": "object",
        "properties": { "ok": { "type": "boolean", "description": "Ok" } },
        "required": ["ok"],
        "additionalProperties": false,
    });
    let expected = json!({
        "type": "object",
        "title": "t",
        "properties": {
            "n": { "type": "integer", "description": "N" },
            "x(a)": { "type": "string", "description": "X" },
            "size": { "type": "string", "description": "", "enum": ["s", "m"] },
            "rows": { "type": "array", "description": "", "items": row },
        },
        "required": ["n", "x(a)", "rows"],
        "additionalProperties": false,
    });
    assert_eq!(value(&single(text), "/agents/a/output/schema"), expected);
}

#[test]
fn fields_beat_a_schema_from_another_layer_and_cannot_stand_beside_one() {
    let text = "agents: { a: { output: { fields: { x: X } } } }\nprofiles: { raw: { agents: { a: { output: { schema: { type: string } } } } } }";
    assert_eq!(value(&single(text).profile("raw"), "/agents/a/output/schema/type"), "object");
    fails(
        single("agents: { a: { output: { fields: { x: X }, schema: {} } } }"),
        &["agents.a.output.schema", "bot.yaml:1:52"],
    );
}
