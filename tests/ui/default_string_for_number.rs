use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = "80")]
    port: u16,
}

fn main() {}
