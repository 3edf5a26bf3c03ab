//! `ui` and `canvasHost`.

use std::path::PathBuf;

use config_core::LayeredConfig;

use super::common::{Color, Port};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Ui {
    pub seam_color: Option<Color>,
    pub assistant: Option<Assistant>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Assistant {
    #[config(len(max = 50))]
    pub name: Option<String>,
    #[config(len(max = 200))]
    pub avatar: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct CanvasHost {
    pub enabled: Option<bool>,
    #[config(path = "home")]
    pub root: Option<PathBuf>,
    pub port: Option<Port>,
    pub live_reload: Option<bool>,
}
