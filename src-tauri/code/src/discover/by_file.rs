//! A map with a small table for each file.
//!
//! Every pass goes file by file. In one table for a large commit, nearly each look-up would miss the processor's cache.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::index::{FileId, Node, Symbol};

pub trait InFile: Copy + Eq + Hash {
    fn file(self) -> FileId;
}

impl InFile for Node {
    fn file(self) -> FileId {
        self.file
    }
}

impl InFile for Symbol {
    fn file(self) -> FileId {
        self.file
    }
}

pub struct ByFile<K, V>(Vec<FxHashMap<K, V>>);

impl<K, V> Default for ByFile<K, V> {
    fn default() -> Self {
        ByFile(Vec::new())
    }
}

impl<K: InFile, V> ByFile<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.get(key.file().0 as usize)?.get(key)
    }

    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        let file = key.file().0 as usize;
        if self.0.len() <= file {
            self.0.resize_with(file + 1, FxHashMap::default);
        }
        self.0[file].entry(key)
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.entry(key).insert_entry(value);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().flatten()
    }
}

impl<K: InFile, V> ByFile<K, Vec<V>> {
    pub fn list(&self, key: K) -> &[V] {
        self.get(&key).map_or(&[], Vec::as_slice)
    }
}
