use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
}

#[derive(LayeredConfig)]
struct App {
    #[config(env("address" = "HOST"))]
    server: Server,
}

fn main() {}
