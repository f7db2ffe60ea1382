//! A trend's charts, as the coordinates of their SVG.

use crate::analysis::trend::{Night, Trend};
use crate::analysis::{Diagnosis, Score};
use crate::report::sections::trend::causes;
use crate::words::t;

/// The plot within a picture of 480 by 220.
const LEFT: f64 = 44.0;
const WIDTH: f64 = 426.0;
const TOP: f64 = 12.0;
const HEIGHT: f64 = 180.0;

#[derive(Default)]
pub struct Chart {
    pub title: String,
    /// The labels of the scale and of the runs, each with its place.
    pub levels: Vec<(f64, String)>,
    pub runs: Vec<(f64, usize)>,
    pub dots: Vec<Dot>,
    pub boxes: Vec<Rect>,
    pub legend: Vec<Diagnosis>,
}

/// A score and its interval.
pub struct Dot {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
    pub tip: String,
}

/// The failures of one cause in one run.
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub cause: Diagnosis,
    pub tip: String,
}

fn y(share: f64) -> f64 {
    ((TOP + HEIGHT * (1.0 - share)) * 10.0).round() / 10.0
}

pub fn charts(trend: &Trend) -> Vec<Chart> {
    let step = WIDTH / trend.runs.len().max(1) as f64;
    let placed = || trend.runs.iter().enumerate().map(|(n, run)| ((LEFT + step * (n as f64 + 0.5)).round(), run));
    let frame = |title: String, top: f64, unit: &str| Chart {
        title,
        levels: [0.0, 0.5, 1.0].map(|share| (y(share), format!("{}{unit}", top * share))).into(),
        runs: placed()
            .zip(1..)
            .map(|((x, _), number)| (x, number))
            .step_by(trend.runs.len().div_ceil(16).max(1))
            .collect(),
        ..Chart::default()
    };
    let score = |(title, score): (&str, Score)| {
        let dot = |(x, run): (f64, &Night)| {
            let (rate, interval) = (score.rate(&run.tally), run.interval(score)?);
            let tip = format!("{}: {rate}, {} ({interval})", run.name, rate.percent());
            Some(Dot { x, y: y(rate.share()?), low: y(interval.low), high: y(interval.high), tip })
        };
        let is_estimate = score == Score::HadAnswer && trend.runs.iter().any(|run| run.tally.estimated > 0);
        let title = if is_estimate { t!("{title}, in part by estimate", title) } else { title.to_owned() };
        Chart {
            dots: placed().filter_map(dot).collect(),
            ..frame(t!("{title}, with its 95% interval", title), 100.0, "%")
        }
    };
    let mut charts =
        Vec::from([(t!("The memory had it"), Score::HadAnswer), (t!("Answered right"), Score::Right)].map(score));

    let top = trend.runs.iter().map(|run| run.tally.failed()).max().unwrap_or(0).next_multiple_of(2) as f64;
    let mut failures = Chart { legend: causes(trend), ..frame(t!("Failures by diagnosis").to_owned(), top, "") };
    for (x, run) in placed() {
        let (mut below, width) = (0.0, (step * 0.7).min(48.0));
        for (cause, count) in
            failures.legend.iter().map(|&cause| (cause, run.tally.diagnosed(cause))).filter(|(_, count)| *count > 0)
        {
            let (above, tip) = (below + count as f64 / top, format!("{}: {count} {}", run.name, cause.label()));
            failures.boxes.push(Rect {
                x: x - width / 2.0,
                y: y(above),
                width,
                height: y(below) - y(above),
                cause,
                tip,
            });
            below = above;
        }
    }
    charts.push(failures);
    charts.retain(|chart| !chart.dots.is_empty() || !chart.boxes.is_empty());
    charts
}
