//! `file:` URIs. The url crate turns them into paths only where there is a file system.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use crate::base::files::normalized;

const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'\\')
    .add(b'`')
    .add(b'{')
    .add(b'}');

/// Only a file has a path, and so a pack.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let bytes = decoded(uri, cfg!(windows))?;
    #[cfg(unix)]
    let path: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    let path = String::from_utf8(bytes).ok()?;
    Some(normalized(Path::new(&path)))
}

pub fn uri_of(path: &Path) -> String {
    encoded(path.as_os_str().as_encoded_bytes(), cfg!(windows))
}

fn decoded(uri: &str, is_windows: bool) -> Option<Vec<u8>> {
    let (scheme, rest) = uri.split(['?', '#']).next()?.split_once(':')?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    if !scheme.eq_ignore_ascii_case("file") || !path.starts_with('/') {
        return None;
    }

    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    let path = match (is_windows, is_local) {
        (false, true) => path.into(),
        (false, false) => return None,
        (true, true) => path[1..].replace('/', "\\"),
        (true, false) => format!("//{host}{path}").replace('/', "\\"),
    };
    Some(percent_decode_str(&path).collect())
}

fn encoded(path: &[u8], is_windows: bool) -> String {
    let path = percent_encode(path, ESCAPED).to_string();
    if !is_windows {
        return format!("file://{path}");
    }

    // A real path starts with `\\?\`, which no editor knows.
    let path = path.replace("%5C", "/");
    if let Some(share) = path.strip_prefix("//%3F/UNC/") {
        return format!("file://{share}");
    }
    let path = path.strip_prefix("//%3F/").unwrap_or(&path);
    format!(
        "file://{}",
        path.strip_prefix("//")
            .map_or(format!("/{path}"), String::from)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_uris_agree_on_each_platform() {
        for (is_windows, path, uri) in [
            (
                false,
                "/a b/é#%\\.toml",
                "file:///a%20b/%C3%A9%23%25%5C.toml",
            ),
            (true, r"C:\a b\c.toml", "file:///C:/a%20b/c.toml"),
            (true, r"\\server\share\c.toml", "file://server/share/c.toml"),
        ] {
            assert_eq!(encoded(path.as_bytes(), is_windows), uri);
            assert_eq!(decoded(uri, is_windows), Some(path.into()));
        }
    }

    #[test]
    fn other_spellings_are_understood() {
        assert_eq!(encoded(br"\\?\C:\a", true), "file:///C:/a");
        assert_eq!(encoded(br"\\?\UNC\server\a", true), "file://server/a");
        assert_eq!(decoded("file:///c%3A/a", true), Some(r"c:\a".into()));
        assert_eq!(decoded("FILE://localhost/a#b", false), Some("/a".into()));
        assert_eq!(decoded("file:/a", false), Some("/a".into()));
        for uri in ["untitled:/a", "file:a", "file://server/a", ""] {
            assert_eq!(decoded(uri, false), None);
        }
    }
}
