//! clap's flags are the top layer, and only those that were typed count.

use clap::{CommandFactory, Parser};
use config_core::{Format, Input, LayeredConfig};

#[derive(LayeredConfig)]
struct App {
    server: Server,
}

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
}

/// A field's name is its key.
#[derive(Parser)]
struct Args {
    #[arg(long = "host", default_value = "localhost")]
    server_host: String,
    #[arg(long = "port")]
    server_port: Option<u16>,
    /// This one is no key, so it is masked below.
    #[arg(long)]
    dry_run: bool,
}

fn main() -> Result<(), config_core::Error> {
    // A program calls `get_matches`.
    let matches = Args::command().get_matches_from(["app", "--port", "9000"]);
    let app = App::loader()
        .source(Input::text("app.yaml", Format::Yaml, "server: { host: example.org, port: 80 }"))
        .source(Input::flags(&Args::command(), &matches).mask("dry_run"))
        .load()?;
    println!("{}", app.explain("")?);

    assert_eq!((app.server.host.as_str(), app.server.port), ("example.org", 9000));
    Ok(())
}
