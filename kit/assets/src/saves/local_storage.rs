//! Keeps a saved game under one key of a browser's local storage.

use std::path::Path;

use twinpipe_web::storage;

use crate::error::explained;
use crate::{Error, Result};

#[derive(Debug)]
pub struct Place(String);

/// Nothing else on the page runs between a read and its write, so nothing has to wait.
pub struct Turn;

impl Place {
    pub fn named(name: &str) -> Result<Self> {
        Ok(Self::of_file(name.as_ref()))
    }

    pub fn of_file(path: &Path) -> Self {
        Self(format!("twinpipe/{}", path.display()))
    }

    pub fn path(&self) -> &Path {
        self.0.as_ref()
    }

    pub fn read(&self) -> Result<Option<String>> {
        Ok(storage::read(&self.0))
    }

    pub fn lock(&self) -> Result<Turn> {
        Ok(Turn)
    }

    pub fn write(&self, text: &str) -> Result {
        let refused = |error| explained("the browser cannot store it", error);
        storage::write(&self.0, text).map_err(|error| Error::file(&self.0, refused(error)))
    }
}
