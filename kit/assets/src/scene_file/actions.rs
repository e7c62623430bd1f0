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
    for (copy, node) in prefab.nodes_mut().iter_mut().zip(scene.node(scene.root())?.subtree()) {
        let mut has_callback = false;
        let running = scene.actions(node.id());
        let kept = running.filter_map(|one| without_callbacks(one.action, &mut has_callback));
        let actions: Vec<_> = initial_actions(copy).iter().cloned().chain(kept).collect();
        if has_callback {
            log::warn!("the actions of `{}` are saved without their callbacks", node.path());
        }
        if !actions.is_empty() {
            copy.attachments.insert(InitialActions(actions));
        }
    }
    Ok(prefab)
}

/// `None` if nothing else is left. A running action is no deeper than `MAX_ACTION_DEPTH`.
fn without_callbacks(action: &Action, has_callback: &mut bool) -> Option<Action> {
    let parts = action.parts().iter().filter_map(|part| without_callbacks(part, has_callback));
    let mut parts: Vec<_> = parts.collect();
    match action {
        Action::Call(_) => {
            *has_callback = true;
            None
        }
        _ if action.parts().is_empty() => Some(action.clone()),
        Action::Sequence(_) if !parts.is_empty() => Some(Action::Sequence(parts)),
        Action::Parallel(_) if !parts.is_empty() => Some(Action::Parallel(parts)),
        Action::Repeat(_, times) => Some(parts.pop()?.repeat(*times)),
        _ => parts.pop().map(Action::forever),
    }
}
