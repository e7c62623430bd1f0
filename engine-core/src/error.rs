use std::sync::Arc;

use crate::NodeId;

/// A misuse of a scene. The scene is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error("{0:?} is stale: its node was removed, or belongs to another scene")]
    StaleHandle(NodeId),
    #[error("`{node}` cannot go under `{parent}`, which is itself or one of its descendants")]
    Cycle { node: String, parent: String },
    #[error("the root cannot be removed or given a parent")]
    Root,
    #[error("no node is at `{path}`")]
    NotFound { path: String },
    #[error("`{node}` draws {found}, not {expected}")]
    WrongDrawable { node: NodeName, expected: &'static str, found: &'static str },
    #[error("a prefab of {len} nodes has no node {index}")]
    PrefabIndex { index: usize, len: usize },
    #[error("the mask `{node}` is past the limit of {limit} nested masks")]
    MaskDepth { node: String, limit: usize },
    #[error("`{node}` is past the limit of {limit} nested nodes that are drawn apart")]
    PictureDepth { node: String, limit: usize },
    #[error(
        "`{node}` shows {texture}, which camera {camera} is drawing into; \
         give the node a layer outside that camera's mask"
    )]
    TextureFeedback { node: String, texture: String, camera: usize },
    #[error("camera {camera} cannot be used: {why}")]
    Camera { camera: usize, why: String },
    #[error("`{node}` cannot be drawn: {source}")]
    Undrawable { node: String, source: Box<Error> },
    #[error("`{node}` cannot be placed there: {why}")]
    Unplaceable { node: String, why: &'static str },
    #[error("bad action: `{node}` cannot run it: {source}")]
    Unrunnable { node: String, source: Box<Error> },
    #[error("bad {what}: {why}")]
    Invalid { what: &'static str, why: String },
    #[error("{what}: {found} is past the limit of {limit}")]
    Limit { what: &'static str, found: u64, limit: u64 },
    #[error(transparent)]
    Gfx(#[from] twinpipe_gfx::Error),
}

/// A node in an error that is cheap enough to be a test, as in `node.get::<Label>().is_ok()`. It
/// prints as the node's name, or as its handle if it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeName {
    /// The node.
    pub id: NodeId,
    pub(crate) name: Option<Arc<str>>,
}

impl std::fmt::Display for NodeName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => write!(f, "{:?}", self.id),
        }
    }
}
