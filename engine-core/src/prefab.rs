use crate::{Error, Node};

/// A subtree outside any scene, to be [instantiated](crate::Scene::instantiate) any number of times.
#[derive(Clone, Debug)]
pub struct Prefab {
    /// Parents come before their children, and siblings in their order. The root is first.
    pub(crate) nodes: Vec<Node>,
    /// The index of each node's parent; 0 for the root itself.
    pub(crate) parents: Vec<usize>,
}

impl Prefab {
    /// The index of the root.
    pub const ROOT: usize = 0;

    /// One node with no children yet.
    pub fn new(root: Node) -> Self {
        Self { nodes: vec![root], parents: vec![Self::ROOT] }
    }

    /// Adds a last child to the node at index `parent`, and returns the child's index.
    pub fn add(&mut self, parent: usize, node: Node) -> Result<usize, Error> {
        let index = self.next_index(parent)?;
        self.nodes.push(node);
        self.parents.push(parent);
        Ok(index)
    }

    /// As [`add`](Self::add), for a whole prefab. Returns the index of its root.
    pub fn graft(&mut self, parent: usize, other: Self) -> Result<usize, Error> {
        let len = self.next_index(parent)?;
        self.nodes.extend(other.nodes);
        self.parents.push(parent);
        self.parents.extend(other.parents[1..].iter().map(|parent| parent + len));
        Ok(len)
    }

    /// The index that a new child of `parent` gets.
    fn next_index(&self, parent: usize) -> Result<usize, Error> {
        let len = self.nodes.len();
        if parent < len { Ok(len) } else { Err(Error::PrefabIndex { index: parent, len }) }
    }

    /// Its nodes by index. Parents come before their children.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Its nodes by index, for editing.
    pub fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes
    }

    /// The index of a node's parent; the root has none.
    pub fn parent(&self, index: usize) -> Option<usize> {
        self.parents.get(index).copied().filter(|_| index != Self::ROOT)
    }
}
