use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(env_prefix = "APP")]
enum Mode {
    Fast,
}

fn main() {}
