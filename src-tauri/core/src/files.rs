//! Writing files so that a reader sees the old contents or the new, never a part.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// The path with links resolved if it exists, else just made absolute.
pub fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let target = absolute(path);
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if target.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return std::fs::write(&target, bytes);
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().prefix(".loci-").make_in(folder, |at| std::fs::File::create_new(at))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::io("write", path, cause))
}
