/// How texels are blended when a texture is scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Smoothly.
    #[default]
    Linear,
    /// Not at all, for pixel art.
    Nearest,
}

/// What lies beyond a texture's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The edge's texels.
    #[default]
    Clamp,
    /// The texture again.
    Repeat,
    /// The texture again, mirrored each time.
    Mirror,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Between texels.
    pub filter: Filter,
    /// Beyond the edges.
    pub wrap: Wrap,
    /// Beyond the top and bottom edges, where that is not `wrap`.
    pub wrap_v: Option<Wrap>,
    /// Whether smaller copies are kept, against shimmer when shrunk.
    pub mipmaps: bool,
}

impl Sampling {
    /// Smooth and clamped: the default.
    pub const LINEAR: Self =
        Self { filter: Filter::Linear, wrap: Wrap::Clamp, wrap_v: None, mipmaps: false };
    /// Sharp texels, for pixel art.
    pub const NEAREST: Self = Self { filter: Filter::Nearest, ..Self::LINEAR };

    pub(crate) fn create_sampler(self, device: &wgpu::Device) -> wgpu::Sampler {
        let filter = match self.filter {
            Filter::Linear => wgpu::FilterMode::Linear,
            Filter::Nearest => wgpu::FilterMode::Nearest,
        };
        let address = |wrap| match wrap {
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        };
        device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address(self.wrap),
            address_mode_v: address(self.wrap_v.unwrap_or(self.wrap)),
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: match self.mipmaps {
                true => wgpu::MipmapFilterMode::Linear,
                false => wgpu::MipmapFilterMode::Nearest,
            },
            ..Default::default()
        })
    }
}
