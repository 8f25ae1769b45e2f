//! The benchmark's baseline: a Tauri window of Loci's size with one word in it.

use tauri::http::Response;
use tauri::http::header::CONTENT_TYPE;
use tauri::{WebviewUrl, WebviewWindowBuilder};

/// In the colour of a store's card, which is what the benchmark watches for.
const PAGE: &[u8] = b"<!doctype html><body style='background:#fef3d6'><h1>Empty</h1>";

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .register_uri_scheme_protocol("empty", |_, _| {
            Response::builder().header(CONTENT_TYPE, "text/html").body(PAGE).expect("the header is valid")
        })
        .setup(|app| {
            let page = WebviewUrl::CustomProtocol("empty://localhost".parse()?);
            WebviewWindowBuilder::new(app, "main", page).inner_size(1280.0, 720.0).build()?;
            Ok(())
        })
        .run(tauri::generate_context!())
}
