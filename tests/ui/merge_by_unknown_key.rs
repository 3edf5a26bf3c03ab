use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
}

#[derive(LayeredConfig)]
struct App {
    #[merge(by = "id")]
    servers: Vec<Server>,
}

fn main() {}
