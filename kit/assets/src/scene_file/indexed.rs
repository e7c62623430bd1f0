//! A prefab with its nodes' children and paths at hand.

use std::collections::HashMap;

use twinpipe_core::Prefab;

use super::fault::{Outcome, unknown};

pub struct IndexedPrefab {
    pub prefab: Prefab,
    children: Vec<Vec<usize>>,
    /// Each node's place among its siblings.
    places: Vec<usize>,
    /// The first child of a parent that has a name.
    named: HashMap<(usize, String), usize>,
}

impl IndexedPrefab {
    pub fn new(prefab: Prefab) -> Self {
        let count = prefab.nodes().len();
        let mut children = vec![Vec::new(); count];
        let mut places = vec![0; count];
        let mut named = HashMap::new();
        for (index, node) in prefab.nodes().iter().enumerate() {
            let Some(parent) = prefab.parent(index) else { continue };
            places[index] = children[parent].len();
            children[parent].push(index);
            if !node.name.is_empty() {
                named.entry((parent, node.name.clone())).or_insert(index);
            }
        }
        Self { prefab, children, places, named }
    }

    pub fn children(&self, parent: usize) -> &[usize] {
        &self.children[parent]
    }

    pub fn child_named(&self, parent: usize, name: &str) -> Option<usize> {
        self.named.get(&(parent, name.into())).copied()
    }

    /// The node at a path, read as [`Scene::find_path`](twinpipe_core::Scene::find_path) reads one.
    pub fn find(&self, path: &str) -> Outcome<usize> {
        path.split('/').filter(|part| !part.is_empty()).try_fold(Prefab::ROOT, |parent, part| {
            let children = self.children(parent);
            let nth = || children.get(place_in(part)?).copied();
            self.child_named(parent, part).or_else(nth).ok_or_else(|| {
                let names: Vec<_> = children.iter().map(|child| self.path_part(*child)).collect();
                unknown("child", part, names.iter().map(String::as_str)).into()
            })
        })
    }

    /// Whether each node has a path of its own. A sibling named `#1` can take that of another.
    pub fn has_distinct_paths(&self) -> bool {
        self.named.keys().all(|(_, name)| place_in(name).is_none())
    }

    /// The path that [`find`](Self::find) takes to a node.
    pub fn path(&self, index: usize) -> String {
        let lineage = std::iter::successors(Some(index), |index| self.prefab.parent(*index));
        let below_root = lineage.filter(|index| *index != Prefab::ROOT);
        let mut parts: Vec<_> = below_root.map(|index| self.path_part(index)).collect();
        parts.reverse();
        if parts.is_empty() { "/".into() } else { parts.join("/") }
    }

    /// A node's name or, where that would not lead to it, its place.
    fn path_part(&self, index: usize) -> String {
        let name = &self.prefab.nodes()[index].name;
        let parent = self.prefab.parent(index);
        match parent.and_then(|parent| self.child_named(parent, name)) {
            Some(first) if first == index && !name.contains('/') => name.clone(),
            _ => format!("#{}", self.places[index]),
        }
    }
}

/// The `n` of `#n`.
fn place_in(part: &str) -> Option<usize> {
    part.strip_prefix('#')?.parse().ok()
}
