//! Rates, and how far chance alone could move them.

use std::fmt;

use serde::Serialize;

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// `k` out of `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    pub k: usize,
    pub n: usize,
}

impl Rate {
    /// From 0 to 1; `None` out of nothing.
    pub fn share(self) -> Option<f64> {
        (self.n > 0).then(|| self.k as f64 / self.n as f64)
    }

    /// "55.9%", or a dash out of nothing.
    pub fn percent(self) -> String {
        self.share().map_or_else(|| "–".to_owned(), percent)
    }

    /// Wilson's interval, for trials that are independent.
    pub fn interval(self) -> Option<Interval> {
        Some(Interval::wilson(self.share()?, self.n as f64))
    }

    pub fn count(&mut self, success: bool) {
        self.k += usize::from(success);
        self.n += 1;
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.k, self.n))
    }
}

/// A share to one decimal. Only all is 100.0%, and only none is 0.0%.
pub fn percent(share: f64) -> String {
    let shown = if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}%", shown * 100.0)
}

/// A 95% interval for a share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Wilson's score interval. `n` need not be whole, and may be infinite.
    pub fn wilson(share: f64, n: f64) -> Self {
        let pull = Z * Z / n;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let low = if share > 0.0 { (centre - reach).max(0.0) } else { 0.0 };
        let high = if share < 1.0 { (centre + reach).min(1.0) } else { 1.0 };
        Self { low, high }
    }

    /// Wilson's interval for trials that come in clusters, such as the answers to one question.
    ///
    /// The number of trials is divided by the design effect: the variance between clusters over the binomial one. That
    /// is held between 1 and its value for clusters that each agree throughout, which is also assumed when the data
    /// cannot tell (one cluster, or one outcome).
    pub fn clustered(clusters: &[Rate]) -> Option<Self> {
        let total = clusters.iter().fold(Rate::default(), |sum, one| Rate { k: sum.k + one.k, n: sum.n + one.n });
        let (share, n, count) = (total.share()?, total.n as f64, clusters.len() as f64);
        let widest = clusters.iter().map(|one| (one.n as f64).powi(2)).sum::<f64>() / n;
        if clusters.len() == 1 || total.k == 0 || total.k == total.n {
            return Some(Self::wilson(share, n / widest));
        }
        let spread: f64 = clusters.iter().map(|one| (one.k as f64 - share * one.n as f64).powi(2)).sum();
        let between = count / (count - 1.0) * spread / (n * n);
        let binomial = share * (1.0 - share) / (n - 1.0);
        Some(Self::wilson(share, n / (between / binomial).min(widest).max(1.0)))
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}–{:.1}%", self.low * 100.0, self.high * 100.0))
    }
}

/// "1 answer", "2 answers".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
