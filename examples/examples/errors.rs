//! One load reports every problem, each with its key and position.

use config_core::{Format, Input, LayeredConfig};

#[derive(LayeredConfig)]
struct App {
    port: u16,
    #[config(range(min = 1))]
    workers: u32,
    timeout: Option<std::time::Duration>,
}

const FILE: &str = "\
port: eighty
workers: 0
timout: 30s
";

fn main() {
    let error = App::loader().source(Input::text("app.yaml", Format::Yaml, FILE)).load().unwrap_err();
    println!("{error}");

    let keys: Vec<_> = error.errors().map(|problem| problem.key().to_string()).collect();
    assert_eq!(keys, ["port", "workers", "timout"]);
    let misspelt = &error.diagnostics()[2];
    assert_eq!(misspelt.origin().and_then(|origin| origin.position()), Some((3, 1)));
    assert_eq!(misspelt.help(), Some("did you mean `timeout`?"));
}
