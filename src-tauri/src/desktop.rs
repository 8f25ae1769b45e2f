//! The desktop's services: file dialogs, the clipboard and the browser.

use std::path::PathBuf;
use std::sync::Mutex;

use base64::Engine;
use loci_core::util::lock;
use loci_core::{Error, ErrorCode, Result};
use serde::Deserialize;
use tauri::{State, WebviewWindow};
use tauri_plugin_dialog::DialogExt;

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "kebab-case")]
pub enum Pick {
    Folder,
    Files { extensions: Vec<String> },
    Save { name: String },
}

/// The chosen paths, or none if the user cancelled.
#[tauri::command]
pub async fn pick(window: WebviewWindow, title: String, pick: Pick) -> Result<Vec<PathBuf>> {
    let dialog = window.dialog().file().set_title(title).set_parent(&window);
    let show = move || match pick {
        Pick::Folder => Vec::from_iter(dialog.blocking_pick_folder()),
        Pick::Save { name } => Vec::from_iter(dialog.set_file_name(name).blocking_save_file()),
        Pick::Files { extensions } => {
            let endings: Vec<_> = extensions.iter().map(String::as_str).collect();
            dialog
                .add_filter(endings.join(", "), &endings)
                .add_filter("All files", &["*"])
                .blocking_pick_files()
                .unwrap_or_default()
        }
    };
    let chosen = tokio::task::spawn_blocking(show).await.map_err(Error::internal)?;
    Ok(chosen.into_iter().filter_map(|path| path.into_path().ok()).collect())
}

#[tauri::command]
pub async fn open_url(url: String) -> Result<()> {
    let web = tauri::Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let web = web.ok_or_else(|| Error::invalid("only http and https links are opened"))?;
    browse(web.as_str()).map_err(|cause| Error::new(ErrorCode::Io, format!("cannot open a browser: {cause}")))
}

#[cfg(not(target_os = "linux"))]
fn browse(address: &str) -> std::io::Result<()> {
    open::that_detached(address)
}

/// Starts the first opener that is installed. It outlives Loci, and an interrupt in Loci's terminal.
#[cfg(target_os = "linux")]
fn browse(address: &str) -> std::io::Result<()> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let start = |mut opener: Command| {
        crate::webkit::keep_variables_from(&mut opener);
        opener.process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
    };
    let mut opener = open::commands(address).into_iter().find_map(start).ok_or(std::io::ErrorKind::NotFound)?;
    std::thread::spawn(move || opener.wait());
    Ok(())
}

/// On X11, what was copied lasts only as long as its owner, so the owner is kept.
#[derive(Default)]
pub struct Clipboard(Mutex<Option<arboard::Clipboard>>);

impl Clipboard {
    fn copy(
        &self,
        write: impl FnOnce(&mut arboard::Clipboard) -> std::result::Result<(), arboard::Error>,
    ) -> Result<()> {
        let mut slot = lock(&self.0);
        let owner = slot.take().map_or_else(arboard::Clipboard::new, Ok);
        let copied = owner.and_then(|owner| write(slot.insert(owner)));
        copied.map_err(|cause| Error::new(ErrorCode::Io, format!("cannot copy: {cause}")))
    }
}

#[tauri::command]
pub async fn copy_text(clipboard: State<'_, Clipboard>, text: String) -> Result<()> {
    clipboard.copy(|owner| owner.set_text(text))
}

/// `png` is in base64.
#[tauri::command]
pub async fn copy_image(clipboard: State<'_, Clipboard>, png: String) -> Result<()> {
    let bytes = base64::prelude::BASE64_STANDARD.decode(png).map_err(Error::internal)?;
    let picture = image::load_from_memory(&bytes).map_err(Error::internal)?.into_rgba8();
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    clipboard.copy(|owner| owner.set_image(arboard::ImageData { width, height, bytes: picture.into_raw().into() }))
}
