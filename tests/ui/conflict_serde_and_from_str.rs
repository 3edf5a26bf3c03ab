use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(serde, from_str)]
    port: u16,
}

fn main() {}
