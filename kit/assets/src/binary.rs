//! Reads the numbers of a binary file in turn.

#[derive(Debug, thiserror::Error)]
#[error("it is cut short")]
pub struct CutShort;

/// The bytes that are left. Numbers are little-endian.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], CutShort> {
        self.0.split_off(..count).ok_or(CutShort)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], CutShort> {
        self.take(N)?.first_chunk().copied().ok_or(CutShort)
    }

    pub fn u32(&mut self) -> Result<u32, CutShort> {
        self.array().map(u32::from_le_bytes)
    }
}

#[cfg(feature = "aseprite")]
impl Reader<'_> {
    pub fn u8(&mut self) -> Result<u8, CutShort> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, CutShort> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, CutShort> {
        self.array().map(i16::from_le_bytes)
    }

    /// Text, after its length in two bytes.
    pub fn text(&mut self) -> Result<String, CutShort> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }
}
