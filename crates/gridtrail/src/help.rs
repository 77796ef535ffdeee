//! What keeps `-h` to one screen. `--help` has every flag.

use clap::Arg;

/// For `mut_args`: leaves out of `-h` every flag but the `usual` ones, which share one heading there.
pub(crate) fn briefly(usual: &'static [&str]) -> impl FnMut(Arg) -> Arg {
    move |arg| match arg.is_positional() || usual.contains(&arg.get_id().as_str()) {
        true => arg.help_heading(None),
        false => arg.hide_short_help(true),
    }
}
