use std::collections::BTreeMap;

use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(deep(concat))]
    labels: BTreeMap<String, String>,
}

fn main() {}
