//! `loci-desktop`, the window. It adapts the core's commands and the desktop's services for the page.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod calls;
mod desktop;
mod heap;
mod launch;
mod menu;
#[cfg(target_os = "linux")]
mod webkit;
mod window;

use std::process::ExitCode;

use clap::Parser;
use loci_core::api::App;
use loci_core::host::Host;

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let launch = launch::Launch::parse();
    #[cfg(target_os = "linux")]
    webkit::set_variables();
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_time().build()?;
    tauri::async_runtime::set(runtime.handle().clone());
    let page = window::Page::default();
    let core = calls::Core::new(App::new(Host::from_environment(loci_ui::EXPLORER)?), page.clone());
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(launch.begin(&core))
        .manage(core)
        .manage(desktop::Clipboard::default())
        .manage(page)
        .menu(menu::placeholder)
        .setup(|app| Ok(window::create(app)?))
        .on_window_event(window::on_event)
        .on_menu_event(menu::on_event)
        .invoke_handler(tauri::generate_handler![
            calls::call,
            calls::cancel,
            desktop::copy_image,
            desktop::copy_text,
            desktop::open_url,
            desktop::pick,
            launch::launch,
            menu::set_menu,
            window::listen,
            window::quit,
            window::set_fullscreen,
            window::set_theme,
            window::set_title,
        ])
        .run(tauri::generate_context!())?;
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |cause| {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
