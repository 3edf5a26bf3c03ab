use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(version = 2, migrate(to = 3, remove("old")))]
struct App {
    port: u16,
}

fn main() {}
