//! What would keep an exported game from loading the addon, and how to fix it.

/// The sample's folders that the zip has inside the addon's.
pub const SAMPLE_FOLDERS: [&str; 2] = ["demos/", "examples/"];

/// What a preset exports for, in Godot's feature tags.
pub struct ExportTarget {
    pub system: String,
    pub processors: Vec<String>,
    pub web: Option<WebOptions>,
}

pub struct WebOptions {
    pub extensions: bool,
    pub threads: bool,
}

/// An entry of the manifest whose file is there.
pub struct Library {
    pub tags: Vec<String>,
    pub path: String,
}

/// The `--target` names of `cargo xtask`, but for the web.
const BUILT: [&str; 8] = [
    "linux-x86_64",
    "linux-arm64",
    "windows-x86_64",
    "macos-x86_64",
    "macos-arm64",
    "android-arm64",
    "android-x86_64",
    "ios-arm64",
];

impl ExportTarget {
    /// The libraries that the game needs, each once.
    pub fn libraries<'a>(&self, all: &'a [Library]) -> Vec<&'a Library> {
        let threads = self.web.as_ref().is_some_and(|web| web.threads);
        all.iter().filter(|library| self.processors.iter().any(|one| self.loads(library, one, threads))).collect()
    }

    pub fn faults(&self, all: &[Library]) -> Vec<String> {
        match &self.web {
            Some(web) => self.web_faults(web, all),
            None => self.processors.iter().filter_map(|processor| self.native_fault(processor, all)).collect(),
        }
    }

    fn loads(&self, library: &Library, processor: &str, threads: bool) -> bool {
        let features = [self.system.as_str(), processor, "single", if threads { "threads" } else { "nothreads" }];
        library.tags.iter().all(|tag| features.contains(&tag.as_str()))
    }

    fn native_fault(&self, processor: &str, all: &[Library]) -> Option<String> {
        if all.iter().any(|library| self.loads(library, processor, true)) {
            return None;
        }
        let system = &self.system;
        let name = format!("{system}-{processor}");
        let built: Vec<_> = BUILT.iter().filter_map(|built| built.strip_prefix(&format!("{system}-"))).collect();
        let fix = if built.contains(&processor) {
            install(if system == "macos" { system } else { &name })
        } else if built.is_empty() {
            "Limelight is not built for this platform.".into()
        } else {
            format!("Limelight is built for {} there: export for that alone.", built.join(" and "))
        };
        Some(format!("There is no library for {name}, so the game will lack Limelight's classes. {fix}"))
    }

    fn web_faults(&self, web: &WebOptions, all: &[Library]) -> Vec<String> {
        let mut faults = Vec::new();
        if !web.extensions {
            faults.push(
                "Variant > Extensions Support is off, so the game will lack Limelight's classes. Turn it on.".into(),
            );
        }
        let has_library = |threads| all.iter().any(|library| self.loads(library, "wasm32", threads));
        if has_library(web.threads) {
            return faults;
        }
        if has_library(!web.threads) {
            let (state, other) = if web.threads { ("on", "off") } else { ("off", "on") };
            faults.push(format!(
                "Variant > Thread Support is {state}, and the web library is for the other setting. Turn it {other}. {}",
                install("web").replacen("Unpack", "Or unpack", 1)
            ));
        } else {
            faults.push(format!(
                "There is no library for the web, so the game will lack Limelight's classes. {}",
                install("web")
            ));
        }
        faults
    }
}

/// Tells the user how to get the library for this target.
fn install(target: &str) -> String {
    format!("Unpack a release's zip into the project, or run `cargo xtask install PROJECT --target {target}`.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn libraries(keys: &[&str]) -> Vec<Library> {
        keys.iter()
            .map(|key| Library { tags: key.split('.').map(String::from).collect(), path: (*key).into() })
            .collect()
    }

    fn native(system: &str, processors: &[&str]) -> ExportTarget {
        ExportTarget {
            system: system.into(),
            processors: processors.iter().map(|&one| one.into()).collect(),
            web: None,
        }
    }

    fn web(extensions: bool, threads: bool) -> ExportTarget {
        ExportTarget { web: Some(WebOptions { extensions, threads }), ..native("web", &["wasm32"]) }
    }

    #[test]
    fn one_universal_library_serves_both_macs_and_half_of_one_does_not() {
        let mac = native("macos", &["x86_64", "arm64"]);
        let universal = libraries(&["linux.x86_64.single", "macos.single"]);
        assert!(mac.faults(&universal).is_empty());
        assert_eq!(mac.libraries(&universal).len(), 1);
        let [fault] = &mac.faults(&libraries(&["macos.arm64.single"]))[..] else { panic!("not one fault") };
        assert!(fault.contains("macos-x86_64") && fault.contains("--target macos`"));
    }

    #[test]
    fn a_processor_that_is_never_built_gets_the_ones_that_are() {
        let faults = native("android", &["arm32", "arm64"]).faults(&libraries(&["android.arm64.single"]));
        assert!(faults.len() == 1 && faults[0].contains("arm64 and x86_64") && !faults[0].contains("xtask"));
        assert!(native("visionos", &["arm64"]).faults(&[])[0].contains("not built"));
    }

    #[test]
    fn each_web_option_is_named_with_its_fix() {
        let plain = libraries(&["web.nothreads.wasm32.single"]);
        assert!(web(true, false).faults(&plain).is_empty());
        assert!(web(false, false).faults(&plain)[0].contains("Extensions Support is off"));
        assert!(web(true, true).faults(&plain)[0].contains("Turn it off"));
        assert!(web(true, false).faults(&libraries(&["web.threads.wasm32.single"]))[0].contains("Turn it on"));
        assert_eq!(web(false, true).faults(&[]).len(), 2);
    }
}
