use config_core::LayeredConfig;

#[derive(LayeredConfig)]
enum Level {
    Debug,
    Info,
}

#[derive(LayeredConfig)]
struct App {
    #[config(default = "verbose")]
    level: Level,
}

fn main() {}
