use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(secret)]
struct App {
    port: u16,
}

fn main() {}
