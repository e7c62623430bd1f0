//! Which pipeline draws, and by which rules.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use twinpipe_core::RenderPipeline;

use crate::{Batching, Error, Result};

/// One of the pipelines that were compiled in, or a game's own. The default is flow where that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pipeline {
    /// RenderFlow: a chain of stages, chosen by each node's flags.
    #[cfg(feature = "flow")]
    Flow,
    /// RenderQueue: sorted groups of commands.
    #[cfg(feature = "queue")]
    Queue,
    /// One that [`custom`](Self::custom) made.
    Custom(CustomPipeline),
}

/// A name, and a way to make a [`RenderPipeline`]. Two with one name count as the same.
#[derive(Clone, Copy, Debug)]
pub struct CustomPipeline {
    name: &'static str,
    create: fn(Batching) -> Box<dyn RenderPipeline>,
}

impl PartialEq for CustomPipeline {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for CustomPipeline {}

impl Hash for CustomPipeline {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Pipeline {
    /// All that were compiled in.
    pub const ALL: &[Self] = &[
        #[cfg(feature = "flow")]
        Self::Flow,
        #[cfg(feature = "queue")]
        Self::Queue,
    ];

    /// A pipeline of your own, which goes wherever the engine's do. A renderer calls `create` at
    /// first, and again after an error or a lost device.
    pub const fn custom(
        name: &'static str,
        create: fn(Batching) -> Box<dyn RenderPipeline>,
    ) -> Self {
        Self::Custom(CustomPipeline { name, create })
    }

    /// The one that `TWINPIPE_PIPELINE` names, or the default where that is unset or empty. In
    /// a browser, `?pipeline=` in the page's address stands in for the variable.
    pub fn from_env() -> Result<Self> {
        #[cfg(target_family = "wasm")]
        if let Some(name) = twinpipe_web::query("pipeline") {
            return name.parse();
        }
        match std::env::var_os("TWINPIPE_PIPELINE").filter(|name| !name.is_empty()) {
            Some(name) => Self::named("value of TWINPIPE_PIPELINE", &name.to_string_lossy()),
            None => Ok(Self::default()),
        }
    }

    fn named(what: &'static str, name: &str) -> Result<Self> {
        let found =
            Self::ALL.iter().find(|pipeline| pipeline.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| Error::unknown(what, name, Self::ALL))
    }

    /// `flow`, `queue`, or a custom one's own.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(feature = "flow")]
            Self::Flow => "flow",
            #[cfg(feature = "queue")]
            Self::Queue => "queue",
            Self::Custom(custom) => custom.name,
        }
    }

    /// The one after this among those compiled in, going round.
    #[must_use]
    pub fn next(self) -> Self {
        let after = Self::ALL.iter().skip_while(|pipeline| **pipeline != self).nth(1);
        after.copied().unwrap_or_default()
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named("pipeline", name)
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A pipeline and its batching: one way to draw a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mode {
    /// Which architecture.
    pub pipeline: Pipeline,
    /// Which rules.
    pub batching: Batching,
}

impl Mode {
    /// Every pipeline that was compiled in, classic and then tuned.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let both = |&pipeline: &Pipeline| Batching::ALL.map(|batching| Self { pipeline, batching });
        Pipeline::ALL.iter().flat_map(both)
    }

    /// [`Pipeline::from_env`], tuned.
    pub fn from_env() -> Result<Self> {
        Pipeline::from_env().map(Self::from)
    }

    /// Its pipeline's name and its batching's.
    pub fn names(self) -> [&'static str; 2] {
        [self.pipeline.name(), self.batching.name()]
    }

    pub(crate) fn create(self) -> Box<dyn RenderPipeline> {
        match self.pipeline {
            #[cfg(feature = "flow")]
            Pipeline::Flow => Box::new(twinpipe_flow::RenderFlow::new(self.batching)),
            #[cfg(feature = "queue")]
            Pipeline::Queue => Box::new(twinpipe_queue::Renderer::new(self.batching)),
            Pipeline::Custom(custom) => (custom.create)(self.batching),
        }
    }
}

impl From<Pipeline> for Mode {
    /// Tuned.
    fn from(pipeline: Pipeline) -> Self {
        Self { pipeline, batching: Batching::Tuned }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pipeline, self.batching.name())
    }
}
