//! Layout, events, focus and widgets, on ordinary nodes.
//!
//! A node's [`UiRules`] say how it is laid out, and a widget is a drawable. The scene's arranger
//! hears of edits to either, and places nodes before they are drawn. A [`Ui`] turns a player's
//! input into edits of widgets, and into events that a game polls.

mod arranger;
mod input;
mod layout;
mod rules;
mod theme;
mod ui;
mod widgets;

pub use arranger::MAX_LAYOUT_DEPTH;
pub use input::{Command, Motion, UiInput};
pub use layout::{
    Align, Flow, Justify, Layout, Length, MAX_GRID_CELLS, MAX_GRID_COLUMNS, MAX_LAYOUT_LENGTH,
};
pub use rules::{NodeMutUi, NodeRefUi, NodeUi, UiRules};
pub use theme::{Part, Skin, Theme};
pub use ui::{Ui, UiEvent, UiEventKind};
pub use widgets::{
    Button, ButtonKind, Dropdown, List, MAX_FIELD_BYTES, MAX_ROWS_IN_VIEW, Modal, Panel,
    ProgressBar, ScrollView, Slider, TextField, Toggle,
};
