use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = "localhost:8080")]
    listen: std::net::SocketAddr,
}

fn main() {}
