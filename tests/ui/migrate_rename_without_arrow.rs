use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(version = 2, migrate(to = 2, rename("old", "port")))]
struct App {
    port: u16,
}

fn main() {}
