use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(validate = "check")]
    port: u16,
}

fn main() {}
