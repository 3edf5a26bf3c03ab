use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(version = 2, migrate(to = 2, remove("a")), migrate(to = 2, remove("b")))]
struct App {
    port: u16,
}

fn main() {}
