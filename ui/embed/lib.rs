//! The built interface, for both programs. Depending on this crate also builds `dist/window` for Tauri.

/// The whole interface as one HTML file. Its data goes in place of `__LOCI_DATA__`, as JSON.
pub const EXPLORER: &str = include_str!("../dist/explorer.html");
