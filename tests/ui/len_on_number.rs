use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(len(max = 5))]
    port: u16,
}

fn main() {}
