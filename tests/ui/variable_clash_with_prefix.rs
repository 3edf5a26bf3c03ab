use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(env_prefix = "APP")]
struct App {
    port: u16,
    #[config(env = "APP_PORT")]
    admin_port: u16,
}

fn main() {}
