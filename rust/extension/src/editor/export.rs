//! Keeps an export from losing the addon in silence: it says what is missing, and puts in what a filter left out.

use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{
    ConfigFile, EditorExportPlatform, EditorExportPlugin, EditorExportPreset, FileAccess, GDExtensionManager,
    IEditorExportPlugin, ProjectSettings,
};
use godot::prelude::*;
use limelight_core::export::{ExportTarget, Library, WebOptions};

use super::samples;

const MANIFEST: &str = "/limelight.gdextension";
/// The export dialog shows a plugin's warnings only for the plugin's own options.
const OPTION: &str = "limelight/check_export";
/// The presets for Android and iOS have a switch for each processor.
const PROCESSOR_SWITCHES: [(&str, &str); 5] = [
    ("architectures/armeabi-v7a", "arm32"),
    ("architectures/arm64-v8a", "arm64"),
    ("architectures/x86", "x86_32"),
    ("architectures/x86_64", "x86_64"),
    ("architectures/arm64", "arm64"),
];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
pub struct LimelightExportCheck {
    skipped_folders: Vec<String>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for LimelightExportCheck {
    /// Plugins run in the order of their names, and "GDScript" exports a script before a later one can skip it.
    fn get_name(&self) -> GString {
        "Check Limelight".into()
    }

    fn supports_platform(&self, _: Option<Gd<EditorExportPlatform>>) -> bool {
        true
    }

    fn get_export_options(&self, _: Option<Gd<EditorExportPlatform>>) -> Array<AnyDictionary> {
        let option = vdict! { "name" => OPTION, "type" => VariantType::BOOL.ord() };
        [vdict! { "option" => &option, "default_value" => true }.upcast_any_dictionary()].into_iter().collect()
    }

    fn get_export_option_warning(&self, _: Option<Gd<EditorExportPlatform>>, option: GString) -> GString {
        let faults = self.export().filter(|_| option == OPTION).map(|export| export.faults()).unwrap_or_default();
        GString::from(&faults.iter().map(|fault| format!("Limelight: {fault}")).collect::<Vec<_>>().join("\n"))
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let Some(addon) = extensions().0.map(|manifest| manifest.get_base_dir()) else { return };
        // With a selection, a sample is exported only if the user has picked it or something that needs it.
        let selections = [ExportFilter::EXPORT_SELECTED_SCENES, ExportFilter::EXPORT_SELECTED_RESOURCES];
        let is_selection =
            self.base().get_export_preset().is_some_and(|preset| selections.contains(&preset.get_export_filter()));
        self.skipped_folders = if is_selection { Vec::new() } else { samples::unused_folders(&addon) };
        // A filter such as `addons/limelight/*` would put the libraries into the pack, from where none can load.
        self.skipped_folders.push(format!("{addon}/bin/"));

        let Some((export, mut platform)) = self.export().zip(self.base().get_export_platform()) else { return };
        for fault in export.faults() {
            platform.add_message(ExportMessageType::ERROR, "Limelight", &fault);
        }
        if export.inclusion() == Inclusion::ByUs {
            let mut plugin = self.base_mut();
            plugin.add_file(&export.manifest, &FileAccess::get_file_as_bytes(&export.manifest), false);
            plugin.add_file(extension_list(), &export.manifest.to_utf8_buffer(), false);
            for library in export.target.libraries(&export.libraries) {
                plugin.add_shared_object(&library.path, &library.tags.iter().map(GString::from).collect(), "");
            }
        }
    }

    fn export_file(&mut self, path: GString, _: GString, _: PackedStringArray) {
        if self.skipped_folders.iter().any(|folder| path.begins_with(folder)) {
            self.base_mut().skip();
        }
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl LimelightExportCheck {
    /// `None` if the user has turned the check off.
    fn export(&self) -> Option<Export> {
        let preset = self.base().get_export_preset().filter(|preset| preset.get(OPTION) != false.to_variant())?;
        let system = self.base().get_export_platform()?.get_os_name().to_lower().to_string();
        let (manifest, others) = extensions();
        let manifest = manifest?;
        Some(Export { target: target(&preset, system), libraries: libraries(&manifest), preset, manifest, others })
    }
}

/// Our manifest, and those of the project's other extensions.
fn extensions() -> (Option<GString>, Vec<GString>) {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions().to_vec();
    let (ours, others): (Vec<_>, _) = loaded.into_iter().partition(|path| path.ends_with(MANIFEST));
    (ours.into_iter().next(), others)
}

struct Export {
    preset: Gd<EditorExportPreset>,
    target: ExportTarget,
    manifest: GString,
    libraries: Vec<Library>,
    /// The project's other extensions.
    others: Vec<GString>,
}

#[derive(PartialEq)]
enum Inclusion {
    ByPreset,
    ByUs,
    /// Godot writes the list of extensions itself if it exports any, and that list would replace ours.
    Crowded,
    Excluded,
}

impl Export {
    fn faults(&self) -> Vec<String> {
        let manifest = &self.manifest;
        let fault = match self.inclusion() {
            Inclusion::ByPreset | Inclusion::ByUs => return self.target.faults(&self.libraries),
            Inclusion::Crowded => {
                format!("The selected files leave out {manifest}. Add *.gdextension to Resources > Filters to export.")
            }
            Inclusion::Excluded => format!(
                "The Resources tab excludes {manifest}, so the game will lack Limelight's classes. Include it, or turn \
                 off Limelight > Check Export."
            ),
        };
        self.target.faults(&self.libraries).into_iter().chain([fault]).collect()
    }

    fn inclusion(&self) -> Inclusion {
        match self.is_exported(&self.manifest) {
            Some(true) => Inclusion::ByPreset,
            Some(false) => Inclusion::Excluded,
            None if self.others.iter().any(|other| self.is_exported(other) == Some(true)) => Inclusion::Crowded,
            None => Inclusion::ByUs,
        }
    }

    /// `None` for a file that the preset neither selects nor excludes.
    fn is_exported(&self, path: &GString) -> Option<bool> {
        let matches = |filter: GString| {
            let mut patterns = filter.split(",").to_vec().into_iter().map(|pattern| pattern.strip_edges());
            patterns.any(|pattern| path.matchn_glob(&pattern) || path.trim_prefix("res://").matchn_glob(&pattern))
        };
        let preset = &self.preset;
        match preset.get_export_filter() {
            _ if matches(preset.get_exclude_filter()) => Some(false),
            _ if matches(preset.get_include_filter()) => Some(true),
            ExportFilter::EXPORT_SELECTED_SCENES => None,
            ExportFilter::EXPORT_SELECTED_RESOURCES => preset.has_export_file(path).then_some(true),
            ExportFilter::EXCLUDE_SELECTED_RESOURCES => Some(!preset.has_export_file(path)),
            ExportFilter::EXPORT_CUSTOMIZED => Some(!is_removed(preset, path)),
            _ => Some(true),
        }
    }
}

/// A dedicated server's preset marks files and folders, and the nearest mark counts.
fn is_removed(preset: &Gd<EditorExportPreset>, path: &GString) -> bool {
    let (marks, path) = (preset.get_customized_files(), path.to_string());
    let covering = marks.iter_shared().map(|(marked, mode)| (marked.to_string(), mode.to_string()));
    let nearest = covering.filter(|(marked, _)| path.starts_with(marked)).max_by_key(|(marked, _)| marked.len());
    nearest.is_some_and(|(_, mode)| mode == "remove")
}

fn target(preset: &Gd<EditorExportPreset>, system: String) -> ExportTarget {
    let is_on = |option: &str| preset.get(option).booleanize();
    let web = (system == "web").then(|| WebOptions {
        extensions: is_on("variant/extensions_support"),
        threads: is_on("variant/thread_support"),
    });
    let processors = match preset.get("binary_format/architecture").try_to::<String>() {
        _ if web.is_some() => vec!["wasm32".into()],
        Ok(processor) if processor == "universal" => vec!["x86_64".into(), "arm64".into()],
        Ok(processor) => vec![processor],
        Err(_) => PROCESSOR_SWITCHES.iter().filter(|(option, _)| is_on(option)).map(|&(_, tag)| tag.into()).collect(),
    };
    ExportTarget { system, processors, web }
}

fn libraries(manifest: &GString) -> Vec<Library> {
    let mut config = ConfigFile::new_gd();
    config.load(manifest);
    let library = |key: &GString| {
        let path = config.get_value("libraries", key).stringify();
        let path = if path.is_relative_path() { manifest.get_base_dir().path_join(&path) } else { path };
        let tags = key.to_string().split('.').map(String::from).collect();
        FileAccess::file_exists(&path).then(|| Library { tags, path: path.into() })
    };
    config.get_section_keys("libraries").as_slice().iter().filter_map(library).collect()
}

fn extension_list() -> &'static str {
    let hidden = ProjectSettings::singleton().get_setting("application/config/use_hidden_project_data_directory");
    if hidden.booleanize() { "res://.godot/extension_list.cfg" } else { "res://godot/extension_list.cfg" }
}
