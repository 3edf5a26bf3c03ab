use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(reader = read_port)]
    port: u16,
}

fn main() {}
