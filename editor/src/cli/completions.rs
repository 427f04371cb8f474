//! `cartwright completions`: a script that teaches a shell the commands and their options.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Call, Outcome, print};

pub(super) const HELP: &str = "\
Examples:
  cartwright completions bash > ~/.local/share/bash-completion/completions/cartwright
  cartwright completions fish > ~/.config/fish/completions/cartwright.fish
  cartwright completions powershell >> $PROFILE";

pub(super) fn completions(shell: Shell) -> Outcome {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Call::command(), "cartwright", &mut script);
    print::line(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
