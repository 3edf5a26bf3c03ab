use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(pattern = "^8")]
    port: u16,
}

fn main() {}
