//! Pictures that stand in the text itself, as Google Docs writes them.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};

use crate::base::source::Span;
use crate::game::prose::marks::Pasted;

const START: &str = "data:image/";

/// Where the address stands, if `text` starts with `](data:image/` or `]: <data:image/`.
pub fn address(text: &str) -> Option<Range<usize>> {
    let after = text.strip_prefix("](").or(text.strip_prefix("]:"))?;
    let address = after.trim_start_matches([' ', '<']);
    if !address.starts_with(START) {
        return None;
    }
    let start = text.len() - address.len();
    let len = address.find([')', '>', ' ', '\n']).unwrap_or(address.len());
    Some(start..start + len)
}

/// It is named after its content, so that one picture is kept once.
pub fn read(address: &str, span: Span) -> Pasted {
    let (sort, data) = address[START.len()..].split_once(',').unwrap_or_default();
    let data = percent_decode_str(data).decode_utf8_lossy();
    let bytes = if sort.ends_with(";base64") {
        let decoded = STANDARD_NO_PAD.decode(data.trim_end_matches('='));
        decoded.unwrap_or_default()
    } else {
        data.as_bytes().into()
    };

    let extension = ["jpeg", "jpg", "gif", "webp", "svg"]
        .into_iter()
        .find(|known| sort.starts_with(known));
    let digest = Sha256::digest(&bytes);
    let name: String = digest[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    Pasted {
        path: format!("pasted-{name}.{}", extension.unwrap_or("png")),
        bytes: bytes.into(),
        span,
    }
}
