//! What has been found out about the engine and the driver. It holds until the library stops.

use crate::runtime::with_shared_across_threads;

/// The environment variable that names an assumption for the tests to break; see `is_broken`.
const FAULT_VARIABLE: &str = "LIMELIGHT_ATLAS_FAULT";

#[derive(Default)]
pub struct Findings {
    pub repacks_free_the_atlas: bool,
    pub trial_has_passed: bool,
    /// The reasons for giving up that have been reported.
    pub reported: Vec<&'static str>,
    fault: Option<String>,
}

/// Lends the findings. Both the main thread and the render thread use them.
pub fn with_findings<R>(work: impl FnOnce(&mut Findings) -> R) -> R {
    with_shared_across_threads(work)
}

/// Reads the environment variable again. Another fault stands for another engine, of which nothing is known yet.
pub fn read_fault() {
    let fault = std::env::var(FAULT_VARIABLE).ok();
    with_findings(|findings| {
        if findings.fault != fault {
            *findings = Findings { fault, ..Findings::default() };
        }
    });
}

/// Whether to act as an engine or a driver would for which this assumption is false. It is asked where the
/// engine is called, so that the checks have to notice by themselves.
pub fn is_broken(assumption: &str) -> bool {
    with_findings(|findings| findings.fault.as_deref() == Some(assumption))
}
