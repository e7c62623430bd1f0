//! Static glTF and GLB models.

impl crate::Assets {
    /// A glTF or GLB file.
    pub fn model(&mut self, path: impl AsRef<std::path::Path>) -> crate::Result<crate::Mesh> {
        Err(crate::Error::file(self.locate(path), "glTF models cannot be read yet"))
    }
}
