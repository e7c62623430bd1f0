use std::sync::Arc;

use crate::NodeId;

/// A moment that a timer, a clip, a timeline, a skeleton or an
/// [`Action::Event`](crate::Action::Event) has reached.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedEvent {
    /// The node that fired it, which may have been removed since.
    pub node: NodeId,
    /// What the game or the artist called it.
    pub name: Arc<str>,
    /// What else a skeleton's animation says of it.
    pub details: Option<Arc<EventDetails>>,
}

/// What an artist has noted on an event.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventDetails {
    /// Whether the event's name is that of a sound to play.
    pub is_sound: bool,
    /// The bone that it happens at.
    pub bone: Option<String>,
    /// Its whole numbers.
    pub ints: Vec<i32>,
    /// Its other numbers.
    pub floats: Vec<f32>,
    /// Its texts.
    pub strings: Vec<String>,
}
