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
/// Our option in each export preset. The export dialog shows a plugin's warnings only for the plugin's own options.
const OPTION: &str = "limelight/check_export";
/// The switches for processors in the presets for Android and iOS, each with its feature tag.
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
    /// The name must sort before "GDScript". Plugins run in the order of their names, and that one exports a script
    /// before a later one can skip it.
    fn get_name(&self) -> GString {
        "Check Limelight".into()
    }

    fn supports_platform(&self, _: Option<Gd<EditorExportPlatform>>) -> bool {
        true
    }

    fn get_export_options(&self, _: Option<Gd<EditorExportPlatform>>) -> Array<AnyDictionary> {
        let option = vdict! { "name" => OPTION, "type" => VariantType::BOOL.ord() };
        let entry = vdict! { "option" => &option, "default_value" => true };
        Array::from_iter([entry.upcast_any_dictionary()])
    }

    fn get_export_option_warning(&self, _: Option<Gd<EditorExportPlatform>>, option: GString) -> GString {
        if option != OPTION {
            return GString::new();
        }
        let Some(export) = self.export() else { return GString::new() };
        let lines: Vec<String> = export.faults().iter().map(|fault| format!("Limelight: {fault}")).collect();
        GString::from(&lines.join("\n"))
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let Some(manifest) = our_manifest() else { return };
        self.skipped_folders = self.folders_to_skip(&manifest.get_base_dir());

        let Some(export) = self.export() else { return };
        let Some(mut platform) = self.base().get_export_platform() else { return };
        for fault in export.faults() {
            platform.add_message(ExportMessageType::ERROR, "Limelight", &fault);
        }
        if export.inclusion() == Inclusion::ByUs {
            self.add_extension(&export);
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
    /// The export in hand, or `None` if the user has turned the check off.
    fn export(&self) -> Option<Export> {
        let preset = self.base().get_export_preset()?;
        if preset.get(OPTION) == false.to_variant() {
            return None;
        }
        let system = self.base().get_export_platform()?.get_os_name().to_lower().to_string();
        let manifest = our_manifest()?;
        let mut others = loaded_extensions();
        others.retain(|path| !path.ends_with(MANIFEST));
        Some(Export { target: target(&preset, system), libraries: libraries(&manifest), preset, manifest, others })
    }

    fn folders_to_skip(&self, addon: &GString) -> Vec<String> {
        // A filter such as `addons/limelight/*` would put the libraries into the pack, from where none can load.
        let mut folders = vec![format!("{addon}/bin/")];
        // With a selection, a sample is exported only if the user has picked it or something that needs it.
        if !self.exports_a_selection() {
            folders.extend(samples::unused_folders(addon));
        }
        folders
    }

    fn exports_a_selection(&self) -> bool {
        let Some(preset) = self.base().get_export_preset() else { return false };
        let selections = [ExportFilter::EXPORT_SELECTED_SCENES, ExportFilter::EXPORT_SELECTED_RESOURCES];
        selections.contains(&preset.get_export_filter())
    }

    /// Adds the manifest and the libraries, as Godot would have if the preset had selected the manifest.
    fn add_extension(&mut self, export: &Export) {
        let mut plugin = self.base_mut();
        plugin.add_file(&export.manifest, &FileAccess::get_file_as_bytes(&export.manifest), false);
        plugin.add_file(extension_list(), &export.manifest.to_utf8_buffer(), false);
        for library in export.target.libraries(&export.libraries) {
            let tags = library.tags.iter().map(GString::from).collect();
            plugin.add_shared_object(&library.path, &tags, "");
        }
    }
}

/// The paths of the manifests of all the project's extensions.
fn loaded_extensions() -> Vec<GString> {
    GDExtensionManager::singleton().get_loaded_extensions().to_vec()
}

fn our_manifest() -> Option<GString> {
    loaded_extensions().into_iter().find(|path| path.ends_with(MANIFEST))
}

/// An export that the user is setting up or running.
struct Export {
    preset: Gd<EditorExportPreset>,
    target: ExportTarget,
    manifest: GString,
    libraries: Vec<Library>,
    /// The project's other extensions.
    others: Vec<GString>,
}

/// How our manifest gets into the export, or why it doesn't.
#[derive(PartialEq)]
enum Inclusion {
    ByPreset,
    ByUs,
    /// The preset selects another extension and not ours. Godot then writes its own list of extensions, which would
    /// replace the one that we add.
    Crowded,
    Excluded,
}

impl Export {
    fn faults(&self) -> Vec<String> {
        let manifest = &self.manifest;
        let mut faults = self.target.faults(&self.libraries);
        let fault = match self.inclusion() {
            Inclusion::ByPreset | Inclusion::ByUs => return faults,
            Inclusion::Crowded => {
                format!("The selected files leave out {manifest}. Add *.gdextension to Resources > Filters to export.")
            }
            Inclusion::Excluded => format!(
                "The Resources tab excludes {manifest}, so the game will lack Limelight's classes. Include it, or turn \
                 off Limelight > Check Export."
            ),
        };
        faults.push(fault);
        faults
    }

    fn inclusion(&self) -> Inclusion {
        match self.is_exported(&self.manifest) {
            Some(true) => Inclusion::ByPreset,
            Some(false) => Inclusion::Excluded,
            None if self.others.iter().any(|other| self.is_exported(other) == Some(true)) => Inclusion::Crowded,
            None => Inclusion::ByUs,
        }
    }

    /// Whether the preset exports a file. It is `None` for a file that the preset neither selects nor excludes.
    fn is_exported(&self, path: &GString) -> Option<bool> {
        let preset = &self.preset;
        if matches_filter(path, &preset.get_exclude_filter()) {
            return Some(false);
        }
        if matches_filter(path, &preset.get_include_filter()) {
            return Some(true);
        }
        match preset.get_export_filter() {
            ExportFilter::EXPORT_SELECTED_RESOURCES if preset.has_export_file(path) => Some(true),
            ExportFilter::EXPORT_SELECTED_RESOURCES | ExportFilter::EXPORT_SELECTED_SCENES => None,
            ExportFilter::EXCLUDE_SELECTED_RESOURCES => Some(!preset.has_export_file(path)),
            ExportFilter::EXPORT_CUSTOMIZED => Some(!is_removed(preset, path)),
            _ => Some(true),
        }
    }
}

/// Whether a path matches one of the patterns in a preset's filter, which are separated by commas.
fn matches_filter(path: &GString, filter: &GString) -> bool {
    for pattern in filter.split(",").as_slice() {
        let pattern = pattern.strip_edges();
        if path.matchn_glob(&pattern) || path.trim_prefix("res://").matchn_glob(&pattern) {
            return true;
        }
    }
    false
}

/// Whether a dedicated server's preset removes a file. Such a preset marks files and folders, and the nearest mark counts.
fn is_removed(preset: &Gd<EditorExportPreset>, path: &GString) -> bool {
    let mut nearest_length = 0;
    let mut is_removed = false;
    for (marked, mode) in preset.get_customized_files().iter_shared() {
        let marked = marked.stringify();
        if path.begins_with(&marked) && marked.len() >= nearest_length {
            nearest_length = marked.len();
            is_removed = mode.stringify() == "remove";
        }
    }
    is_removed
}

fn target(preset: &Gd<EditorExportPreset>, system: String) -> ExportTarget {
    if system != "web" {
        return ExportTarget { system, processors: processors(preset), web: None };
    }
    let web = WebOptions {
        extensions: preset.get("variant/extensions_support").booleanize(),
        threads: preset.get("variant/thread_support").booleanize(),
    };
    ExportTarget { system, processors: vec!["wasm32".into()], web: Some(web) }
}

/// The feature tags of the processors that a preset for a desktop or a phone exports for.
fn processors(preset: &Gd<EditorExportPreset>) -> Vec<String> {
    if let Ok(processor) = preset.get("binary_format/architecture").try_to::<String>() {
        if processor == "universal" {
            return vec!["x86_64".into(), "arm64".into()];
        }
        return vec![processor];
    }
    let mut processors = Vec::new();
    for (option, tag) in PROCESSOR_SWITCHES {
        if preset.get(option).booleanize() {
            processors.push(tag.into());
        }
    }
    processors
}

/// The libraries that the manifest names and whose files exist.
fn libraries(manifest: &GString) -> Vec<Library> {
    let mut config = ConfigFile::new_gd();
    config.load(manifest);
    let mut libraries = Vec::new();
    for key in config.get_section_keys("libraries").as_slice() {
        let mut path = config.get_value("libraries", key).stringify();
        if path.is_relative_path() {
            path = manifest.get_base_dir().path_join(&path);
        }
        if FileAccess::file_exists(&path) {
            let tags = key.to_string().split('.').map(String::from).collect();
            libraries.push(Library { tags, path: path.into() });
        }
    }
    libraries
}

fn extension_list() -> &'static str {
    let hidden = ProjectSettings::singleton().get_setting("application/config/use_hidden_project_data_directory");
    if hidden.booleanize() { "res://.godot/extension_list.cfg" } else { "res://godot/extension_list.cfg" }
}
