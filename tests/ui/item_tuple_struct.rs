use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App(String, u16);

fn main() {}
