//! A finished export, and putting it on disk without harm to what is there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::files::{absolute, write_atomically};
use crate::read::{Input, is_report_name};
use crate::session::Session;
use crate::util::sha256;
use crate::{Error, Result};

pub const MANIFEST: &str = "ARTIFACT.yaml";
/// It has no extension, since a set may hold no other Markdown and Loci reads any text file as a member.
pub const README: &str = "README";
/// How the README of an exported set starts.
pub const README_OPENING: &str = "Exported by Loci";

pub struct Export {
    pub files: Files,
    /// What the sender should know, such as what the format requires and nobody has supplied.
    pub remarks: Vec<String>,
}

pub enum Files {
    One(Vec<u8>),
    /// Each file's text, by name.
    Folder(BTreeMap<String, String>),
}

impl Export {
    /// The contents of an export that is one file.
    pub fn bytes(&self) -> Result<&[u8]> {
        match &self.files {
            Files::One(bytes) => Ok(bytes),
            Files::Folder(_) => {
                Err(Error::invalid("the markdown format is a folder of files").hint("name one with --output"))
            }
        }
    }

    pub fn save(&self, session: &Session, path: &Path) -> Result<()> {
        spare_report(session, &resolved(path))?;
        match &self.files {
            Files::One(_) if path.is_dir() => {
                Err(Error::io("write", path, "it is a folder").hint("name a file to write instead"))
            }
            Files::One(bytes) => write_atomically(path, bytes),
            Files::Folder(files) if path.exists() => refill(path, files),
            Files::Folder(files) => create(&absolute(path), files).map_err(|cause| Error::io("write", path, cause)),
        }
    }
}

/// Where a path leads through links and `..`, even if nothing is there yet.
fn resolved(path: &Path) -> PathBuf {
    let path = absolute(path);
    match (path.exists(), path.parent(), path.components().next_back()) {
        (false, Some(folder), Some(Component::ParentDir)) => absolute(resolved(folder).parent().unwrap_or(folder)),
        (false, Some(folder), Some(name)) => absolute(&resolved(folder).join(name)),
        _ => path,
    }
}

/// Refuses a file of the report, the folder that holds one, and a new file that would be read as a member.
fn spare_report(session: &Session, target: &Path) -> Result<()> {
    let inputs = session.opening.inputs.iter();
    let inputs: Vec<_> =
        inputs.filter_map(|input| if let Input::Path { path } = input { Some(path) } else { None }).collect();
    let members = session.report.members.iter().filter_map(|member| member.path.as_ref());
    let files: Vec<PathBuf> =
        inputs.iter().copied().chain(members).flat_map(|path| [path.clone(), absolute(path)]).collect();
    let holds_member = |folder: &Path| files.iter().any(|file| file.is_file() && file.parent() == Some(folder));
    let read_as_member = target.file_name().is_some_and(|name| is_report_name(&name.to_string_lossy()))
        && target
            .parent()
            .is_some_and(|folder| files.iter().any(|file| file == folder) || target.exists() && holds_member(folder));
    if files.iter().any(|file| file == target) || holds_member(target) || read_as_member {
        let message = format!("writing {} would change the report that is being exported", target.display());
        return Err(Error::invalid(message).hint("choose another place"));
    }
    Ok(())
}

/// Fills a temporary folder and renames it, so that the set appears whole or not at all.
fn create(folder: &Path, files: &BTreeMap<String, String>) -> std::io::Result<()> {
    let parent = folder.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    let holder = tempfile::Builder::new().prefix(".loci-").tempdir_in(parent)?;
    let staged = holder.path().join("set");
    for (name, text) in files {
        write_atomically(&staged.join(name), text.as_bytes()).map_err(std::io::Error::other)?;
    }
    fs::rename(staged, folder)
}

/// Writes into a folder that holds no report, or only an earlier export that nobody has edited.
fn refill(folder: &Path, files: &BTreeMap<String, String>) -> Result<()> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::io("write into", folder, cause))?;
    let names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    let earlier: Vec<_> = names.filter(|name| is_report_name(name) || name == README).collect();
    let text = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let (ours, manifest) = (text(README).starts_with(README_OPENING), text(MANIFEST));
    let untouched = |name: &str| ours && ([README, MANIFEST].contains(&name) || manifest.contains(&sha256(text(name))));
    if let Some(name) = earlier.iter().filter(|name| !untouched(name)).min() {
        let message = format!("{} holds {name}, which Loci did not write or which was edited since", folder.display());
        return Err(Error::invalid(message).hint("name a new or an empty folder"));
    }
    files.iter().try_for_each(|(name, text)| write_atomically(&folder.join(name), text.as_bytes()))?;
    let mut stale = earlier.iter().filter(|name| !files.contains_key(*name)).map(|name| folder.join(name));
    stale.try_for_each(|path| fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, cause)))
}
