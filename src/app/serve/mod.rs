//! The live preview: a page that follows the pack's files. It serves what it built, and nothing else.

mod preview;

use std::io::{self, Cursor};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};
use tiny_http::{Header, Method, Request, Response, Server};

use crate::compile::pipeline::Input;
use crate::compile::pipeline::locate::output_folder;
pub use preview::Preview;

/// Listens on loopback only.
pub fn listen(port: u16) -> io::Result<(Server, u16)> {
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = listener.local_addr()?.port();
    Ok((
        Server::from_listener(listener, None).map_err(io::Error::other)?,
        port,
    ))
}

/// Runs until the process is ended. `rebuilt` is told of each build whose result differs from the last.
pub fn run(server: Server, input: &Input, rebuilt: &dyn Fn(&Preview)) -> io::Result<()> {
    let (changes, changed) = mpsc::channel();
    let output = output_folder(input);
    let root = input.folder().clone();
    let on_event = move |event: notify::Result<notify::Event>| {
        let matters = |path: &PathBuf| !path.starts_with(&output) && !is_hidden(path, &root);
        if event.map_or(true, |event| {
            !event.kind.is_access() && event.paths.iter().any(matters)
        }) {
            let _ = changes.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(cannot_watch)?;
    let depth = if matches!(input, Input::Pack(_)) {
        RecursiveMode::Recursive
    } else {
        RecursiveMode::NonRecursive
    };
    watcher.watch(input.folder(), depth).map_err(cannot_watch)?;

    let shared = Arc::new(Mutex::new(Preview::default()));
    let served = shared.clone();
    std::thread::spawn(move || {
        server
            .incoming_requests()
            .for_each(|request| answer(request, &served))
    });
    let mut preview = Preview::default();
    loop {
        let next = preview.rebuilt(input);
        if next.version != preview.version {
            rebuilt(&next);
        }
        // Editors save by replacing a file, so it is a dependency's folders that are watched.
        let outside = next
            .folders
            .iter()
            .filter(|folder| !preview.folders.contains(*folder));
        outside.for_each(|folder| drop(watcher.watch(folder, RecursiveMode::NonRecursive)));
        preview = next;
        *shared.lock().unwrap_or_else(PoisonError::into_inner) = preview.clone();
        changed.recv().map_err(io::Error::other)?;
        // One save is several events.
        std::thread::sleep(Duration::from_millis(40));
        changed.try_iter().for_each(drop);
    }
}

fn cannot_watch(error: notify::Error) -> io::Error {
    io::Error::other(format!("cannot watch the pack's folder: {error}"))
}

fn is_hidden(path: &Path, root: &Path) -> bool {
    path.strip_prefix(root).is_ok_and(|within| {
        within
            .iter()
            .any(|name| name.as_encoded_bytes().starts_with(b"."))
    })
}

/// Another site's page can reach loopback under a name of its own, which this refuses.
fn is_for_loopback(request: &Request) -> bool {
    let host = request
        .headers()
        .iter()
        .find(|header| header.field.equiv("Host"));
    host.is_none_or(|host| {
        matches!(
            host.value.as_str().split(':').next(),
            Some("127.0.0.1" | "localhost")
        )
    })
}

fn answer(request: Request, preview: &Mutex<Preview>) {
    let preview = preview
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone();
    let (status, media_type, body) = match request.url().split('?').next() {
        _ if !is_for_loopback(&request) => {
            (403, "text/plain", "Open this preview at 127.0.0.1.".into())
        }
        _ if !matches!(request.method(), Method::Get | Method::Head) => {
            (405, "text/plain", "The preview is read-only.".into())
        }
        Some("/" | "/index.html") => (200, "text/html", preview.page()),
        Some("/status") => (200, "application/json", preview.status()),
        _ => (404, "text/plain", "The preview has one page, at /.".into()),
    };
    let headers = [
        ("Content-Type", format!("{media_type}; charset=utf-8")),
        ("Cache-Control", "no-store".into()),
    ];
    let headers = headers
        .into_iter()
        .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
        .collect();
    let length = body.len();
    let response = Response::new(
        status.into(),
        headers,
        Cursor::new(body),
        Some(length),
        None,
    );
    // A browser that stops reading must not hold up the others.
    std::thread::spawn(move || request.respond(response));
}
