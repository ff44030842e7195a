//! The live preview: a page that follows the pack's files. It serves only what it built.

mod http;
mod preview;
mod watch;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::base::files::Files;
use crate::compile::pipeline::Input;
use http::Response;
pub use preview::Preview;
use watch::Watched;

/// Listens on loopback only.
pub fn listen(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Runs until the process is ended. `find` says before each build what is to be compiled, and
/// `rebuilt` is told of each build whose result differs from the last.
pub fn run(
    listener: TcpListener,
    find: &dyn Fn(&dyn Files) -> io::Result<Input>,
    rebuilt: &dyn Fn(&Preview),
) -> ! {
    let mut files = Watched::default();
    let mut preview = Preview::default().rebuilt(find(&files), &files);

    // Browsers wait for the first build, and so never see a blank page in place of the book.
    let shared = Arc::new(Mutex::new(preview.clone()));
    let served = shared.clone();
    thread::spawn(move || {
        http::serve(&listener, &|path| {
            respond(path, &served.lock().unwrap_or_else(PoisonError::into_inner))
        });
    });
    rebuilt(&preview);

    loop {
        files.wait_for_change();
        files = Watched::default();
        let next = preview.rebuilt(find(&files), &files);
        *shared.lock().unwrap_or_else(PoisonError::into_inner) = next.clone();
        if next.status() != preview.status() {
            rebuilt(&next);
        }
        preview = next;
    }
}

fn respond(path: &str, preview: &Preview) -> Response {
    match path {
        "/" | "/index.html" => Response::ok("text/html", preview.page()),
        "/status" => Response::ok("application/json", preview.status()),
        "/poll.js" => Response::ok("text/javascript", preview::POLL_SCRIPT),
        _ => Response::refusal("404 Not Found", "The preview has one page, at /."),
    }
}
