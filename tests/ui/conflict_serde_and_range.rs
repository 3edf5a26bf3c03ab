use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(serde, range(max = 9))]
    level: std::num::Wrapping<u8>,
}

fn main() {}
