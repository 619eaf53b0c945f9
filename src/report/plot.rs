//! Nodes against depth as an SVG picture, on a log scale.

use std::ops::Range;

use indexmap::IndexMap;

use super::compare::MethodRow;
use super::growth::Growth;
use super::svg::escaped;
use super::words::grouped;
use crate::search::Heuristic;

const WIDTH: usize = 860;
const ACROSS: Range<f64> = 108.0..630.0;
/// From the bottom of the axes to their top.
const UP: Range<f64> = 430.0..50.0;
const LEGEND_LINE: usize = 22;
const MOST_TICKS: u32 = 16;

/// Colours that colour-blind readers can tell apart (Okabe and Ito), for each algorithm in turn.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];

fn dashes(row: &MethodRow) -> &'static str {
    match row.heuristic.as_deref() {
        Some("misplaced") => "2 4",
        Some("linear-conflict") => "8 4",
        Some("euclidean") => "8 3 2 3",
        None | Some("manhattan") => "none",
        Some(_) => "4 3",
    }
}

fn between(range: &Range<f64>, share: f64) -> f64 {
    range.start + share * (range.end - range.start)
}

impl Growth {
    /// A line for each search, through the depths at which it finished.
    pub fn plot(&self) -> String {
        let mut curves = IndexMap::<String, Vec<&MethodRow>>::new();
        let finished = self.searches().filter(|row| row.gave_up.is_none());
        for row in finished.clone() {
            curves.entry(row.title()).or_default().push(row);
        }
        let depths = || self.rows.iter().filter_map(|row| row.depth);
        let first = depths().min().unwrap_or(0);
        let last = depths().max().unwrap_or(0);
        let decades = finished.map(|row| row.generated.0).fold(10.0, f64::max).log10().ceil();
        let x = |depth: u32| {
            between(
                &ACROSS,
                if first == last {
                    0.5
                } else {
                    f64::from(depth - first) / f64::from(last - first)
                },
            )
        };
        let y = |nodes: f64| between(&UP, nodes.max(1.0).log10() / decades);

        let Range { start: left, end: right } = ACROSS;
        let Range { start: bottom, end: top } = UP;
        let height = (bottom as usize + 56).max(top as usize + LEGEND_LINE * (curves.len() + 1));
        let mut lines = vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#222">"##
            ),
            "<title>Nodes generated against solution depth</title>".into(),
            format!(r##"<rect width="{WIDTH}" height="{height}" fill="#fff"/>"##),
            format!(
                r#"<text x="{left}" y="28" font-size="16" font-weight="bold">Mean nodes generated (log scale)</text>"#
            ),
            format!(
                r#"<text x="{}" y="{}" text-anchor="middle">Solution depth</text>"#,
                between(&ACROSS, 0.5),
                bottom + 42.0
            ),
        ];
        for nodes in (0..=decades as u32).map(|power| 10u64.saturating_pow(power)) {
            let y = y(nodes as f64);
            lines.push(format!(r##"<path d="M{left} {y:.1}H{right}" stroke="#dde1e6"/><text x="{}" y="{:.1}" text-anchor="end">{}</text>"##, left - 8.0, y + 4.0, grouped(nodes)));
        }
        for depth in (first..=last).step_by(((last - first) / MOST_TICKS + 1) as usize) {
            let x = x(depth);
            lines.push(format!(r##"<path d="M{x:.1} {bottom}v5" stroke="#55606e"/><text x="{x:.1}" y="{}" text-anchor="middle">{depth}</text>"##, bottom + 20.0));
        }
        lines.push(format!(
            r##"<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="#55606e"/>"##
        ));

        let mut families = indexmap::IndexSet::new();
        for (place, (title, rows)) in curves.iter().enumerate() {
            // The caller's own estimate gets a colour to itself.
            let own = rows[0]
                .heuristic
                .as_ref()
                .filter(|name| Heuristic::ALL.iter().all(|ours| ours.name() != *name));
            let weight = rows[0].weight.map(|weight| weight.0.to_bits());
            let title = escaped(title);
            let family = families.insert_full((rows[0].algorithm, weight, own)).0;
            let colour = COLOURS[family % COLOURS.len()];
            let stroke = format!(
                r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{}""#,
                dashes(rows[0])
            );
            let points =
                || rows.iter().map(|row| (x(row.depth.unwrap_or(first)), y(row.generated.0)));
            let corners: Vec<_> = points().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            lines.push(format!(r#"<polyline points="{}" {stroke}/>"#, corners.join(" ")));
            lines.extend(points().map(|(x, y)| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.2" fill="{colour}"/>"#)
            }));
            let y = top as usize + LEGEND_LINE * place;
            lines.push(format!(
                r#"<path d="M{} {y}h32" {stroke}/><text x="{}" y="{}">{title}</text>"#,
                right + 20.0,
                right + 60.0,
                y + 4
            ));
        }
        lines.join("\n") + "\n</svg>\n"
    }
}
