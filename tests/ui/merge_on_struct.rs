use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[merge(deep)]
struct App {
    port: u16,
}

fn main() {}
