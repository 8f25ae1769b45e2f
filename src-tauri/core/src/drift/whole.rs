//! What became of a file or a folder that a link names as a whole.

use super::follow::Follower;
use super::{AnchorDrift, Destination, DriftStatus, Order, is_gone};
use crate::source::{EntryKind, Snapshot, Unreadable};

pub fn settle(anchor: &mut AnchorDrift, follower: &Follower, from: &Snapshot, to: &Snapshot, order: Order) {
    let Ok(old) = from.entry(&anchor.path) else { return };
    let is_folder = old.kind == EntryKind::Folder;
    let noun = if is_folder { "folder" } else { "file" };
    let successor = |path: &str| match to.entry(path)? {
        new if (new.kind == EntryKind::Folder) == is_folder => Ok((path.to_owned(), new)),
        _ => Err(Unreadable::NoSuchFile),
    };
    let renamed = || if is_folder { follower.renamed_folder(&anchor.path) } else { follower.renamed(&anchor.path) };
    let found = successor(&anchor.path).or_else(|why| renamed().map_or(Err(why), successor));
    let (path, new) = match found {
        Ok(found) => found,
        Err(why) if is_gone(why) => {
            (anchor.status, anchor.reason) = (DriftStatus::Gone, Some(format!("its {noun} was {}", order.lacking())));
            return;
        }
        Err(why) => {
            anchor.reason = Some(format!("its path {why}"));
            return;
        }
    };
    (anchor.status, anchor.reason) = if new.id != old.id {
        (DriftStatus::Changed, Some(format!("something in the {noun} was {}", order.edited())))
    } else if path != anchor.path {
        (DriftStatus::Moved, None)
    } else {
        (DriftStatus::Same, None)
    };
    anchor.file = (!is_folder).then(|| path.clone());
    anchor.to = Some(Destination { path, lines: None });
}
