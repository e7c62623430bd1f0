//! Keeps a texture's GPU copy in step with its source.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::blit::{Conversion, stores_linear_light};
use crate::device::unique_id;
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
    bytes: u64,
    device_total: Arc<AtomicU64>,
}

impl GpuTexture {
    fn new(device: &Device, texture: &Texture2D) -> Result<Self, Error> {
        let size = texture.dimensions();
        device.check_texture_size(size, || texture.name())?;
        let levels = if texture.sampling().mipmaps { size[0].max(size[1]).ilog2() + 1 } else { 1 };
        let view = create_texture(device, size, TEXTURE_FORMAT, levels, 1);
        let bytes = u64::from(size[0]) * u64::from(size[1]) * 4;
        let device_total = device.0.texture_bytes.clone();
        device_total.fetch_add(bytes, Ordering::Relaxed);
        Ok(Self { bound: BoundTexture { id: unique_id(), view }, revision: 0, bytes, device_total })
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
        let [left, top, right, bottom] = match copy {
            Some(copy) if copy.revision == pixels.revision => return Ok(copy.bound.clone()),
            Some(copy) => pixels.changed_since(copy.revision, size),
            None => [0, 0, size[0], size[1]],
        };
        let copy = get_or_create(copy, self.device, texture)?;
        let target = copy.bound.view.texture();
        self.write_texture(target, 0, [left, top, right - left, bottom - top], |row, out| {
            let start = ((top + row) * size[0] + left) as usize * 4;
            out.copy_from_slice(&pixels.bytes[start..start + out.len()]);
        })?;
        let mut smaller: Option<(Vec<u8>, [u32; 2])> = None;
        for level in 1..target.mip_level_count() {
            let (larger, size) = smaller.as_ref().map_or((&pixels.bytes, size), |(b, s)| (b, *s));
            let (bytes, [width, height]) = smaller.insert(halve(larger, size));
            self.write_texture(target, level, [0, 0, *width, *height], |row, out| {
                out.copy_from_slice(&bytes[row as usize * out.len()..][..out.len()]);
            })?;
        }
        copy.revision = pixels.revision;
        Ok(copy.bound.clone())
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

/// The next mipmap level: each texel is the mean of those that it covers.
fn halve(bytes: &[u8], size: [u32; 2]) -> (Vec<u8>, [u32; 2]) {
    let half = size.map(|side| (side / 2).max(1));
    let span = |axis: usize, i: u32| i * size[axis] / half[axis]..(i + 1) * size[axis] / half[axis];
    let texels = bytes.as_chunks::<4>().0;
    let mut out = Vec::with_capacity(half[0] as usize * half[1] as usize * 4);
    for (x, y) in (0..half[1]).flat_map(|y| (0..half[0]).map(move |x| (x, y))) {
        let covered = span(1, y).flat_map(|row| span(0, x).map(move |col| row * size[0] + col));
        let widen = |i: u32| glam::U8Vec4::from_array(texels[i as usize]).as_uvec4();
        let count = (span(0, x).len() * span(1, y).len()) as u32;
        let mean = (covered.map(widen).sum::<glam::UVec4>() + count / 2) / count;
        out.extend(mean.as_u8vec4().to_array());
    }
    (out, half)
}
