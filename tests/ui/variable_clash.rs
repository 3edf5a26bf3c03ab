use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(env = "PORT")]
    port: u16,
    #[config(env = "PORT")]
    admin_port: u16,
}

fn main() {}
