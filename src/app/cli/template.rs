use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::quoted;
use crate::compile::pipeline::compile;
use crate::compile::pipeline::locate::THEME_FOLDER;
use crate::publish::render::templates;

/// Copy a built-in template into the pack's theme/ folder, to edit it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc template               List the templates
  eemc template entry.html
  eemc template labels.toml   Every word that eemc adds, to translate or change")]
pub struct CopyTemplate {
    /// The template's name
    name: Option<String>,
    /// The pack [default: the one that you are in]
    #[arg(long, value_name = "PATH")]
    pack: Option<std::path::PathBuf>,
}

impl CopyTemplate {
    pub fn run(self) -> Outcome {
        let Some(name) = self.name else {
            let line = |(name, purpose)| format!("{name:<12}{purpose}\n");
            return console::print(&templates::offered().map(line).collect::<String>());
        };
        let names = || templates::offered().map(|(name, _)| name);
        if !names().any(|known| known == name) {
            let help = did_you_mean(nearest(&name, names()), "`eemc template` lists them.");
            let name = quoted(&name);
            return Err(refusal(format!(
                "there is no template called {name}. {help}"
            )));
        }

        let input = pack::input(self.pack.as_deref())?;
        let book = compile(&input, &disk::Disk)?.book;
        let text = templates::first_copy(&name, &book.data().pack.language).unwrap_or_default();
        let path = input.folder().join(THEME_FOLDER).join(&name);
        disk::create_in(input.folder(), &path, text.as_bytes())?;
        console::say(&format!(
            "Wrote {}. Builds use it until you delete it.",
            console::shown(&path)
        ));
        Ok(Status::Success)
    }
}
