use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(env_prefix = "APP")]
    port: u16,
}

fn main() {}
