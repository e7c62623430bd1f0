//! Keeps a texture's GPU copy in step with its source.

use super::gpu_texture::{BoundTexture, GpuTexture};
use super::texture::Source;
use super::texture_pixels::Pixels;
use crate::device::{TEXTURE_FORMAT, Uploads};
use crate::shaders::{Conversion, stores_linear_light};
use crate::{Device, Error, HostAlpha, Texture2D};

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
                    self.blit([view; 2], &copy.bound.view, TEXTURE_FORMAT, conversion);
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
        let changed = pixels.changed_since(revision, size);
        for mut region in changed.into_iter().filter_map(|region| pixels.written_in(region)) {
            let mut bytes = &pixels.bytes[..];
            let mut size = size;
            self.write_region(target, 0, bytes, size[0], region)?;
            for (level, index) in copy.levels.iter_mut().zip(1..) {
                region = level.update(bytes, size, region);
                bytes = &level.bytes;
                size = level.size;
                self.write_region(target, index, bytes, size[0], region)?;
            }
        }
        copy.revision = pixels.revision;
        Ok(copy.bound.clone())
    }

    fn write_region(
        &mut self,
        target: &wgpu::Texture,
        level: u32,
        bytes: &[u8],
        width: u32,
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
        None => {
            device.check_texture_size(texture.dimensions(), || texture.name())?;
            Ok(copy.insert(GpuTexture::new(device, texture.dimensions(), texture.sampling())))
        }
    }
}
