//! What has been found out about the engine and the driver. It holds until exit.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Names an assumption for the tests to break; see `is_broken`.
const FAULT_VARIABLE: &str = "LIMELIGHT_ATLAS_FAULT";

pub struct Findings {
    pub repacks_free_the_atlas: bool,
    pub trial_has_passed: bool,
    /// The reasons for giving up that have been reported.
    pub reported: Vec<&'static str>,
    fault: Option<String>,
}

impl Findings {
    const NONE: Self =
        Self { repacks_free_the_atlas: false, trial_has_passed: false, reported: Vec::new(), fault: None };
}

pub fn findings() -> MutexGuard<'static, Findings> {
    static FINDINGS: Mutex<Findings> = Mutex::new(Findings::NONE);
    FINDINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Another fault stands for another engine, of which nothing is known.
pub fn read_fault() {
    let (mut findings, fault) = (findings(), std::env::var(FAULT_VARIABLE).ok());
    if findings.fault != fault {
        *findings = Findings { fault, ..Findings::NONE };
    }
}

/// Whether to act as an engine or a driver would for which this assumption is false. It is asked where the
/// engine is called, so that the checks have to notice by themselves.
pub fn is_broken(assumption: &str) -> bool {
    findings().fault.as_deref() == Some(assumption)
}
