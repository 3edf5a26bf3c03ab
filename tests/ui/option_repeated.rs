use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = 80, default = 8080)]
    port: u16,
}

fn main() {}
