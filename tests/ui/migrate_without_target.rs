use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(version = 2, migrate(remove("old")))]
struct App {
    port: u16,
}

fn main() {}
