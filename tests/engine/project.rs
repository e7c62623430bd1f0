//! The project's own shape: links lead somewhere, and imports go one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const PACKAGES: [&str; 11] = [
    ".",
    "engine-core",
    "gfx-backend",
    "kit/assets",
    "kit/audio",
    "kit/content",
    "kit/physics",
    "kit/ui",
    "pipeline-flow",
    "pipeline-queue",
    "pipeline-shared",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Leaves out build output, installed packages and hidden folders.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        let path = entry.path();
        if name == "target" || name == "node_modules" || name.to_string_lossy().starts_with('.') {
            continue;
        } else if entry.file_type().unwrap().is_dir() {
            files.extend(files_under(&path, extensions));
        } else if path.extension().is_some_and(|found| extensions.iter().any(|one| found == *one)) {
            files.push(path);
        }
    }
    files
}

/// Each text that comes after `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// As GitHub names a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let mut checked = 0;
    let mut dead = Vec::new();
    for page in files_under(root(), &["md"]) {
        let text = prose(&page);
        let links = between(&text, "](", ')').chain(between(&text, "src=\"", '"'));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&target).iter().any(|one| one == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                dead.push(format!("{}: {link}", page.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 50 && dead.is_empty(), "{dead:#?}");
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// With no comments and no unit tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n")
}

/// For each of a package's top-level modules, the others that it names.
fn imports(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let module_of = |file: &Path| {
        let top = file.strip_prefix(source).unwrap().iter().next().unwrap();
        top.to_string_lossy().trim_end_matches(".rs").to_owned()
    };
    let files = files_under(source, &["rs"]);
    let mut homes: BTreeMap<_, _> =
        files.iter().map(|file| (module_of(file), module_of(file))).collect();
    for export in between(&code(&source.join("lib.rs")), "\npub use ", ';') {
        let module = words(export).next().unwrap();
        if homes.contains_key(module) {
            homes.extend(words(export).map(|name| (name.to_owned(), module.to_owned())));
        }
    }
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for file in files.iter().filter(|file| module_of(file) != "lib") {
        let code = code(file);
        let names = code.split("crate::").skip(1).flat_map(|rest| match rest.starts_with('{') {
            true => words(rest.split_once('}').unwrap().0).collect::<Vec<_>>(),
            false => words(rest).take(1).collect(),
        });
        let others =
            names.filter_map(|name| homes.get(name)).filter(|home| **home != module_of(file));
        imports.entry(module_of(file)).or_default().extend(others.cloned());
    }
    imports
}

#[test]
fn no_package_s_modules_import_each_other_in_a_circle() {
    let mut circles = BTreeMap::new();
    for package in PACKAGES {
        let mut imports = imports(&root().join(package).join("src"));
        assert!(imports.values().any(|others| !others.is_empty()), "{package}");
        // What is left once those that import nothing have been taken away leads into a circle.
        while let Some((bottom, _)) = imports.iter().find(|(_, others)| others.is_empty()) {
            let bottom = bottom.clone();
            imports.remove(&bottom);
            imports.values_mut().for_each(|others| _ = others.remove(&bottom));
        }
        circles.extend((!imports.is_empty()).then_some((package, imports)));
    }
    assert!(circles.is_empty(), "{circles:#?}");
}
