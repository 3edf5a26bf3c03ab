//! `env`: variables that the file itself sets.

use config_core::LayeredConfig;

use super::common::SecretMap;

/// Variables for `${VAR}` and for child processes. A process variable that is not blank beats them.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Env {
    pub shell_env: Option<ShellEnv>,
    /// Variables by name. Blank values are skipped.
    #[config(variables)]
    pub vars: Option<SecretMap>,
    /// Any other key is a variable too, and beats one in `vars`.
    #[config(rest, variables)]
    pub inline: SecretMap,
}

/// The import of missing API keys from the user's login shell.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ShellEnv {
    /// Turns the import on, as a true `CLAWDBOT_LOAD_SHELL_ENV` does.
    pub enabled: Option<bool>,
    /// How long the shell may run. If unset, `CLAWDBOT_SHELL_ENV_TIMEOUT_MS` or 15 seconds.
    pub timeout_ms: Option<u64>,
}
