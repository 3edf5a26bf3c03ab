use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(env_prefix = "APP_")]
struct App {
    port: u16,
}

fn main() {}
