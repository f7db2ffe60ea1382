//! McNemar's exact test.

/// The chance of a split at least this uneven, either way, if each change were the toss of a fair coin.
pub fn p_value(fixed: usize, broken: usize) -> f64 {
    /// The sum of binomial coefficients is scaled down by this power of two, which loses no digit, before it overflows.
    const STEP: i32 = 512;
    let changes = fixed + broken;
    let (mut coefficient, mut sum, mut exponent) = (1.0_f64, 1.0_f64, 1.0 - changes as f64);
    for taken in 0..fixed.min(broken) {
        coefficient = coefficient * (changes - taken) as f64 / (taken + 1) as f64;
        sum += coefficient;
        if sum > 2_f64.powi(STEP) {
            coefficient /= 2_f64.powi(STEP);
            sum /= 2_f64.powi(STEP);
            exponent += f64::from(STEP);
        }
    }
    // In two halves, since the power alone can underflow where the product does not.
    let half = (exponent / 2.0).floor();
    (sum * half.exp2() * (exponent - half).exp2()).min(1.0)
}

/// The same with each question counted once, given for each how many more of its answers were fixed than broke.
pub fn by_question(net: &[isize]) -> f64 {
    let [gained, lost] = [1, -1].map(|way| net.iter().filter(|net| net.signum() == way).count());
    p_value(gained, lost)
}

/// "p = 0.5", "p = 0.031", "p < 0.001".
pub fn shown(p: f64) -> String {
    if p < 0.001 {
        return crate::words::decimal("p < 0.001");
    }
    // Rounding up to 0.05 would contradict a sentence that calls the change significant.
    let digits = format!("{:.3}", if p < 0.05 { p.min(0.049) } else { p });
    format!("p = {}", crate::words::decimal(digits.trim_end_matches('0').trim_end_matches('.')))
}

#[cfg(test)]
mod tests {
    use super::{p_value, shown};

    /// From SciPy's `binomtest(fixed, fixed + broken).pvalue`.
    #[test]
    fn matches_scipy_from_two_changes_to_a_hundred_thousand() {
        for (fixed, broken, expected) in [
            (10, 2, 0.03857421875),
            (5, 5, 1.0),
            (6, 5, 1.0),
            (60, 40, 0.05688793364098089),
            (600, 500, 0.0028195449914364284),
            (5100, 4900, 0.04658552770494645),
            (50_500, 49_500, 0.0015823598788515154),
            (1000, 0, 1.8665272370064378e-301),
            (2000, 500, 2.855087369006384e-211),
        ] {
            assert!((p_value(fixed, broken) / expected - 1.0).abs() < 1e-9, "{fixed} against {broken}");
            assert_eq!(p_value(fixed, broken), p_value(broken, fixed));
        }
        assert_eq!([p_value(2, 0), p_value(0, 0), p_value(100_000, 0)], [0.5, 1.0, 0.0]);
    }

    #[test]
    fn a_p_value_is_shown_on_its_true_side_of_five_percent() {
        let expected = ["p = 1", "p = 0.5", "p = 0.049", "p = 0.05", "p < 0.001"];
        assert_eq!([1.0, 0.5, 0.04999, 0.05001, 0.0009].map(shown), expected);
    }
}
