//! Owners, modes and mounts, which only some systems have.

use std::fs::{DirBuilder, File, Metadata, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

/// Options for writing a file that, if it is new, only its owner can read.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    options.mode(0o600);
    options
}

/// Makes a folder and its missing parents, for their owner alone.
pub(crate) fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(folder)
}

#[cfg(unix)]
pub(super) fn is_open_to_others(file: &Metadata) -> bool {
    file.mode() & 0o007 != 0
}

#[cfg(not(unix))]
pub(super) fn is_open_to_others(_: &Metadata) -> bool {
    false
}

#[cfg(unix)]
pub(super) fn copy_owner(new: &File, old: &Metadata) -> io::Result<()> {
    let made = new.metadata()?;
    if (made.uid(), made.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid()))
        .map_err(|error| io::Error::new(error.kind(), format!("its owner and group cannot be kept: {error}")))
}

#[cfg(not(unix))]
pub(super) fn copy_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Gives `new` the owner and mode of `old`, less other users' access if it is `private`.
pub(super) fn copy_access(new: &File, old: &Metadata, private: bool) -> io::Result<()> {
    copy_owner(new, old)?;
    match private {
        #[cfg(unix)]
        true => new.set_permissions(PermissionsExt::from_mode(old.mode() & !0o007)),
        _ => new.set_permissions(old.permissions()),
    }
}

/// Whether something is mounted at this real path, as a container mounts a single file.
pub(super) fn is_mount_point(path: &Path) -> bool {
    let escape = |byte: &u8| match byte {
        b' ' | b'\t' | b'\n' | b'\\' => format!("\\{byte:03o}").into_bytes(),
        _ => vec![*byte],
    };
    let wanted: Vec<u8> = path.as_os_str().as_encoded_bytes().iter().flat_map(escape).collect();
    let is_wanted = |mount: &[u8]| mount.split(|byte| *byte == b' ').nth(4) == Some(&wanted);
    cfg!(target_os = "linux")
        && std::fs::read("/proc/self/mountinfo")
            .is_ok_and(|mounts| mounts.split(|byte| *byte == b'\n').any(is_wanted))
}
