//! Carries actions between a file, where they belong to nodes, and a scene, which runs them.

use twinpipe_core::{Action, InitialActions, Node, Prefab, Scene};

use super::fault::Outcome;

/// Those that a node will start with.
pub fn initial_actions(node: &Node) -> &Vec<Action> {
    static NONE: Vec<Action> = Vec::new();
    node.attachments.get().map_or(&NONE, |InitialActions(actions)| actions)
}

/// A scene's nodes, each with the actions that it runs waiting to start again.
pub fn with_running_actions(scene: &Scene) -> Outcome<Prefab> {
    let mut prefab = scene.prefab(scene.root())?;
    for (copy, node) in
        prefab.nodes_mut().iter_mut().zip(scene.node(scene.root())?.lasting_subtree())
    {
        let running =
            scene.actions(node.id()).map(|it| it.action.clone().without_lost_tracks(node));
        let actions: Vec<_> = initial_actions(copy).iter().cloned().chain(running).collect();
        if !actions.is_empty() {
            copy.attachments.insert(InitialActions(actions));
        }
    }
    Ok(prefab)
}

/// Those of a node's initial actions that a file holds.
pub fn saved_actions(node: &Node) -> Vec<Action> {
    initial_actions(node).iter().filter_map(without_unsaved_callbacks).collect()
}

/// `None` if nothing else is left.
fn without_unsaved_callbacks(action: &Action) -> Option<Action> {
    let mut parts: Vec<_> = action.parts().iter().filter_map(without_unsaved_callbacks).collect();
    match action {
        Action::Call(callback) if callback.is_unsaved() => None,
        Action::TweenWith { setter, seconds, .. } if setter.is_unsaved() => {
            Some(Action::Delay(*seconds))
        }
        _ if action.parts().is_empty() => Some(action.clone()),
        Action::Sequence(_) if !parts.is_empty() => Some(Action::Sequence(parts)),
        Action::Parallel(_) if !parts.is_empty() => Some(Action::Parallel(parts)),
        Action::Repeat(_, times) => Some(parts.pop()?.repeat(*times)),
        _ => parts.pop().map(Action::forever),
    }
}
