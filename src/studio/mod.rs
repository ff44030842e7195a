//! The Studio's side of the compiler: a request in, an answer out.
//!
//! The page owns the files. This keeps a copy, and says how a change would rewrite them.

mod balance;
mod changes;
mod describe;
mod importing;
mod map;
mod messages;
mod output;
mod paths;
mod playtest;
mod preview;
mod reading;
mod report;
mod rows;
mod suggest;
#[cfg(test)]
mod tests;
mod workspace;

use crate::author::language_server::answer_alone;
use messages::{Answer, Request};
use workspace::{Refusable, Workspace};

/// The Studio's compiler. It is not part of the library's interface.
#[derive(Default)]
pub struct Studio {
    workspace: Workspace,
}

impl Studio {
    /// Takes a request and returns its answer, both as JSON.
    pub fn answer(&mut self, request: &str) -> String {
        let answer = match serde_json::from_str(request) {
            Ok(request) => self.respond(request).unwrap_or_else(Answer::Refused),
            Err(error) => Answer::Refused(format!("The request cannot be read: {error}.")),
        };
        serde_json::to_string(&answer).expect("an answer is plain data")
    }

    fn respond(&mut self, request: Request) -> Refusable<Answer> {
        let workspace = &mut self.workspace;
        Ok(match request {
            Request::Describe => Answer::Describe(describe::everything()),
            Request::Start { name, srd_text } => {
                Answer::Start(changes::empty_pack(&name, srd_text == Some(true))?)
            }
            Request::Sync {
                reset,
                write,
                remove,
            } => {
                workspace.sync(reset, write, &remove)?;
                Answer::Sync(())
            }
            Request::Check => Answer::Check(report::of(workspace)?),
            Request::Read { place } => Answer::Read(reading::at(workspace, &place)?),
            Request::Edit { change } => Answer::Edit(changes::apply(workspace, change)?),
            Request::Suggest { place } => Answer::Suggest(suggest::at(workspace, &place)?),
            Request::Complete { text, cursor } => {
                Answer::Complete(suggest::in_prose(workspace, &text, cursor)?)
            }
            Request::Preview { of } => Answer::Preview(preview::of(workspace, &of)?),
            Request::Map { place } => Answer::Map(map::at(workspace, &place)?),
            Request::Browse => Answer::Browse(report::borrowed(workspace)?),
            Request::Roll { place, terms } => {
                Answer::Roll(playtest::roll(workspace, &place, &terms)?)
            }
            Request::Balance { place, party } => {
                Answer::Balance(balance::of(workspace, &place, &party.unwrap_or_default())?)
            }
            Request::Publish { target, edition } => {
                Answer::Publish(output::publish(workspace, &target, edition.as_deref())?)
            }
            Request::Picture { place } => Answer::Picture(output::picture(workspace, &place)?),
            Request::Import { file } => Answer::Import(importing::imported(file)?),
            Request::LanguageServer { message } => {
                let (analysis, files) = (workspace.analysis()?, &workspace.files);
                Answer::LanguageServer(answer_alone(&message, &workspace::input(), analysis, files))
            }
        })
    }
}
