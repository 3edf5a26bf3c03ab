use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    port: u16,
    #[config(rename = "port")]
    admin_port: u16,
}

fn main() {}
