use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(colour)]
    port: u16,
}

fn main() {}
