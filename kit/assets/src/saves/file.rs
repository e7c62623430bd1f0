//! Keeps a saved game in a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::explained;
use crate::{Assets, Error, Result, platform, write_atomically};

#[derive(Debug)]
pub struct Place(PathBuf);

/// Other writers wait until it is dropped.
pub type Turn = File;

impl Place {
    pub fn named(name: &str) -> Result<Self> {
        let folder = dirs::data_dir().ok_or("this user has no data folder for saved games")?;
        Ok(Self(folder.join(name).join("saved-game.json")))
    }

    pub fn of_file(path: &Path) -> Self {
        Self(platform::absolute(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn read(&self) -> Result<Option<String>> {
        let exists = self.0.try_exists().map_err(|error| Error::file(&self.0, error))?;
        exists.then(|| Assets::new().read_text(&self.0)).transpose()
    }

    /// Makes its folder too.
    pub fn lock(&self) -> Result<Turn> {
        let lock = || -> io::Result<File> {
            self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
            // The file itself is replaced at each write, and its lock would go with it.
            let beside = File::create(self.0.with_added_extension("lock"))?;
            // Some network drives have no locks, which is no reason to lose a game.
            _ = beside.lock();
            Ok(beside)
        };
        lock().map_err(|error| Error::file(&self.0, explained("cannot write it", error)))
    }

    pub fn write(&self, text: &str) -> Result {
        write_atomically(&self.0, text)
    }
}
