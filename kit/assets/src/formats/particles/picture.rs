//! An emitter's texture: a file beside it, or an image inside it.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use twinpipe_gfx::{Color, Image, Sampling, Texture2D};

use crate::assets::{CacheKey, Live};
use crate::budget::Budget;
use crate::error::{Cause, explained};
use crate::formats::image_search::bare;
use crate::formats::property_list::{Dictionary, Value};
use crate::{Assets, ImageFile, Origin, Result};

const NAME: &str = "textureFileName";
const DATA: &str = "textureImageData";

/// `None` if the file neither names nor holds one. `has_alpha_twice` says that the blend multiplies
/// its premultiplied colours by their alpha again.
pub(super) fn load(
    assets: &mut Assets,
    path: &Path,
    file: &Dictionary,
    has_alpha_twice: bool,
    budget: &mut Budget,
) -> Result<Option<Texture2D>> {
    let name = file.text(NAME)?;
    let names = name.into_iter().flat_map(|name| [name, bare(name)]);
    let mut places = names.map(|name| assets.beside(path, name));
    if let Some(found) = places.find(|place| assets.exists(place)) {
        return Ok(Some(match has_alpha_twice {
            true => assets.live::<Darkened>(&found, Sampling::default())?.0,
            false => assets.texture(found)?,
        }));
    }
    let image = match (file.get(DATA), name) {
        (Some(Value::Text(text)), _) => {
            decode_base64(text).and_then(|bytes| unpack(&bytes, budget))
        }
        (Some(Value::Data(bytes)), _) if !bytes.is_empty() => unpack(bytes, budget),
        (_, Some(name)) => {
            let missing = io::Error::new(ErrorKind::NotFound, format!("there is no file `{name}`"));
            return Err(file.error(NAME, missing));
        }
        (_, None) => return Ok(None),
    };
    let image = image.map_err(|why| file.error(DATA, why))?;
    let image = if has_alpha_twice { darkened(&image)? } else { image };
    Ok(Some(Texture2D::with(image, Sampling::default(), Some(Origin::item(path, DATA).into()))))
}

/// With each colour multiplied by its alpha, which a texture then does once more.
fn darkened(image: &Image) -> Result<Image> {
    let [width, height] = image.size();
    Ok(Image::from_fn(width, height, |x, y| {
        let [r, g, b, a] = image.pixel(x, y).tint(1.0).0;
        Color { r, g, b, a }
    })?)
}

/// An image file's texture, [`darkened`]. Hot reload follows the file.
#[derive(Clone)]
struct Darkened(Texture2D);

impl Live for Darkened {
    fn load(assets: &mut Assets, CacheKey { path, sampling, .. }: &CacheKey) -> Result<Self> {
        // A saved scene must not take the file to hold these pixels.
        let origin = Origin::item(path, format!("darkened {}", Origin::file(path)));
        Ok(Self(Texture2D::with(darkened(&assets.image(path)?)?, *sampling, Some(origin.into()))))
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result {
        Ok(self.0.reload(darkened(&assets.image(&key.path)?)?)?)
    }

    fn has_clones(&self) -> bool {
        self.0.has_clones()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

fn decode_base64(text: &str) -> Result<Vec<u8>, Cause> {
    let digits: Vec<u8> = text.bytes().filter(|c| !c.is_ascii_whitespace() && *c != b'=').collect();
    STANDARD_NO_PAD.decode(digits).map_err(|error| explained("it is not base64", error))
}

/// An image file that is gzipped, in a zlib stream, or as it is.
fn unpack(packed: &[u8], budget: &mut Budget) -> Result<Image, Cause> {
    let reader: Box<dyn Read> = match packed {
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(packed)),
        [method, ..] if method & 0x8f == 8 => Box::new(ZlibDecoder::new(packed)),
        _ => Box::new(packed),
    };
    let bytes = crate::inflate::within(reader, budget)?;
    let image = Image::decode(&bytes)?;
    Ok(if tiff_extra_sample(&bytes) == Some(ASSOCIATED_ALPHA) {
        Image::from_premultiplied(image.size(), image.bytes().into())
    } else {
        image
    })
}

/// TIFF's name for premultiplied alpha.
const ASSOCIATED_ALPHA: usize = 1;

/// What a TIFF file says that its fourth channel is. The decoder passes that over.
fn tiff_extra_sample(bytes: &[u8]) -> Option<usize> {
    const EXTRA_SAMPLES: usize = 338;
    let is_big_endian = match bytes.get(..4)? {
        b"MM\0*" => true,
        b"II*\0" => false,
        _ => return None,
    };
    let number = |at: usize, length: usize| {
        let digits = bytes.get(at..)?.get(..length)?.iter();
        let append = |number, digit: &u8| number << 8 | *digit as usize;
        Some(if is_big_endian { digits.fold(0, append) } else { digits.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    number(entries.find(|entry| number(*entry, 2) == Some(EXTRA_SAMPLES))? + 8, 2)
}
