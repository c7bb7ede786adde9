//! Counts the results of all passes.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Error, Result};

#[derive(Default)]
pub struct Tally(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    passed: usize,
    skipped: usize,
    failures: Vec<String>,
}

impl Tally {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For results that have been printed already.
    pub fn add(&self, passed: usize, failures: impl IntoIterator<Item = String>) {
        let mut counts = self.counts();
        counts.passed += passed;
        counts.failures.extend(failures);
    }

    pub fn add_skipped(&self, count: usize) {
        self.counts().skipped += count;
    }

    pub fn skip(&self, name: &str, reason: &str) {
        println!("SKIP {name}: {reason}");
        self.add_skipped(1);
    }

    pub fn fail(&self, name: &str, error: &Error) {
        println!("FAIL {name}");
        self.add(0, [format!("{name}: {error:#}")]);
    }

    pub fn check(&self, name: &str, check: impl FnOnce() -> Result<()>) {
        println!("Running {name}");
        let start = Instant::now();
        match check() {
            Ok(()) => {
                println!("PASS {name} ({} s)", start.elapsed().as_secs());
                self.add(1, []);
            }
            Err(error) => self.fail(name, &error),
        }
    }

    /// Prints every failure and the closing line, and returns whether the run passed.
    pub fn close(&self) -> bool {
        let Counts { passed, skipped, failures } = &mut *self.counts();
        if *passed + *skipped == 0 && failures.is_empty() {
            failures.push("no test ran".into());
        }
        for failure in failures.iter() {
            println!("\nFAIL {failure}");
        }
        println!("\n{passed} passed, {} failed, {skipped} skipped", failures.len());
        failures.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_passes_only_with_tests_and_no_failure() {
        let closes = |passed, failures: &[&str]| {
            let tally = Tally::default();
            tally.add(passed, failures.iter().map(|&failure| failure.into()));
            tally.close()
        };
        assert!(closes(1, &[]));
        assert!(!closes(0, &[]));
        assert!(!closes(9, &["one"]));
    }
}
