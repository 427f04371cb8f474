//! `cartwright build` as a whole process with no gen/, beside ca65 and ld65 merely packing 512 KB.

use std::fs;
use std::process::Command;

use cartwright_pipeline::random::Random;

use crate::{grown, report, timed};

const RUNS: usize = 21;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let tool =
        |program: &str, arguments: &str| timed(Command::new(program).args(arguments.split(' ')).current_dir(&folder));
    let mut random = Random::new(1);
    fs::write(folder.path().join("all.bin"), Vec::from_iter((0..512 << 10).map(|_| random.below(256) as u8))).unwrap();
    fs::write(folder.path().join("all.s"), ".incbin \"all.bin\"\n").unwrap();
    let layout = "MEMORY { ROM: start = 0, size = $80000, file = %O; } SEGMENTS { CODE: load = ROM; }";
    fs::write(folder.path().join("all.cfg"), layout).unwrap();
    let pack = || tool("ca65", "all.s") + tool("ld65", "-C all.cfg all.o -o all.nes");

    // Ten times fits no ROM, so that build ends with its errors.
    for size in grown::fitting().into_iter().chain([grown::times(10)]) {
        let root = tempfile::tempdir().unwrap();
        size.write(root.path());
        let program = env!("CARGO_BIN_EXE_cartwright");
        let build = || {
            drop(fs::remove_dir_all(root.path().join("gen")));
            let start = std::time::Instant::now();
            Command::new(program).arg("build").current_dir(&root).output().unwrap();
            start.elapsed()
        };
        // Each build is compared with the packing just before it, since a machine's speed drifts.
        let turns = Vec::from_iter((0..RUNS).map(|_| (pack(), build())));
        let mut ratios = Vec::from_iter(turns.iter().map(|&(pack, build)| build.div_duration_f64(pack)));
        ratios.sort_by(f64::total_cmp);
        let (packs, builds) = turns.into_iter().unzip();
        report("ca65 and ld65 packing 512 KB (the baseline)", packs);
        report(&format!("a cold build, {}", size.name), builds);
        let bytes: usize = size.sources.files().map(|file| file.text().len()).sum();
        let measured = Command::new("time").args(["-f", "\n%M", program, "build"]).current_dir(&root).output();
        let peak_kb = measured
            .ok()
            .and_then(|output| String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f32>().ok());
        let peak = peak_kb.map_or("unknown without GNU time".to_owned(), |kb| format!("{:.0} MB", kb / 1024.0));
        println!("  {:.2} of the baseline; {} KB of sources; peak memory {peak}", ratios[RUNS / 2], bytes >> 10);
    }
}
