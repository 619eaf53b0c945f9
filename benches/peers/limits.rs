//! The machine's own limits, to set the other figures against.

use std::hint::black_box;
use std::io::Write;

use crate::timing::{duration, race};

const TABLE_BYTES: usize = 240_000_000;

pub fn run() {
    println!("\n| The machine | Time |\n|---|--:|");
    for (name, bytes) in [("363 KB", 362_880), ("288 MB", 288_000_000)] {
        println!("| One dependent load, among {name} | {} |", duration(dependent_load(bytes)));
    }
    let (source, mut target) = (vec![1u8; TABLE_BYTES], vec![2u8; TABLE_BYTES]);
    let mut files = Vec::new();
    let mut write = || {
        let mut file = tempfile::tempfile_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        file.write_all(&source).and_then(|()| file.sync_all()).unwrap();
        files.push(file);
    };
    let [copy, write] =
        race(5, [&mut || black_box(&mut target).copy_from_slice(&source), &mut write]);
    println!(
        "| Copying 240 MB in memory | {} |\n| Writing and syncing 240 MB | {} |",
        duration(copy),
        duration(write)
    );
}

/// Chases one random cycle through every cache line.
fn dependent_load(bytes: usize) -> f64 {
    const LOADS: usize = 2_000_000;
    let mut lines: Vec<[usize; 8]> = (0..bytes / 64).map(|line| [line; 8]).collect();
    let mut random = 1u64;
    for line in (1..lines.len()).rev() {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        lines.swap(line, (random >> 33) as usize % line);
    }
    let mut line = 0;
    let [time] =
        race(5, [&mut || line = black_box((0..LOADS).fold(line, |line, _| lines[line][0]))]);
    time / LOADS as f64
}
