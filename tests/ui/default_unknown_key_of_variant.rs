use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(tag = "type")]
enum Store {
    Disk { dir: String },
}

#[derive(LayeredConfig)]
struct App {
    #[config(default = { type: "disk", folder: "spool" })]
    store: Store,
}

fn main() {}
