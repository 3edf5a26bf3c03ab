use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(skip, env = "PORT")]
    port: u16,
}

fn main() {}
