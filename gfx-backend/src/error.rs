type Source = Box<dyn std::error::Error + Send + Sync>;

/// What can go wrong in the graphics layer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error(
        "no graphics adapter was found ({0}); install a driver, such as Mesa's software one \
         (Debian: mesa-vulkan-drivers libvulkan1), and check WGPU_BACKEND if it is set"
    )]
    NoAdapter(#[source] Source),
    #[error("the graphics adapter gave no device: {0}")]
    NoDevice(#[source] Source),
    #[error(
        "the graphics adapter gave no device: {source}; wgpu cannot use OpenGL {driver}, so use \
         Vulkan"
    )]
    UnusableOpenGl { driver: String, source: Source },
    #[error(
        "this browser gives no {api}; turn on its graphics acceleration, or try another browser"
    )]
    NoBrowserGraphics { api: &'static str, source: Source },
    #[error("a browser cannot wait for the GPU; use {instead}")]
    CannotWait { instead: &'static str },
    #[error("the graphics device was lost")]
    DeviceLost,
    #[error(
        "the GPU is out of memory, with {} MiB of textures asked for; use fewer or smaller ones",
        texture_bytes >> 20
    )]
    OutOfMemory { texture_bytes: u64 },
    #[error("nothing can be uploaded: the GPU is out of memory, or its device was lost")]
    NoStagingMemory,
    #[error("a host's device must be replaced by the host")]
    HostsDevice,
    #[error("the graphics driver reported an error: {0}")]
    Gpu(#[source] Source),
    #[error("cannot draw to this window: {0}")]
    Surface(#[source] Source),
    #[error("cannot draw to this target: {0}")]
    Target(String),
    #[error("an image of {width}×{height} is outside the image size limit of 1 to {limit} a side")]
    ImageSize { width: u32, height: u32, limit: u32 },
    #[error("{name} is {width}×{height}, but this device allows at most {limit} a side")]
    TextureTooLarge { name: String, width: u32, height: u32, limit: u32 },
    #[error("{width}×{height} RGBA pixels take {expected} bytes, not {found}")]
    PixelCount { width: u32, height: u32, expected: usize, found: usize },
    #[error("the update {region:?} (x, y, width, height) reaches outside {name}")]
    UpdateOutside { name: String, region: [u32; 4] },
    #[error("{name} is drawn by a camera or a host, so its pixels cannot be set")]
    NoPixels { name: String },
    #[error("{name} belongs to another device than the one that is drawing")]
    ForeignTexture { name: String },
    #[error("a buffer of {bytes} bytes is past this device's limit of {limit}")]
    BufferTooLarge { bytes: u64, limit: u64 },
    #[error(
        "the pictures of this frame's effects are past the limit of {limit} pixels; use fewer or smaller ones"
    )]
    PicturePixels { limit: u64 },
    #[error("bad vertex format: {0}")]
    VertexFormat(String),
    #[error("bad geometry: {0}")]
    Geometry(String),
    #[error("bad polygon: {0}")]
    Polygon(String),
    #[error("the shader does not compile{}: {message}", at_line(*line))]
    Shader { line: Option<u32>, message: String },
    #[error("the shader has no {kind} named `{name}`; it has {known:?}")]
    UnknownParameter { kind: &'static str, name: String, known: Vec<String> },
    #[error("the uniform `{name}` takes {expected} numbers, not {found}")]
    UniformLength { name: String, expected: usize, found: usize },
}

fn at_line(line: Option<u32>) -> String {
    line.map(|line| format!(" at line {line}")).unwrap_or_default()
}
