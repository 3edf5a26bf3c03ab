use config_core::LayeredConfig;

fn not_blank(_: &String) -> Result<(), String> {
    Ok(())
}

#[derive(LayeredConfig)]
struct App {
    #[config(validate = not_blank)]
    port: u16,
}

fn main() {}
