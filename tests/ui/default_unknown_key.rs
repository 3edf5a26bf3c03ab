use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
}

#[derive(LayeredConfig)]
struct App {
    #[config(default = { prot: 80 })]
    server: Server,
}

fn main() {}
