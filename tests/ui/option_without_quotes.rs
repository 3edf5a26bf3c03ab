use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(env = PORT)]
    port: u16,
}

fn main() {}
