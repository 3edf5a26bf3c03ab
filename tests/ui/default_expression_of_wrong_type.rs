use config_core::LayeredConfig;

const NAME: &str = "http";

#[derive(LayeredConfig)]
struct App {
    #[config(default = NAME)]
    port: u16,
}

fn main() {}
