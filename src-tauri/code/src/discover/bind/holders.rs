//! Which objects an access of a store may touch.

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::Holding;
use crate::index::{Index, Symbol};

/// An object's place among the objects, and what it has of a store.
pub type Holder<'d> = (usize, &'d Holding);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Among {
    All,
    /// Those that name no class.
    Unbound,
    /// Those that name this class.
    Of(Symbol),
    /// Those that name a subclass of it, or a class that it is mixed with.
    Below(Symbol),
}

pub struct Holders<'d> {
    index: &'d Index,
    /// By store.
    lists: FxHashMap<(usize, Among), Vec<Holder<'d>>>,
}

/// For each class, those that it has a subclass in common with.
fn mixed_with(index: &Index) -> FxHashMap<Symbol, FxHashSet<Symbol>> {
    let mut mixed: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
    for mixture in index.all_classes().filter(|&class| index.bases(class).len() > 1) {
        index.lineage(mixture).for_each(|base| mixed.entry(base).or_default().extend(index.lineage(mixture)));
    }
    mixed
}

impl<'d> Holders<'d> {
    pub fn new(index: &'d Index, holdings: &'d [Vec<Holding>]) -> Self {
        let mixed = mixed_with(index);
        let kin =
            |&class: &Symbol| index.lineage(class).skip(1).chain(mixed.get(&class).into_iter().flatten().copied());
        let mut lists: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (object, own) in holdings.iter().enumerate() {
            for holding in own {
                let named = holding.classes.iter().map(|&class| Among::Of(class));
                let bases = holding.classes.iter().flat_map(kin).map(Among::Below);
                let unbound = holding.classes.is_empty().then_some(Among::Unbound);
                for among in named.chain(bases).chain(unbound).chain([Among::All]) {
                    lists.entry((holding.store, among)).or_default().push((object, holding));
                }
            }
        }
        Holders { index, lists }
    }

    pub fn has(&self, store: usize) -> bool {
        self.lists.contains_key(&(store, Among::All))
    }

    /// In order. Where the class of the accessed object is known, those that name only its siblings are left out.
    pub fn of(&self, store: usize, class: Option<Symbol>) -> Vec<Holder<'d>> {
        let wanted = class.map_or(vec![Among::All], |class| {
            self.index.lineage(class).map(Among::Of).chain([Among::Below(class), Among::Unbound]).collect()
        });
        let lists = wanted.into_iter().filter_map(|among| self.lists.get(&(store, among)));
        let mut holders: Vec<Holder> = lists.flatten().copied().collect();
        holders.sort_by_key(|&(object, _)| object);
        holders.dedup_by_key(|&mut (object, _)| object);
        holders
    }
}
