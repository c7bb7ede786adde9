//! Files' bytes as text.

use std::borrow::Cow;

/// The bytes as UTF-8, or as UTF-16 if a byte-order mark says so. What is neither becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
