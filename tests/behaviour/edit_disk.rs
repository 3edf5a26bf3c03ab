//! How files are written: their access, their backups, and writers that race, fail or die.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Command, Stdio};
use std::time::Duration;

use config_core::{Editing, Format, LayeredConfig, Secret, Value, json};

use crate::edit_support::{Folder, Free};
use crate::support::says;

#[derive(LayeredConfig)]
#[config(interpolate)]
struct App {
    port: Option<u16>,
    token: Option<Secret<String>>,
    written_by: Option<String>,
}

fn mode(folder: &Folder, name: &str) -> u32 {
    fs::metadata(folder.path(name)).unwrap().mode() & 0o777
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
}

#[test]
fn the_link_the_owner_and_the_mode_stay() {
    let folder = Folder::with(&[("real/app.yaml", "port: 1\n")]);
    symlink("real/app.yaml", folder.path("app.yaml")).unwrap();
    set_mode(&folder, "app.yaml", 0o664);
    // Only root can give a file away. For anyone else the owner to keep is their own.
    chown(folder.path("app.yaml"), Some(4321), Some(4321)).ok();
    let owner = || fs::metadata(folder.path("app.yaml")).map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    folder.loader::<App>().file("app.yaml").edit().set("port", "2").commit().unwrap();
    assert!(folder.path("app.yaml").is_symlink());
    assert_eq!(
        (folder.read("real/app.yaml").as_str(), mode(&folder, "app.yaml"), owner()),
        ("port: 2\n", 0o664, before)
    );
    assert_eq!(folder.names(), ["app.yaml", "real"]);
}

#[test]
fn new_files_and_folders_are_private_and_made_only_for_an_edit_that_is_made() {
    let folder = Folder::with(&[]);
    let loader = folder.loader::<App>().optional_file("a/b/app.yaml");
    folder.refused(loader.edit().set("port", "many"));
    loader.edit().set("port", "1").commit().unwrap();
    assert_eq!(["a", "a/b", "a/b/app.yaml"].map(|name| mode(&folder, name)), [0o700, 0o700, 0o600]);
}

#[test]
fn a_file_is_created_once() {
    let folder = Folder::with(&[]);
    let loader = folder.loader::<App>().file("new/app.toml");
    let create =
        |text: &str| loader.create_file(|format| Ok(format!("# {}, {text}\n", format == Format::Toml)));
    create("first").unwrap();
    says(&create("second").unwrap_err().to_string(), &["exists"]);
    assert_eq!(
        (folder.read("new/app.toml").as_str(), mode(&folder, "new/app.toml")),
        ("# true, first\n", 0o600)
    );
}

#[test]
fn a_secret_closes_its_file_to_other_users() {
    let folder = Folder::with(&[("app.yaml", "")]);
    set_mode(&folder, "app.yaml", 0o644);
    let loader = folder.loader::<App>().vars([("TOKEN", "x")]).file("app.yaml");
    assert!(loader.edit().set("token", "${TOKEN}").commit().unwrap().notes().is_empty());
    assert_eq!(mode(&folder, "app.yaml"), 0o644);
    says(&loader.edit().set("token", "hunter2").commit().unwrap().notes()[0], &["app.yaml", "other users"]);
    assert_eq!(mode(&folder, "app.yaml"), 0o640);
}

#[test]
fn backups_rotate_and_stamps_follow_real_changes() {
    let folder = Folder::with(&[("app.yaml", "port: 1\n")]);
    let loader = folder
        .loader::<App>()
        .file("app.yaml")
        .editing(Editing::new().backups(2).stamp("written_by", |_| "me"));
    loader.edit().set("port", "1").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "port: 1\n");
    for port in ["2", "3", "4"] {
        loader.edit().set("port", port).commit().unwrap();
    }
    assert_eq!(folder.names(), ["app.yaml", "app.yaml.bak", "app.yaml.bak.1"]);
    let texts: Vec<_> = folder.names().iter().map(|name| folder.read(name)).collect();
    assert_eq!(texts, [4, 3, 2].map(|port| format!("port: {port}\nwritten_by: me\n")));
    assert_eq!(mode(&folder, "app.yaml.bak.1"), 0o600);
}

#[test]
fn a_managed_or_read_only_config_refuses_the_whole_edit() {
    let folder = Folder::with(&[("app.yaml", "port: 1\n"), ("local.yaml", "written_by: a\n")]);
    let loader = folder.loader::<App>().file("app.yaml").file("local.yaml");
    let managed = Editing::new().refuse_if(|cx| cx.exists("local.yaml").then(|| "Nix owns it".to_owned()));
    says(&folder.refused(loader.clone().editing(managed).edit().set("port", "2")), &["Nix owns it"]);

    set_mode(&folder, "local.yaml", 0o444);
    says(
        &folder.refused(loader.edit().set("port", "2").set("written_by", "b")),
        &["local.yaml", "read-only"],
    );
    set_mode(&folder, "", 0o555);
    says(&folder.refused(loader.edit().set("port", "2")), &["folder is read-only"]);
    set_mode(&folder, "", 0o700);
}

