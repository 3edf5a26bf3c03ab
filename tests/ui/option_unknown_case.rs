use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(rename_all = "camel")]
struct App {
    port: u16,
}

fn main() {}
