use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::quoted;
use crate::compile::pipeline::locate::THEME_FOLDER;
use crate::publish::render::templates::BUILTINS;

/// Copy a built-in template into the pack's theme/ folder, to edit it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc template               List the templates
  eemc template entry.html")]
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
            return console::print(
                &BUILTINS
                    .iter()
                    .map(|builtin| format!("{:<12}{}\n", builtin.name, builtin.purpose))
                    .collect::<String>(),
            );
        };
        let builtin = BUILTINS
            .iter()
            .find(|builtin| builtin.name == name)
            .ok_or_else(|| {
                let help = did_you_mean(
                    nearest(&name, BUILTINS.iter().map(|builtin| builtin.name)),
                    "`eemc template` lists them.",
                );
                refusal(format!(
                    "there is no template called {}. {help}",
                    quoted(&name)
                ))
            })?;
        let input = pack::input(self.pack.as_deref())?;
        let path = input.folder().join(THEME_FOLDER).join(builtin.name);
        disk::create_in(input.folder(), &path, builtin.text.as_bytes())?;
        console::say(&format!(
            "Wrote {}. Builds use it until you delete it.",
            console::shown(&path)
        ));
        Ok(Status::Success)
    }
}
