//! An agent's `sandbox`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::LayeredConfig;
use serde_json::Number;

use crate::clawdbot::common::{Map, Port, SecretMap};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Sandbox {
    pub mode: Option<SandboxMode>,
    pub workspace_access: Option<WorkspaceAccess>,
    pub session_tools_visibility: Option<ToolsVisibility>,
    pub scope: Option<SandboxScope>,
    pub per_session: Option<bool>,
    #[config(path = "home")]
    pub workspace_root: Option<PathBuf>,
    pub docker: Option<Docker>,
    pub browser: Option<SandboxBrowser>,
    pub prune: Option<Prune>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Docker {
    pub image: Option<String>,
    pub container_prefix: Option<String>,
    #[config(path = "home")]
    pub workdir: Option<PathBuf>,
    pub read_only_root: Option<bool>,
    #[merge(concat)]
    pub tmpfs: Option<Vec<String>>,
    pub network: Option<String>,
    pub user: Option<String>,
    #[merge(concat)]
    pub cap_drop: Option<Vec<String>>,
    pub env: Option<SecretMap>,
    pub setup_command: Option<String>,
    pub pids_limit: Option<NonZeroU64>,
    pub memory: Option<MemorySize>,
    pub memory_swap: Option<MemorySize>,
    #[config(range(above = 0))]
    pub cpus: Option<Number>,
    pub ulimits: Option<Map<Ulimit>>,
    #[config(path = "home")]
    pub seccomp_profile: Option<PathBuf>,
    pub apparmor_profile: Option<String>,
    #[merge(concat)]
    pub dns: Option<Vec<String>>,
    #[merge(concat)]
    pub extra_hosts: Option<Vec<String>>,
    #[merge(concat)]
    pub binds: Option<Vec<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct SoftAndHard {
    pub soft: Option<u64>,
    pub hard: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SandboxBrowser {
    pub enabled: Option<bool>,
    pub image: Option<String>,
    pub container_prefix: Option<String>,
    pub cdp_port: Option<Port>,
    pub vnc_port: Option<Port>,
    pub no_vnc_port: Option<Port>,
    pub headless: Option<bool>,
    pub enable_no_vnc: Option<bool>,
    pub allow_host_control: Option<bool>,
    #[merge(concat)]
    pub allowed_control_urls: Option<Vec<String>>,
    #[merge(concat)]
    pub allowed_control_hosts: Option<Vec<String>>,
    #[merge(concat)]
    pub allowed_control_ports: Option<Vec<Port>>,
    pub auto_start: Option<bool>,
    pub auto_start_timeout_ms: Option<NonZeroU64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Prune {
    pub idle_hours: Option<u64>,
    pub max_age_days: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum SandboxMode {
    Off,
    NonMain,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum WorkspaceAccess {
    None,
    #[config(rename = "ro")]
    ReadOnly,
    #[config(rename = "rw")]
    ReadWrite,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ToolsVisibility {
    Spawned,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SandboxScope {
    Session,
    Agent,
    Shared,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum MemorySize {
    Number(Number),
    Text(String),
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum Ulimit {
    Number(Number),
    Text(String),
    Both(SoftAndHard),
}
