//! Medians and the result table.

use std::time::Instant;

/// What a row should reach.
#[derive(Clone, Copy)]
pub enum Target {
    None,
    /// At least so many times faster.
    Faster(f64),
    /// At most so many times as long.
    Within(f64),
}

pub fn seconds<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The median seconds of each contender. They take turns, so that drift affects them alike.
pub fn race<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (times, contender) in times.iter_mut().zip(&mut contenders) {
            times.push(seconds(contender).0);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", 2usize.saturating_sub(value.log10() as usize))
}

pub fn header() {
    println!(
        "| Work | tilebase | Against | Its time | Ratio | Target |\n|---|--:|---|--:|--:|---|"
    );
}

pub fn row(work: &str, ours: f64, against: &str, theirs: f64, target: Target) {
    let faster = format!("{:.1}x faster", theirs / ours);
    let slower = format!("{:.1}x as long", ours / theirs);
    let outcome = |is_met| if is_met { "met" } else { "MISSED" };
    let (ratio, target) = match target {
        Target::None if ours > theirs => (slower, String::new()),
        Target::None => (faster, String::new()),
        Target::Faster(least) => (faster, format!("{least}x: {}", outcome(theirs / ours >= least))),
        Target::Within(most) => (slower, format!("{most}x: {}", outcome(ours / theirs <= most))),
    };
    println!(
        "| {work} | {} | {against} | {} | {ratio} | {target} |",
        duration(ours),
        duration(theirs)
    );
}
