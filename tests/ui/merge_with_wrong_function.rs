use config_core::LayeredConfig;

fn longest(lower: String, upper: String) -> String {
    lower.max(upper)
}

#[derive(LayeredConfig)]
struct App {
    #[merge(with = longest)]
    port: u16,
}

fn main() {}
