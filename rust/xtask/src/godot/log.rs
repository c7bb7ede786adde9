//! Judges what Godot printed.

const LEVELS: [&str; 4] = ["ERROR: ", "WARNING: ", "SCRIPT ERROR: ", "SHADER ERROR: "];
/// Trouble that is printed with no level.
const SIGNS: [&str; 6] = ["panicked at", "[panic", "leaked", "Leaked instance", "Orphan StringName", "handle_crash"];
/// The engine's remarks on how it was started, which no project can prevent.
const HARMLESS: [&str; 5] = [
    "Keeping screen on not supported",
    "GENERAL - Message Id Number: 0 | Message Id Name: Loader Message",
    "Could not set V-Sync mode",
    "The requested V-Sync mode",
    "The separate rendering thread feature is experimental",
];

/// What a test script reported.
#[derive(Debug, Default, PartialEq)]
pub struct Results {
    pub passed: usize,
    pub skipped: usize,
    pub failures: Vec<String>,
    /// Whether the closing count is there and agrees.
    pub complete: bool,
}

pub fn is_result(line: &str) -> bool {
    ["PASS ", "FAIL ", "SKIP "].iter().any(|word| line.starts_with(word))
}

pub fn results(log: &str) -> Results {
    let [passed, skipped] = ["PASS ", "SKIP "].map(|word| log.lines().filter(|line| line.starts_with(word)).count());
    let failures: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("FAIL ")).map(str::to_owned).collect();
    let closing = format!("{passed} passed, {} failed, {skipped} skipped", failures.len());
    Results { passed, skipped, failures, complete: log.lines().any(|line| line == closing) }
}

/// The errors, warnings, panics and leaks. Each `EXPECTED: text` line excuses one message with that text.
pub fn complaints(log: &str) -> Vec<String> {
    let mut excuses: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("EXPECTED: ")).map(str::trim).collect();
    let mut complaints = Vec::new();
    for line in log.lines() {
        if is_result(line) || line.starts_with("EXPECTED: ") || line.starts_with("Hint: ") {
            continue;
        }
        let is_complaint = match message_of(line) {
            Some(message) => !take_excuse(&mut excuses, message) && !is_harmless(message),
            None => SIGNS.iter().any(|sign| line.contains(sign)),
        };
        if is_complaint {
            complaints.push(line.to_owned());
        }
    }
    complaints
}

/// The text by which an error, a warning or a leaked instance can be excused.
fn message_of(line: &str) -> Option<&str> {
    for level in LEVELS {
        if let Some((_, text)) = line.split_once(level) {
            return Some(text.trim());
        }
    }
    if !line.starts_with("Leaked instance: ") {
        return None;
    }
    // An instance is excused by its class, without its id.
    let (without_id, _) = line.rsplit_once(':')?;
    Some(without_id)
}

/// Uses up an excuse for the message, and returns whether there was one.
fn take_excuse(excuses: &mut Vec<&str>, message: &str) -> bool {
    let Some(index) = excuses.iter().position(|&excuse| excuse == message) else { return false };
    excuses.swap_remove(index);
    true
}

fn is_harmless(message: &str) -> bool {
    HARMLESS.iter().any(|remark| message.starts_with(remark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_trouble_is_a_complaint() {
        for line in [
            "ERROR: Parameter \"t\" is null.",
            "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
            "SCRIPT ERROR: Invalid call.",
            "SHADER ERROR: Unknown identifier.",
            "\u{1b}[1;31mERROR: coloured",
            "thread '<unnamed>' panicked at src/lib.rs:1:1:",
            "Leaked instance: Node:123",
            "handle_crash: Program crashed with signal 11",
        ] {
            assert_eq!(complaints(&format!("Godot Engine\n{line}\n   at: somewhere\n1 passed, 0 failed")), [line]);
        }
    }

    #[test]
    fn test_names_and_harmless_remarks_are_no_complaints() {
        let log = "PASS fuzz/nothing_is_leaked (3 ms)\nWARNING: Could not set V-Sync mode, as changing is unsupported.";
        assert!(complaints(log).is_empty());
    }

    #[test]
    fn an_excuse_covers_one_message_with_the_same_text() {
        assert!(complaints("WARNING: too big\r\nEXPECTED: too big\r\n").is_empty());
        assert_eq!(complaints("WARNING: too big\nERROR: too big\nEXPECTED: too big"), ["ERROR: too big"]);
        assert_eq!(complaints("WARNING: too big by far\nEXPECTED: too big").len(), 1);
        assert_eq!(complaints("WARNING: too big\nEXPECTED: \n").len(), 1);
    }

    #[test]
    fn an_excused_leak_covers_no_other() {
        let log = "Leaked instance: A:1\nLeaked instance: A:2\nLeaked instance: B:3\nEXPECTED: Leaked instance: A";
        assert_eq!(complaints(log), ["Leaked instance: A:2", "Leaked instance: B:3"]);
    }

    #[test]
    fn results_are_complete_only_with_a_closing_count_that_agrees() {
        let lines = "PASS a (1 ms)\nFAIL b: why\nSKIP c: why\n";
        let expected = Results { passed: 1, skipped: 1, failures: vec!["b: why".into()], complete: true };
        assert_eq!(results(&format!("{lines}1 passed, 1 failed, 1 skipped\n")), expected);
        assert!(!results(lines).complete);
        assert!(!results(&format!("{lines}1 passed, 1 failed, 0 skipped\n")).complete);
    }
}
