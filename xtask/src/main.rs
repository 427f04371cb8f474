//! `cargo xtask`.

use std::fs;
use std::process::ExitCode;

use xtask::{icon, notices, repository};

const USAGE: &str = "\
cargo xtask dist       build in release, and write this system's archives to target/dist/
cargo xtask notices [TARGET]
                       print the third-party notices, for this system or a target triple
cargo xtask icon       draw packaging/cartwright.svg and .png from packaging/icon.txt";

fn main() -> anyhow::Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["dist"] => xtask::dist()?.iter().for_each(|path| println!("{}", path.display())),
        ["notices"] => print!("{}", notices::generate(&xtask::host()?)?),
        ["notices", target] => print!("{}", notices::generate(target)?),
        ["icon"] => {
            let icon = icon::Icon::read()?;
            fs::write(repository().join("packaging/cartwright.svg"), icon.svg())?;
            fs::write(repository().join("packaging/cartwright.png"), icon.png(icon::WINDOW_SIZE)?)?;
        }
        _ => {
            eprintln!("{USAGE}");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
