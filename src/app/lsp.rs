//! Carries the language server's messages over standard input and output.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use lsp_server::Message;
use serde_json::{Value, json};

use crate::app::disk::Disk;
use crate::author::language_server::{LanguageServer, log};
use crate::base::words::shortened;

/// Runs until the editor says `exit`, or goes away.
pub fn serve() -> io::Result<()> {
    let incoming = read_ahead();
    let mut server = LanguageServer::default();
    loop {
        let next = match incoming.try_recv() {
            Err(TryRecvError::Empty) => {
                send(server.catch_up(&Disk))?;
                incoming.recv().ok()
            }
            ready => ready.ok(),
        };
        match next {
            None => return send(server.catch_up(&Disk)),
            Some(Ok(message)) => send(server.handle(&json!(message), &Disk))?,
            Some(Err(error)) => send(vec![log(&shortened(&error.to_string(), 300))])?,
        }

        // The protocol sets this status, which no other failure of a command has.
        if let Some(status) = server.exit_status() {
            std::process::exit(status);
        }
    }
}

/// Has no bound, so that all the edits made during a compilation are seen before the next.
fn read_ahead() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(read) = Message::read(&mut io::stdin().lock()).transpose() {
            let is_last = read
                .as_ref()
                .is_err_and(|error| error.kind() != io::ErrorKind::InvalidData);
            if sender.send(read).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}

fn send(messages: Vec<Value>) -> io::Result<()> {
    let mut output = io::stdout().lock();
    for message in messages {
        let body = message.to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    }
    output.flush()
}
