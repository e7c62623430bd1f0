//! ETC1 has no alpha, so Cocos keeps that of `hero.pkm` as the greys of `hero.pkm@alpha`.

use std::path::Path;

use twinpipe_gfx::Image;

use super::facade::Assets;
use crate::images::StoredImage;
use crate::sniff::has_extension;
use crate::{Error, Result};

impl Assets {
    pub(super) fn with_alpha_file(
        &mut self,
        path: &Path,
        mut image: StoredImage,
    ) -> Result<StoredImage> {
        let mut name = path.as_os_str().to_owned();
        name.push("@alpha");
        if !(has_extension(path, "pkm") && self.exists(&name)) {
            return Ok(image);
        }
        let alpha = self.image(&name)?;
        let size @ [width, height] = image.pixels.size();
        if alpha.size() != size {
            return Err(Error::file(
                name,
                format!("it must be {width}×{height}, as its colours are"),
            ));
        }
        let pixel = |x, y| image.pixels.pixel(x, y).with_alpha(alpha.pixel(x, y).r);
        image.pixels = Image::from_fn(width, height, pixel)?;
        Ok(image)
    }
}
