//! Things in file order, under names that are made unique.

use std::collections::HashMap;
use std::path::Path;

use crate::{Error, Result};

pub(super) struct NameTable<T> {
    items: Vec<(String, T)>,
    indices: HashMap<String, usize>,
    /// The last number given to a repeat of each name.
    repeats: HashMap<String, usize>,
}

impl<T> Default for NameTable<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indices: HashMap::new(), repeats: HashMap::new() }
    }
}

impl<T> NameTable<T> {
    pub fn items(&self) -> &[(String, T)] {
        &self.items
    }

    /// Adds what `make` gives for its final name: `name`, or `name#2` and so on if that is taken.
    pub fn push(&mut self, name: &str, make: impl FnOnce(&str) -> T) {
        let mut unique = String::from(name);
        while self.indices.contains_key(&unique) {
            let number = self.repeats.entry(name.into()).or_insert(1);
            *number += 1;
            unique = format!("{name}#{number}");
        }
        let item = make(&unique);
        self.indices.insert(unique.clone(), self.items.len());
        self.items.push((unique, item));
    }

    /// Gives an item another name, unless that is taken.
    pub fn alias(&mut self, alias: &str, index: usize) {
        self.indices.entry(alias.into()).or_insert(index);
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self.items[self.index_of(name)?].1)
    }

    /// The item, or an error that offers the nearest names of a `what` in `file`.
    pub fn find(&self, name: &str, what: &str, file: &Path) -> Result<&T> {
        self.get(name).ok_or_else(|| {
            Error::file(file, format!("it has no {what} `{name}`; {}", self.suggest(name)))
        })
    }

    pub fn suggest(&self, name: &str) -> String {
        const SHOWN: usize = 5;
        // Comparing two names takes the product of their lengths.
        let short = |name: &str| format!("{name:.100}").to_lowercase();
        let wanted = short(name);
        let mut names = Vec::from_iter(self.items.iter().map(|item| &item.0));
        let is_all = names.len() <= SHOWN;
        names
            .sort_by_cached_key(|name| (strsim::jaro_winkler(&wanted, &short(name)) * -1e6) as i32);
        let names: Vec<_> = names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
        match (names.is_empty(), is_all) {
            (true, _) => "it has none at all".into(),
            (false, true) => format!("it has {}", names.join(", ")),
            (false, false) => format!("the nearest are {}", names.join(", ")),
        }
    }
}
