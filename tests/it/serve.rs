//! The preview follows all that its page was made from. tests/external/browser has its page.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::common::{MANIFEST, Scratch, creature};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(scratch: &Scratch, path: &str) -> Server {
        let mut process = scratch
            .command(&["serve", path, "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        stdout.read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        Server { process, address }
    }

    fn connect(&self) -> BufReader<TcpStream> {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        BufReader::new(stream)
    }

    #[track_caller]
    fn wait_for(&self, path: &str, text: &str) {
        let start = Instant::now();
        loop {
            let (_, body) = ask(&mut self.connect(), &format!("GET {path} HTTP/1.1"));
            if body.contains(text) {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "no {text:?} in {body}");
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The status and the body of the answer.
fn ask(connection: &mut BufReader<TcpStream>, request: &str) -> (u16, String) {
    let request = format!("{request}\r\n\r\n");
    connection.get_mut().write_all(request.as_bytes()).unwrap();
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        assert!(connection.read_line(&mut head).unwrap() > 0, "{head}");
    }
    let mut lines = head.lines();
    let length = lines.find_map(|line| line.strip_prefix("Content-Length: "));
    let mut body = vec![0; length.unwrap().parse().unwrap()];
    if !request.starts_with("HEAD") {
        connection.read_exact(&mut body).unwrap();
    }
    (
        head[9..12].parse().unwrap(),
        String::from_utf8(body).unwrap(),
    )
}

fn eel(description: &str) -> String {
    creature("Eel", &format!("description = \"{description}\""))
}

/// The pack `p`, whose one adversary takes its description from the pack at `path`.
fn depending_on(path: &str) -> Scratch {
    let manifest = format!("{MANIFEST}[dependencies]\nhills = {{ path = \"{path}\" }}");
    let pike = "[[adversary]]\nname = \"Pike\"\nextends = \"Eel\"";
    Scratch::with(&[("p/eem.toml", &manifest), ("p/pike.toml", pike)])
}

fn write_hills(scratch: &Scratch, folder: &str, description: &str) {
    scratch.write(
        format!("{folder}/eem.toml"),
        MANIFEST.replace("fen", "hills"),
    );
    scratch.write(format!("{folder}/eel.toml"), eel(description));
}

#[test]
fn a_dependency_is_followed_as_it_comes_goes_and_grows() {
    for (path, folder) in [
        ("../far/hills", "far/hills"),
        (".deps/hills", "p/.deps/hills"),
    ] {
        let scratch = depending_on(path);
        let server = Server::start(&scratch, "p");
        server.wait_for("/status", "there is nothing at");
        write_hills(&scratch, folder, "First.");
        server.wait_for("/", "First.");

        fs::remove_dir_all(scratch.path(folder)).unwrap();
        write_hills(&scratch, folder, "Second.");
        server.wait_for("/", "Second.");
        scratch.write(format!("{folder}/eel.toml"), eel("Edited."));
        server.wait_for("/", "Edited.");

        fs::remove_file(scratch.path(format!("{folder}/eel.toml"))).unwrap();
        fs::create_dir_all(scratch.path(format!("{folder}/new/deep"))).unwrap();
        server.wait_for("/status", "unknown-reference");
        scratch.write(format!("{folder}/new/deep/eel.toml"), eel("Moved."));
        server.wait_for("/", "Moved.");
        server.wait_for("/status", "\"failed\":false");
    }
}

#[test]
fn a_data_pack_is_followed_when_its_folder_is_made_again() {
    let scratch = depending_on("../hills/build/hills.json");
    let server = Server::start(&scratch, "p");
    for description in ["First.", "Second.", "Third."] {
        write_hills(&scratch, "hills", description);
        scratch.run(&["build", "hills"]).exits(0);
        server.wait_for("/", description);
        fs::remove_dir_all(scratch.path("hills/build")).unwrap();
    }
}

#[test]
fn the_pack_is_followed_when_its_folder_is_replaced() {
    let scratch = Scratch::empty();
    write_hills(&scratch, "p", "First.");
    let server = Server::start(&scratch, "p");
    server.wait_for("/", "First.");

    fs::rename(scratch.path("p"), scratch.path("old")).unwrap();
    server.wait_for("/status", "cannot read");
    write_hills(&scratch, "p", "Second.");
    server.wait_for("/", "Second.");
    scratch.write("p/eel.toml", eel("Edited."));
    server.wait_for("/", "Edited.");
}

#[test]
fn a_hidden_picture_and_a_new_theme_are_followed() {
    let pack = Scratch::pack(&creature("Eel", "image = \".art/eel.svg\""));
    let server = Server::start(&pack, ".");
    server.wait_for("/status", "has no file");
    for (picture, encoded) in [("<svg>1", "PHN2Zz4x"), ("<svg>2", "PHN2Zz4y")] {
        pack.write(".art/eel.svg", picture);
        server.wait_for("/", encoded);
    }
    pack.write("theme/extra.css", "h1 { color: teal }");
    server.wait_for("/", "teal");
}

#[test]
fn a_folder_of_loose_files_may_gain_a_file_or_a_manifest() {
    let scratch = Scratch::with(&[("sub/eel.toml", &eel("First."))]);
    let server = Server::start(&scratch, ".");
    server.wait_for("/", "First.");
    scratch.write("pike.toml", creature("Pike", ""));
    server.wait_for("/", "Pike");
    scratch.write("eem.toml", MANIFEST);
    server.wait_for("/", "<title>Fen");
}

#[test]
fn connections_that_are_opened_at_once_are_all_answered_and_kept() {
    let pack = Scratch::pack(&eel("First."));
    let server = Server::start(&pack, ".");
    let mut connections: Vec<_> = (0..24).map(|_| server.connect()).collect();
    for (request, status) in [
        ("GET /?a HTTP/1.1\r\nHost: localhost:1", 200),
        ("HEAD / HTTP/1.1", 200),
        ("GET /eem.toml HTTP/1.1", 404),
        ("GET / HTTP/1.1\r\nHost: example.com", 403),
        ("DELETE / HTTP/1.1", 405),
        ("nonsense", 400),
    ] {
        for connection in connections.iter_mut().rev() {
            assert_eq!(ask(connection, request).0, status, "{request}");
        }
    }
}
