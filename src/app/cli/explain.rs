use super::{Outcome, console, refusal};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::quoted;
use crate::compile::lint::{RULES, rule};
use crate::publish::report::{keys, rules};

/// Explain a fault's code, or list them all
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  eemc explain\n  eemc explain table-gap")]
pub struct Explain {
    /// The code in a fault's brackets, such as table-gap
    code: Option<String>,
    /// Print every rule as one Markdown page
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
    /// Print every key of a pack as one Markdown page
    #[arg(long, conflicts_with_all = ["code", "markdown"])]
    keys: bool,
}

impl Explain {
    pub fn run(self) -> Outcome {
        if self.keys {
            return console::print(&keys::markdown());
        }
        let style = console::output_style();
        let Some(code) = self.code else {
            return console::print(&if self.markdown {
                rules::markdown()
            } else {
                rules::list(style)
            });
        };
        let rule = rule(&code).ok_or_else(|| {
            let help = did_you_mean(
                nearest(&code, RULES.iter().map(|rule| rule.code)),
                "`eemc explain` lists the codes.",
            );
            refusal(format!(
                "{} is not the code of a rule. {help}",
                quoted(&code)
            ))
        })?;
        console::print(&rules::explanation(rule, style))
    }
}
