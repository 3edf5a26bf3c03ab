use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = -1)]
    retries: Option<u8>,
}

fn main() {}
