//! The import from the login shell, with a script in the shell's place.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use super::{FILE, world};

const ON: &str = "{ env: { shellEnv: { enabled: true } } }";

#[test]
fn the_login_shell() {
    let folder = tempfile::tempdir().unwrap();
    let (shell, runs) = (folder.path().join("shell"), folder.path().join("shell.runs"));
    let loader = |script: &str, config: &str, vars: &[(&str, &str)]| {
        fs::write(&shell, format!("#!/bin/sh\necho \"$*\" >> \"$0.runs\"\n{script}\n")).unwrap();
        fs::set_permissions(&shell, fs::Permissions::from_mode(0o700)).unwrap();
        fs::write(&runs, "").unwrap();
        world(None, &[(FILE, config)], &[vars, &[("SHELL", shell.to_str().unwrap())]].concat())
    };
    let prints = r"printf 'Welcome\nOPENAI_API_KEY=a=b\0EDITOR=vi\0ZAI_API_KEY= \0'";

    for (config, vars) in [(ON, &[][..]), ("{}", &[("CLAWDBOT_LOAD_SHELL_ENV", "Yes")])] {
        let loader = loader(prints, config, vars);
        for _ in 0..2 {
            let variables = loader.load().unwrap().variables();
            let found: Vec<_> = variables.iter().map(|(name, value)| (&**name, &**value.expose())).collect();
            assert_eq!(found, [("OPENAI_API_KEY", "a=b")]);
        }
        assert_eq!(fs::read_to_string(&runs).unwrap(), "-l -c env -0\n");
    }

    let held_off = [
        ("{}", ("CLAWDBOT_LOAD_SHELL_ENV", "0")),
        (ON, ("CLAWDBOT_DEFER_SHELL_ENV_FALLBACK", "1")),
        (ON, ("SLACK_APP_TOKEN", "set")),
    ];
    for (config, variable) in held_off {
        loader(prints, config, &[variable]).load().unwrap();
        assert_eq!(fs::read_to_string(&runs).unwrap(), "", "{variable:?}");
    }

    let failures = [
        ("exec sleep 60", "50", "timed out"),
        ("exec sleep 60 >&-", "50", "timed out"),
        ("exec head -c 2097153 /dev/zero", "20000", "2 MiB"),
        (&format!("{prints}; exit 3"), "20000", "exit status: 3"),
    ];
    for (script, timeout, cause) in failures {
        let started = Instant::now();
        let config = loader(script, ON, &[("CLAWDBOT_SHELL_ENV_TIMEOUT_MS", timeout)]).load().unwrap();
        assert!(started.elapsed() < Duration::from_secs(10));
        assert!(config.variables().is_empty() && config.warnings()[0].message().contains(cause), "{script}");
    }
}
