//! Replaces a file's contents, either wholly or not at all.

use anyhow::{Result, ensure};
use std::fs;
use std::io::Write;
use std::path::Path;

/// Writes through a symbolic link and keeps the mode. It refuses if the file no longer holds `old`.
pub fn replace(path: &Path, old: &str, new: &str) -> Result<()> {
    let path = path.canonicalize()?;
    let permissions = fs::metadata(&path)?.permissions();
    ensure!(!permissions.readonly(), "the file is read-only");
    let mut temporary = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    temporary.write_all(new.as_bytes())?;
    temporary.as_file().set_permissions(permissions)?;
    temporary.as_file().sync_data()?;
    ensure!(
        fs::read(&path)? == old.as_bytes(),
        "the file has changed meanwhile"
    );
    temporary.persist(&path)?;
    Ok(())
}