#[test]
fn a_failure_after_the_first_file_puts_it_back() {
    let files = [(".env", "A=1\n"), ("app.yaml", "port: 1\n"), ("app.yaml.bak/in-the-way", "")];
    let folder = Folder::with(&files);
    let loader = folder
        .loader::<App>()
        .dotenv(".env")
        .file("app.yaml")
        .editing(Editing::new().backups(1).dotenv(".env"));
    says(&folder.refused(loader.edit().set("token", "hunter2")), &["cannot write", "app.yaml"]);
}

#[test]
fn supplied_files_are_never_written_to_disk() {
    let folder = Folder::with(&[("app.yaml", "port: 1\n")]);
    let loader = folder.loader::<App>().files([("app.yaml", "port: 1\n")]).file("app.yaml");
    says(&folder.refused(loader.edit().set("port", "2")), &["supplied"]);
}

/// A process that sets `key` in `home/app.yaml` to 1, 2 and so on up to `last`, after a shell has run `setup`.
fn writer(folder: &Folder, setup: &str, key: &str, last: u32) -> Command {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("{setup}\nexec \"$0\" --exact edit_disk::write_as_a_child --ignored --nocapture"),
    ]);
    command.arg(std::env::current_exe().unwrap()).current_dir(folder.path("")).stdout(Stdio::null());
    command.env("EDIT_KEY", key).env("EDIT_LAST", last.to_string());
    command
}

#[test]
#[ignore = "the tests below run it as another process"]
fn write_as_a_child() {
    let (Ok(key), Ok(last)) = (std::env::var("EDIT_KEY"), std::env::var("EDIT_LAST")) else { return };
    let loader = Free::loader().optional_file("home/app.yaml").editing(Editing::new().backups(2));
    for count in 1..=last.parse::<u32>().unwrap() {
        loader.edit().set(key.as_str(), count.to_string()).commit().unwrap();
    }
}

fn written(folder: &Folder) -> Value {
    yaml_serde::from_str(&folder.read("home/app.yaml")).unwrap()
}

#[test]
fn forty_processes_lose_nothing() {
    for files in [&[][..], &[("home/app.yaml", "# mine\n")]] {
        let folder = Folder::with(files);
        let keys: Vec<String> = (0..40).map(|number| format!("key{number}")).collect();
        let writers: Vec<_> = keys.iter().map(|key| writer(&folder, "", key, 2).spawn().unwrap()).collect();
        writers.into_iter().for_each(|mut writer| assert!(writer.wait().unwrap().success()));
        assert_eq!(written(&folder), keys.into_iter().map(|key| (key, 2)).collect::<Value>());
    }
}

#[test]
fn a_killed_writer_leaves_a_whole_file_and_no_lock() {
    let padding = "# padding\n".repeat(500);
    let folder = Folder::with(&[("home/app.yaml", &format!("{padding}count: 0\n{padding}"))]);
    let loader = folder.loader::<Free>().file("home/app.yaml").editing(Editing::new().backups(2));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut child = writer(&folder, "", "count", u32::MAX).spawn().unwrap();
        while written(&folder)["count"] == 0 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(rng.u64(..10_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(
            folder.read("home/app.yaml"),
            format!("{padding}count: {}\n{padding}", written(&folder)["count"])
        );
        loader.edit().set("count", "0").commit().unwrap();
        assert_eq!(fs::read_dir(folder.path("home")).unwrap().count(), 3, "the file and two backups");
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let old = format!("count: 0\n{}", "# padding\n".repeat(500));
    let folder = Folder::with(&[("home/app.yaml", &old)]);
    let output = writer(&folder, "trap '' XFSZ; ulimit -f 2", "count", 1).output().unwrap();
    says(&String::from_utf8_lossy(&output.stderr), &["cannot write", "too large"]);
    assert_eq!(folder.read("home/app.yaml"), old);
    assert_eq!(fs::read_dir(folder.path("home")).unwrap().count(), 1);
    assert!(writer(&folder, "", "count", 1).status().unwrap().success());
    assert_eq!(written(&folder), json!({ "count": 1 }));
}

#[test]
#[ignore = "needs leave to mount: run it under `unshare -rm`"]
fn a_bind_mount_is_written_in_place() {
    let folder = Folder::with(&[("host.yaml", "count: 1000000\n"), ("home/app.yaml", "")]);
    let status =
        writer(&folder, "mount --bind host.yaml home/app.yaml || exit", "count", 1).status().unwrap();
    Command::new("umount").arg(folder.path("home/app.yaml")).status().unwrap();
    assert!(status.success());
    assert_eq!(folder.read("host.yaml"), "count: 1\n");
}
