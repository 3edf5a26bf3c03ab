use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    port: u16,
}

#[derive(LayeredConfig)]
struct Metrics {
    #[config(alias = "port")]
    metrics_port: u16,
}

#[derive(LayeredConfig)]
struct App {
    #[config(flatten)]
    server: Server,
    #[config(flatten)]
    metrics: Metrics,
}

fn main() {}
