use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(shorthand = "url")]
struct App {
    port: u16,
}

fn main() {}
