use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
}

#[derive(LayeredConfig)]
struct App {
    port: u16,
    #[config(flatten)]
    server: Server,
}

fn main() {}
