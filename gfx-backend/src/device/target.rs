use super::attachments::{TEXTURE_FORMAT, create_texture};
use super::waiting::Signal;
use super::{Owned, block_on};
use crate::{Device, Error, Image};

/// The texture view that a frame is drawn into. The engine brings its own depth and stencil.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub(crate) view: &'a wgpu::TextureView,
    pub(crate) format: wgpu::TextureFormat,
    clears: bool,
}

impl<'a> Target<'a> {
    /// A view of a whole texture in that texture's format. The scene is drawn over what is there.
    pub fn new(view: &'a wgpu::TextureView) -> Self {
        Self { view, format: view.texture().format(), clears: false }
    }

    /// For a view whose format is not its texture's, such as a Unorm view of an sRGB texture.
    pub fn with_view_format(self, format: wgpu::TextureFormat) -> Self {
        Self { format, ..self }
    }

    /// Has the scene's background replace what is there.
    pub fn cleared(self) -> Self {
        Self { clears: true, ..self }
    }

    /// Has the scene drawn over what is there.
    pub fn kept(self) -> Self {
        Self { clears: false, ..self }
    }

    /// Whether the scene's background replaces what is there.
    pub fn clears(&self) -> bool {
        self.clears
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let own = self.view.texture().format();
        let filterable = wgpu::TextureSampleType::Float { filterable: true };
        let why = if !self.view.texture().usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            "its texture lacks RENDER_ATTACHMENT usage".into()
        } else if own.remove_srgb_suffix() != self.format.remove_srgb_suffix() {
            format!("a {own:?} texture has no {:?} view", self.format)
        } else if self.format.sample_type(None, None) != Some(filterable) {
            format!("{:?} cannot be blended into", self.format)
        } else {
            return Ok(());
        };
        Err(Error::Target(why))
    }
}

/// A target with no window, whose pixels can be read back.
#[derive(Debug)]
pub struct Offscreen {
    device: Device,
    view: Owned<wgpu::TextureView>,
}

impl Offscreen {
    /// With a width and height in pixels.
    pub fn new(device: &Device, size: [u32; 2]) -> Result<Self, Error> {
        crate::pixels::check_size(size[0], size[1])?;
        device.check_texture_size(size, || "the picture".into())?;
        Ok(Self {
            device: device.clone(),
            view: create_texture(device, size, TEXTURE_FORMAT, 1, 1),
        })
    }

    /// As a target that is cleared to the scene's background.
    pub fn target(&self) -> Target<'_> {
        Target::new(&self.view).cleared()
    }

    /// The view, for drawing into it with wgpu. In a browser, its texture goes when this does.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Whether it is on this device and of this size.
    pub fn suits(&self, device: &Device, size: [u32; 2]) -> bool {
        self.device.generation() == device.generation() && self.target().size() == size
    }

    /// Waits for the GPU and returns the picture.
    pub fn read(&self) -> Result<Image, Error> {
        self.device.read_texture(self.view.texture())
    }

    /// As [`read`](Self::read), in a browser too.
    pub async fn read_async(&self) -> Result<Image, Error> {
        self.device.read_texture_async(self.view.texture()).await
    }
}

impl Device {
    /// Waits for the GPU and returns a texture's premultiplied pixels as an image. The texture
    /// needs `COPY_SRC` usage, one sample, and eight-bit RGBA or BGRA texels.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Image, Error> {
        block_on(
            "`Renderer::capture_async` or `read_texture_async`",
            self.read_texture_async(texture),
        )
    }

    /// As [`read_texture`](Self::read_texture), in a browser too.
    pub async fn read_texture_async(&self, texture: &wgpu::Texture) -> Result<Image, Error> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let format = texture.format().remove_srgb_suffix();
        let copyable = texture.usage().contains(wgpu::TextureUsages::COPY_SRC);
        if !matches!(format, Rgba8Unorm | Bgra8Unorm) || !copyable || texture.sample_count() != 1 {
            let rule = "reading needs COPY_SRC usage, one sample and eight-bit RGBA or BGRA";
            return Err(Error::Target(rule.into()));
        }
        let (width, height) = (texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(stride) * u64::from(height);
        let buffer = self.create_buffer("read-back", size, wgpu::BufferUsages::MAP_READ)?;
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.wgpu().create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        let signal = Signal::default();
        let mapped = signal.clone();
        // A failed mapping shows below, when the range is asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| mapped.raise());
        self.queue().submit([encoder.finish()]);
        self.until(&signal).await?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.into()))?;
        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        for row in mapped.chunks(stride as usize) {
            pixels.extend_from_slice(&row[..width as usize * 4]);
        }
        if format == Bgra8Unorm {
            pixels.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(Image::from_premultiplied([width, height], pixels))
    }
}
