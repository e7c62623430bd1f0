//! The keys of layouts, themes and widgets.

mod layout;
mod theme;
mod widgets;

use twinpipe_core::Node;
use twinpipe_ui::UiRules;

use super::*;

pub use layout::LayoutKeys;
#[cfg(feature = "schema")]
pub use layout::{LengthKey, OneOr};
pub use theme::ThemeKeys;
pub use widgets::*;

/// Changes each of a node's rules that has a key.
pub fn apply(keys: &NodeKeys, node: &mut Node, loader: &mut Loader) -> Outcome {
    let mut rules = UiRules::of(node.rules.as_ref()).clone();
    keys.layout.load_into(&mut rules.layout, loader).at("layout")?;
    keys.theme.load_into(&mut rules.theme, loader).at("theme")?;
    keys.disabled.change(&mut rules.disabled);
    keys.focusable.change(&mut rules.focusable);
    keys.draggable.change(&mut rules.draggable);
    rules.tooltip = keys.tooltip.0.as_deref().cloned().unwrap_or(rules.tooltip);
    node.rules = rules.into_rules();
    Ok(())
}

/// Sets the keys that turn the rules of `base` into those of `node`.
pub fn between(base: &Node, node: &Node, keys: &mut NodeKeys, saver: &mut Saver) -> Outcome {
    let [base, rules] = [base, node].map(|node| UiRules::of(node.rules.as_ref()));
    keys.layout = Key::save_change(&rules.layout, &base.layout, saver)?;
    keys.theme = Key::save_change(&rules.theme, &base.theme, saver)?;
    keys.disabled = Key::unless(rules.disabled, base.disabled);
    keys.focusable = Key::unless(rules.focusable, base.focusable);
    keys.draggable = Key::unless(rules.draggable, base.draggable);
    keys.tooltip = Key((rules.tooltip != base.tooltip).then(|| rules.tooltip.clone().into()));
    Ok(())
}

/// What a node's rules add to its [weight](Keys::weight).
pub fn weight(keys: &NodeKeys) -> usize {
    let layout = keys.layout.0.as_deref().and_then(Option::as_ref);
    text_weight(keys.tooltip.0.as_deref()) + layout.map_or(0, Keys::weight)
}

fn text_weight<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| size_of::<String>() + text.len()).sum::<usize>()
        / SMALL_THINGS_PER_NODE
}
