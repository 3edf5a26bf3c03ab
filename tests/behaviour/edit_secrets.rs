//! Variables and secrets, which go to the `.env` file.

use std::collections::BTreeMap;

use config_core::{Editing, LayeredConfig, Loader, Secret};

use crate::edit_support::Folder;
use crate::support::says;

#[derive(LayeredConfig)]
#[config(interpolate)]
struct App {
    port: Option<u16>,
    servers: BTreeMap<String, Server>,
}

#[derive(LayeredConfig)]
struct Server {
    url: Option<String>,
    api_key: Option<Secret<String>>,
}

fn app(config: &str, dotenv: &str) -> (Folder, Loader<App>) {
    let folder = Folder::with(&[("app.yaml", config), (".env", dotenv)]);
    let editing =
        Editing::new().dotenv(".env").variable_suffixes(["_TOKEN"]).refuse_variables(["PATH", "LD_*"]);
    let loader = folder.loader().dotenv(".env").file("app.yaml").editing(editing);
    (folder, loader)
}

#[test]
fn a_secret_goes_under_a_name_that_holds_nothing_else() {
    let (folder, loader) = app("", "SERVERS_A_B_API_KEY=other");
    loader.edit().set("servers.a-b", "{url: 'x', api_key: 'pa$s word'}").commit().unwrap();
    assert_eq!(
        folder.read("app.yaml"),
        "servers:\n  a-b:\n    url: x\n    api_key: ${SERVERS_A_B_API_KEY_2}\n"
    );
    assert_eq!(folder.read(".env"), "SERVERS_A_B_API_KEY=other\nSERVERS_A_B_API_KEY_2='pa$s word'\n");
    assert_eq!(loader.load().unwrap().servers["a-b"].api_key.as_ref().unwrap().expose(), "pa$s word");
}

#[test]
fn a_reference_stays_and_its_variable_changes() {
    let config = "servers:\n  a: {api_key: '${KEY}'}\n";
    let (folder, loader) = app(config, "export KEY=\"old\" # work\r\n");
    loader.edit().set("servers.a.api_key", "new").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), config);
    assert_eq!(folder.read(".env"), "export KEY=\"new\" # work\r\n");

    loader.edit().set("servers.b.api_key", "${KEY}").commit().unwrap();
    says(&folder.read("app.yaml"), &["api_key: ${KEY}\n"]);
}

#[test]
fn variables_are_known_by_their_capitals_or_their_ending() {
    let (folder, loader) = app("", "OLD=1\n# why\nOLD=2\n");
    loader.edit().set("NEW", "1").set("bot_token", "2").unset("OLD").commit().unwrap();
    assert_eq!(folder.read(".env"), "# why\nNEW=1\nBOT_TOKEN=2\n");
    says(&folder.refused(loader.edit().set("prot", "1")), &["unknown key"]);
    for name in ["PATH", "LD_PRELOAD"] {
        says(&folder.refused(loader.edit().set(name, "/tmp")), &[name, "cannot be set"]);
    }
    says(&folder.refused(loader.edit().set("NEW", "********")), &["how a secret is shown"]);
}

#[test]
fn a_variable_that_the_process_overrides_says_so() {
    let (_folder, loader) = app("", "");
    let outcome = loader.vars([("KEY", "outer")]).edit().set("KEY", "inner").preview().unwrap();
    assert_eq!(outcome.notes()[0], "KEY takes its value from the environment");
}

#[test]
fn neither_file_changes_if_one_is_refused() {
    let (folder, loader) = app("servers: [\n", "");
    says(&folder.refused(loader.edit().set("servers.a.api_key", "x")), &["app.yaml"]);

    let (folder, loader) = app("port: ${PORT}\n", "PORT=1\nOPEN='never closed\n");
    says(&folder.refused(loader.edit().set("PORT", "many")), &["expected a whole number"]);
    says(&folder.refused(loader.edit().set("servers.a.api_key", "two words")), &["quote"]);
}

#[derive(LayeredConfig)]
#[config(untagged)]
enum Peer {
    Id(u64),
    Name(String),
}

#[derive(LayeredConfig)]
#[config(interpolate)]
struct Chat {
    url: Option<String>,
    peers: Vec<Peer>,
    plugin: BTreeMap<String, Secret<config_core::Value>>,
}

#[test]
fn a_value_reads_back_as_it_was_typed() {
    let folder = Folder::with(&[("app.yaml", "")]);
    let loader =
        folder.loader::<Chat>().dotenv(".env").file("app.yaml").editing(Editing::new().dotenv(".env"));
    loader.edit().set("plugin.port", "80").set("peers", "+15550100,7").commit().unwrap();
    let chat = loader.load().unwrap().to_revealed();
    assert_eq!(chat["plugin"]["port"], 80);
    assert_eq!(chat["peers"], config_core::json!(["+15550100", 7]));
    says(&folder.refused(loader.edit().set("url", "a://u:********@x")), &["how a secret is shown"]);
}
