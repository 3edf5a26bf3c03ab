//! Declares a config, loads a file over its defaults, and asks where a value came from.

use config_core::{Format, Input, LayeredConfig};

#[derive(LayeredConfig)]
struct App {
    /// The name to greet.
    name: String,
    server: Server,
}

#[derive(LayeredConfig)]
struct Server {
    #[config(default = "localhost")]
    host: String,
    #[config(default = 8080)]
    port: u16,
}

const FILE: &str = "\
name: world
server:
  port: 3000
";

fn main() -> Result<(), config_core::Error> {
    // For a file on disk, write `.file("app.yaml")`.
    let app = App::loader().source(Input::text("app.yaml", Format::Yaml, FILE)).load()?;
    println!("hello, {}, from {}:{}", app.name, app.server.host, app.server.port);
    assert_eq!((app.server.host.as_str(), app.server.port), ("localhost", 3000));

    let origin = app.explain("server.port")?.to_string();
    println!("{origin}");
    assert_eq!(origin, "3000 from app.yaml:3:9, over the default 8080");
    Ok(())
}
