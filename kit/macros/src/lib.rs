//! Lists a folder while a game is compiled, since a web host lists none.

use std::path::Path;

use proc_macro::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

/// The paths of all files under a folder of the package, as a `&[&str]`.
///
/// `folder!("assets")` gives `assets/ship.png` and the like. Names that start with a dot are left
/// out.
#[proc_macro]
pub fn folder(input: TokenStream) -> TokenStream {
    expand(input, |files| {
        let paths: String = files.iter().map(|file| format!("{:?},", file.path)).collect();
        // Cargo compiles again when a file that is included is removed.
        let watch = |file: &File| format!("const _: &[u8] = include_bytes!({:?});", file.source);
        let watched: String = files.iter().map(watch).collect();
        format!(
            r#"{{
                #[cfg(target_family = "wasm")]
                const _: () = {{ {watched} }};
                const PATHS: &[&str] = &[{paths}];
                PATHS
            }}"#
        )
    })
}

/// As [`folder!`], with each file's bytes beside its path.
#[proc_macro]
pub fn include_folder(input: TokenStream) -> TokenStream {
    expand(input, |files| {
        let pair = |file: &File| format!("({:?}, include_bytes!({:?})),", file.path, file.source);
        format!("&[{}]", files.iter().map(pair).collect::<String>())
    })
}

struct File {
    /// From the package's folder, with slashes.
    path: String,
    /// Where it is on this machine.
    source: String,
}

fn expand(input: TokenStream, write: fn(&[File]) -> String) -> TokenStream {
    let code = match name_in(input).and_then(|name| list(&name)) {
        Ok(files) => write(&files),
        Err(why) => format!("compile_error!({why:?})"),
    };
    code.parse().expect("every string in it is escaped")
}

fn name_in(input: TokenStream) -> Result<String, String> {
    let usage = || r#"write one folder's name, such as "assets""#.to_owned();
    match &input.into_iter().collect::<Vec<_>>()[..] {
        // Another macro hands a literal on in a group.
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            name_in(group.stream())
        }
        [token] => Ok(litrs::StringLit::try_from(token).map_err(|_| usage())?.value().into()),
        _ => Err(usage()),
    }
}

fn list(name: &str) -> Result<Vec<File>, String> {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").ok_or("build this with cargo")?;
    let folder = Path::new(&package).join(name);
    if !folder.starts_with(&package) {
        return Err(format!("write {name} relative to the package's folder"));
    } else if !folder.is_dir() {
        return Err(format!("there is no folder {}", folder.display()));
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(&folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(is_shown) {
        let entry = entry.map_err(|error| error.to_string())?;
        if !entry.file_type().is_file() {
            continue;
        }
        let not_text = || format!("the name of {} is not Unicode", entry.path().display());
        let source = entry.path().to_str().ok_or_else(not_text)?.into();
        let inside = entry.path().strip_prefix(&package).expect("the walk began there");
        let names: Vec<_> = inside.iter().map(|name| name.to_string_lossy()).collect();
        files.push(File { path: names.join("/"), source });
    }
    Ok(files)
}
