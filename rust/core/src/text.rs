//! Files' bytes as text.

use std::borrow::Cow;

/// The bytes as UTF-8, or as UTF-16 if a byte-order mark says so. What is neither becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Like `decode`, for a file that is read a piece at a time.
pub fn decode_pieces(pieces: impl Iterator<Item = impl AsRef<[u8]>>) -> impl Iterator<Item = String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    pieces.map(move |piece| {
        let bytes = piece.as_ref();
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        _ = decoder.decode_to_string(bytes, &mut text, false);
        text
    })
}
