//! Lists the files of `library/`, so that a new kind of puzzle needs no Rust, and indexes them, so that a run
//! reads only what it uses.

use std::path::Path;
use std::{fs, io};

pub fn write(folder: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let (kinds, parts) = (entries("library")?, entries("library/parts")?);
    let code = format!("static KINDS: &[(&str, &str)] = &[{kinds}]; static PARTS: &[(&str, &str)] = &[{parts}];");
    fs::write(folder.join("library.rs"), code)?;
    fs::write(folder.join("urls.rs"), urls()?)?;
    fs::write(folder.join("keywords.rs"), keywords(&fs::read_to_string("library/keywords.rules")?))
}

/// The statements of the keywords' file, as Rust. It is tidy, so each starts at the margin, and takes the lines below
/// it that do not.
fn keywords(text: &str) -> String {
    let (lines, mut statements): (Vec<&str>, _) = (text.lines().collect(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let Some((opening @ ("rule" | "let"), rest)) = line.split_once(' ') else { continue };
        let (name, after) = rest.split_at(rest.find(['(', ':', ' ']).unwrap_or(rest.len()));
        let (is_rule, has_parameters) = (opening == "rule", after.starts_with('('));
        let below =
            lines[index + 1..].iter().take_while(|line| !line.starts_with("rule ") && !line.starts_with("let "));
        let body = below.zip(1..).filter(|(line, _)| line.starts_with([' ', ')'])).last().map_or(0, |(_, count)| count);
        let numbers = index + 1..index + body + 2;
        statements.push(format!("Keyword::new({name:?}, {is_rule}, {has_parameters}, {numbers:?})"));
    }
    format!("static STATEMENTS: [Keyword; {}] = [{}];", statements.len(), statements.join(","))
}

/// Each name on a `url` line, with the kind whose line it is, as Rust.
fn urls() -> io::Result<String> {
    let mut entries = String::new();
    for kind in names("library")? {
        let text = fs::read_to_string(format!("library/{kind}.rules"))?;
        let lists = text.lines().filter_map(|line| line.strip_prefix("url ")?.split(':').next());
        entries.extend(lists.flat_map(|list| list.split(' ')).map(|name| format!("({name:?}, {kind:?}),")));
    }
    Ok(format!("static URL_NAMES: &[(&str, &str)] = &[{entries}];"))
}

/// The name and the text of each file in a folder, as Rust.
fn entries(folder: &str) -> io::Result<String> {
    let entry =
        |name| format!(r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{folder}/{name}.rules"))),"#);
    Ok(names(folder)?.iter().map(entry).collect())
}

fn names(folder: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".rules").map(str::to_owned));
    }
    // The keywords are no kind, and need no `use`.
    names.retain(|name| name != "keywords");
    names.sort();
    Ok(names)
}
