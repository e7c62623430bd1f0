use std::path::PathBuf;

/// Where an asset was loaded from, so that messages can name it and a saved scene can refer to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The file.
    pub path: PathBuf,
    /// The part of the file, such as an atlas frame's name.
    pub item: Option<String>,
}

impl Origin {
    /// A whole file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), item: None }
    }

    /// A named part of a file.
    pub fn item(path: impl Into<PathBuf>, item: impl Into<String>) -> Self {
        Self { path: path.into(), item: Some(item.into()) }
    }
}
