use config_core::LayeredConfig;

#[derive(LayeredConfig)]
enum Level {
    Debug,
    Info,
}

#[derive(LayeredConfig)]
struct App {
    #[merge(deep)]
    level: Level,
}

fn main() {}
