//! The native menus. The page lists its actions, so that menus, keys and the palette never disagree.

use serde::Deserialize;
use tauri::menu::{Menu, MenuEvent, MenuItem, MenuItemKind, Submenu, SubmenuBuilder};
use tauri::{AppHandle, Manager, Wry};

use crate::window::{Event, Page};

#[derive(Deserialize)]
pub struct Listing {
    title: String,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Entry {
    Item { id: String, title: String, enabled: bool, accelerator: Option<String> },
    Submenu(Listing),
    Separator,
}

/// Holds the bar's place until the page lists its actions, so that the page is laid out only once.
pub fn placeholder(handle: &AppHandle) -> tauri::Result<Menu<Wry>> {
    Menu::with_items(handle, &[&SubmenuBuilder::new(handle, "File").build()?])
}

/// Installs the menus or, if they are there already, updates which items are enabled.
#[tauri::command]
pub fn set_menu(handle: AppHandle, menus: Vec<Listing>) -> tauri::Result<()> {
    let installed =
        handle.menu().and_then(|bar| menus.iter().map(|menu| bar.get(&menu.title)).collect::<Option<Vec<_>>>());
    if let Some(installed) = installed {
        return installed.iter().zip(&menus).try_for_each(|(built, listing)| update(built, listing));
    }
    let bar = Menu::new(&handle)?;
    if cfg!(target_os = "macos") {
        // There the first menu is the program's own, and text fields get their shortcuts from an Edit menu.
        bar.append(&SubmenuBuilder::new(&handle, "Loci").about(None).hide().build()?)?;
        bar.append(&SubmenuBuilder::new(&handle, "Edit").undo().redo().cut().copy().paste().select_all().build()?)?;
    }
    for listing in menus {
        bar.append(&build(&handle, listing)?)?;
    }
    handle.set_menu(bar).map(drop)
}

fn build(handle: &AppHandle, Listing { title, entries }: Listing) -> tauri::Result<Submenu<Wry>> {
    let mut menu = SubmenuBuilder::with_id(handle, &title, &title);
    for entry in entries {
        menu = match entry {
            Entry::Item { id, title, enabled, accelerator } => {
                menu.item(&MenuItem::with_id(handle, id, title, enabled, accelerator)?)
            }
            Entry::Submenu(listing) => menu.item(&build(handle, listing)?),
            Entry::Separator => menu.separator(),
        };
    }
    menu.build()
}

fn update(menu: &MenuItemKind<Wry>, listing: &Listing) -> tauri::Result<()> {
    let MenuItemKind::Submenu(menu) = menu else { return Ok(()) };
    for (built, entry) in menu.items()?.iter().zip(&listing.entries) {
        match (built, entry) {
            (MenuItemKind::MenuItem(item), Entry::Item { enabled, .. }) => item.set_enabled(*enabled)?,
            (_, Entry::Submenu(listing)) => update(built, listing)?,
            _ => {}
        }
    }
    Ok(())
}

pub fn on_event(handle: &AppHandle, event: MenuEvent) {
    handle.state::<Page>().send(Event::Action { id: event.id.0 });
}
