//! An edit changes one key's text in the user's file, and is refused if it would break the config.

use std::fs;

use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    port: u16,
    hosts: Vec<String>,
}

const FILE: &str = "\
# Staging.
port: 80   # behind the proxy
hosts: [a]
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("app.yaml");
    fs::write(&path, FILE)?;
    let loader = App::loader().file(&path);

    let outcome = loader.edit().set("port", "8080").append("hosts", "b").commit()?;
    println!("{}", outcome.diff());
    assert!(loader.edit().set("port", "eighty").commit().is_err());
    assert_eq!(fs::read_to_string(&path)?, "# Staging.\nport: 8080   # behind the proxy\nhosts: [a, b]\n");
    Ok(())
}
