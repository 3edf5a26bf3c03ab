//! An application's home and its profiles.

use std::fs;
use std::path::{Path, PathBuf};

use config_core::LayeredConfig;
use config_core::home::{AppHome, Home};
use tempfile::TempDir;

use crate::support::{over, says};

const POND: AppHome = AppHome::new("pond").variable("POND_HOME").folder("~/.pond").reserve(&["tmp"]);

#[derive(LayeredConfig)]
struct Empty {}

fn supplied(app: AppHome, vars: &[(&str, &str)], files: &[(&str, &str)]) -> Home {
    app.locate(&over::<Empty>(files).vars([("HOME", "/u")].iter().chain(vars).copied())).unwrap()
}

/// A home on disk, which does not exist yet.
fn on_disk() -> (TempDir, Home) {
    let scratch = TempDir::new().unwrap();
    let loader = Empty::loader().vars([("POND_HOME", "pond")]).cwd(scratch.path());
    (scratch, POND.locate(&loader).unwrap())
}

fn create(home: &Home, name: &str) -> PathBuf {
    home.draft(name).unwrap().finish().unwrap()
}

#[test]
#[cfg(unix)]
fn the_variable_beats_the_usual_folder() {
    for (value, root, chosen) in [
        (" ", "/u/.pond", "/u/.pond"),
        ("/opt/pond", "/opt/pond", "/opt/pond"),
        ("~/other", "/u/other", "/u/other"),
        ("here", "/srv/here", "/srv/here"),
        ("/u/.pond/inner", "/u/.pond", "/u/.pond/inner"),
        ("/opt/pond/profiles/a/", "/opt/pond", "/opt/pond/profiles/a"),
    ] {
        let home = supplied(POND, &[("POND_HOME", value)], &[]);
        assert_eq!((home.root(), home.choose(None).unwrap()), (Path::new(root), chosen.into()), "{value}");
    }
}

#[test]
#[cfg(unix)]
fn the_usual_folder_is_the_platforms() {
    for (value, root) in [("", "/u/.config/pond"), ("relative", "/u/.config/pond"), ("/xdg", "/xdg/pond")] {
        assert_eq!(
            supplied(AppHome::new("pond"), &[("XDG_CONFIG_HOME", value)], &[]).root(),
            Path::new(root)
        );
    }
}

#[test]
#[cfg(unix)]
fn a_name_beats_the_variable_which_beats_the_selection() {
    let files = [("/p/profiles/a/x", ""), ("/p/profiles/b/x", ""), ("/p/active_profile", "\u{feff}B\r\n")];
    for (variable, name, chosen) in [
        ("/p", None, "/p/profiles/b"),
        ("/p/profiles/a", None, "/p/profiles/a"),
        ("/p/profiles/b", Some(" A "), "/p/profiles/a"),
        ("/p/profiles/a", Some("default"), "/p"),
    ] {
        assert_eq!(
            supplied(POND, &[("POND_HOME", variable)], &files).choose(name).unwrap(),
            Path::new(chosen)
        );
    }
}

#[test]
fn a_selected_profile_must_exist() {
    for name in ["gone", "../.."] {
        let home = supplied(POND, &[("POND_HOME", "/p")], &[("/p/active_profile", name)]);
        says(&home.choose(None).unwrap_err().to_string(), &[name, "active_profile"]);
    }
}

#[test]
fn no_name_leaves_the_folder() {
    let (scratch, home) = on_disk();
    for name in
        ["", ".", "..", "../x", "a/b", "a\\b", "/x", "-a", "_a", "a b", "é", "a\0", "TMP", &"a".repeat(65)]
    {
        let results = [
            home.draft(name).err(),
            home.select(name).err(),
            home.delete(name).err(),
            home.choose(Some(name)).err(),
        ];
        results.into_iter().for_each(|error| says(&error.unwrap().to_string(), &["cannot name a profile"]));
    }
    assert!(home.draft("default").is_err() && home.delete("Default").is_err());
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    assert!(create(&home, &"a".repeat(64)).is_dir());
}

#[test]
fn profiles_are_created_selected_listed_and_deleted() {
    let (_scratch, home) = on_disk();
    assert_eq!(home.list().unwrap(), ["default"]);
    let (work, play) = (create(&home, "Work"), create(&home, "play"));
    says(&home.draft("work").unwrap_err().to_string(), &["exists already"]);
    fs::write(home.root().join("profiles/file"), "").unwrap();
    fs::create_dir(home.root().join("profiles/not.a.name")).unwrap();
    assert_eq!(home.list().unwrap(), ["default", "play", "work"]);

    home.select("play").unwrap();
    home.select("work").unwrap();
    assert!(home.select("missing").is_err());
    home.delete("play").unwrap();
    assert_eq!((home.choose(None).unwrap(), play.exists()), (work, false));
    home.delete("work").unwrap();
    assert_eq!(home.choose(None).unwrap(), home.root());
}

#[test]
fn an_unfinished_draft_leaves_no_profile() {
    let (_scratch, home) = on_disk();
    let draft = home.draft("work").unwrap();
    draft.file("notes/a.md", "a").unwrap();
    assert!(draft.file("../outside", "").is_err() && draft.folder("/outside").is_err());
    assert_eq!(home.list().unwrap(), ["default"]);
    drop(draft);
    assert_eq!(fs::read_dir(home.root().join("profiles")).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_clone_is_private_and_shares_nothing() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (scratch, home) = on_disk();
    let first = create(&home, "first");
    fs::write(scratch.path().join("shared.env"), "A=1").unwrap();
    symlink(scratch.path().join("shared.env"), first.join(".env")).unwrap();
    fs::create_dir(first.join("skills")).unwrap();
    fs::write(first.join("skills/run"), "").unwrap();
    fs::set_permissions(first.join("skills/run"), PermissionsExt::from_mode(0o755)).unwrap();
    for (target, link) in [("..", "up"), ("../../..", "root"), ("nowhere", "broken"), ("itself", "itself")] {
        symlink(target, first.join("skills").join(link)).unwrap();
    }

    let draft = home.draft("second").unwrap();
    [".env", "skills", "missing"].iter().for_each(|entry| draft.copy(&first, entry).unwrap());
    draft.file(".env", "# new").unwrap();
    let second = draft.finish().unwrap();

    assert_eq!(fs::read_to_string(second.join(".env")).unwrap(), "A=1");
    assert_eq!(fs::read_dir(second.join("skills")).unwrap().count(), 1);
    let mode = |path| second.join(path).symlink_metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(
        ["../..", "..", ".", "skills", "skills/run", ".env"].map(mode),
        [0o700, 0o700, 0o700, 0o700, 0o700, 0o600]
    );
}

#[test]
#[cfg(unix)]
fn deleting_follows_no_link() {
    let (scratch, home) = on_disk();
    let outside = scratch.path().join("outside");
    fs::create_dir(&outside).unwrap();
    fs::write(outside.join("kept"), "").unwrap();
    std::os::unix::fs::symlink(&outside, create(&home, "holder").join("link")).unwrap();
    std::os::unix::fs::symlink(&outside, home.root().join("profiles/linked")).unwrap();
    ["holder", "linked"].iter().for_each(|name| home.delete(name).unwrap());
    assert_eq!(home.list().unwrap(), ["default"]);
    assert!(outside.join("kept").exists());
}
