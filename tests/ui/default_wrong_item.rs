use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = [80, "https"])]
    ports: Vec<u16>,
}

fn main() {}
