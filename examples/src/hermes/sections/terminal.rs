//! Where and how commands run.

use config_core::{LayeredConfig, Secret};

use super::forms::Map;

#[derive(Debug, Clone, LayeredConfig)]
pub struct Terminal {
    /// Where commands run.
    #[config(default = "local", env_fallback = "TERMINAL_ENV")]
    pub backend: Backend,
    #[config(default = true)]
    pub auto_source_bashrc: bool,
    #[config(default = 1.0, env_fallback = "TERMINAL_CONTAINER_CPU")]
    pub container_cpu: f64,
    #[config(default = 51_200, env_fallback = "TERMINAL_CONTAINER_DISK")]
    pub container_disk: i64,
    #[config(default = 5120, env_fallback = "TERMINAL_CONTAINER_MEMORY")]
    pub container_memory: i64,
    #[config(default = true, env_fallback = "TERMINAL_CONTAINER_PERSISTENT")]
    pub container_persistent: bool,
    pub credential_files: Vec<String>,
    #[config(default = ".", env_fallback = "TERMINAL_CWD")]
    pub cwd: String,
    #[config(default = 2.0)]
    pub daemon_term_grace_seconds: f64,
    #[config(
        default = "nikolaik/python-nodejs:python3.11-nodejs20",
        env_fallback = "TERMINAL_DAYTONA_IMAGE"
    )]
    pub daytona_image: String,
    #[config(env_fallback = "TERMINAL_DOCKER_EXTRA_ARGS")]
    pub docker_extra_args: Vec<String>,
    #[config(env_fallback = "TERMINAL_DOCKER_FORWARD_ENV")]
    pub docker_forward_env: Vec<String>,
    #[config(default = "nikolaik/python-nodejs:python3.11-nodejs20", env_fallback = "TERMINAL_DOCKER_IMAGE")]
    pub docker_image: String,
    #[config(default = false, env_fallback = "TERMINAL_DOCKER_MOUNT_CWD_TO_WORKSPACE")]
    pub docker_mount_cwd_to_workspace: bool,
    #[config(default = true, env_fallback = "TERMINAL_DOCKER_NETWORK")]
    pub docker_network: bool,
    #[config(env_fallback = "TERMINAL_DOCKER_ORPHAN_REAPER")]
    pub docker_orphan_reaper: Option<bool>,
    #[config(env_fallback = "TERMINAL_DOCKER_PERSIST_ACROSS_PROCESSES")]
    pub docker_persist_across_processes: Option<bool>,
    #[config(default = false, env_fallback = "TERMINAL_DOCKER_RUN_AS_HOST_USER")]
    pub docker_run_as_host_user: bool,
    #[config(env_fallback = "TERMINAL_DOCKER_VOLUMES")]
    pub docker_volumes: Vec<String>,
    pub env_passthrough: Vec<String>,
    pub env_type: Option<String>,
    #[config(default = "auto", env_fallback = "TERMINAL_HOME_MODE")]
    pub home_mode: HomeMode,
    #[config(default = 300, env_fallback = "TERMINAL_LIFETIME_SECONDS")]
    pub lifetime_seconds: i64,
    #[config(default = "nikolaik/python-nodejs:python3.11-nodejs20", env_fallback = "TERMINAL_MODAL_IMAGE")]
    pub modal_image: String,
    #[config(default = "auto", env_fallback = "TERMINAL_MODAL_MODE")]
    pub modal_mode: ModalMode,
    #[config(default = true, env_fallback = "TERMINAL_PERSISTENT_SHELL")]
    pub persistent_shell: bool,
    #[config(env_fallback = "TERMINAL_SANDBOX_DIR")]
    pub sandbox_dir: Option<String>,
    pub shell_init_files: Vec<String>,
    #[config(default = "docker://nikolaik/python-nodejs:python3.11-nodejs20")]
    #[config(env_fallback = "TERMINAL_SINGULARITY_IMAGE")]
    pub singularity_image: String,
    #[config(env_fallback = "TERMINAL_SSH_HOST")]
    pub ssh_host: Option<String>,
    #[config(env_fallback = "TERMINAL_SSH_KEY")]
    pub ssh_key: Option<String>,
    #[config(env_fallback = "TERMINAL_SSH_PORT")]
    pub ssh_port: Option<i64>,
    #[config(env_fallback = "TERMINAL_SSH_USER")]
    pub ssh_user: Option<String>,
    #[config(env_fallback = "SUDO_PASSWORD")]
    pub sudo_password: Option<Secret<String>>,
    #[config(default = 180, env_fallback = "TERMINAL_TIMEOUT")]
    pub timeout: i64,
    #[config(deprecated = "Hermes no longer reads it; remove it")]
    pub vercel_runtime: Option<String>,
    #[config(env_fallback = "TERMINAL_DOCKER_ENV")]
    pub docker_env: Map<Secret<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum Backend {
    Local,
    Docker,
    Singularity,
    Modal,
    Daytona,
    Ssh,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum HomeMode {
    Auto,
    Real,
    Profile,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ModalMode {
    Auto,
    Direct,
    Managed,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Checkpoints {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = true)]
    pub auto_prune: bool,
    #[config(default = true)]
    pub delete_orphans: bool,
    #[config(default = 10)]
    pub max_file_size_mb: i64,
    #[config(default = 20)]
    pub max_snapshots: i64,
    #[config(default = 500)]
    pub max_total_size_mb: i64,
    #[config(default = 24)]
    pub min_interval_hours: i64,
    #[config(default = 7)]
    pub retention_days: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct CodeExecution {
    #[config(default = "project")]
    pub mode: ExecutionMode,
    #[config(default = 50)]
    pub max_tool_calls: i64,
    #[config(default = 300)]
    pub timeout: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ExecutionMode {
    Project,
    Strict,
}
