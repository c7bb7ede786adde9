//! Has gdext bind only the engine classes that the extension uses, which shortens the build and shrinks the library.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::later_values;
use super::record::checksum;
use crate::files;
use crate::workspace::Workspace;

/// The classes that gdext's own code names.
const USED_BY_GDEXT: &str = "ClassDB EditorPlugin Engine FileAccess MultiplayerAPI MultiplayerPeer Node OS PackedScene \
    ResourceLoader ResourceSaver SceneTree Script ScriptExtension ScriptLanguage";

/// Adds the options for such a build to a Cargo command. `threads` is the extension's feature for its kind of threads.
pub fn use_pruned(workspace: &Workspace, cargo: &mut Command, threads: &str) -> Result<()> {
    let sources = files::read(&workspace.root.join("rust/extension/src"))?;
    let sources: Vec<_> = sources.values().map(|source| String::from_utf8_lossy(source)).collect();
    let mut api = serde_json::from_str(&gdextension_api::version_4_4::load_extension_api_json())?;
    let words = words(sources.iter().map(|source| &**source).chain([USED_BY_GDEXT]));
    prune(&mut api, &words)?;
    later_values::allow(&mut api, |method| words.called.contains(method));
    let api = serde_json::to_vec(&api)?;
    // gdext notices a new path, but not new content.
    let path = workspace.target.join(format!("api/{}.json", &checksum(&api)[..16]));
    if !path.exists() {
        files::write_one(&path, api)?;
    }
    cargo.env("GDRUST_GODOT_API_JSON", path);
    cargo.args(["--no-default-features", &format!("--features=limelight/pruned-api,limelight/{threads}")]);
    Ok(())
}

/// What the code may mean as a class or a method.
#[derive(Default)]
struct Words {
    /// The words that start with a capital. They are kept in lower case, since gdext writes `RDUniform` as `RdUniform`.
    capitalized: BTreeSet<String>,
    called: BTreeSet<String>,
}

fn words<'a>(sources: impl Iterator<Item = &'a str>) -> Words {
    let mut words = Words::default();
    let code = sources.flat_map(str::lines).filter(|line| !line.trim_start().starts_with("//"));
    for piece in code.flat_map(|line| line.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_')) {
        if let Some(method) = piece.strip_suffix('(') {
            words.called.insert(method.trim_end_matches("_ex").into());
        }
        if piece.starts_with(char::is_uppercase) {
            words.capitalized.insert(piece.trim_end_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase());
        }
    }
    words
}

/// Keeps the classes that are named, their ancestors, and those that the called methods take or return.
fn prune(api: &mut Value, words: &Words) -> Result<()> {
    let classes = api["classes"].as_array_mut().context("the engine's API lists no classes")?;
    let mut dropped: BTreeSet<String> = classes.iter().map(|class| name(class).into()).collect();
    dropped.retain(|class| !words.capitalized.contains(&class.to_lowercase()));
    loop {
        let mut needed = Vec::new();
        for class in classes.iter().filter(|class| !dropped.contains(name(class))) {
            needed.extend(class["inherits"].as_str());
            for method in list(class, "methods").filter(|method| words.called.contains(name(method))) {
                needed.extend(types(method));
            }
        }
        needed.retain(|&class| dropped.contains(class));
        if needed.is_empty() {
            break;
        }
        dropped.retain(|class| !needed.contains(&class.as_str()));
    }

    let is_whole = |member: &Value| !types(member).any(|class| dropped.contains(class));
    classes.retain(|class| !dropped.contains(name(class)));
    for class in classes {
        for kind in ["methods", "signals"] {
            if let Some(Value::Array(members)) = class.get_mut(kind) {
                members.retain(is_whole);
            }
        }
    }
    for kind in ["singletons", "native_structures"] {
        let is_kept = |item: &Value| {
            let text = item.get("format").unwrap_or(&item["type"]).as_str().unwrap_or_default();
            !text.split(|letter: char| !letter.is_alphanumeric()).any(|word| dropped.contains(word))
        };
        if let Value::Array(items) = &mut api[kind] {
            items.retain(is_kept);
        }
    }
    Ok(())
}

fn name(item: &Value) -> &str {
    item["name"].as_str().unwrap_or_default()
}

fn list<'a>(item: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    item[key].as_array().into_iter().flatten()
}

/// The types in a method's or a signal's signature, with `enum::Class.Name` and `typedarray::Class` as `Class`.
fn types(member: &Value) -> impl Iterator<Item = &str> {
    let written = list(member, "arguments").chain([&member["return_value"]]).filter_map(|part| part["type"].as_str());
    written.filter_map(|text| text.rsplit(':').next()?.split('.').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_classes_that_the_code_needs_are_kept() {
        let mut api = serde_json::from_str(&gdextension_api::version_4_4::load_extension_api_json()).unwrap();
        let code = "// OpenXrInterface\nlet (a, b): (Gd<SubViewport>, RdUniform);\na.find_world_3d();";
        prune(&mut api, &words([code].into_iter())).unwrap();
        let class = |wanted| list(&api, "classes").find(|class| name(class) == wanted);
        assert!(["SubViewport", "Viewport", "Object", "RDUniform", "World3D"].iter().all(|&one| class(one).is_some()));
        assert!(class("OpenXRInterface").is_none() && class("Camera3D").is_none());
        let methods: Vec<_> = list(class("Viewport").unwrap(), "methods").map(name).collect();
        assert!(methods.contains(&"find_world_3d") && !methods.contains(&"get_camera_3d"));
    }
}
