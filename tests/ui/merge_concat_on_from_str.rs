use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(from_str)]
    #[merge(concat)]
    host: std::net::IpAddr,
}

fn main() {}
