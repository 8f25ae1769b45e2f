//! An access that only moved into a helper, or out of one, is neither lost nor gained.

use super::accesses::{AccessDrift, Spot, Usage};
use super::commits::Commits;
use crate::drift::near::likeness;

/// The share of words from which a line is the same access, since a helper has its own names for its arguments.
const SAME_ACCESS: f32 = 0.7;

/// Leaves out what a function has in one commit if a function that it calls has the same in the other.
pub fn without_moves(commits: &Commits, changed: Vec<AccessDrift>) -> Vec<AccessDrift> {
    if changed.iter().all(|access| access.only_in == changed[0].only_in) {
        return changed;
    }
    let callers: Vec<_> = changed.iter().map(|access| callers(commits, access)).collect();
    let unmoved = |(access, its_callers): (&AccessDrift, &Vec<String>)| {
        let is_counterpart = |(other, others_callers): &(&AccessDrift, &Vec<String>)| {
            let one_calls = its_callers.contains(&other.function) || others_callers.contains(&access.function);
            other.role == access.role && other.only_in != access.only_in && one_calls
        };
        let counterparts = changed.iter().zip(&callers).filter(is_counterpart);
        let theirs: Vec<_> = counterparts.flat_map(|(other, _)| &other.places).collect();
        let has_moved = |spot: &Spot| {
            theirs
                .iter()
                .any(|other| access.role == Usage::PromptPath || likeness(&spot.what, &other.what) >= SAME_ACCESS)
        };
        let places: Vec<_> = access.places.iter().filter(|spot| !has_moved(spot)).cloned().collect();
        (!places.is_empty()).then(|| AccessDrift { places, ..access.clone() })
    };
    changed.iter().zip(&callers).filter_map(unmoved).collect()
}

/// The names of the functions that call the one with this access, in the commit that has it.
fn callers(commits: &Commits, access: &AccessDrift) -> Vec<String> {
    let (index, spot) = (commits[access.only_in].code.index(), &access.places[0]);
    let around = index.around(&spot.path, spot.line).unwrap_or_default();
    let function = around.iter().find(|definition| definition.qualified == access.function);
    let calls = function.and_then(|function| index.callers(&function.place).ok()).unwrap_or_default();
    calls.into_iter().map(|calls| calls.function.qualified).collect()
}
