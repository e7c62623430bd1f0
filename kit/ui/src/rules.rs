//! What any node can say of its part in a menu.

use std::any::Any;
use std::sync::Arc;

use twinpipe_core::arrange::Rules;
use twinpipe_core::{Node, NodeMut, NodeRef};

use crate::widgets::widget;
use crate::{Layout, Theme};

/// A node's part in a menu. [`NodeUi`] and [`NodeMutUi`] set these one by one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UiRules {
    /// How it and its children are laid out.
    pub layout: Option<Layout>,
    /// How it and the widgets under it look.
    pub theme: Option<Arc<Theme>>,
    /// Whether it and its descendants ignore the player. Widgets then look dim.
    pub disabled: bool,
    /// `true` has it take the focus and clicks as a button does. `false` keeps the focus from it and
    /// its descendants, so that a HUD leaves the arrow keys to the game.
    pub focusable: Option<bool>,
    /// Whether the player can carry it about and drop it.
    pub draggable: bool,
    /// Shown once the pointer or the focus has rested on it, unless it is empty.
    pub tooltip: String,
}

impl UiRules {
    /// Those among a node's [`rules`](field@Node::rules), or else the default.
    pub fn of(rules: Option<&Arc<dyn Rules>>) -> &Self {
        static NONE: UiRules = UiRules {
            layout: None,
            theme: None,
            disabled: false,
            focusable: None,
            draggable: false,
            tooltip: String::new(),
        };
        rules.and_then(|rules| (&**rules as &dyn Any).downcast_ref()).unwrap_or(&NONE)
    }

    /// For a node's [`rules`](field@Node::rules). The default is none.
    pub fn into_rules(self) -> Option<Arc<dyn Rules>> {
        (self != *Self::of(None)).then(|| Arc::new(self) as _)
    }
}

/// Reads a node's [`UiRules`].
pub trait NodeRefUi<'a> {
    /// Its own, without what it inherits.
    fn ui_rules(self) -> &'a UiRules;

    /// Whether it or an ancestor is [disabled](UiRules::disabled).
    fn is_disabled(&self) -> bool;
}

impl<'a> NodeRefUi<'a> for NodeRef<'a> {
    fn ui_rules(self) -> &'a UiRules {
        UiRules::of(self.rules())
    }

    fn is_disabled(&self) -> bool {
        self.lineage().any(|node| node.ui_rules().disabled)
    }
}

/// The theme of a node or its nearest ancestor that has one.
pub(crate) fn theme_of(node: NodeRef) -> Arc<Theme> {
    node.lineage().find_map(|node| node.ui_rules().theme.clone()).unwrap_or_else(Theme::shared)
}

macro_rules! setters {
    ($($field:ident, $setter:ident: $given:ty => $stored:expr,)*) => {
        /// Gives a [`Node`] its [`UiRules`].
        pub trait NodeUi {$(
            #[doc = concat!("Sets [`UiRules::", stringify!($field), "`].")]
            #[must_use]
            fn $field(self, $field: $given) -> Self;
        )*}

        impl NodeUi for Node {$(
            fn $field(self, $field: $given) -> Self {
                let rules = UiRules { $field: $stored, ..UiRules::of(self.rules.as_ref()).clone() };
                Self { rules: rules.into_rules(), ..self }
            }
        )*}

        /// Changes a node's [`UiRules`]. The same value again changes nothing.
        pub trait NodeMutUi {$(
            #[doc = concat!("Sets [`UiRules::", stringify!($field), "`].")]
            fn $setter(&mut self, $field: $given) -> &mut Self;
        )*}

        impl NodeMutUi for NodeMut<'_> {$(
            fn $setter(&mut self, $field: $given) -> &mut Self {
                let (old, $field) = (self.read().ui_rules(), $stored);
                if old.$field == $field {
                    return self;
                }
                self.set_rules(UiRules { $field, ..old.clone() }.into_rules())
            }
        )*}
    };
}

setters! {
    layout, set_layout: impl Into<Option<Layout>> => layout.into(),
    theme, set_theme: impl Into<Arc<Theme>> => Some(theme.into()),
    disabled, set_disabled: bool => disabled,
    focusable, set_focusable: impl Into<Option<bool>> => focusable.into(),
    draggable, set_draggable: bool => draggable,
    tooltip, set_tooltip: impl Into<String> => tooltip.into(),
}

/// Whether the pointer on it is not the game's.
pub(crate) fn takes_pointer(node: NodeRef) -> bool {
    let rules = node.ui_rules();
    widget(node.drawable()).is_some() || rules.draggable || rules.focusable == Some(true)
}
