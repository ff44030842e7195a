//! Just enough HTTP for a browser on this computer: GET and HEAD, a thread to a connection.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// Other programs on this computer may have left many cookies.
const HEAD_BYTES: u64 = 256 << 10;
const MOST_HEADERS: usize = 200;
/// For a connection that neither asks nor reads.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Response {
    status: &'static str,
    media_type: &'static str,
    body: Arc<str>,
}

impl Response {
    pub fn ok(media_type: &'static str, body: impl Into<Arc<str>>) -> Response {
        Response {
            status: "200 OK",
            media_type,
            body: body.into(),
        }
    }

    pub fn refusal(status: &'static str, reason: &str) -> Response {
        Response {
            status,
            ..Response::ok("text/plain", reason)
        }
    }
}

/// Answers for ever, with what `respond` gives for each path.
pub fn serve(listener: &TcpListener, respond: &(dyn Fn(&str) -> Response + Sync)) {
    thread::scope(|scope| {
        for connection in listener.incoming() {
            // A connection that fails, or gets no thread, concerns only its own browser.
            let started = connection.and_then(|stream| {
                thread::Builder::new().spawn_scoped(scope, move || converse(&stream, respond))
            });
            if started.is_err() {
                thread::sleep(Duration::from_millis(50));
            }
        }
    });
}

fn converse(stream: &TcpStream, respond: &dyn Fn(&str) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;

    let mut reader = BufReader::new(stream);
    loop {
        let head = read_head(&mut reader)?;
        if head.is_empty() {
            return Ok(());
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        if !matches!(request.parse(&head), Ok(httparse::Status::Complete(_))) {
            let response = Response::refusal("400 Bad Request", "That is not a request.");
            return send(stream, &response, &request, false);
        }

        let is_reading = matches!(request.method, Some("GET" | "HEAD"));
        let response = if !is_for_loopback(&request) {
            Response::refusal("403 Forbidden", "Open this preview at 127.0.0.1.")
        } else if !is_reading {
            Response::refusal("405 Method Not Allowed", "The preview is read-only.")
        } else {
            let target = request.path.unwrap_or_default();
            respond(target.split('?').next().unwrap_or(target))
        };

        // A body is never read, so nothing after one can be.
        let has_body = header(&request, "Content-Length").is_some_and(|length| length != "0")
            || header(&request, "Transfer-Encoding").is_some();
        let asks_to_close = request.version == Some(0)
            || header(&request, "Connection")
                .is_some_and(|wish| wish.eq_ignore_ascii_case("close"));
        let stays_open = !has_body && !asks_to_close;
        send(stream, &response, &request, stays_open)?;
        if !stays_open {
            return Ok(());
        }
    }
}

/// Up to and with the first empty line.
fn read_head(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut reader = reader.take(HEAD_BYTES);
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > 0 {
        if head.ends_with(b"\n\r\n") || head.ends_with(b"\n\n") {
            break;
        }
    }
    Ok(head)
}

fn header<'a>(request: &httparse::Request<'_, 'a>, name: &str) -> Option<&'a str> {
    let mut headers = request.headers.iter();
    let header = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(str::from_utf8(header.value).unwrap_or_default())
}

/// Another site's page can reach loopback under a name of its own, which this refuses.
fn is_for_loopback(request: &httparse::Request<'_, '_>) -> bool {
    header(request, "Host")
        .is_none_or(|host| matches!(host.split(':').next(), Some("127.0.0.1" | "localhost")))
}

fn send(
    mut stream: &TcpStream,
    response: &Response,
    request: &httparse::Request<'_, '_>,
    stays_open: bool,
) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: {}\r\n\r\n",
        response.status,
        response.media_type,
        response.body.len(),
        if stays_open { "keep-alive" } else { "close" }
    );
    stream.write_all(head.as_bytes())?;
    if request.method != Some("HEAD") {
        stream.write_all(response.body.as_bytes())?;
    }
    Ok(())
}
