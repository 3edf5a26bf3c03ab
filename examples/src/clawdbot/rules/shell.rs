//! Takes API keys from the user's login shell, for a process that was started without them.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use config_core::Context;

use crate::clawdbot::Clawdbot;
use crate::clawdbot::load::trimmed_var;

const WANTED: [&str; 16] = [
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_OAUTH_TOKEN",
    "GEMINI_API_KEY",
    "ZAI_API_KEY",
    "OPENROUTER_API_KEY",
    "AI_GATEWAY_API_KEY",
    "MINIMAX_API_KEY",
    "SYNTHETIC_API_KEY",
    "ELEVENLABS_API_KEY",
    "TELEGRAM_BOT_TOKEN",
    "DISCORD_BOT_TOKEN",
    "SLACK_BOT_TOKEN",
    "SLACK_APP_TOKEN",
    "CLAWDBOT_GATEWAY_TOKEN",
    "CLAWDBOT_GATEWAY_PASSWORD",
];

const MOST_BYTES: usize = 2 << 20;

/// What the shell answered. A loader keeps one, so that its reloads and edits do not start the shell again.
#[derive(Default)]
pub struct LoginShell(OnceLock<io::Result<Vec<(String, String)>>>);

/// Exports the wanted variables from the login shell, if that is turned on and none of them is set.
pub fn import_login_shell(config: &mut Clawdbot, cx: &mut Context<'_>) {
    let settings = config.env.as_ref().and_then(|env| env.shell_env.as_ref());
    let is_true = |name| {
        trimmed_var(cx, name)
            .is_some_and(|value| matches!(&*value.to_lowercase(), "1" | "true" | "yes" | "on"))
    };
    let on = settings.is_some_and(|shell| shell.enabled == Some(true)) || is_true("CLAWDBOT_LOAD_SHELL_ENV");
    if !on
        || is_true("CLAWDBOT_DEFER_SHELL_ENV_FALLBACK")
        || WANTED.iter().any(|name| trimmed_var(cx, name).is_some())
    {
        return;
    }
    let millis = settings
        .and_then(|shell| shell.timeout_ms)
        .or_else(|| trimmed_var(cx, "CLAWDBOT_SHELL_ENV_TIMEOUT_MS")?.parse().ok())
        .unwrap_or(15_000);
    let shell = trimmed_var(cx, "SHELL").unwrap_or_else(|| "/bin/sh".to_owned());
    let unshared = LoginShell::default();
    let LoginShell(answer) = cx.given().unwrap_or(&unshared);
    let ask = || {
        let mut command = Command::new(&shell);
        command.args(["-l", "-c", "env -0"]).envs(cx.home().map(|home| ("HOME", home)));
        output_of(&mut command, Duration::from_millis(millis)).map(|output| wanted_in(&output))
    };
    match answer.get_or_init(ask) {
        Ok(variables) => variables.iter().for_each(|(name, value)| cx.export(name, value)),
        Err(error) => {
            cx.warn("env.shellEnv", format!("nothing was imported from the login shell {shell}: {error}"))
        }
    }
}

fn wanted_in(output: &[u8]) -> Vec<(String, String)> {
    String::from_utf8_lossy(output)
        .split('\0')
        .filter_map(|pair| pair.split_once('='))
        // A start-up file may print lines ahead of the first variable.
        .map(|(name, value)| (name.rsplit('\n').next().unwrap_or(name).to_owned(), value.to_owned()))
        .filter(|(name, value)| WANTED.contains(&name.as_str()) && !value.trim().is_empty())
        .collect()
}

/// What a command prints, if it succeeds within the time and size limits. It does not outlive the call.
fn output_of(command: &mut Command, timeout: Duration) -> io::Result<Vec<u8>> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let output = wait_for(&mut child, timeout);
    if child.kill().is_ok() {
        child.wait()?;
    }
    output
}

fn wait_for(child: &mut Child, timeout: Duration) -> io::Result<Vec<u8>> {
    let started = Instant::now();
    let too_slow = || io::Error::other(format!("it timed out after {} ms", timeout.as_millis()));
    let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        sender.send(stdout.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes))
    })?;
    let bytes = receiver.recv_timeout(timeout).map_err(|_| too_slow())??;
    if bytes.len() > MOST_BYTES {
        return Err(io::Error::other("it printed more than 2 MiB"));
    }
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(bytes),
            Some(status) => return Err(io::Error::other(format!("it ended with {status}"))),
            None if started.elapsed() > timeout => return Err(too_slow()),
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
}
