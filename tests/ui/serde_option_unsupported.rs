use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[serde(deserialize_with = "read_port")]
    port: u16,
}

fn main() {}
