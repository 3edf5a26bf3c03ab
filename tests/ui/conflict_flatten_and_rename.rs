use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
}

#[derive(LayeredConfig)]
struct App {
    #[config(flatten, rename = "http")]
    server: Server,
}

fn main() {}
