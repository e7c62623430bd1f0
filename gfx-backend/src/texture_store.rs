//! Keeps a texture's GPU copy in step with its source.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::blit::{Conversion, stores_linear_light};
use crate::device::unique_id;
use crate::mipmap::Level;
use crate::texture::{Pixels, Source};
use crate::upload::Uploads;
use crate::{Device, Error, HostAlpha, Texture2D};

/// The format of every texture that the engine makes.
pub(crate) const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A view to sample, and a number that identifies it.
#[derive(Clone)]
pub(crate) struct BoundTexture {
    pub id: u64,
    pub view: wgpu::TextureView,
}

pub(crate) struct GpuTexture {
    bound: BoundTexture,
    /// The pixels' revision or, for a host's texture, the frame in which it was last converted.
    revision: u64,
    /// The smaller levels of a mipmap, kept so that an update redoes only its own share of each.
    levels: Vec<Level>,
    bytes: u64,
    device_total: Arc<AtomicU64>,
}

impl GpuTexture {
    fn new(device: &Device, texture: &Texture2D) -> Result<Self, Error> {
        let size = texture.dimensions();
        device.check_texture_size(size, || texture.name())?;
        let levels = if texture.sampling().mipmaps { Level::chain(size) } else { Vec::new() };
        let view = create_texture(device, size, TEXTURE_FORMAT, levels.len() as u32 + 1, 1);
        let bytes = u64::from(size[0]) * u64::from(size[1]) * 4;
        let device_total = device.0.texture_bytes.clone();
        device_total.fetch_add(bytes, Ordering::Relaxed);
        let bound = BoundTexture { id: unique_id(), view };
        Ok(Self { bound, revision: 0, levels, bytes, device_total })
    }

    fn size(&self) -> [u32; 2] {
        [self.bound.view.texture().width(), self.bound.view.texture().height()]
    }
}

impl Drop for GpuTexture {
    fn drop(&mut self) {
        self.device_total.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// A texture that can be drawn into and, unless it holds depth, sampled and copied.
pub(crate) fn create_texture(
    device: &Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    mip_level_count: u32,
    sample_count: u32,
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let mut usage = Usages::RENDER_ATTACHMENT;
    if !format.is_depth_stencil_format() {
        usage |= Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::COPY_SRC;
    }
    let texture = device.wgpu().create_texture(&wgpu::TextureDescriptor {
        label: Some("twinpipe texture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

impl Uploads<'_> {
    /// The texture's GPU copy, made or brought up to date first if need be.
    pub fn texture(&mut self, texture: &Texture2D) -> Result<BoundTexture, Error> {
        let device = self.device;
        texture.0.resident.with(device, |copy| match &texture.0.source {
            Source::Pixels(pixels) => self.refresh(texture, &pixels.lock(), copy),
            Source::Drawn => Ok(get_or_create(copy, device, texture)?.bound.clone()),
            Source::Host { generation, .. } if *generation != device.generation() => {
                Err(Error::ForeignTexture { name: texture.name() })
            }
            Source::Host { view, alpha, .. } => {
                let encode = stores_linear_light(view.texture().format());
                let premultiply = *alpha == HostAlpha::Straight;
                if !encode && !premultiply {
                    return Ok(BoundTexture { id: texture.id(), view: view.clone() });
                }
                let copy = get_or_create(copy, device, texture)?;
                if std::mem::replace(&mut copy.revision, self.frame) != self.frame {
                    let conversion = Conversion::ToStored { encode, premultiply };
                    self.blit(view, &copy.bound.view, TEXTURE_FORMAT, conversion);
                }
                Ok(copy.bound.clone())
            }
        })
    }

    fn refresh(
        &mut self,
        texture: &Texture2D,
        pixels: &Pixels,
        copy: &mut Option<GpuTexture>,
    ) -> Result<BoundTexture, Error> {
        let size = texture.dimensions();
        copy.take_if(|copy| copy.size() != size);
        let revision = copy.as_ref().map(|copy| copy.revision);
        let copy = get_or_create(copy, self.device, texture)?;
        let target = copy.bound.view.texture();
        for mut region in pixels.changed_since(revision, size) {
            let mut larger = (&pixels.bytes[..], size);
            self.write_region(target, 0, larger, region)?;
            for (level, index) in copy.levels.iter_mut().zip(1..) {
                region = level.update(larger.0, larger.1, region);
                larger = (&level.bytes, level.size);
                self.write_region(target, index, larger, region)?;
            }
        }
        copy.revision = pixels.revision;
        Ok(copy.bound.clone())
    }

    fn write_region(
        &mut self,
        target: &wgpu::Texture,
        level: u32,
        (bytes, [width, _]): (&[u8], [u32; 2]),
        [left, top, right, bottom]: [u32; 4],
    ) -> Result<(), Error> {
        self.write_texture(target, level, [left, top, right - left, bottom - top], |row, out| {
            let start = ((top + row) * width + left) as usize * 4;
            out.copy_from_slice(&bytes[start..start + out.len()]);
        })
    }
}

fn get_or_create<'a>(
    copy: &'a mut Option<GpuTexture>,
    device: &Device,
    texture: &Texture2D,
) -> Result<&'a mut GpuTexture, Error> {
    match copy {
        Some(copy) => Ok(copy),
        None => Ok(copy.insert(GpuTexture::new(device, texture)?)),
    }
}
