//! What the core is handed by whoever runs it: a data folder, an author, a clock and new ids.

use std::path::PathBuf;

use jiff::Timestamp;

use crate::{Error, ErrorCode, Result};

#[derive(Clone)]
pub struct Host {
    /// The user's data folder. It may not exist yet.
    pub home: PathBuf,
    pub author: String,
    pub now: fn() -> Timestamp,
    pub new_id: fn() -> String,
    /// The built single-file interface, which the explorer export fills with an analysis.
    pub explorer: &'static str,
}

impl Host {
    pub fn new(home: PathBuf, author: &str) -> Self {
        let new_id = || uuid::Uuid::new_v4().simple().to_string();
        Self { home, author: author.into(), now: Timestamp::now, new_id, explorer: "" }
    }

    /// The host of the user who runs this process, which `LOCI_HOME` and `LOCI_AUTHOR` override.
    pub fn from_environment(explorer: &'static str) -> Result<Self> {
        let variable = |name| std::env::var(name).ok().filter(|value: &String| !value.trim().is_empty());
        let home = std::env::var_os("LOCI_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = home.or_else(|| Some(dirs::data_dir()?.join("loci")));
        let home = home.ok_or_else(|| Error::new(ErrorCode::Store, "there is no data folder").hint("set LOCI_HOME"))?;
        let git_name = || git2::Config::open_default().ok()?.get_string("user.name").ok();
        let author =
            variable("LOCI_AUTHOR").or_else(git_name).or_else(|| variable("USER")).or_else(|| variable("USERNAME"));
        Ok(Self { explorer, ..Self::new(crate::files::absolute(&home), author.as_deref().unwrap_or("Anonymous")) })
    }

    /// The time in a form that sorts as text: `2026-10-15T09:30:00.000Z`.
    pub fn timestamp(&self) -> String {
        format!("{:.3}", (self.now)())
    }
}
