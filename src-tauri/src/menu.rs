//! The native menus. The page lists its actions, so that menus, keys and the palette never disagree.

use serde::Deserialize;
use tauri::menu::{Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Manager};

use crate::window::{Event, Page};

#[derive(Deserialize)]
pub struct Group {
    title: String,
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    id: String,
    title: String,
    enabled: bool,
    accelerator: Option<String>,
}

/// Holds the bar's place until the page lists its actions, so that the page is laid out only once.
pub fn placeholder(handle: &AppHandle) -> tauri::Result<Menu<tauri::Wry>> {
    Menu::with_items(handle, &[&SubmenuBuilder::new(handle, "File").build()?])
}

/// Installs the menus or, if they are there already, updates which items are enabled.
#[tauri::command]
pub fn set_menu(handle: AppHandle, groups: Vec<Group>) -> tauri::Result<()> {
    if let Some(menu) = handle.menu().filter(|menu| groups.iter().all(|group| menu.get(&group.title).is_some())) {
        for (group, item) in groups.iter().flat_map(|group| group.items.iter().map(move |item| (group, item))) {
            let entry = menu.get(&group.title).and_then(|submenu| submenu.as_submenu()?.get(&item.id));
            entry
                .as_ref()
                .and_then(|entry| entry.as_menuitem())
                .map(|entry| entry.set_enabled(item.enabled))
                .transpose()?;
        }
        return Ok(());
    }
    let menu = Menu::new(&handle)?;
    if cfg!(target_os = "macos") {
        // There the first menu is the program's own, and text fields get their shortcuts from an Edit menu.
        menu.append(&SubmenuBuilder::new(&handle, "Loci").about(None).hide().build()?)?;
        menu.append(&SubmenuBuilder::new(&handle, "Edit").undo().redo().cut().copy().paste().select_all().build()?)?;
    }
    for Group { title, items } in groups {
        let submenu = SubmenuBuilder::with_id(&handle, &title, &title).build()?;
        for item in items {
            submenu.append(&MenuItem::with_id(&handle, item.id, item.title, item.enabled, item.accelerator)?)?;
        }
        menu.append(&submenu)?;
    }
    handle.set_menu(menu).map(drop)
}

pub fn on_event(handle: &AppHandle, event: MenuEvent) {
    handle.state::<Page>().send(Event::Action { id: event.id.0 });
}
