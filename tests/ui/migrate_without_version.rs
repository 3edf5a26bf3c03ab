use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(migrate(to = 2, remove("old")))]
struct App {
    port: u16,
}

fn main() {}
